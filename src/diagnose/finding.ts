import type { OwnerRef } from "./facts.js";

/** Worst first: answers follow this order. */
export const CAUSES = [
  "node-unreachable",
  "node-gone",
  "runtime-hung",
  "runtime-desync",
  "webhook-blocking",
  "network-teardown",
  "volume-teardown",
  "finalizer",
  "unknown",
  "within-grace",
] as const;

export type CauseId = (typeof CAUSES)[number];
export type Confidence = "certain" | "likely" | "unknown";
export type Risk = "low" | "medium" | "high";

/**
 * A fact as data, worded last by the message that its id names. Strings and lists are shown as code,
 * and a number whose key ends in `Seconds` as a duration.
 */
export interface Note {
  id: string;
  [argument: string]: string | number | readonly string[];
}

/** What objects with one root cause have in common. */
export interface Root {
  node?: string;
  finalizer?: string;
  webhook?: string;
}

export interface Verdict {
  cause: CauseId;
  confidence: Confidence;
  root: Root;
  /** When the root cause began, if that is known. */
  since?: number;
  /** Strongest first. Worded by `evidence-<id>`. */
  evidence: Note[];
}

export interface Diagnosis extends Verdict {
  /** Causes that the facts exclude. One that could not be checked is not among them. */
  ruledOut: CauseId[];
}

export type RemedyId = "force-delete" | "remove-finalizer" | "kill-container" | "restart-runtime" | "unmount";

/** Why a remedy is risky. Worded by `hazard-<id>`. */
export type Hazard =
  | "stateful-set"
  | "exclusive-volume"
  | "unread-volume"
  | "unknown-cause"
  | "storage-finalizer"
  | "unknown-finalizer"
  | "still-running";

export interface Remedy {
  id: RemedyId;
  risk: Risk;
  hazards: Hazard[];
  /** Which one `remove-finalizer` removes. */
  finalizer?: string;
  /** A step for a person on the node: the bot shows commands and offers no button. */
  manual?: boolean;
}

export interface Finding extends Diagnosis {
  kind: "Pod";
  namespace: string;
  name: string;
  uid: string;
  stuck: boolean;
  /** In the safe order. */
  remedies: Remedy[];
  /** Past the deadline; negative while it is ahead. */
  overdueSeconds: number;
  node?: string;
  owner?: OwnerRef;
  /** `containerd`, `cri-o` or `docker`, where known. */
  runtime?: string;
}
