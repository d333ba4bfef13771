import { Aftermath } from "../../cluster/aftermath.js";
import { gapOf, resourceName } from "../../cluster/api/index.js";
import type { ObjectFacts } from "../../diagnose/facts.js";
import type { CauseId, Note } from "../../diagnose/finding.js";
import { pause } from "../../pause.js";
import type { Target } from "../offers.js";
import type { Examined, RunContext } from "../treatment.js";
import { freshLook } from "./fresh-finding.js";
import type { TreatmentParts } from "./pods.js";

/** The namespace controller looks again about 8 s after it last found a finalizer. */
const NAMESPACE_WAIT_MS = 30_000;
const NAMESPACE_POLL_MS = 1000;
const MAX_FOLLOWED = 10;

export interface HeldObject extends ObjectFacts {
  /** Its namespace is Terminating, and holds nothing that this order leaves out. */
  freesNamespace: boolean;
}

/** For anything but pods. */
export async function examineObjects(
  parts: TreatmentParts,
  targets: readonly Target[],
  order?: { cause: CauseId; targets: readonly Target[] },
): Promise<Examined<HeldObject>[]> {
  const { survey, findingFor } = await freshLook(parts, targets);
  const { cases, objects = [], namespaces = [], gaps } = survey;
  const ordered = new Set(order?.targets.map(({ uid }) => uid));
  const others = [...cases.map(({ pod }) => pod), ...objects.map(({ object }) => object)].filter(
    ({ uid }) => !ordered.has(uid),
  );
  const isFreed = (name: string): boolean =>
    namespaces.some(({ namespace }) => namespace.name === name) && !others.some(({ namespace }) => namespace === name);

  const examine = async (target: Target): Promise<Examined<HeldObject>> => {
    try {
      // The write tests the finalizers that were judged, so those are the ones to keep.
      const judged = objects.find(({ object }) => object.uid === target.uid)?.object;
      const facts = judged ?? (await new Aftermath(parts.api).objectNamed(target));
      if (!facts) return { seen: "absent" };
      const subject = { ...facts, freesNamespace: isFreed(facts.namespace) };
      return { seen: "present", uid: facts.uid, finding: findingFor(target, order?.cause), subject, gaps };
    } catch (error) {
      return { seen: "not", gap: gapOf(error, "list", resourceName(target), target.namespace) };
    }
  };
  return Promise.all(targets.map(examine));
}

/** Waits for the namespaces that only these objects held. Undefined if there are none. */
export function awaitNamespaces(
  { api }: TreatmentParts,
  gone: readonly HeldObject[],
  { signal }: RunContext,
): Promise<Note[]> | undefined {
  const names = [...new Set(gone.flatMap(({ freesNamespace, namespace }) => (freesNamespace ? [namespace] : [])))];
  if (names.length === 0) return undefined;
  const started = Date.now();
  const follow = async (name: string): Promise<Note> => {
    do {
      if (!(await new Aftermath(api).isLeaving(name).catch(() => true))) return { id: "namespace-gone", name };
    } while (Date.now() - started < NAMESPACE_WAIT_MS && (await pause(NAMESPACE_POLL_MS, signal)));
    return { id: "namespace-remains", name, waitedSeconds: Math.round((Date.now() - started) / 1000) };
  };
  return Promise.all(names.slice(0, MAX_FOLLOWED).map(follow));
}
