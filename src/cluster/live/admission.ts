import pLimit from "p-limit";
import type { AdmissionFacts, PodFacts } from "../../diagnose/facts.js";
import { resourceName } from "../api/paths.js";
import type { Detail } from "./details.js";
import { type DryRun, dryRunRemoval, type Held } from "./dry-run.js";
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

/** Webhooks select by namespace and labels, so objects that share those and the finalizer share a dry run. */
export function sampleAdmission(reader: Reader, objects: readonly Held[]): Promise<Detail<AdmissionFacts>> {
  return readAdmission(reader, objects, ({ labels, owner }) =>
    JSON.stringify([owner?.uid, Object.entries(labels).filter(([key]) => !ORDINAL_LABEL.test(key))]),
  );
}

/** A dry run for each object, as far as the limits go. */
export function probeAdmission(reader: Reader, objects: readonly Held[]): Promise<Detail<AdmissionFacts>> {
  return readAdmission(reader, objects, ({ uid }) => uid);
}

/** A family has one kind, namespace and finalizer. Its groups past the limits take its outcome, if it has only one. */
async function readAdmission(
  reader: Reader,
  objects: readonly Held[],
  likeness: (held: Held) => string,
): Promise<Detail<AdmissionFacts>> {
  const byFamily = groupBy(
    objects.filter(({ finalizers }) => finalizers.length > 0),
    (held) => `${resourceName(held)} ${held.namespace} ${held.finalizers[0]}`,
  );
  const families = [...byFamily.values()].map((family) => [...groupBy(family, likeness).values()]);
  const samples = families
    .flatMap((groups) => groups.slice(0, MAX_RUNS_PER_FAMILY).map(([held], turn) => ({ held, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, MAX_RUNS);

  const runs = new Map<Held, DryRun>();
  const lastStart = Date.now() + START_WITHIN_MS;
  await pLimit(PARALLEL_RUNS).map(samples, async ({ held }) => {
    if (Date.now() <= lastStart) runs.set(held, await dryRunRemoval(reader.api, held, reader.signal));
  });
  reader.gaps.push(...[...runs.values()].flatMap(({ gap }) => gap ?? []));
  const locate = await webhookLocator(
    reader,
    [...runs.values()].flatMap(({ admission }) => admission ?? []),
  );

  const detail: Detail<AdmissionFacts> = new Map();
  let skipped = 0;
  for (const groups of families) {
    const common = soleOutcome(groups.flatMap(([held]) => runs.get(held)?.admission ?? []));
    const isExplained = groups.some(([held]) => runs.get(held)?.gap);
    for (const group of groups) {
      const run = runs.get(group[0]);
      const admission = run?.gap ? undefined : (run?.admission ?? common);
      const located = admission && locate(admission, group[0]);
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
