import pLimit from "p-limit";
import { Aftermath } from "../../cluster/aftermath.js";
import type { ApiClient } from "../../cluster/api/index.js";
import { gapAboutPods, type Source, type Survey } from "../../cluster/source.js";
import { clockAt, type PodFacts, type Thresholds } from "../../diagnose/facts.js";
import type { CauseId } from "../../diagnose/finding.js";
import { surveyWithinSight } from "../../inquiry/sight.js";
import { pause } from "../../pause.js";
import { assess } from "../assess.js";
import type { Target } from "../offers.js";
import type { TargetResult } from "../order.js";
import type { Examined, Treatment, Verified, Written } from "../treatment.js";
import { freshLook, isHeldCause } from "./fresh-finding.js";
import { awaitReplacements, hasReplacement } from "./replacements.js";

/** Small, so that each write follows its re-check within moments. */
const BATCH = 20;
/** The write itself removes the pod. The pauses allow for a controller that is a step behind. */
const PAUSES_MS = [0, 500, 1500];
const PARALLEL_READS = 10;

export interface TreatmentParts extends Thresholds {
  api: ApiClient;
  source: Source;
}

/** What is found is posted where the remedy was approved, and that chat may see no other namespace. */
export async function examineWithinSight(source: Source, targets: readonly Target[]): Promise<Survey> {
  return surveyWithinSight(
    await source.examine(targets),
    targets.map(({ namespace }) => namespace),
  );
}

/** `cause` is the approved one. If that is another object's, which the pod holds, that object is judged too. */
export async function examinePods(
  parts: TreatmentParts,
  targets: readonly Target[],
  cause?: CauseId,
): Promise<Examined<PodFacts>[]> {
  const [{ cases, gaps, now }, around] = await Promise.all([
    examineWithinSight(parts.source, targets),
    isHeldCause(cause) ? freshLook(parts, targets) : undefined,
  ]);
  const gap = gapAboutPods(gaps);
  return targets.map((target) => {
    const podCase = cases.find(({ pod }) => pod.namespace === target.namespace && pod.name === target.name);
    if (!podCase) return gap ? { seen: "not", gap } : { seen: "absent" };
    const finding = around ? around.findingFor(target, cause) : assess(podCase, clockAt(now, parts));
    const allGaps = [...gaps, ...(around?.survey.gaps ?? [])];
    return { seen: "present", uid: podCase.pod.uid, finding, subject: podCase.pod, gaps: allGaps };
  });
}

/** Finds out whether each object went, and what holds those that did not. */
export async function verifyGone(
  written: readonly Written<unknown>[],
  namesake: (target: Target) => Promise<{ uid: string } | undefined>,
  examine: (targets: readonly Target[]) => Promise<Examined<unknown>[]>,
  signal: AbortSignal,
): Promise<Verified> {
  const left = new Set(written.map(({ target }) => target));
  const limit = pLimit(PARALLEL_READS);
  for (const ms of PAUSES_MS) {
    if (left.size === 0 || !(await pause(ms, signal))) break;
    await limit.map([...left], async (target) => {
      if ((await namesake(target).catch(() => target))?.uid !== target.uid) left.delete(target);
    });
  }

  const unsure = [...left];
  const examined = unsure.length > 0 ? await examine(unsure) : [];
  const next: Verified["next"] = [];
  const results = written.map(({ target }): TargetResult => {
    const fresh = examined[unsure.indexOf(target)];
    if (fresh?.seen === "not") return { target, result: "unverified", gap: fresh.gap };
    if (fresh?.seen !== "present" || fresh.uid !== target.uid) return { target, result: "gone" };
    if (fresh.finding?.stuck) next.push(fresh.finding);
    return { target, result: "remains", cause: fresh.finding?.cause };
  });
  return { results, next };
}

/** All but the write, for a remedy after which a pod should be gone. */
export function podRemoval(parts: TreatmentParts): Omit<Treatment<PodFacts>, "needs" | "write"> {
  const aftermath = new Aftermath(parts.api);
  return {
    batch: BATCH,
    examine: (targets, { order }) => examinePods(parts, targets, order.cause),
    verify: (written, { signal }) =>
      verifyGone(
        written,
        (target) => aftermath.namesake(target),
        (targets) => examinePods(parts, targets),
        signal,
      ),
    follow(gone, { signal }) {
      const replaced = gone.filter(hasReplacement);
      return replaced.length > 0 ? awaitReplacements(replaced, aftermath, signal) : undefined;
    },
  };
}
