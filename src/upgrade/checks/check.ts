import type { SidecarConfig } from "../../diagnose/config.js";
import type { Confidence, Finding, Note, ObjectRef } from "../../diagnose/finding.js";
import type { Layout } from "../layout.js";
import type { PreflightCause, PreflightFinding, Staging } from "../report.js";
import type { Version } from "../version.js";
import type { Workload } from "../workloads.js";

export interface Situation {
  layout: Layout;
  /** Those in the scope. */
  workloads: readonly Workload[];
  isInScope(object: { namespace: string }): boolean;
  target: Version;
  current?: Version;
  staging?: Staging;
  /** What `diagnose` finds in the scope. */
  diagnosed: readonly Finding[];
  sidecars?: SidecarConfig;
}

export type Check = (situation: Situation) => PreflightFinding[];

export const CONTROL_PLANE: ObjectRef = { kind: "Cluster", namespace: "", name: "kube-apiserver", uid: "" };

export function found(
  cause: PreflightCause,
  { kind, namespace, name, uid }: ObjectRef,
  weight: "blocker" | "warning",
  evidence: Note[],
  confidence: Confidence = "certain",
): PreflightFinding {
  return { kind, namespace, name, uid, stuck: weight === "blocker", cause, confidence, evidence, remedies: [] };
}
