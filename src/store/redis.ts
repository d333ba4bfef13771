import { once } from "node:events";
import { Redis, type RedisOptions } from "ioredis";
import type { Logger } from "../log/logger.js";
import { messageOf, Problem } from "../problem.js";

/** A change to what is stored under this prefix needs a tested migration. */
export const KEY_PREFIX = "stuckbot:v1";

const COMMAND_TIMEOUT_MS = 5000;
const CONNECT_WAIT_MS = 3000;
const REPLICA_WAIT_MS = 250;
/** With no replica, every wait would hold up the connection to its end. */
const NO_REPLICA_MS = 2000;
const AUTH_FAILURE = /^(?:WRONGPASS|NOAUTH|NOPERM|ERR invalid password|ERR AUTH)/;

export type Command = readonly string[];

/** Redis did not confirm a command. It may still have run. */
export class StoreError extends Error {
  constructor(cause: unknown) {
    super(`Redis: ${messageOf(cause)}`);
    this.name = "StoreError";
  }
}

/** Each part is escaped, so text from a user or a cluster cannot reach another key. */
export function key(...parts: string[]): string {
  // The round trip through UTF-8 replaces lone surrogates, which cannot be escaped.
  return [KEY_PREFIX, ...parts.map((part) => encodeURIComponent(Buffer.from(part).toString()))].join(":");
}

export async function asStoreError<T>(work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    throw new StoreError(error);
  }
}

/** The connection to Redis. While it is down, commands fail at once instead of piling up. */
export class Store {
  readonly client: Redis;
  private readonly others: Redis[] = [];
  private readonly closing = new AbortController();
  readonly closed: AbortSignal = this.closing.signal;
  private lastError: string | undefined;
  private lastWait: Promise<void> = Promise.resolve();
  private nextWait: Promise<void> | undefined;
  private unreplicatedAt = -Infinity;

  constructor(
    private readonly address: RedisOptions,
    logger: Logger,
  ) {
    this.client = this.connect({
      enableOfflineQueue: false,
      maxRetriesPerRequest: 0,
      commandTimeout: COMMAND_TIMEOUT_MS,
    });
    this.client.on("error", (error) => {
      if (this.lastError === undefined) logger.warn({ reason: messageOf(error) }, "Redis is unreachable");
      this.lastError = messageOf(error);
    });
    this.client.on("ready", () => {
      if (this.lastError !== undefined) logger.info("Redis is back");
      this.lastError = undefined;
    });
  }

  /** Refuses wrong credentials. A Redis that is merely down may come back, so that is no reason to stop. */
  async opened(): Promise<void> {
    if (this.isUp()) return;
    await once(this.client, "ready", { signal: AbortSignal.timeout(CONNECT_WAIT_MS) }).catch(() => undefined);
    if (AUTH_FAILURE.test(this.lastError ?? "")) throw new Problem("redis-auth");
  }

  isUp(): boolean {
    return this.client.status === "ready";
  }

  run<T>(commands: (client: Redis) => Promise<T>): Promise<T> {
    return asStoreError(commands(this.client));
  }

  /** Behind Sentinels, waits a moment for a replica to have this connection's writes. Never rejects. */
  async replicated(): Promise<void> {
    if (!this.address.sentinels) return;
    // WAIT blocks the connection, so all who come while one is under way share the next.
    this.nextWait ??= this.lastWait.then(async () => {
      this.nextWait = undefined;
      if (Date.now() - this.unreplicatedAt < NO_REPLICA_MS) return;
      if ((await this.client.wait(1, REPLICA_WAIT_MS).catch(() => undefined)) === 0) this.unreplicatedAt = Date.now();
    });
    this.lastWait = this.nextWait;
    await this.nextWait;
  }

  /** Redis may come back without its last writes. The listener gets the time that it was lost. */
  onReturn(listener: (lostAt: number) => void): void {
    let lostAt: number | undefined;
    this.client.on("close", () => {
      lostAt ??= Date.now();
    });
    this.client.on("ready", () => {
      if (lostAt !== undefined) listener(lostAt);
      lostAt = undefined;
    });
  }

  /** For a queue's consumer, whose commands wait for Redis to return. */
  patientConnection(): Redis {
    const connection = this.connect({ maxRetriesPerRequest: null });
    // The main connection reports the same errors.
    connection.on("error", () => undefined);
    this.others.push(connection);
    return connection;
  }

  close(): void {
    this.closing.abort();
    for (const connection of [this.client, ...this.others]) connection.disconnect();
  }

  private connect(options: RedisOptions): Redis {
    const retry = (attempt: number): number => Math.min(attempt * 100, 1000);
    return new Redis({
      ...this.address,
      retryStrategy: retry,
      sentinelRetryStrategy: retry,
      // After a failover the old primary stays connected, as a replica.
      reconnectOnError: (error) => error.message.includes("READONLY"),
      ...options,
    });
  }
}
