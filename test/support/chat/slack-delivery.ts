/** Carries payloads from the stand-in to the bot, over Socket Mode or signed HTTP, and waits for the ack. */
import { createHmac, randomUUID } from "node:crypto";
import type { Server } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { type WebSocket, WebSocketServer } from "ws";
import type { Json } from "./slack-markup.js";

export type PayloadKind = "slash_commands" | "interactive" | "events_api";

/** What went wrong, or the text that came with the acknowledgement. */
export interface Receipt {
  fault?: string;
  text?: string;
}

const ACK_MS = 3000;
const MAX_SOCKETS = 10;

export function signedHeaders(secret: string, body: string, at = Date.now()): Record<string, string> {
  const timestamp = String(Math.floor(at / 1000));
  const digest = createHmac("sha256", secret).update(`v0:${timestamp}:${body}`).digest("hex");
  return { "x-slack-request-timestamp": timestamp, "x-slack-signature": `v0=${digest}` };
}

export async function deliverOverHttp(
  url: string,
  secret: string,
  kind: PayloadKind,
  payload: Json,
  retry: number,
  ackMs = ACK_MS,
): Promise<Receipt> {
  if (new URL(url).hostname !== "127.0.0.1") throw new Error(`the request URL must be on 127.0.0.1: ${url}`);
  const isEvent = kind === "events_api";
  const form = kind === "interactive" ? { payload: JSON.stringify(payload) } : payload;
  const body = isEvent ? JSON.stringify(payload) : new URLSearchParams(form).toString();
  const headers = {
    "content-type": isEvent ? "application/json" : "application/x-www-form-urlencoded",
    ...(retry > 0 ? { "x-slack-retry-num": String(retry), "x-slack-retry-reason": "http_timeout" } : {}),
    ...signedHeaders(secret, body),
  };
  try {
    const response = await fetch(url, { method: "POST", headers, body, signal: AbortSignal.timeout(ackMs) });
    const text = await response.text();
    return response.ok ? { text } : { fault: `${kind} was answered with ${response.status}` };
  } catch {
    return { fault: `${kind} was not acknowledged within ${ackMs / 1000} s` };
  }
}

export class SlackSockets {
  /** How many of the next handshakes are refused. */
  refusals = 0;
  private readonly server: WebSocketServer;
  private readonly acks = new Map<string, (text?: string) => void>();
  private turn = 0;

  constructor(http: Server, violations: string[]) {
    // Not the default 401, which the client's fetch layer answers with a second handshake of its own.
    this.server = new WebSocketServer({
      server: http,
      path: "/link",
      verifyClient: (_, decide) => decide(this.admits(), 503),
    });
    this.server.on("connection", (socket) => {
      if (this.open.length > MAX_SOCKETS) violations.push(`more than ${MAX_SOCKETS} sockets`);
      socket.on("error", () => socket.terminate());
      socket.on("message", (frame) => {
        const { envelope_id: id, payload } = JSON.parse(String(frame));
        this.acks.get(id)?.(payload?.text);
      });
      socket.send(JSON.stringify({ type: "hello", num_connections: this.open.length }));
    });
  }

  private admits(): boolean {
    if (this.refusals === 0) return true;
    this.refusals -= 1;
    return false;
  }

  get open(): WebSocket[] {
    return [...this.server.clients].filter((socket) => socket.readyState === socket.OPEN);
  }

  /** Uses each open socket in turn. */
  async deliver(type: PayloadKind, payload: Json, retry: number, ackMs = ACK_MS): Promise<Receipt> {
    for (let waited = 0; this.open.length === 0 && waited < 10_000; waited += 20) await sleep(20);
    const socket = this.open[this.turn++ % this.open.length];
    if (!socket) return { fault: "no socket is open" };
    const id = randomUUID();
    const retries = type === "events_api" ? { retry_attempt: retry, retry_reason: retry ? "timeout" : "" } : {};
    return new Promise<Receipt>((resolve) => {
      const timer = setTimeout(
        () => resolve({ fault: `${type} was not acknowledged within ${ackMs / 1000} s` }),
        ackMs,
      );
      this.acks.set(id, (text) => {
        clearTimeout(timer);
        resolve({ text });
      });
      socket.send(JSON.stringify({ envelope_id: id, type, payload, ...retries }));
    }).finally(() => this.acks.delete(id));
  }

  /** `drop` cuts every socket without a word. The others are the reasons in Slack's `disconnect` notice. */
  disconnect(how: "drop" | "warning" | "refresh_requested" | "link_disabled"): void {
    for (const socket of this.server.clients) {
      if (how === "drop") socket.terminate();
      else socket.send(JSON.stringify({ type: "disconnect", reason: how }));
    }
  }
}
