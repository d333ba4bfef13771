import type { PodFacts } from "../../../diagnose/facts.js";
import { podFacts } from "../../objects/index.js";
import { metadataOf, text } from "../../objects/raw.js";
import { addTo } from "../inventory.js";
import { describedPod, finishedAt } from "./described-pod.js";
import type { Description } from "./description.js";
import { type EventRow, identityIn } from "./event-rows.js";
import { asName } from "./line.js";
import type { PodRow } from "./table-rows.js";
import { parseAge } from "./times.js";

/** From the least telling to the most. kubectl may print a `finished` pod the same whether or not it is Terminating. */
const STATUSES = ["unseen", "finished", "live", "terminating"] as const;

/** What one part of a text shows of one pod. Ages are in milliseconds. */
export interface Sighting {
  name?: string;
  namespace?: string;
  /** Its name, namespace and deadline are filled in last. */
  facts: PodFacts;
  status: (typeof STATUSES)[number];
  /** The time since its deadline, as `describe` prints it. */
  lasts?: number | "ahead";
  age?: number;
  finishedAt?: number;
  events?: EventRow[];
  /** A listing of events also holds those of pods that are long gone. */
  onlyInEvents?: boolean;
  described?: boolean;
}

/** A table shows a finished pod by the reason that it or its container ended. */
const FINISHED_ROW =
  /^(?:Init:)?(?:Completed|Succeeded|Failed|Error|Evicted|OOMKilled|ContainerStatusUnknown|StartError|Terminated|Unknown|DeadlineExceeded|UnexpectedAdmissionError|NodeAffinity|\w{0,9}Shutdown|OutOf\S+|ExitCode:\d+|Signal:\d+)$/;

export function fromDescription(description: Description): Sighting {
  const { command, events } = description;
  const raw = describedPod(description);
  const facts = podFacts(raw);
  const named = identityIn(events ?? []);
  const status = description.value("Status") ?? "";
  const lasts = /^Terminating \(lasts (\S{1,12})\)/.exec(status)?.[1];
  const isFinished = facts.phase === "Failed" || facts.phase === "Succeeded";
  const shown = isFinished ? "finished" : facts.phase === undefined ? "unseen" : "live";
  return {
    name: facts.name || (named.name ?? (command?.kind === "Pod" ? command.name : undefined)),
    namespace: text(metadataOf(raw).namespace) ?? named.namespace ?? command?.namespace,
    facts: { ...facts, uid: named.uid ?? "", node: facts.node ?? named.node },
    status: status.startsWith("Terminating") || facts.graceSeconds !== undefined ? "terminating" : shown,
    lasts: lasts === "<invalid>" ? "ahead" : parseAge(lasts),
    finishedAt: finishedAt(description),
    events,
    described: true,
  };
}

export function fromRow({ name, namespace, status, allReady, age, node }: PodRow): Sighting {
  const isUp = status === "Running" && allReady;
  const conditions = isUp ? [{ type: "Ready", status: "True" }] : [];
  const phase = status === "Running" || status === "Pending" ? status : undefined;
  const facts = podFacts({ spec: { nodeName: node }, status: { phase, conditions } });
  const shown = status === "Terminating" ? "terminating" : FINISHED_ROW.test(status) ? "finished" : "live";
  return { name, namespace, facts, status: shown, age };
}

export function fromListedEvents(rows: readonly EventRow[]): Sighting[] {
  const byPod = new Map<string, EventRow[]>();
  for (const row of rows) {
    if (row.about?.kind === "pod" && asName(row.about.name))
      addTo(byPod, `${row.about.namespace}/${row.about.name}`, row);
  }
  return [...byPod.values()].map((all) => {
    // Rows go by name, which a StatefulSet reuses: what precedes the last scheduling was another pod.
    const scheduled = all.reduce(
      (age, row) => Math.min(age, (row.reason === "Scheduled" ? row.age : undefined) ?? age),
      Infinity,
    );
    const events = all.filter(({ age = 0 }) => age <= scheduled);
    const { uid, node, namespace } = identityIn(events);
    const { about } = all[0] ?? {};
    return {
      name: about?.name,
      namespace: about?.namespace ?? namespace,
      facts: podFacts({ metadata: { uid }, spec: { nodeName: node } }),
      status: "unseen",
      events,
      onlyInEvents: true,
    };
  });
}

/** One sighting for each pod. Later ones in the list count for more. */
export function merge(sightings: readonly Sighting[]): Sighting[] {
  const namespaces = new Map<string | undefined, Set<string>>();
  for (const { name, namespace } of sightings) {
    if (namespace !== undefined) namespaces.set(name, (namespaces.get(name) ?? new Set<string>()).add(namespace));
  }
  const merged = new Map<string | number, Sighting>();
  for (const [index, sighting] of sightings.entries()) {
    const known = sighting.name === undefined ? undefined : namespaces.get(sighting.name);
    const namespace = sighting.namespace ?? (known?.size === 1 ? [...known][0] : undefined);
    const key = sighting.name === undefined ? index : `${namespace}/${sighting.name}`;
    const earlier = merged.get(key);
    merged.set(key, { ...(earlier ? combine(earlier, sighting) : sighting), namespace });
  }
  return adoptNameless([...merged.values()]);
}

/** The bottom of one description, beside a table with one Terminating pod, is about that pod. */
function adoptNameless(sightings: Sighting[]): Sighting[] {
  const [nameless, ...others] = sightings.filter(({ name }) => name === undefined);
  const [row, ...rivals] = sightings.filter(({ name, status }) => name !== undefined && status === "terminating");
  if (!nameless || !row || row.described || others.length + rivals.length > 0) return sightings;
  const joined = { ...combine(row, nameless), name: row.name, namespace: row.namespace ?? nameless.namespace };
  return sightings.flatMap((sighting) => (sighting === nameless ? [] : sighting === row ? joined : sighting));
}

function combine(earlier: Sighting, later: Sighting): Sighting {
  // The same form twice is a second look, as with `--watch`.
  const replaces = !earlier.onlyInEvents && earlier.described === later.described && later.status !== "unseen";
  const surer = replaces || STATUSES.indexOf(later.status) >= STATUSES.indexOf(earlier.status) ? later : earlier;
  const base = earlier.described && later.status === "unseen" ? earlier : later;
  return {
    ...base,
    facts: { ...base.facts, uid: later.facts.uid || earlier.facts.uid, node: later.facts.node ?? earlier.facts.node },
    status: surer.status,
    lasts: surer.lasts,
    age: later.age ?? earlier.age,
    events: later.events?.length ? later.events : (earlier.events ?? later.events),
  };
}
