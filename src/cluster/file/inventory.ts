import type { EventFacts, NodeFacts, PodCase, PodFacts } from "../../diagnose/facts.js";
import { cniAgentAmong, isCniAgent, type ObjectEvent } from "../objects/index.js";
import type { Gap, PodName } from "../source.js";

/** What pasted text left open about a pod. Each is also a gap id, after `paste-`. */
export type Doubt = "no-status" | "no-deadline" | "deadline-guessed" | "deadline-ahead" | "finished";

export interface Entry {
  pod: PodFacts;
  /** Set for a pod that was read from text, not from JSON or YAML. */
  pasted?: { events?: EventFacts[]; doubt?: Doubt; namespaceGuessed: boolean };
}

export function keyOf({ namespace, name }: PodName): string {
  return `${namespace}/${name}`;
}

export function addTo<Value>(groups: Map<string, Value[]>, key: string, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

/** The facts of everything in a file. Objects come in any order, so they are joined only on request. */
export class Inventory {
  readonly pods = new Map<string, Entry>();
  readonly nodes = new Map<string, NodeFacts>();
  readonly missingNodes = new Set<string>();
  readonly claims = new Map<string, string[]>();
  readonly namespaces = new Set<string>();
  /** About the file as a whole, by id. */
  readonly gaps = new Map<string, Gap>();
  /** The file shows a listing with nothing in it, which is an answer. */
  emptyListing = false;
  /** A Node or two picked by name say nothing about the others. */
  nodesListed = false;
  private readonly events = new Map<string, ObjectEvent[]>();
  private sawEvents = false;
  private agents: Map<string, PodFacts[]> | undefined;

  addGap(gap: Gap): void {
    this.gaps.set(gap.id, gap);
  }

  addEvent(event: ObjectEvent): void {
    this.sawEvents = true;
    const { kind, uid, name } = event.about;
    if (kind === "Pod" || kind === "") addTo(this.events, name === "" ? uid : keyOf(event.about), event);
  }

  caseOf({ pod, pasted }: Entry): PodCase {
    const node = pod.node === undefined ? undefined : (this.nodes.get(pod.node) ?? this.absentNode(pod.node));
    const claims = pod.claims.flatMap((name) => {
      const modes = this.claims.get(keyOf({ namespace: pod.namespace, name }));
      return modes ? [[name, modes] as const] : [];
    });
    return {
      pod,
      node,
      nodesFromFile: true,
      events: pasted?.events ?? this.eventsOf(pod),
      claimModes: Object.fromEntries(claims),
      cniAgent: pod.node === undefined ? undefined : cniAgentAmong(this.agentsOn(pod.node)),
    };
  }

  private absentNode(name: string): "gone" | undefined {
    return this.nodesListed || this.missingNodes.has(name) ? "gone" : undefined;
  }

  /** A StatefulSet reuses its pods' names, so where both UIDs are known they decide. */
  private eventsOf(pod: PodFacts): EventFacts[] | undefined {
    if (!this.sawEvents) return undefined;
    const named = this.events.get(keyOf(pod)) ?? [];
    const unnamed = pod.uid === "" ? [] : (this.events.get(pod.uid) ?? []);
    return [...named.filter(({ about }) => about.uid === pod.uid || about.uid === "" || pod.uid === ""), ...unnamed];
  }

  private agentsOn(node: string): PodFacts[] {
    if (!this.agents) {
      this.agents = new Map();
      for (const { pod } of this.pods.values()) {
        if (pod.node === undefined || !isCniAgent(pod)) continue;
        // Only the one worth showing is kept, so that each stuck pod costs the same however many there are.
        const rivals = [...(this.agents.get(pod.node) ?? []), pod];
        const best = cniAgentAmong(rivals);
        this.agents.set(
          pod.node,
          rivals.filter((rival) => best && keyOf(rival) === keyOf(best)),
        );
      }
    }
    return this.agents.get(node) ?? [];
  }
}
