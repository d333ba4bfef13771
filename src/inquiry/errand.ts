import type { PodRef } from "../diagnose/facts.js";
import type { Query } from "./report.js";

export type ScopeQuery = Exclude<Query, { kind: "why" }>;

/** A pod from a paste. `kubectl describe` shows no UID, but a container's id is just as unique. */
export interface PastedPod extends PodRef {
  containerIds: string[];
}

/** Everything that a worker can be asked. */
export type Errand =
  | Query
  | { kind: "node"; name: string }
  | { kind: "spread"; scope: ScopeQuery }
  /** `staging` names each cluster's staging cluster. */
  | { kind: "preflight"; scope: ScopeQuery; version: string; staging: Record<string, string> };
