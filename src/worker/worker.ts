import { randomUUID } from "node:crypto";
import type { ApiClient } from "../cluster/api/index.js";
import { EventWriter } from "../cluster/event-writer.js";
import type { Source } from "../cluster/source.js";
import { HOUR } from "../config/duration.js";
import { inquire } from "../inquiry/inquire.js";
import type { ClusterJob, OutboxJob } from "../queue/jobs.js";
import type { Consumer } from "../queue/queues.js";
import { Gate } from "../remedies/gate.js";
import type { Outcome } from "../remedies/order.js";
import { forceDelete } from "../remedies/treatments/force-delete.js";
import { removeFinalizer } from "../remedies/treatments/remove-finalizer.js";
import type { Services } from "../services.js";
import { Allowance } from "../store/allowance.js";
import { Lease } from "../store/locks.js";
import { untilStored } from "../store/retry.js";
import { HEARTBEAT_MS } from "../store/workers.js";
import { Ticker } from "../ticker.js";

/** One cluster's side of the bot. It holds that cluster's credentials, and no chat token. */
export class ClusterWorker {
  private readonly id = randomUUID();
  private readonly stopping = new AbortController();
  private readonly heart = new Ticker(
    HEARTBEAT_MS,
    () => this.beat(),
    () => undefined,
  );
  private readonly gate: Gate;
  private consumer: Consumer | undefined;

  constructor(
    readonly cluster: string,
    api: ApiClient,
    private readonly source: Source,
    private readonly services: Services,
  ) {
    const { config, store, runs, logger } = services;
    const parts = { api, source, stuckAfterMs: config.stuckAfter };
    this.gate = new Gate({
      cluster,
      runs,
      logger,
      policy: config.policy,
      treatments: { "force-delete": forceDelete(parts), "remove-finalizer": removeFinalizer(parts) },
      events: new EventWriter(api),
      hourly: new Allowance(store, "writes", config.policy.maxPerHour, HOUR),
      lease: (order) => new Lease(store, "run", order.id),
      stopping: this.stopping.signal,
    });
  }

  async start(): Promise<void> {
    this.consumer = this.services.queues.serveCluster(this.cluster, (job) => this.handle(job));
    await this.beat().catch(() => undefined);
    this.heart.start();
  }

  /** Jobs in hand finish, but start no further write. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await this.heart.stop();
    await this.services.workers.leave(this.cluster, this.id).catch(() => undefined);
    await this.consumer?.close();
  }

  private beat(): Promise<void> {
    return this.services.workers.beat(this.cluster, this.id);
  }

  private async handle(job: ClusterJob): Promise<void> {
    const { queues, config } = this.services;
    const { platform, card } = job.to;
    const send = (result: OutboxJob): Promise<void> =>
      untilStored(() => queues.toOutbox(platform, result), this.stopping.signal);

    if (job.kind === "inquire") {
      if (Date.now() >= job.expiresAt) return;
      const report = await inquire(this.source, job.inquiry, config.stuckAfter);
      return send({ kind: "report", card, cluster: this.cluster, report });
    }
    const news = (outcome: Outcome): OutboxJob => ({ kind: "outcome", card, request: job.order.id, outcome });
    const tell = (outcome: Outcome): Promise<void> => queues.toOutbox(platform, news(outcome)).catch(() => undefined);
    const outcome = await this.gate.run(job.order, tell);
    if (outcome) await send(news(outcome));
  }
}
