import { type AuditEntry, entryOfOutcome, entryOfStart } from "../approvals/audit-entry.js";
import { DAY } from "../config/duration.js";
import type { Logger } from "../log/logger.js";
import type { Order, Outcome } from "../remedies/order.js";
import type { AuditLog } from "./audit.js";
import { Documents } from "./documents.js";
import type { Store } from "./redis.js";

interface Run {
  outcome?: Outcome;
}

/** That an order was started, and how it ended. It outlives the order, so no order starts twice. */
export class Runs {
  private readonly runs: Documents<Run>;

  constructor(
    store: Store,
    private readonly audit: AuditLog,
    private readonly logger: Logger,
  ) {
    this.runs = new Documents(store, "run", () => DAY);
  }

  /** True for the first caller only. */
  async claim(order: Order): Promise<boolean> {
    const entry = entryOfStart(order, Date.now());
    const claimed = await this.runs.create(order.id, {}, this.audit.appending(entry));
    if (claimed) this.log(entry);
    return claimed;
  }

  async outcomeOf(order: Order): Promise<Outcome | undefined> {
    return (await this.runs.get(order.id))?.outcome;
  }

  async finish(order: Order, outcome: Outcome): Promise<void> {
    const entry = entryOfOutcome(order, outcome);
    // First, because the log still works when Redis does not.
    this.log(entry);
    await this.runs.upsert(order.id, {}, (run, also) => {
      if (run.outcome?.state !== outcome.state) also.push(...this.audit.appending(entry));
      run.outcome = outcome;
    });
  }

  private log(entry: AuditEntry): void {
    this.logger.info({ audit: entry }, "audit");
  }
}
