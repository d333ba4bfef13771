import pLimit from "p-limit";
import type { AdmissionFacts, PodFacts } from "../../diagnose/facts.js";
import type { Detail } from "./details.js";
import { type DryRun, dryRunRemoval } from "./dry-run.js";
import { groupBy } from "./group-by.js";
import type { Reader } from "./reader.js";
import { webhookLocator } from "./webhooks.js";

const PARALLEL_RUNS = 8;
const MAX_RUNS = 100;
const MAX_RUNS_PER_FAMILY = 20;
/** A hanging webhook holds each dry run for 10 s or more, so none starts later than this. */
const START_WITHIN_MS = 5000;

/** Labels that differ between the replicas of one workload. */
const ORDINAL_LABEL =
  /^(?:statefulset\.kubernetes\.io\/pod-name|apps\.kubernetes\.io\/pod-index|.*job-completion-index)$/;

/** Until the grace period is 0 the kubelet is awaited, and what admission would do is beside the point. */
export function isHeldByFinalizer({ deadline, finalizers, graceSeconds, node }: PodFacts): boolean {
  return deadline !== undefined && finalizers.length > 0 && (!graceSeconds || node === undefined);
}

/** Webhooks select by namespace and labels, so pods that share those and the finalizer share a dry run. */
export function sampleAdmission(reader: Reader, pods: readonly PodFacts[]): Promise<Detail<AdmissionFacts>> {
  return readAdmission(reader, pods, ({ labels, owner }) =>
    JSON.stringify([owner?.uid, Object.entries(labels).filter(([key]) => !ORDINAL_LABEL.test(key))]),
  );
}

/** A dry run for each pod, as far as the limits go. */
export function probeAdmission(reader: Reader, pods: readonly PodFacts[]): Promise<Detail<AdmissionFacts>> {
  return readAdmission(reader, pods, ({ uid }) => uid);
}

/** A family has one namespace and finalizer. Its groups past the limits take its outcome, if it has only one. */
async function readAdmission(
  reader: Reader,
  pods: readonly PodFacts[],
  likeness: (pod: PodFacts) => string,
): Promise<Detail<AdmissionFacts>> {
  const byFamily = groupBy(pods.filter(isHeldByFinalizer), (pod) => `${pod.namespace} ${pod.finalizers[0]}`);
  const families = [...byFamily.values()].map((family) => [...groupBy(family, likeness).values()]);
  const samples = families
    .flatMap((groups) => groups.slice(0, MAX_RUNS_PER_FAMILY).map(([pod], turn) => ({ pod, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, MAX_RUNS);

  const runs = new Map<PodFacts, DryRun>();
  const lastStart = Date.now() + START_WITHIN_MS;
  await pLimit(PARALLEL_RUNS).map(samples, async ({ pod }) => {
    if (Date.now() <= lastStart) runs.set(pod, await dryRunRemoval(reader.api, pod, reader.signal));
  });
  reader.gaps.push(...[...runs.values()].flatMap(({ gap }) => gap ?? []));
  const locate = await webhookLocator(
    reader,
    [...runs.values()].flatMap(({ admission }) => admission ?? []),
  );

  const detail: Detail<AdmissionFacts> = new Map();
  let skipped = 0;
  for (const groups of families) {
    const common = soleOutcome(groups.flatMap(([pod]) => runs.get(pod)?.admission ?? []));
    const isExplained = groups.some(([pod]) => runs.get(pod)?.gap);
    for (const group of groups) {
      const run = runs.get(group[0]);
      const admission = run?.gap ? undefined : (run?.admission ?? common);
      const located = admission && locate(admission);
      if (located) for (const { uid } of group) detail.set(uid, located);
      else if (!isExplained) skipped += group.length - (run ? 1 : 0);
    }
  }
  if (skipped > 0) reader.gaps.push({ id: "admission-skipped", count: skipped });
  return detail;
}

function soleOutcome(outcomes: readonly AdmissionFacts[]): AdmissionFacts | undefined {
  const kinds = groupBy(outcomes, (admission) => `${admission.outcome} ${"name" in admission ? admission.name : ""}`);
  return kinds.size === 1 ? outcomes[0] : undefined;
}
