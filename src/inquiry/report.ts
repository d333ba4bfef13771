import type { Gap, PodName } from "../cluster/source.js";
import type { Finding } from "../diagnose/finding.js";
import type { NodeReport } from "../node/report.js";
import type { Reading } from "../scope/reading.js";
import type { PreflightReport } from "../upgrade/report.js";

export type OtherKind = "Namespace" | "PersistentVolumeClaim";

export type Query =
  /** A scope that is already understood. `namespace` narrows it to that one. */
  | { kind: "scope"; reading: Reading; namespace?: string }
  /** A scope that only the cluster's namespaces can explain. */
  | { kind: "guess"; text: string }
  /** Without `of`, pods are tried first. */
  | { kind: "why"; name: string; namespace?: string; of?: OtherKind };

export type Answer =
  /** `namespaces` holds the first few of the `namespaceCount` that matched. */
  | { kind: "surveyed"; reading: Reading; namespaces: string[]; namespaceCount: number; podsSeen: number }
  /** `known` is a few namespaces that do exist, for when none is near. */
  | { kind: "no-scope"; text: string; suggestions: string[]; known: string[] }
  | { kind: "examined"; pod: PodName; of?: OtherKind }
  | { kind: "not-terminating"; pod: PodName; of?: OtherKind; phase?: string; ready: boolean; node?: string }
  | { kind: "ambiguous"; text: string; of?: OtherKind; matches: PodName[]; total: number }
  | { kind: "no-pod"; text: string; of?: OtherKind; similar: PodName[] }
  | ({ kind: "node" } & Omit<NodeReport, "now" | "findings" | "gaps">)
  /** The gaps say why. */
  | { kind: "unseen" };

/** One cluster's reply to a query. */
export interface Report {
  answer: Answer;
  now: number;
  findings: Finding[];
  gaps: Gap[];
  preflight?: PreflightReport;
}
