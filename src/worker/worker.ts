import { randomUUID } from "node:crypto";
import { Aftermath } from "../cluster/aftermath.js";
import type { ApiClient } from "../cluster/api/index.js";
import type { Source } from "../cluster/source.js";
import { ClusterWrites } from "../cluster/writes.js";
import { HOUR } from "../config/duration.js";
import { inquire } from "../inquiry/inquire.js";
import type { ClusterJob, OutboxJob } from "../queue/jobs.js";
import type { Consumer } from "../queue/queues.js";
import { Gate } from "../remedies/gate.js";
import type { Outcome } from "../remedies/order.js";
import type { Services } from "../services.js";
import { Allowance } from "../store/allowance.js";
import { untilStored } from "../store/retry.js";
import { Runs } from "../store/runs.js";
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
    const { config, store, audit, logger } = services;
    this.gate = new Gate({
      cluster,
      source,
      logger,
      policy: config.policy,
      stuckAfterMs: config.stuckAfter,
      writes: new ClusterWrites(api),
      aftermath: new Aftermath(api),
      runs: new Runs(store, audit, logger),
      hourly: new Allowance(store, "writes", config.policy.maxPerHour, HOUR),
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
    return send(news(await this.gate.run(job.order, tell)));
  }
}
