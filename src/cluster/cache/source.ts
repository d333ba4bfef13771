import { setTimeout as sleep } from "node:timers/promises";
import {
  type Clock,
  clockAt,
  isOverdue,
  type NodeFacts,
  type PodCase,
  type PodFacts,
  type Thresholds,
} from "../../diagnose/facts.js";
import type { Logger } from "../../log/logger.js";
import { messageOf } from "../../problem.js";
import type { ApiClient } from "../api/client.js";
import { mergeGaps } from "../api/gaps.js";
import { NAMESPACES, NODES } from "../api/resources.js";
import { showsAgent } from "../live/details.js";
import { groupBy } from "../live/group-by.js";
import { type Scope, withinConfigured } from "../live/reach.js";
import { byName, isSearchable, searchPods } from "../live/search.js";
import { LiveSource } from "../live/source.js";
import { cniAgentAmong, isOptedOut, nodeFacts } from "../objects/index.js";
import type { Gap, NamespaceList, PodName, PodSearch, Source, Survey } from "../source.js";
import { TIMING, type Timing } from "./follower.js";
import { type Health, staleGaps, stateOf, timeLost } from "./health.js";
import { RETRY_MS } from "./memo.js";
import { Mirror } from "./mirror.js";
import { PodCache } from "./pod-cache.js";
import { Suspects } from "./suspects.js";

export type { Health } from "./health.js";

export interface CacheOptions extends Thresholds {
  /** The only namespaces to look at, each with a watch of its own. Left out: the whole cluster. */
  namespaces?: readonly string[];
  timing?: Partial<Timing>;
}

/** Changes are gathered this long, so that the details of many new suspects are read together. */
const GATHER_MS = 500;
/** Lets a change made just before a question arrive through its watch. */
const ARRIVAL_MS = 5;
const CATCH_UP_MS = 150;
const MAX_ROUNDS = 4;
const LONGEST_TIMER_MS = 3_600_000;

/** Answers from watches where it can, and from the live source where it cannot. */
export class CachedSource implements Source {
  private readonly live: LiveSource;
  private readonly pods: PodCache;
  private readonly nodes: Mirror<NodeFacts>;
  /** Whether each has opted out of alerts. */
  private readonly spaces: Mirror<boolean>;
  private readonly suspects: Suspects;
  private readonly listeners: (() => void)[] = [];
  private status: Omit<Health, "gaps"> = { state: "starting", since: Date.now() };
  private gathering?: NodeJS.Timeout;
  private alarm?: NodeJS.Timeout;
  private isStopped = false;

  constructor(
    private readonly api: ApiClient,
    private readonly options: CacheOptions,
    private readonly logger: Logger,
  ) {
    const { namespaces } = options;
    const connection = { api, logger, timing: { ...TIMING, ...options.timing } };
    const onChange = (): void => this.changed();
    const hooks = { onChange, onPhase: onChange };
    this.live = new LiveSource(api, options);
    this.pods = new PodCache(connection, namespaces, onChange);
    this.nodes = new Mirror(connection, { ...hooks, selection: { resource: NODES }, reduce: nodeFacts });
    this.spaces = new Mirror(connection, { ...hooks, selection: { resource: NAMESPACES }, reduce: isOptedOut });
    this.suspects = new Suspects(connection, this.nodes, namespaces !== undefined, onChange);
  }

  start(): void {
    for (const { follower } of this.mirrors()) follower.start();
  }

  /** Leaves the client open. From now on, answers are read live. */
  async stop(): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.gathering);
    clearTimeout(this.alarm);
    await Promise.all([this.suspects.stop(), ...this.mirrors().map(({ follower }) => follower.stop())]);
  }

  /** Called for each thing that could alter a survey, a pod's becoming overdue included. The listener debounces. */
  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  health(): Health {
    const followers = [...this.mirrors().map(({ follower }) => follower), ...this.suspects.followers];
    return { ...this.status, gaps: mergeGaps(followers.flatMap(({ gap }) => gap ?? [])) };
  }

  namespaceOptedOut(name: string): boolean {
    return this.spaces.get(name) ?? false;
  }

  async namespaces(): Promise<NamespaceList> {
    if (this.isStopped || !this.spaces.isUsable) return this.live.namespaces();
    const names = this.spaces.names().filter((name) => this.options.namespaces?.includes(name) ?? true);
    // Outdated names still beat none: with them a scope gets the stale answer, which says that it is.
    return { names: names.sort(), complete: this.spaces.follower.phase !== "broken", gaps: staleGaps([this.spaces]) };
  }

  async survey(namespaces: Scope, { refresh = false }: { refresh?: boolean } = {}): Promise<Survey> {
    if (this.isStopped) return this.live.survey(namespaces);
    const gaps: Gap[] = [];
    const scope = withinConfigured(namespaces, this.options.namespaces, gaps);
    await this.catchUp();
    const { cached, mirrors, rest } = this.pods.split(scope);
    const [fromCache, fromLive] = await Promise.all([
      this.surveyCached(cached, mirrors, refresh),
      rest === "all" || rest.length > 0 ? this.live.survey(rest) : undefined,
    ]);
    return {
      now: (fromLive ?? fromCache).now,
      cases: [...fromCache.cases, ...(fromLive?.cases ?? [])].sort((a, b) => byName(a.pod, b.pod)),
      podsSeen: fromCache.podsSeen + (fromLive?.podsSeen ?? 0),
      gaps: mergeGaps([...gaps, ...fromCache.gaps, ...(fromLive?.gaps ?? [])]),
    };
  }

  async findPods(nameOrPrefix: string, namespace?: string): Promise<PodSearch> {
    const gaps: Gap[] = [];
    const scope = withinConfigured(namespace === undefined ? "all" : [namespace], this.options.namespaces, gaps);
    await this.catchUp();
    const { cached, mirrors, rest } = this.pods.split(scope);
    if (this.isStopped || rest === "all" || rest.length > 0 || !isSearchable(nameOrPrefix, namespace)) {
      return this.live.findPods(nameOrPrefix, namespace);
    }
    return { ...searchPods(this.pods.names(cached), nameOrPrefix), gaps: [...gaps, ...staleGaps(mirrors)] };
  }

  examine(pods: readonly PodName[]): Promise<Survey> {
    return this.live.examine(pods);
  }

  private async surveyCached(namespaces: string[], mirrors: Mirror<unknown>[], refresh: boolean): Promise<Survey> {
    // A pod seen Terminating before an outage has probably gone since: time must not make it stuck.
    const clock = this.clock(timeLost(mirrors));
    const wanted = new Set(namespaces);
    const inScope = (): PodFacts[] => [...this.pods.terminating.values()].filter((pod) => wanted.has(pod.namespace));
    const overdue = (): PodFacts[] => inScope().filter((pod) => isOverdue(pod, clock));
    // Pods change while details are read, and one that lacks its own would be misjudged.
    for (let round = 0; round < MAX_ROUNDS; round++) {
      this.suspects.track(this.overdue());
      await this.suspects.load(this.watchable(overdue()), refresh && round === 0);
      if (this.suspects.areRead(this.watchable(overdue()))) break;
    }
    const suspects = overdue();
    const cases = suspects.map((pod) => this.suspects.caseOf(pod));
    const waiting = inScope().flatMap((pod) => (isOverdue(pod, clock) ? [] : { pod }));
    return {
      now: clock.now,
      cases: [...this.withAgents(cases, clock), ...waiting],
      podsSeen: this.pods.count(namespaces),
      gaps: [...staleGaps(mirrors), ...this.suspects.gapsOf(suspects)],
    };
  }

  private withAgents(cases: PodCase[], clock: Clock): PodCase[] {
    if (cases.length === 0 || this.pods.agents.size === 0) return cases;
    const agents = groupBy(this.pods.agents.values(), ({ node }) => node);
    return cases.map((podCase) =>
      showsAgent(podCase, clock)
        ? { ...podCase, cniAgent: cniAgentAmong(agents.get(podCase.pod.node) ?? []) }
        : podCase,
    );
  }

  private async catchUp(): Promise<void> {
    const deadline = Date.now() + CATCH_UP_MS;
    do await sleep(ARRIVAL_MS);
    while (this.pods.mirrors.some(({ follower }) => follower.phase === "behind") && Date.now() < deadline);
  }

  private mirrors(): Mirror<unknown>[] {
    return [...this.pods.mirrors, this.nodes, this.spaces];
  }

  private clock(ageMs = 0): Clock {
    return clockAt(this.api.now() - ageMs, this.options);
  }

  private overdue(): PodFacts[] {
    const clock = this.clock();
    return [...this.pods.terminating.values()].filter(
      (pod) => isOverdue(pod, clock) && this.pods.mirrorOf(pod.namespace)?.isUsable,
    );
  }

  /** While pods cannot be watched, reading their details would only wait for timeouts. */
  private watchable(pods: PodFacts[]): PodFacts[] {
    return pods.filter(({ namespace }) => this.pods.mirrorOf(namespace)?.follower.phase !== "broken");
  }

  private changed(): void {
    if (this.isStopped) return;
    const state = stateOf(this.pods.mirrors, [this.nodes, this.spaces]);
    if (state !== this.status.state) this.status = { state, since: Date.now() };
    this.gathering ??= setTimeout(() => this.prepare(), GATHER_MS);
    for (const listener of this.listeners) {
      try {
        listener();
      } catch (error) {
        this.logger.error({ reason: messageOf(error) }, "a cache listener failed");
      }
    }
  }

  /** Reads the details of new suspects before anyone asks, and sets the alarm for the next. */
  private prepare(): void {
    this.gathering = undefined;
    const overdue = this.overdue();
    this.suspects.track(overdue);
    void this.suspects.load(this.watchable(overdue), false);

    const known = new Set(overdue);
    const { now, stuckAfterMs } = this.clock();
    let waitMs = this.suspects.awaitsRetry ? RETRY_MS : Number.POSITIVE_INFINITY;
    for (const pod of this.pods.terminating.values()) {
      if (known.has(pod) || !this.pods.mirrorOf(pod.namespace)?.isUsable) continue;
      waitMs = Math.min(waitMs, (pod.deadline ?? now) + stuckAfterMs - now, LONGEST_TIMER_MS);
    }
    clearTimeout(this.alarm);
    if (Number.isFinite(waitMs)) this.alarm = setTimeout(() => this.changed(), Math.max(waitMs, 0) + 1);
  }
}
