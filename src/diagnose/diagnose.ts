import type { Clock, PodCase } from "./facts.js";
import type { Diagnosis, Verdict } from "./finding.js";
import { neverBound, type Rule, type Scene } from "./rule.js";
import { finalizer } from "./rules/finalizer.js";
import { networkTeardown } from "./rules/network-teardown.js";
import { nodeGone } from "./rules/node-gone.js";
import { nodeUnreachable } from "./rules/node-unreachable.js";
import { runtimeDesync } from "./rules/runtime-desync.js";
import { runtimeHung } from "./rules/runtime-hung.js";
import { unknownVerdict } from "./rules/unknown.js";
import { volumeTeardown } from "./rules/volume-teardown.js";
import { webhookBlocking } from "./rules/webhook-blocking.js";
import { withinGrace } from "./rules/within-grace.js";
import { readSigns } from "./signs.js";

/** The first match wins. */
const RULES: readonly Rule[] = [
  withinGrace,
  webhookBlocking,
  finalizer,
  nodeGone,
  nodeUnreachable,
  runtimeDesync,
  runtimeHung,
  networkTeardown,
  volumeTeardown,
];

/** Undefined when the pod is not Terminating. */
export function diagnosePod(podCase: PodCase, clock: Clock): Diagnosis | undefined {
  const { pod, events = [] } = podCase;
  if (pod.deadline === undefined) return undefined;
  const scene: Scene = { clock, deadline: pod.deadline, signs: readSigns(pod, events, clock.now), ...podCase };
  const unbound = neverBound(pod);
  const verdict = firstVerdict(unbound ? RULES.filter((rule) => !rule.onNode) : RULES, scene);
  const ruledOut = RULES.filter(
    (rule) => rule.cause !== verdict.cause && ((unbound && rule.onNode) || rule.excluded(scene)),
  );
  return { ruledOut: ruledOut.map((rule) => rule.cause), ...verdict };
}

function firstVerdict(rules: readonly Rule[], scene: Scene): Verdict {
  for (const rule of rules) {
    const match = rule.match(scene);
    if (match) return { cause: rule.cause, ...match };
  }
  return unknownVerdict(scene);
}
