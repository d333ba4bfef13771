import { once } from "node:events";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { waitFor } from "../../test/support/cluster/standalone.js";

const QUIET_MS = 2000;
const PATIENCE_MS = 600_000;

export interface SeenRequest {
  method: string;
  path: string;
  isWatch: boolean;
}

/** The server that the bot takes for its API server. It witnesses every request from outside the bot. */
export class Front {
  readonly requests: SeenRequest[] = [];
  private underWay = 0;
  private lastEndedAt = 0;

  constructor(private readonly server: Server) {
    server.on("request", (request, response) => this.note(request, response));
  }

  /** Gives the port. */
  async listen(): Promise<number> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return (this.server.address() as AddressInfo).port;
  }

  /** Waits until the bot watches pods and has stopped reading. */
  async settled(isAlive: () => boolean): Promise<void> {
    const isSettled = (): boolean => {
      if (!isAlive()) throw new Error("The bot ended while it filled its cache");
      const watchesPods = this.requests.some(({ isWatch, path }) => isWatch && path.endsWith("/pods"));
      return watchesPods && this.underWay === 0 && Date.now() - this.lastEndedAt > QUIET_MS;
    };
    await waitFor("the bot to fill its cache", isSettled, PATIENCE_MS);
  }

  async stop(): Promise<void> {
    const closed = once(this.server.close(), "close");
    this.server.closeAllConnections();
    await closed;
  }

  private note({ method = "", url = "" }: IncomingMessage, response: ServerResponse): void {
    const { pathname, searchParams } = new URL(url, "http://127.0.0.1");
    const isWatch = ["true", "1"].includes(searchParams.get("watch") ?? "");
    this.requests.push({ method, path: pathname, isWatch });
    if (isWatch) return;
    this.underWay++;
    response.once("close", () => {
      this.underWay--;
      this.lastEndedAt = Date.now();
    });
  }
}
