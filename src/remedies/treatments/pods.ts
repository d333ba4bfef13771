import pLimit from "p-limit";
import { Aftermath } from "../../cluster/aftermath.js";
import type { ApiClient } from "../../cluster/api/index.js";
import { gapAboutPods, type Source } from "../../cluster/source.js";
import { clockAt, type PodFacts, type Thresholds } from "../../diagnose/facts.js";
import { pause } from "../../pause.js";
import { assess } from "../assess.js";
import type { Target } from "../offers.js";
import type { TargetResult } from "../order.js";
import type { Examined, Treatment, Verified, Written } from "../treatment.js";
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

export async function examinePods(parts: TreatmentParts, targets: readonly Target[]): Promise<Examined<PodFacts>[]> {
  const { cases, gaps, now } = await parts.source.examine(targets);
  const gap = gapAboutPods(gaps);
  return targets.map(({ namespace, name }) => {
    const podCase = cases.find(({ pod }) => pod.namespace === namespace && pod.name === name);
    if (!podCase) return gap ? { seen: "not", gap } : { seen: "absent" };
    const finding = assess(podCase, clockAt(now, parts));
    return { seen: "present", uid: podCase.pod.uid, finding, subject: podCase.pod, gaps };
  });
}

/** Finds out whether each pod went, and what holds those that did not. */
async function verifyGone(
  parts: TreatmentParts,
  written: readonly Written<PodFacts>[],
  signal: AbortSignal,
): Promise<Verified> {
  const aftermath = new Aftermath(parts.api);
  const left = new Set(written.map(({ target }) => target));
  const limit = pLimit(PARALLEL_READS);
  for (const ms of PAUSES_MS) {
    if (left.size === 0 || !(await pause(ms, signal))) break;
    await limit.map([...left], async (target) => {
      if ((await aftermath.namesake(target).catch(() => target))?.uid !== target.uid) left.delete(target);
    });
  }

  const unsure = [...left];
  const examined = unsure.length > 0 ? await examinePods(parts, unsure) : [];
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
  return {
    batch: BATCH,
    examine: (targets) => examinePods(parts, targets),
    verify: (written, { signal }) => verifyGone(parts, written, signal),
    follow(gone, { signal }) {
      const replaced = gone.filter(hasReplacement);
      return replaced.length > 0 ? awaitReplacements(replaced, new Aftermath(parts.api), signal) : undefined;
    },
  };
}
