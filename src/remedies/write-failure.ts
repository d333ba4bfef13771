import { isKind } from "../cluster/api/error.js";
import { ApiError, gapOf } from "../cluster/api/index.js";
import { textWithinSight } from "../inquiry/sight.js";
import type { Target } from "./offers.js";
import type { TargetResult } from "./order.js";
import { Declined, type Treatment } from "./treatment.js";

/** These 500s come before anything is stored. */
const REFUSED_EARLY = /failed calling webhook|more than one PodDisruptionBudget/;

/** No answer, or a server's or proxy's error, such as etcd timing out on a write that then commits. */
export function mayHaveLanded(error: unknown): boolean {
  return isKind(error, "timeout", "unreachable") || (isKind(error, "server") && !REFUSED_EARLY.test(error.reason));
}

/** Tells a write that was refused from one that may have happened. */
export function failureOf(error: unknown, target: Target, treatment: Pick<Treatment, "needs">): TargetResult {
  if (error instanceof Declined) return { target, result: "declined", note: error.note };
  const { verb, resource } = treatment.needs(target);
  const gap = gapOf(error, verb, resource, target.namespace || undefined);
  if (!(error instanceof ApiError)) return { target, result: "uncertain", gap };
  if (error.status === undefined && error.kind === "invalid") return { target, result: "invalid" };
  if (mayHaveLanded(error)) return { target, result: "uncertain", gap };
  if (error.kind === "not-found") return { target, result: "already-gone" };
  if (error.kind === "conflict" && /UID/.test(error.reason)) return { target, result: "recreated" };
  // Admission also refuses with 403, and then no RBAC verb is missing.
  const lacksVerb = error.kind === "forbidden" && error.reason.includes(`cannot ${verb} resource`);
  return lacksVerb
    ? { target, result: "failed", gap }
    : { target, result: "failed", reason: textWithinSight(error.reason, [target.namespace]) };
}
