import type { PodFacts } from "../../diagnose/facts.js";
import { PODS } from "../api/resources.js";
import type { Scope } from "../live/reach.js";
import { isCniAgent, podFacts } from "../objects/index.js";
import { isTerminating, metadataOf, objects, type Raw } from "../objects/raw.js";
import type { PodName } from "../source.js";
import type { Connection } from "./follower.js";
import { Mirror } from "./mirror.js";

/** Of a healthy pod, only the name is kept. */
export type PodMirror = Mirror<PodFacts | null>;

/** Every pod's name, and the facts of Terminating pods and network agents. */
export class PodCache {
  /** By UID. */
  readonly terminating = new Map<string, PodFacts>();
  readonly agents = new Map<string, PodFacts>();
  /** One for each configured namespace, else one for the cluster, under `undefined`. */
  private readonly byNamespace: Map<string | undefined, PodMirror>;

  constructor(
    connection: Connection,
    namespaces: readonly string[] | undefined,
    private readonly onChange: () => void,
  ) {
    const mirror = (namespace: string | undefined): PodMirror =>
      new Mirror(connection, {
        selection: { resource: PODS, namespace },
        reduce,
        onChange: (before, after) => this.index(before, after),
        onPhase: onChange,
      });
    this.byNamespace = new Map((namespaces ?? [undefined]).map((namespace) => [namespace, mirror(namespace)]));
  }

  get mirrors(): PodMirror[] {
    return [...this.byNamespace.values()];
  }

  mirrorOf(namespace: string | undefined): PodMirror | undefined {
    return this.byNamespace.get(undefined) ?? this.byNamespace.get(namespace);
  }

  /** The namespaces of a scope that the cache can answer for, and the rest. */
  split(scope: Scope): { cached: string[]; mirrors: PodMirror[]; rest: Scope } {
    if (scope === "all") {
      const mirror = this.mirrorOf(undefined);
      if (!mirror?.isUsable) return { cached: [], mirrors: [], rest: scope };
      return { cached: mirror.namespaces(), mirrors: [mirror], rest: [] };
    }
    const cached = scope.filter((namespace) => this.mirrorOf(namespace)?.isUsable);
    const rest = scope.filter((namespace) => !this.mirrorOf(namespace)?.isUsable);
    return { cached, mirrors: [...new Set(cached.flatMap((namespace) => this.mirrorOf(namespace) ?? []))], rest };
  }

  count(namespaces: readonly string[]): number {
    return namespaces.reduce((sum, namespace) => sum + (this.mirrorOf(namespace)?.count(namespace) ?? 0), 0);
  }

  names(namespaces: readonly string[]): PodName[] {
    return namespaces.flatMap(
      (namespace) =>
        this.mirrorOf(namespace)
          ?.names(namespace)
          .map((name) => ({ namespace, name })) ?? [],
    );
  }

  private index(before: PodFacts | null | undefined, after: PodFacts | null | undefined): void {
    const wasTerminating = before ? this.terminating.delete(before.uid) : false;
    if (before) this.agents.delete(before.uid);
    if (after?.deadline !== undefined) this.terminating.set(after.uid, after);
    if (after && isCniAgent(after)) this.agents.set(after.uid, after);
    if (wasTerminating || ((before || after) && this.terminating.size > 0)) this.onChange();
  }
}

function reduce(raw: Raw): PodFacts | null {
  if (isTerminating(raw)) return podFacts(raw);
  if (!objects(metadataOf(raw).ownerReferences).some(({ kind }) => kind === "DaemonSet")) return null;
  const pod = podFacts(raw);
  return isCniAgent(pod) ? { ...pod, labels: {}, containers: [] } : null;
}
