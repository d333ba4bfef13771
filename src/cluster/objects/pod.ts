import type { ContainerFacts, OwnerRef, PodFacts } from "../../diagnose/facts.js";
import { isOptedOut } from "./opt-out.js";
import {
  conditionStatus,
  isObject,
  metadataOf,
  nameOf,
  namespaceOf,
  number,
  object,
  objects,
  type Raw,
  text,
  texts,
  time,
} from "./raw.js";

const STATES = ["running", "terminated", "waiting"] as const;

/** Volume sources that attach a block device. */
const DISKS = [
  "awsElasticBlockStore",
  "azureDisk",
  "cinder",
  "fc",
  "flocker",
  "gcePersistentDisk",
  "iscsi",
  "photonPersistentDisk",
  "portworxVolume",
  "rbd",
  "scaleIO",
  "storageos",
  "vsphereVolume",
];

/** Never throws. The name is empty if the object has none. */
export function podFacts(raw: unknown): PodFacts {
  const metadata = metadataOf(raw);
  const spec = object(object(raw).spec);
  const status = object(object(raw).status);
  const name = nameOf(raw);
  const volumes = objects(spec.volumes);
  return {
    namespace: namespaceOf(raw),
    name,
    uid: text(metadata.uid) ?? "",
    labels: labelsOf(metadata),
    optedOut: isOptedOut(raw),
    node: text(spec.nodeName),
    owner: ownerOf(metadata),
    deadline: time(metadata.deletionTimestamp),
    graceSeconds: number(metadata.deletionGracePeriodSeconds),
    finalizers: texts(metadata.finalizers),
    phase: text(status.phase),
    reason: text(status.reason),
    conditions: conditionsOf(status),
    hasReadinessGates: objects(spec.readinessGates).length > 0,
    containers: [
      ...containersOf(spec.initContainers, status.initContainerStatuses, true),
      ...containersOf(spec.containers, status.containerStatuses, false),
    ],
    claims: [...new Set(volumes.flatMap((volume) => claimOf(volume, name) ?? []))],
    hasInlineDisk: volumes.some(isWritableDisk),
  };
}

function labelsOf(metadata: Raw): Record<string, string> {
  const entries = Object.entries(object(metadata.labels));
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => typeof entry[1] === "string"));
}

function ownerOf(metadata: Raw): OwnerRef | undefined {
  const owner = objects(metadata.ownerReferences).find((reference) => reference.controller === true);
  const kind = text(owner?.kind);
  const name = text(owner?.name);
  return kind && name ? { kind, name, uid: text(owner?.uid) } : undefined;
}

function conditionsOf(status: Raw): Record<string, string> {
  return Object.fromEntries(
    objects(status.conditions).flatMap((condition) => {
      const type = text(condition.type);
      const value = conditionStatus(condition.status);
      return type && value ? [[type, value]] : [];
    }),
  );
}

/** A trimmed file may hold a container's spec without its status, or the reverse. */
function containersOf(specs: unknown, statuses: unknown, init: boolean): ContainerFacts[] {
  const specByName = byName(specs);
  const statusByName = byName(statuses);
  return [...new Set([...specByName.keys(), ...statusByName.keys()])].map((name) => {
    const status = object(statusByName.get(name));
    const states = object(status.state);
    const state = STATES.find((key) => isObject(states[key]));
    const detail = object(state && states[state]);
    return {
      name,
      id: text(status.containerID) ?? text(detail.containerID),
      state,
      startedAt: time(detail.startedAt),
      exitCode: number(detail.exitCode),
      reason: text(detail.reason),
      init,
      hasPreStop: isObject(object(specByName.get(name)?.lifecycle).preStop),
    };
  });
}

function byName(items: unknown): Map<string, Raw> {
  const named = new Map<string, Raw>();
  for (const item of objects(items)) {
    const name = text(item.name);
    if (name) named.set(name, item);
  }
  return named;
}

function claimOf(volume: Raw, podName: string): string | undefined {
  const volumeName = text(volume.name);
  if (isObject(volume.ephemeral) && volumeName) return `${podName}-${volumeName}`;
  return text(object(volume.persistentVolumeClaim).claimName);
}

function isWritableDisk(volume: Raw): boolean {
  return DISKS.some((kind) => isObject(volume[kind]) && object(volume[kind]).readOnly !== true);
}
