import type { AuditEntry } from "../approvals/audit-entry.js";
import { type Command, key, type Store } from "./redis.js";

const STREAM = key("audit");
const PAGE = 500;

/** Who decided what, and what came of it: a stream, trimmed by age. */
export class AuditLog {
  constructor(
    private readonly store: Store,
    private readonly retentionMs: number,
    /** Told of each entry once it is true. */
    readonly onEntry: (entry: AuditEntry) => void = () => undefined,
  ) {}

  async append(entry: AuditEntry): Promise<void> {
    const [name = "", ...values] = this.adding(entry);
    await this.store.run((redis) => redis.call(name, values));
  }

  /** For the atomic step that makes the entry true. Workers use this, so only a gateway's retention counts. */
  adding(entry: AuditEntry): Command {
    return ["XADD", STREAM, "*", "entry", JSON.stringify(entry)];
  }

  /** The same, and it drops what has outlived the retention. */
  appending(entry: AuditEntry): Command[] {
    const oldest = String(Math.max(0, Date.now() - this.retentionMs));
    return [this.adding(entry), ["XTRIM", STREAM, "MINID", oldest], ["PEXPIRE", STREAM, String(this.retentionMs)]];
  }

  async *newestFirst(): AsyncGenerator<AuditEntry> {
    const oldest = Math.max(0, Date.now() - this.retentionMs);
    for (let from = "+"; ; ) {
      const page = await this.store.run((redis) => redis.xrevrange(STREAM, from, oldest, "COUNT", PAGE));
      for (const [id, [, entry]] of page) {
        from = `(${id}`;
        if (entry) yield JSON.parse(entry);
      }
      if (page.length < PAGE) return;
    }
  }
}
