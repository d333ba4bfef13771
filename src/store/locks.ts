import { randomUUID } from "node:crypto";
import { key, type Store } from "./redis.js";

const TAKE = `
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return 1`;

const RELEASE = "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end";

const LEASE_MS = 6000;
export const RENEW_MS: number = LEASE_MS / 4;

/** Keeps replicas from doing the same work at once. It lapses when its holder dies, so no safety rule rests on it. */
export class Lease {
  private readonly holder = randomUUID();
  private readonly key: string;

  constructor(
    private readonly store: Store,
    ...name: string[]
  ) {
    this.key = key("lock", ...name);
  }

  /** Takes or renews it. */
  async take(): Promise<boolean> {
    return (await this.store.run((redis) => redis.eval(TAKE, 1, this.key, this.holder, LEASE_MS))) === 1;
  }

  /** Never rejects: the lease lapses anyway. */
  async release(): Promise<void> {
    await this.store.run((redis) => redis.eval(RELEASE, 1, this.key, this.holder)).catch(() => undefined);
  }

  /** Does nothing, and gives undefined, while another holds it. */
  async around<T>(work: () => Promise<T>): Promise<T | undefined> {
    if (!(await this.take())) return undefined;
    const renewal = setInterval(() => this.take().catch(() => undefined), RENEW_MS);
    try {
      return await work();
    } finally {
      clearInterval(renewal);
      await this.release();
    }
  }
}
