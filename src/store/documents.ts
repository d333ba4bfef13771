import { createHash } from "node:crypto";
import { type Command, key, type Store } from "./redis.js";

const SWAP = `
local current = redis.call('GET', KEYS[1])
if (current and redis.sha1hex(current) or '') ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[2], 'PX', ARGV[3])
for _, command in ipairs(cjson.decode(ARGV[4])) do redis.call(unpack(command)) end
return 1`;

export interface Edited<T, R> {
  document: T;
  result: R;
}

/** Changes the draft in place. It may run several times; commands pushed to `also` run in the same atomic step. */
export type Edit<T, R> = (draft: T, also: Command[]) => R;

interface Waiting<T> {
  edit: Edit<T, unknown>;
  resolve(edited: Edited<T, unknown> | undefined): void;
  reject(error: unknown): void;
}

/** JSON documents that expire, changed by compare-and-swap. */
export class Documents<T> {
  /** For each document that this process is changing, the edits that have come meanwhile. */
  private readonly waiting = new Map<string, Waiting<T>[]>();

  constructor(
    private readonly store: Store,
    private readonly kind: string,
    /** Counted from the last write. */
    private readonly lifeMs: (document: T) => number,
  ) {}

  async get(id: string): Promise<T | undefined> {
    const text = await this.read(id);
    return text === undefined ? undefined : JSON.parse(text);
  }

  async put(id: string, document: T): Promise<void> {
    await this.store.run((redis) => redis.set(key(this.kind, id), JSON.stringify(document), "PX", this.life(document)));
  }

  /** False if it exists already. */
  create(id: string, document: T, also: readonly Command[] = []): Promise<boolean> {
    return this.swap(id, undefined, document, also);
  }

  /** Undefined if there is no such document. */
  update<R>(id: string, edit: Edit<T, R>): Promise<Edited<T, R> | undefined> {
    return new Promise((resolve, reject) => {
      const waiting = this.waiting.get(id);
      const entry = { edit, resolve, reject } as Waiting<T>;
      if (waiting) waiting.push(entry);
      else void this.drain(id, [entry]);
    });
  }

  /** Starts from `blank` if there is no such document. */
  async upsert<R>(id: string, blank: T, edit: Edit<T, R>): Promise<Edited<T, R>> {
    return (await this.change(id, edit, JSON.stringify(blank))) as Edited<T, R>;
  }

  /** Gives it a new life. False if there is no such document. */
  async touch(id: string, lifeMs: number): Promise<boolean> {
    return (await this.store.run((redis) => redis.pexpire(key(this.kind, id), lifeMs))) === 1;
  }

  async remove(id: string): Promise<void> {
    await this.store.run((redis) => redis.del(key(this.kind, id)));
  }

  /** Edits that come together share one swap. Left to race, twenty clusters' answers would take two hundred tries. */
  private async drain(id: string, waiting: Waiting<T>[]): Promise<void> {
    this.waiting.set(id, waiting);
    while (waiting.length > 0) {
      const batch = waiting.splice(0);
      let running: Waiting<T> | undefined;
      const editAll: Edit<T, unknown[]> = (draft, also) => {
        const results = batch.map((entry) => {
          running = entry;
          return entry.edit(draft, also);
        });
        running = undefined;
        return results;
      };
      try {
        const edited = await this.change(id, editAll, undefined);
        for (const [index, { resolve }] of batch.entries()) {
          const own = (document: T): T => (index === 0 ? document : structuredClone(document));
          resolve(edited && { document: own(edited.document), result: edited.result[index] });
        }
      } catch (error) {
        // An edit that throws fails alone.
        for (const entry of running ? [running] : batch) entry.reject(error);
        if (running) waiting.unshift(...batch.filter((entry) => entry !== running));
      }
    }
    this.waiting.delete(id);
  }

  private async change<R>(id: string, edit: Edit<T, R>, blank: string | undefined): Promise<Edited<T, R> | undefined> {
    for (;;) {
      const stored = await this.read(id);
      const before = stored ?? blank;
      if (before === undefined) return undefined;
      const document: T = JSON.parse(before);
      const also: Command[] = [];
      const result = edit(document, also);
      const unchanged = also.length === 0 && JSON.stringify(document) === before;
      if (unchanged || (await this.swap(id, stored, document, also))) return { document, result };
    }
  }

  private async read(id: string): Promise<string | undefined> {
    return (await this.store.run((redis) => redis.get(key(this.kind, id)))) ?? undefined;
  }

  private async swap(
    id: string,
    expected: string | undefined,
    document: T,
    also: readonly Command[],
  ): Promise<boolean> {
    const digest = expected === undefined ? "" : createHash("sha1").update(expected).digest("hex");
    const values = [digest, JSON.stringify(document), this.life(document), JSON.stringify(also)];
    return (await this.store.run((redis) => redis.eval(SWAP, 1, key(this.kind, id), ...values))) === 1;
  }

  private life(document: T): number {
    return Math.max(1, Math.ceil(this.lifeMs(document)));
  }
}
