import { idFrom } from "../cards/card.js";
import type { CachedSource } from "../cluster/cache/source.js";
import type { Gap, Survey } from "../cluster/source.js";
import { DAY } from "../config/duration.js";
import type { Finding } from "../diagnose/finding.js";
import { homeOf } from "../diagnose/group.js";
import { messageOf } from "../problem.js";
import type { Services } from "../services.js";
import { Lease, RENEW_MS } from "../store/locks.js";
import { StoreError } from "../store/redis.js";
import { Ticker } from "../ticker.js";
import type { Pulse, Snapshot, WatchedFinding } from "./snapshot.js";
import { essenceOf } from "./troubles.js";

/** Changes are gathered this long before the cache is judged again. */
const GATHER_MS = 500;
const IDLE_MS = 60_000;

type Seen = Omit<Snapshot, "version" | "publishedAt">;

/** Judges one cluster's cache whenever it changes. Every replica does; the one that holds the lease publishes. */
export class Watcher {
  private readonly lease: Lease;
  private readonly judge: Ticker;
  private readonly publisher: Ticker;
  /** Undefined while the cluster cannot be seen. */
  private seen: (Seen & { at: number; essence: string }) | undefined;
  private lastFindings: WatchedFinding[] = [];
  private gaps: Gap[] = [];
  private isLeader = false;

  constructor(
    private readonly cluster: string,
    private readonly source: CachedSource,
    private readonly assess: (survey: Survey) => Finding[],
    private readonly services: Services,
  ) {
    const report = (error: unknown): void => {
      if (!(error instanceof StoreError))
        services.logger.error({ cluster, reason: messageOf(error) }, "the watcher failed");
    };
    this.lease = new Lease(services.store, "watcher", cluster);
    this.judge = new Ticker(IDLE_MS, () => this.look(), report);
    this.publisher = new Ticker(RENEW_MS, () => this.publish(), report);
  }

  start(): void {
    this.source.onChange(() => this.judge.within(GATHER_MS));
    this.judge.start();
    this.publisher.start();
  }

  async stop(): Promise<void> {
    await Promise.all([this.judge.stop(), this.publisher.stop()]);
    await this.lease.release();
  }

  /** What is stuck now, if this replica is the one that reports it. */
  reported(): readonly Finding[] | undefined {
    return this.isLeader ? this.seen?.findings : undefined;
  }

  private async look(): Promise<void> {
    const health = this.source.health();
    const survey = health.state === "live" ? await this.source.survey("all") : undefined;
    const aboutPods = survey?.gaps.filter(
      ({ id, resource, verb }) => id === "stale-cache" || (resource === "pods" && verb !== "patch"),
    );
    const blinding = aboutPods?.filter(({ id, count }) => id !== "forbidden" || count === 0);
    if (!survey || !aboutPods || blinding?.length) {
      this.seen = undefined;
      this.gaps = [health.gaps, blinding ?? [], [{ id: "cache-filling" }]].find((gaps) => gaps.length > 0) ?? [];
      if (survey) this.judge.within(RENEW_MS);
      return;
    }

    // Losing the right to look in a namespace does not clear what was stuck there.
    const closed = new Set(aboutPods.flatMap(({ namespaces }) => (typeof namespaces === "object" ? namespaces : [])));
    const unseen = this.lastFindings.filter(({ namespace }) => closed.has(namespace));
    const findings = [...this.stuckIn(survey).filter(({ namespace }) => !closed.has(namespace)), ...unseen];
    const { names: namespaces } = await this.namespaces(findings);
    const essence = idFrom(
      findings.map((finding) => [essenceOf(finding), finding.labels, finding.optedOut]),
      namespaces,
    );
    this.lastFindings = findings;
    const isNews = essence !== this.seen?.essence;
    this.seen = { now: survey.now, at: Date.now(), findings, namespaces, essence };
    if (isNews) this.publisher.within(0);
  }

  private stuckIn(survey: Survey): WatchedFinding[] {
    const pods = new Map(survey.cases.map(({ pod }) => [pod.uid, pod]));
    return this.assess(survey)
      .filter(({ stuck }) => stuck)
      .map((finding) => ({
        ...finding,
        labels: pods.get(finding.uid)?.labels,
        optedOut: pods.get(finding.uid)?.optedOut,
      }))
      .map((finding) => this.withOptOut(finding));
  }

  private withOptOut(finding: WatchedFinding): WatchedFinding {
    return this.source.namespaceOptedOut(homeOf(finding) ?? "") ? { ...finding, optedOut: true } : finding;
  }

  /** Where they cannot be watched, asking each time would be a request while idle. */
  private async namespaces(findings: readonly Finding[]): Promise<{ names: string[] }> {
    const isWatched = !this.source.health().gaps.some(({ resource }) => resource === "namespaces");
    return isWatched
      ? this.source.namespaces()
      : { names: [...new Set(findings.flatMap((finding) => homeOf(finding) ?? []))] };
  }

  private async publish(): Promise<void> {
    const { cluster, services } = this;
    const { pulses, snapshots, proposals } = services.alerts;
    this.isLeader = await this.lease.take().catch(() => false);
    if (!this.isLeader) return;
    const { seen } = this;
    if (!seen) return pulses.put(cluster, { sees: false, gaps: this.gaps });

    const proposed = ((await proposals.get(cluster)) ?? []).map((finding) => this.withOptOut(finding));
    const version = idFrom(
      seen.essence,
      proposed.map(essenceOf),
      proposed.map(({ optedOut }) => optedOut),
    );
    const pulse: Pulse | undefined = await pulses.get(cluster);
    const isPublished = pulse?.sees && pulse.version === version && (await snapshots.touch(cluster, DAY));
    if (!isPublished) {
      const { now, at, namespaces, findings } = seen;
      await snapshots.put(cluster, { version, now, publishedAt: at, namespaces, findings: [...findings, ...proposed] });
    }
    await pulses.put(cluster, { sees: true, version });
  }
}
