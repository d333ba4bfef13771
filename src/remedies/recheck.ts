import { isDeepStrictEqual } from "node:util";
import type { Survey } from "../cluster/source.js";
import type { PodCase } from "../diagnose/facts.js";
import type { Confidence, Finding } from "../diagnose/finding.js";
import { assess } from "./assess.js";
import type { Target } from "./offers.js";
import type { Order, TargetResult } from "./order.js";

const SURENESS: readonly Confidence[] = ["unknown", "likely", "certain"];

export type Rechecked = { cleared: PodCase; target: Target } | { refusal: TargetResult; finding?: Finding };

/** Whether what was approved is still true of an object that has just been read again. */
export function recheck(order: Order, target: Target, fresh: Survey, stuckAfterMs: number): Rechecked {
  const podCase = fresh.cases.find(({ pod }) => pod.namespace === target.namespace && pod.name === target.name);
  if (!podCase) {
    const gap = fresh.gaps.find(({ resource }) => resource === "pods");
    return { refusal: gap ? { target, result: "unchecked", gap } : { target, result: "already-gone" } };
  }
  if (podCase.pod.uid !== target.uid) return { refusal: { target, result: "recreated" } };

  const finding = assess(podCase, { now: fresh.now, stuckAfterMs });
  const holds =
    finding?.stuck &&
    finding.cause === order.cause &&
    SURENESS.indexOf(finding.confidence) >= SURENESS.indexOf(target.confidence) &&
    // Through JSON, as the order came, so that a missing field equals an undefined one.
    finding.remedies.some((remedy) => isDeepStrictEqual(JSON.parse(JSON.stringify(remedy)), order.remedy));
  if (holds) return { cleared: podCase, target };
  // A failed read may be all that changed.
  const gap = fresh.gaps.find(({ id }) => id !== "forbidden");
  if (gap) return { refusal: { target, result: "unchecked", gap } };
  return { refusal: { target, result: "changed", cause: finding?.cause }, finding };
}
