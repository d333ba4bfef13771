import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { PortTaken } from "./daemon.js";

const ATTEMPTS = 5;
/** Below those that the kernel hands to `listen(0)` and to outgoing connections, which could take it meanwhile. */
const [FIRST_PORT, LAST_PORT] = [10_000, 32_000];

export async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(FIRST_PORT, LAST_PORT);
    const server = createServer().listen(port, "127.0.0.1");
    try {
      await once(server, "listening");
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") continue;
      throw error;
    }
    await once(server.close(), "close");
    return port;
  }
}

/** Another process may take a free port before the program binds it. */
export async function retryWhilePortTaken<T>(start: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await start();
    } catch (error) {
      if (!(error instanceof PortTaken) || attempt === ATTEMPTS) throw error;
    }
  }
}
