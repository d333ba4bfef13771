import type { IncomingMessage } from "node:http";
import { Agent, request } from "node:https";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

// biome-ignore lint/suspicious/noExplicitAny: tests read arbitrary fields of arbitrary API objects
export type Json = any;

export interface Credentials {
  server: string;
  /** PEM. */
  ca: string;
  token: string;
}

const PATCH_TYPES = {
  merge: "application/merge-patch+json",
  strategic: "application/strategic-merge-patch+json",
  json: "application/json-patch+json",
};
const SILENCE_TIMEOUT_MS = 90_000;

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** For `.catch(tolerate(404))`. */
export function tolerate(...statuses: number[]) {
  return (error: unknown): undefined => {
    if (error instanceof ApiError && statuses.includes(error.status)) return undefined;
    throw error;
  };
}

/** Raw paths and JSON. It shares no code with the product's client, so that one can check the other. */
export class ApiClient {
  private readonly agent: Agent;

  constructor(private readonly credentials: Credentials) {
    this.agent = new Agent({ keepAlive: true, ca: credentials.ca, timeout: SILENCE_TIMEOUT_MS });
  }

  get(path: string): Promise<Json> {
    return this.request("GET", path);
  }

  /** Undefined for a 404. */
  find(path: string): Promise<Json> {
    return this.get(path).catch(tolerate(404));
  }

  create(path: string, body: Json): Promise<Json> {
    return this.request("POST", path, body);
  }

  patch(path: string, body: Json, type: keyof typeof PATCH_TYPES = "merge"): Promise<Json> {
    return this.request("PATCH", path, body, PATCH_TYPES[type]);
  }

  delete(path: string, deleteOptions: Json = {}): Promise<Json> {
    return this.request("DELETE", path, deleteOptions);
  }

  async request(method: string, path: string, body?: Json, contentType?: string): Promise<Json> {
    const response = await this.open(method, path, body, contentType);
    const answer = await text(response);
    return response.headers["content-type"]?.includes("json") ? JSON.parse(answer) : answer;
  }

  /** `path` carries the whole query, `watch=1` included. */
  async *watch(path: string): AsyncGenerator<{ type: string; object: Json }> {
    const response = await this.open("GET", path);
    try {
      for await (const line of createInterface({ input: response })) yield JSON.parse(line);
    } finally {
      response.destroy();
    }
  }

  close(): void {
    this.agent.destroy();
  }

  private async open(method: string, path: string, body?: Json, contentType = "application/json") {
    const payload = body === undefined ? "" : JSON.stringify(body);
    const headers = {
      authorization: `Bearer ${this.credentials.token}`,
      "content-type": contentType,
      "content-length": Buffer.byteLength(payload),
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const call = request(this.credentials.server + path, { method, headers, agent: this.agent }, resolve);
      call.on("timeout", () => call.destroy(new Error(`${method} ${path}: no answer`)));
      call.on("error", reject).end(payload);
    });
    const status = response.statusCode ?? 0;
    if (status < 300) return response;
    throw new ApiError(status, `${method} ${path}: ${status} ${statusMessage(await text(response))}`);
  }
}

function statusMessage(body: string): string {
  try {
    return JSON.parse(body).message ?? body;
  } catch {
    return body;
  }
}
