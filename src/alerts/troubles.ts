import type { Unexplained } from "../cards/alert.js";
import { idFrom } from "../cards/card.js";
import { groupId, NAMED_PER_GROUP } from "../cards/group.js";
import type { Finding } from "../diagnose/finding.js";
import { type Group, groupByRoot, homeOf, identityOf } from "../diagnose/group.js";
import { type Audience, type Concern, isRouted, isSilenced } from "./audience.js";
import { type ExternalAlert, subjectKey, subjectKeysOf } from "./external.js";
import type { Snapshot, WatchedFinding } from "./snapshot.js";

/** One root cause, as one chat is to hear of it. */
export interface Trouble {
  id: string;
  cluster: string;
  /** Who is in it. A thread follows these when the cause changes. */
  members: string[];
  /** Changes when the message should. */
  signature: string;
  /** Not all of it is silenced. */
  isLoud: boolean;
  /** The Alertmanager alerts that are about it. */
  external: ExternalAlert[];
  group?: Group;
  /** In place of a group, for alerts about something that is not stuck. */
  unexplained?: Unexplained;
}

function concernOf(cluster: string, finding: WatchedFinding): Concern {
  return { cluster, namespace: homeOf(finding), node: finding.node, cause: finding.cause, labels: finding.labels };
}

function concernOfAlert(cluster: string, { kind, namespace, subject }: ExternalAlert): Concern {
  if (kind === "Node") return { cluster, namespace: undefined, node: subject };
  return { cluster, namespace: kind === "Namespace" ? subject : namespace };
}

/** Not the evidence: an event that repeats is no reason for an edit. */
export function essenceOf({ uid, cause, root, confidence, remedies, heldBy }: Finding): unknown[] {
  return [uid, cause, root, confidence, remedies, heldBy?.uid];
}

function isSnoozed({ silences }: Audience, id: string): boolean {
  return silences.some(({ thread }) => thread === id);
}

export function troublesIn(
  cluster: string,
  snapshot: Snapshot,
  audience: Audience,
  alerts: readonly ExternalAlert[],
): Trouble[] {
  const routed = snapshot.findings.filter(
    (finding) => !finding.optedOut && isRouted(audience, concernOf(cluster, finding)),
  );
  return groupByRoot(routed).map((group) => {
    const id = groupId(cluster, group.key);
    const all = [...group.findings, ...group.effects];
    const subjects = alerts.length > 0 ? new Set(all.flatMap(subjectKeysOf)) : undefined;
    const external = alerts.filter((alert) => subjects?.has(subjectKey(alert)));
    return {
      id,
      cluster,
      group,
      external,
      members: [...all.map(identityOf), ...external.map((alert) => alert.id)],
      signature: idFrom(all.map((finding) => JSON.stringify(essenceOf(finding))).sort(), namesOf(external)),
      isLoud: !isSnoozed(audience, id) && all.some((finding) => !isSilenced(audience, concernOf(cluster, finding))),
    };
  });
}

export function namesOf(alerts: readonly ExternalAlert[]): string[] {
  return [...new Set(alerts.map(({ name }) => name))].sort();
}

/** One for each alert name, so that a hundred pods in one alert are one message. */
export function unexplainedIn(cluster: string, alerts: readonly ExternalAlert[], audience: Audience): Trouble[] {
  const routed = alerts.filter((alert) => isRouted(audience, concernOfAlert(cluster, alert)));
  return namesOf(routed).map((name) => {
    const id = groupId(cluster, `alertmanager ${name}`);
    const external = routed.filter((alert) => alert.name === name);
    const distinct = [...new Map(external.map((alert) => [subjectKey(alert), alert]))].sort().map(([, alert]) => alert);
    const subjects = distinct
      .slice(0, NAMED_PER_GROUP)
      .map(({ kind, namespace, subject }) => ({ kind, namespace, name: subject }));
    return {
      id,
      cluster,
      external,
      unexplained: { name, subjects, count: distinct.length },
      members: external.map((alert) => alert.id),
      signature: idFrom(subjects, distinct.length),
      isLoud:
        !isSnoozed(audience, id) && external.some((alert) => !isSilenced(audience, concernOfAlert(cluster, alert))),
    };
  });
}
