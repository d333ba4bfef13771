import { type AuditEntry, entryOfOutcome, entryOfStart } from "../approvals/audit-entry.js";
import { DAY } from "../config/duration.js";
import type { Logger } from "../log/logger.js";
import type { Actor, Order, Outcome, TargetResult } from "../remedies/order.js";
import type { AuditLog } from "./audit.js";
import { Documents } from "./documents.js";
import type { Store } from "./redis.js";

export interface Run {
  /** So far, for a remedy that can be taken up again. */
  results?: TargetResult[];
  outcome?: Outcome;
}

/** That an order was started, and how it ended. It outlives the order, so no order starts twice. */
export class Runs {
  private readonly runs: Documents<Run>;
  private readonly stops: Documents<Actor>;

  constructor(
    private readonly store: Store,
    private readonly audit: AuditLog,
    private readonly logger: Logger,
  ) {
    this.runs = new Documents(store, "run", () => DAY);
    this.stops = new Documents(store, "stop", () => DAY);
  }

  /** True for the first caller only. */
  async claim(order: Order): Promise<boolean> {
    const entry = entryOfStart(order, Date.now());
    const claimed = await this.runs.create(order.id, {}, this.audit.appending(entry));
    if (!claimed) return false;
    this.log(entry);
    await this.store.replicated();
    return true;
  }

  async get(order: Order): Promise<Run> {
    return (await this.runs.get(order.id)) ?? {};
  }

  async noteProgress(order: Order, results: TargetResult[]): Promise<void> {
    await this.runs.upsert(order.id, {}, (run) => {
      run.results = results;
    });
  }

  /** Kept apart from the run, because Stop can be pressed before a worker has claimed it. */
  askToStop(orderId: string, by: Actor): Promise<void> {
    return this.stops.put(orderId, by);
  }

  stoppedBy(order: Order): Promise<Actor | undefined> {
    return this.stops.get(order.id);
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

  /** For a job that is not trusted even to say which order it is. */
  async reject(order: Order, outcome: Outcome): Promise<void> {
    const entry = entryOfOutcome(order, outcome);
    this.log(entry);
    await this.audit.append(entry);
  }

  private log(entry: AuditEntry): void {
    this.logger.info({ audit: entry }, "audit");
    this.audit.onEntry(entry);
  }
}
