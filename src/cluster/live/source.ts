import { type Clock, clockAt, isOverdue, type PodCase, type PodFacts, type Thresholds } from "../../diagnose/facts.js";
import type { ApiClient } from "../api/client.js";
import { mergeGaps } from "../api/gaps.js";
import { isObjectName } from "../api/paths.js";
import { NAMESPACES, PODS } from "../api/resources.js";
import { nameOf, namespaceOf } from "../objects/raw.js";
import type { NamespaceList, PodName, PodSearch, Source, Survey } from "../source.js";
import { probeAdmission, sampleAdmission } from "./admission.js";
import { readAgents, readClaimModes, readEvents, readNodes, showsAgent } from "./details.js";
import { readPods, readTerminating } from "./pods.js";
import { listScope, type Scope, withinConfigured } from "./reach.js";
import { Reader } from "./reader.js";
import { byName, isSearchable, searchPods } from "./search.js";

export interface LiveOptions extends Thresholds {
  /** The only namespaces to look at. Left out: all that RBAC allows. */
  namespaces?: readonly string[];
  /** A fixed time to judge by, instead of the cluster's clock. */
  now?: number;
}

/** Reads the API server for every answer, and remembers nothing. */
export class LiveSource implements Source {
  constructor(
    private readonly api: ApiClient,
    private readonly options: LiveOptions,
  ) {}

  async namespaces(): Promise<NamespaceList> {
    const reader = new Reader(this.api);
    const configured = this.options.namespaces;
    const { items, error } = await reader.list({ resource: NAMESPACES, metadataOnly: true }, nameOf);
    if (!error) return { names: items.filter((name) => configured?.includes(name) ?? true), complete: true, gaps: [] };
    if (configured) return { names: [...configured], complete: true, gaps: [] };
    const known = error.kind === "forbidden" ? [this.api.defaultNamespace] : items;
    return { names: known, complete: false, gaps: reader.gaps };
  }

  async survey(namespaces: Scope): Promise<Survey> {
    const reader = new Reader(this.api);
    const { pods, podsSeen } = await readTerminating(reader, this.allowed(namespaces, reader));
    const clock = this.clock();
    const suspects = pods.filter((pod) => isOverdue(pod, clock));
    const others = pods.filter((pod) => !isOverdue(pod, clock)).map((pod) => ({ pod }));
    const cases = [...(await this.casesOf(reader, suspects, clock, sampleAdmission)), ...others];
    cases.sort((a, b) => byName(a.pod, b.pod));
    return { now: clock.now, cases, podsSeen, gaps: mergeGaps(reader.gaps) };
  }

  async findPods(nameOrPrefix: string, namespace?: string): Promise<PodSearch> {
    if (!isSearchable(nameOrPrefix, namespace)) return { matches: [], total: 0, similar: [], gaps: [] };
    const reader = new Reader(this.api);
    const scope = this.allowed(namespace === undefined ? "all" : [namespace], reader);
    const names = (fields?: Record<string, string>): Promise<PodName[]> =>
      listScope(reader, scope, { resource: PODS, fields, metadataOnly: true }, (raw) => ({
        namespace: namespaceOf(raw),
        name: nameOf(raw),
      }));
    const exact = isObjectName(nameOrPrefix) ? await names({ "metadata.name": nameOrPrefix }) : [];
    return { ...searchPods(exact.length > 0 ? exact : await names(), nameOrPrefix), gaps: mergeGaps(reader.gaps) };
  }

  async examine(names: readonly PodName[]): Promise<Survey> {
    const reader = new Reader(this.api);
    const scope = this.allowed(
      names.map(({ namespace }) => namespace),
      reader,
    );
    const pods = await readPods(
      reader,
      names.filter(({ namespace }) => scope === "all" || scope.includes(namespace)),
    );
    const clock = this.clock();
    const cases = await this.casesOf(reader, pods, clock, probeAdmission);
    return { now: clock.now, cases, podsSeen: pods.length, gaps: mergeGaps(reader.gaps) };
  }

  private allowed(scope: Scope, reader: Reader): Scope {
    return withinConfigured(scope, this.options.namespaces, reader.gaps);
  }

  private clock(): Clock {
    return clockAt(this.options.now ?? this.api.now(), this.options);
  }

  private async casesOf(
    reader: Reader,
    pods: readonly PodFacts[],
    clock: Clock,
    readAdmission: typeof sampleAdmission,
  ): Promise<PodCase[]> {
    const [nodes, events, claimModes, admission] = await Promise.all([
      readNodes(reader, pods),
      readEvents(reader, pods),
      readClaimModes(reader, pods),
      readAdmission(reader, pods),
    ]);
    const cases = pods.map((pod): PodCase => {
      const log = events.get(pod.uid);
      return {
        pod,
        node: nodes.get(pod.uid),
        events: log && [...log.values()],
        claimModes: claimModes.get(pod.uid),
        admission: admission.get(pod.uid),
      };
    });
    // The agent runs outside the namespaces that a configuration would name.
    if (this.options.namespaces) return cases;
    const agents = await readAgents(
      reader,
      cases.filter((podCase) => showsAgent(podCase, clock)).map(({ pod }) => pod),
    );
    return cases.map((podCase) => ({ ...podCase, cniAgent: agents.get(podCase.pod.uid) }));
  }
}
