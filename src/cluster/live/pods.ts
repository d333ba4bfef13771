import type { PodFacts } from "../../diagnose/facts.js";
import { gapOf } from "../api/gaps.js";
import { podPath } from "../api/paths.js";
import { PODS } from "../api/resources.js";
import { podFacts } from "../objects/pod.js";
import { isTerminating, nameOf, namespaceOf, type Raw } from "../objects/raw.js";
import type { PodName } from "../source.js";
import { groupBy } from "./group-by.js";
import { listScope, type Scope } from "./reach.js";
import type { Reader } from "./reader.js";

/** One request costs about as much as this many more pods in a list. */
const PODS_PER_REQUEST = 25;
const MAX_SINGLE_READS = 200;

export interface TerminatingPods {
  pods: PodFacts[];
  podsSeen: number;
}

/** Lists metadata alone, which is far smaller, and then reads the Terminating pods whole. */
export async function readTerminating(reader: Reader, scope: Scope): Promise<TerminatingPods> {
  const seen = await listScope(reader, scope, { resource: PODS, metadataOnly: true }, (raw) => ({
    namespace: namespaceOf(raw),
    name: isTerminating(raw) ? nameOf(raw) : "",
    facts: isTerminating(raw) && raw.spec !== undefined ? podFacts(raw) : undefined,
  }));
  const unread = [...groupBy(seen, ({ namespace }) => namespace).values()].map((all) => {
    const pods = all.filter(({ name, facts }) => name && !facts);
    return { pods, isDense: pods.length > 1 && pods.length * PODS_PER_REQUEST >= all.length };
  });
  const sparse = unread.flatMap(({ pods, isDense }) => (isDense ? [] : pods));
  const dense = unread.flatMap(({ pods, isDense }) => (isDense ? pods : []));
  const read = await Promise.all([readPods(reader, sparse), readByNamespace(reader, dense)]);
  const pods = [...seen.flatMap(({ facts }) => facts ?? []), ...read.flat()];
  // One may have been replaced by a namesake meanwhile.
  return { pods: pods.filter(({ deadline }) => deadline !== undefined), podsSeen: seen.length };
}

/** Those of the pods that exist. It lists by name, so that a proxy's 404 cannot pass for a deletion. */
export async function readPods(reader: Reader, names: readonly PodName[]): Promise<PodFacts[]> {
  const pods = [...new Map(names.map((pod) => [keyOf(pod), pod])).values()].filter((pod) => isValid(reader, pod));
  if (pods.length > MAX_SINGLE_READS) return readByNamespace(reader, pods);
  const listings = await Promise.all(
    pods.map((pod) =>
      reader.list({ resource: PODS, namespace: pod.namespace, fields: { "metadata.name": pod.name } }, only([pod])),
    ),
  );
  return listings.flatMap(({ items }) => items);
}

function readByNamespace(reader: Reader, pods: readonly PodName[]): Promise<PodFacts[]> {
  return listScope(reader, [...new Set(pods.map(({ namespace }) => namespace))], { resource: PODS }, only(pods));
}

function only(pods: readonly PodName[]): (raw: Raw) => PodFacts | undefined {
  const keys = new Set(pods.map(keyOf));
  return (raw) => (keys.has(keyOf({ namespace: namespaceOf(raw), name: nameOf(raw) })) ? podFacts(raw) : undefined);
}

function keyOf({ namespace, name }: PodName): string {
  return `${namespace}/${name}`;
}

function isValid(reader: Reader, { namespace, name }: PodName): boolean {
  try {
    podPath(namespace, name);
    return true;
  } catch (error) {
    reader.gaps.push(gapOf(error, "list", PODS.name));
    return false;
  }
}
