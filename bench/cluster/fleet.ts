/** What a cluster holds, as a function of each pod's number, and so what the right answer about it is. */
import { hexId } from "../../test/support/cluster/kubelet/pod-status.js";

const REPLICAS = 25;
const PODS_PER_NAMESPACE = 200;
const SMALLEST = 200;

export const DEAD_NODE = "dead-0";
export const GONE_NODE = "gone-0";

export type Cause =
  | "node-unreachable"
  | "node-gone"
  | "runtime-hung"
  | "runtime-desync"
  | "network-teardown"
  | "volume-teardown"
  | "finalizer"
  | "within-grace";

export interface Trouble {
  cause: Cause;
  node?: string;
  finalizer?: string;
}

export interface PodPlan {
  namespace: string;
  deployment: string;
  replicaSet: string;
  name: string;
  node: string;
  /** Left out: the pod is healthy. */
  trouble?: Trouble;
}

export const ON_DEAD_NODE: Trouble = { cause: "node-unreachable", node: DEAD_NODE };

/** 100 stuck pods, and 20 Terminating ones that a right answer leaves out. */
const MIX = (
  [
    [30, ON_DEAD_NODE],
    [10, { cause: "node-gone", node: GONE_NODE }],
    [10, { cause: "runtime-hung", node: "worker-0" }],
    [10, { cause: "runtime-desync", node: "worker-1" }],
    [10, { cause: "network-teardown", node: "worker-2" }],
    [10, { cause: "volume-teardown", node: "worker-3" }],
    [10, { cause: "finalizer", finalizer: "example.com/cleanup" }],
    [10, { cause: "finalizer", finalizer: "example.com/flush-logs" }],
    [20, { cause: "within-grace" }],
  ] satisfies [number, Trouble][]
).flatMap(([pods, trouble]) => Array<Trouble>(pods).fill(trouble));

export interface Shape {
  pods: number;
  podsPerNode: number;
  scale: number;
  /** Every pod has this trouble. Left out: a mix, spread evenly among healthy pods. */
  everyPod?: Trouble;
}

export const keyOf = ({ namespace, name }: { namespace: string; name: string }): string => `${namespace}/${name}`;

export class Fleet {
  readonly size: number;
  readonly nodes: string[];
  readonly namespaces: string[];
  readonly troubled: PodPlan[];
  /** The cause of each stuck pod, by `namespace/name`. */
  readonly stuck: Map<string, Cause>;
  private readonly troubles: Map<number, Trouble>;

  constructor({ pods, podsPerNode, scale, everyPod }: Shape) {
    this.size = Math.max(1, Math.round((pods * scale) / SMALLEST)) * SMALLEST;
    const workers = Math.max(4, Math.ceil(this.size / podsPerNode) - 1);
    this.nodes = [...Array.from({ length: workers }, (_, number) => `worker-${number}`), DEAD_NODE];
    this.namespaces = Array.from({ length: this.size / PODS_PER_NAMESPACE }, (_, number) => `team-${number}`);
    const troubles = everyPod ? Array<Trouble>(this.size).fill(everyPod) : MIX;
    this.troubles = new Map(troubles.map((one, at) => [Math.floor((at * this.size) / troubles.length), one]));
    this.troubled = [...this.troubles.keys()].map((number) => this.pod(number));
    this.stuck = new Map(
      this.troubled.flatMap(({ trouble, ...pod }) =>
        trouble && trouble.cause !== "within-grace" ? [[keyOf(pod), trouble.cause]] : [],
      ),
    );
  }

  /** A later generation is the pod's replacement, under a new name. */
  pod(number: number, generation = 0): PodPlan {
    const trouble = generation === 0 ? this.troubles.get(number) : undefined;
    const deployment = `service-${Math.floor(number / REPLICAS)}`;
    const replicaSet = `${deployment}-${hexId(deployment).slice(0, 10)}`;
    return {
      namespace: `team-${Math.floor(number / PODS_PER_NAMESPACE)}`,
      deployment,
      replicaSet,
      name: `${replicaSet}-${(generation * REPLICAS + (number % REPLICAS)).toString(36).padStart(5, "x")}`,
      node: trouble?.node ?? `worker-${number % (this.nodes.length - 1)}`,
      trouble,
    };
  }

  /** The numbers of the pods in a namespace, or in all. */
  numbers(namespace?: string): number[] {
    if (namespace === undefined) return Array.from({ length: this.size }, (_, number) => number);
    const first = this.namespaces.indexOf(namespace) * PODS_PER_NAMESPACE;
    return first < 0 ? [] : Array.from({ length: PODS_PER_NAMESPACE }, (_, offset) => first + offset);
  }

  /** One pod of each Deployment. */
  workloads(): (PodPlan & { replicas: number })[] {
    return Array.from({ length: this.size / REPLICAS }, (_, at) => ({
      ...this.pod(at * REPLICAS),
      replicas: REPLICAS,
    }));
  }
}
