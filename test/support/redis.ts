import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findPrograms } from "../../src/programs/find.js";
import { redisAddress } from "../../src/store/address.js";
import { Store } from "../../src/store/redis.js";
import { waitFor } from "./cluster/wait.js";

/** Redis ends when this shell's input closes, so it cannot outlive a test that was killed. */
const UNTIL_INPUT_ENDS = 'exec 3<&0; "$@" & server=$!; (read _ <&3; kill $server) >/dev/null 2>&1 & wait $server';

export const silentLogger = { debug() {}, info() {}, warn() {}, error() {} };

/** A real redis-server on a unix socket. It keeps its address and its data across `down` and `up`. */
export class TestRedis {
  private readonly folder = mkdtempSync(join(tmpdir(), "redis-"));
  private readonly stores: Store[] = [];
  private server: ChildProcess | undefined;
  /** For REDIS_URL. */
  readonly url = `unix://${join(this.folder, "redis.sock")}`;

  /** `flags` are redis-server's own, such as `--requirepass`. */
  static async start(...flags: string[]): Promise<TestRedis> {
    const redis = new TestRedis(flags);
    await redis.up();
    return redis;
  }

  private constructor(private readonly flags: string[]) {}

  async up(): Promise<void> {
    const { "redis-server": program } = await findPrograms(["redis-server"]);
    const flags = ["--port", "0", "--unixsocket", "redis.sock", "--appendonly", "yes", "--save", "", ...this.flags];
    const server = spawn("/bin/sh", ["-c", UNTIL_INPUT_ENDS, "sh", program, ...flags], { cwd: this.folder });
    this.server = server;
    let output = "";
    for (const stream of [server.stdout, server.stderr]) stream.on("data", (chunk) => (output += chunk));
    await waitFor("Redis to start", () => {
      if (server.exitCode !== null) throw new Error(`Redis ended: ${output}`);
      return /ready to accept connections/i.test(output);
    });
  }

  async down(): Promise<void> {
    const { server } = this;
    this.server = undefined;
    if (server?.exitCode !== null) return;
    const ended = once(server, "exit");
    server.stdin?.end();
    await ended;
  }

  /** A connection of the test's own, closed by `stop`. */
  async store(): Promise<Store> {
    const store = new Store(redisAddress(this.url), silentLogger);
    this.stores.push(store);
    await waitFor("a connection to Redis", () => store.isUp());
    return store;
  }

  /** Ends it and removes its data. */
  async stop(): Promise<void> {
    for (const store of this.stores) store.close();
    await this.down();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
