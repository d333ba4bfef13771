/** Findings quote messages, and a paste's messages may hold secrets. This takes them out before the rules run. */
import type { EventFacts, NamespaceCase, PodCase } from "../../diagnose/facts.js";
import { CONTAINER_STOPPED, HOOK_CONTAINER } from "../../diagnose/wordings.js";
import { scrub } from "../../log/scrub.js";

/** These quote a hook's or a probe's command and output, so only the kubelet's and the runtime's own words are kept. */
const EXEC_REASONS = new Set(["Unhealthy", "ProbeWarning", "FailedPreStopHook", "FailedPostStartHook"]);
const EXEC_WORDS = [
  /^(?:\w{1,12} probe (?:failed|errored)|(?:Exec|Http|HTTP) lifecycle hook|PreStopHook failed|PostStartHook failed)/,
  HOOK_CONTAINER,
  /exited with \d{1,3}/,
  CONTAINER_STOPPED,
];
const SECRET_PARTS = [
  // A signed link, as from a registry to its storage.
  /(?<=\S\?)[\w%-]{1,64}=[^\s"]+/g,
  /(?<=(?:password|passwd|pwd|secret|token|key|credentials?)=)(?:"[^"]{0,512}"|[^\s,"]+)/gi,
  /(?<=Mounting arguments: ).*?(?= Output:|$)/gm,
];
const LONGEST_MESSAGE = 8192;

export function redactedPod(podCase: PodCase): PodCase {
  const { pod, node, events } = podCase;
  return {
    ...podCase,
    pod: {
      ...pod,
      containers: pod.containers.map(withRedactedMessage),
      visitors: pod.visitors?.map(withRedactedMessage),
      scheduling: pod.scheduling && withRedactedMessage(pod.scheduling),
    },
    node: typeof node === "object" ? withRedactedMessage(node) : node,
    events: events?.map(redactedEvent),
  };
}

export function redactedNamespace({ namespace, ...rest }: NamespaceCase): NamespaceCase {
  const conditions = Object.entries(namespace.conditions).map(([type, message]) => [type, redacted(message)]);
  return { ...rest, namespace: { ...namespace, conditions: Object.fromEntries(conditions) } };
}

function redactedEvent(event: EventFacts): EventFacts {
  if (!EXEC_REASONS.has(event.reason)) return withRedactedMessage(event);
  const words = EXEC_WORDS.flatMap((wording) => wording.exec(event.message)?.[0] ?? []);
  return { ...event, message: words.join(" … ") || event.reason };
}

function withRedactedMessage<Facts extends { message?: string }>(facts: Facts): Facts {
  return facts.message === undefined ? facts : { ...facts, message: redacted(facts.message) };
}

function redacted(message: string): string {
  return SECRET_PARTS.reduce((text, part) => text.replace(part, "[hidden]"), scrub(message.slice(0, LONGEST_MESSAGE)));
}
