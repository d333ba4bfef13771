import pLimit from "p-limit";
import type { Aftermath } from "../cluster/aftermath.js";
import type { Source } from "../cluster/source.js";
import type { PodFacts } from "../diagnose/facts.js";
import type { Finding } from "../diagnose/finding.js";
import { pause } from "../pause.js";
import { assess } from "./assess.js";
import type { Target } from "./offers.js";
import type { TargetResult } from "./order.js";

/** Both remedies take effect within the write itself. The pauses allow for a controller that is a step behind. */
const PAUSES_MS = [0, 500, 1500];
const PARALLEL_READS = 10;

export interface Written {
  target: Target;
  /** As it was just before the write. */
  pod: PodFacts;
}

export interface Verified {
  results: TargetResult[];
  gone: PodFacts[];
  next: Finding[];
}

interface Eyes {
  aftermath: Aftermath;
  source: Pick<Source, "examine">;
  stuckAfterMs: number;
  stopping: AbortSignal;
}

/** Finds out whether each object went, and what holds those that did not. */
export async function verify(written: readonly Written[], eyes: Eyes): Promise<Verified> {
  const left = new Set(written);
  const limit = pLimit(PARALLEL_READS);
  for (const ms of PAUSES_MS) {
    if (left.size === 0 || !(await pause(ms, eyes.stopping))) break;
    await limit.map([...left], async (item) => {
      const now = await eyes.aftermath.namesake(item.pod).catch(() => item.pod);
      if (now?.uid !== item.pod.uid) left.delete(item);
    });
  }

  const seen = left.size > 0 ? await eyes.source.examine([...left].map(({ target }) => target)) : undefined;
  const gap = seen?.gaps.find(({ resource }) => resource === "pods");
  const verified: Verified = { results: [], gone: [], next: [] };
  for (const item of written) {
    const { target } = item;
    const podCase = seen?.cases.find(({ pod }) => pod.uid === target.uid);
    if (seen && podCase) {
      const finding = assess(podCase, { now: seen.now, stuckAfterMs: eyes.stuckAfterMs });
      verified.results.push({ target, result: "remains", cause: finding?.cause });
      if (finding?.stuck) verified.next.push(finding);
    } else if (gap && left.has(item)) {
      verified.results.push({ target, result: "unverified", gap });
    } else {
      verified.results.push({ target, result: "gone" });
      verified.gone.push(item.pod);
    }
  }
  return verified;
}
