/**
 * What the rules know, whether it came from a cluster or from a file. Times are milliseconds since the epoch.
 * `undefined` always means "not seen", never "no".
 */

export interface PodRef {
  namespace: string;
  name: string;
  /** Empty only when a file leaves it out. */
  uid: string;
}

export interface OwnerRef {
  kind: string;
  name: string;
  uid?: string;
}

export interface ContainerFacts {
  name: string;
  /** With the runtime's prefix, as in `containerd://…`. */
  id?: string;
  state?: "running" | "waiting" | "terminated";
  startedAt?: number;
  exitCode?: number;
  /** Why it waits or ended, as in `ContainerStatusUnknown`. */
  reason?: string;
  init: boolean;
  hasPreStop: boolean;
}

export interface PodFacts extends PodRef {
  labels: Readonly<Record<string, string>>;
  /** The pod carries the annotation that turns alerts off. */
  optedOut: boolean;
  node?: string;
  /** The controlling owner. */
  owner?: OwnerRef;
  /** `metadata.deletionTimestamp`, which already includes the grace period. */
  deadline?: number;
  /** `metadata.deletionGracePeriodSeconds`. */
  graceSeconds?: number;
  finalizers: readonly string[];
  phase?: string;
  /** `status.reason`, as in `NodeLost`. */
  reason?: string;
  /** Type to status, as in `{ Ready: "False" }`. */
  conditions: Readonly<Record<string, string>>;
  /** A readiness gate can make `Ready` false on a healthy node. */
  hasReadinessGates: boolean;
  containers: readonly ContainerFacts[];
  /** Names of its PersistentVolumeClaims, generic ephemeral volumes included. */
  claims: readonly string[];
  /** It mounts a block disk for writing without a claim: iSCSI, RBD, a cloud disk. */
  hasInlineDisk: boolean;
}

export interface NodeFacts {
  name: string;
  uid?: string;
  /** The `Ready` condition's status: `True`, `False` or `Unknown`. */
  ready?: string;
  /** When `Ready` took that status. */
  readySince?: number;
  reason?: string;
  message?: string;
  /** As in `containerd://1.7.27`. */
  runtime?: string;
  /** It has the `node.kubernetes.io/out-of-service` taint. */
  outOfService: boolean;
}

export interface EventFacts {
  reason: string;
  message: string;
  /** From `involvedObject.fieldPath`. */
  container?: string;
  lastSeen?: number;
  count: number;
}

/** What admission did to a dry run of removing the pod's finalizer. */
export type AdmissionFacts =
  | { outcome: "allowed" }
  | {
      /** `failed`: the webhook could not be called. `mutated`: the finalizer was put back. `policy`: a ValidatingAdmissionPolicy. */
      outcome: "failed" | "denied" | "mutated" | "policy";
      /** The webhook or policy. The API server does not say which webhook mutated. */
      name?: string;
      /** As in `ValidatingWebhookConfiguration/guard`. */
      configuration?: string;
      /** As in `namespace/name`. */
      service?: string;
      message: string;
    };

/** The network plugin's own pod on a node. */
export interface AgentFacts {
  namespace: string;
  name: string;
  ready: boolean;
}

/** One pod and everything around it that could be seen. */
export interface PodCase {
  pod: PodFacts;
  /** `gone` only when Nodes were really listed. */
  node?: NodeFacts | "gone";
  /** The Nodes came from a file, which may hold only some of them. */
  nodesFromFile?: boolean;
  /** This pod's own, matched by UID. */
  events?: readonly EventFacts[];
  admission?: AdmissionFacts;
  /** Access modes by claim name, for the claims that could be read. */
  claimModes?: Readonly<Record<string, readonly string[]>>;
  cniAgent?: AgentFacts;
}

export interface Clock {
  now: number;
  /** How far past its deadline a pod counts as stuck. */
  stuckAfterMs: number;
}

export function isOverdue(pod: PodFacts, { now, stuckAfterMs }: Clock): boolean {
  return pod.deadline !== undefined && pod.deadline + stuckAfterMs <= now;
}
