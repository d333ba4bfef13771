import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { AdmissionFacts, NodeFacts, PodCase, PodFacts } from "../../diagnose/facts.js";
import { isHeldByFinalizer, sampleAdmission } from "../live/admission.js";
import { type ClaimModes, readClaimModes, readNodes } from "../live/details.js";
import type { Gap } from "../source.js";
import type { Connection, Follower } from "./follower.js";
import { Memo } from "./memo.js";
import type { Mirror } from "./mirror.js";
import { SuspectEvents } from "./suspect-events.js";

/** How long an answer waits for details that it already has to be read again. Later ones count as a change. */
const REFRESH_WAIT_MS = 100;

type AnyMemo = Pick<Memo<unknown>, "load" | "isRead" | "keepOnly" | "gapsOf" | "awaitsRetry">;

/** The details of overdue pods. */
export class Suspects {
  private readonly stopping = new AbortController();
  private readonly events: SuspectEvents;
  private readonly claims: Memo<ClaimModes>;
  private readonly admission: Memo<AdmissionFacts>;
  /** For when Nodes cannot be watched. */
  private readonly nodes: Memo<NodeFacts | "gone">;

  constructor(
    connection: Connection,
    private readonly watchedNodes: Mirror<NodeFacts>,
    isPerNamespace: boolean,
    onChange: () => void,
  ) {
    const { signal } = this.stopping;
    // Every read under way listens to it.
    setMaxListeners(0, signal);
    const common = { api: connection.api, signal, onChange };
    this.events = new SuspectEvents(connection, isPerNamespace, signal, onChange);
    this.claims = new Memo({ ...common, read: readClaimModes, basis: () => "", drifts: () => false });
    this.admission = new Memo({
      ...common,
      read: sampleAdmission,
      basis: ({ finalizers, labels }) => JSON.stringify([finalizers, labels]),
      drifts: () => true,
    });
    this.nodes = new Memo({
      ...common,
      read: readNodes,
      // A node that goes or comes back shows in its pods' conditions.
      basis: ({ conditions }) => JSON.stringify(conditions),
      drifts: () => true,
    });
  }

  get followers(): Follower[] {
    return this.events.followers;
  }

  get awaitsRetry(): boolean {
    return this.needs([]).some(([memo]) => memo.awaitsRetry);
  }

  /** Forgets every pod but these. */
  track(all: readonly PodFacts[]): void {
    if (this.stopping.signal.aborted) return;
    this.events.track(all);
    for (const [memo, pods] of this.needs(all)) memo.keepOnly(new Set(pods.map(({ uid }) => uid)));
  }

  /** Reads what is not yet known of these tracked pods. */
  async load(pods: readonly PodFacts[], refresh: boolean): Promise<void> {
    await this.events.started(pods);
    const loads = this.needs(pods).map(([memo, some]) => memo.load(some, refresh));
    const refreshed = Promise.all(loads.map(({ all }) => all));
    await Promise.all([
      ...loads.map(({ first }) => first),
      refresh && Promise.race([refreshed, sleep(REFRESH_WAIT_MS)]),
    ]);
  }

  areRead(pods: readonly PodFacts[]): boolean {
    return this.needs(pods).every(([memo, some]) => some.every((pod) => memo.isRead(pod)));
  }

  caseOf(pod: PodFacts): PodCase {
    return {
      pod,
      node: this.nodeOf(pod),
      events: this.events.of(pod),
      claimModes: this.claims.get(pod.uid),
      admission: this.admission.get(pod.uid),
    };
  }

  gapsOf(pods: readonly PodFacts[]): Gap[] {
    return [...new Set(this.needs(pods).flatMap(([memo, some]) => some.flatMap(({ uid }) => memo.gapsOf(uid))))];
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.followers.map((follower) => follower.stop()));
  }

  private nodeOf({ uid, node }: PodFacts): PodCase["node"] {
    if (node === undefined) return undefined;
    const read = this.watchedNodes.isLive ? undefined : this.nodes.get(uid);
    if (read || !this.watchedNodes.isUsable) return read;
    // A node that an outdated list lacks may have joined since.
    return this.watchedNodes.get(node) ?? (this.watchedNodes.isLive ? "gone" : undefined);
  }

  private needs(pods: readonly PodFacts[]): [AnyMemo, readonly PodFacts[]][] {
    return [
      [this.events.memo, pods],
      [this.claims, pods.filter(({ claims }) => claims.length > 0)],
      [this.admission, pods.filter(isHeldByFinalizer)],
      [this.nodes, this.watchedNodes.isLive ? [] : pods.filter(({ node }) => node)],
    ];
  }
}
