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
    await this.store.run((redis) =>
      redis.multi(this.appending(entry).map(([name = "", ...rest]) => [name.toLowerCase(), ...rest])).exec(),
    );
  }

  /** For the atomic step that makes the entry true. */
  appending(entry: AuditEntry): Command[] {
    const oldest = String(Math.max(0, Date.now() - this.retentionMs));
    return [
      ["XADD", STREAM, "MINID", oldest, "*", "entry", JSON.stringify(entry)],
      ["PEXPIRE", STREAM, String(this.retentionMs)],
    ];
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
