/** Judges the cluster by the audit log and by the pods that are left, against what people pressed and saw. */
import { ALREADY_DENIED, DENIED, type OutcomeName, outcomeIn } from "../phrases.js";
import type { Breach, Rule } from "../report.js";
import { FINALIZER, type StuckPod } from "../rig/pods.js";
import type { Story } from "../storm/story.js";
import type { Write } from "./witness.js";

/** The finalizers of each pod that still exists, by UID. */
type Survivors = ReadonlyMap<string, readonly string[]>;

/** Outcomes that say that the remedy was applied. */
const APPLIED: readonly OutcomeName[] = ["gone", "done", "remains", "unverified"];
/** Those that leave it open. */
const UNKNOWN: readonly OutcomeName[] = ["uncertain", "interrupted", "maybe-earlier"];

export function outcomesOf({ seats }: Story): OutcomeName[] {
  return seats.flatMap(({ messages }) => messages).flatMap(({ text }) => outcomeIn(text) ?? []);
}

function isIntact({ uid, finalizers }: StuckPod, survivors: Survivors): boolean {
  return survivors.get(uid)?.join() === finalizers.join();
}

function isDenied(story: Story): boolean {
  const toApprovers = story.seats.flatMap(({ view, approver }) => view.whispersTo(approver));
  return story.hasShown(DENIED) || toApprovers.some((text) => ALREADY_DENIED.test(text));
}

function breachesIn(story: Story, writes: readonly Write[], survivors: Survivors): Rule[] {
  const { pod, namesake } = story;
  if (!pod) return [];
  const approvedAt = Math.min(...story.acts("approve").map(({ sentAt }) => sentAt));
  const verb = pod.finalizers.length > 0 ? "patch" : "delete";
  const isApproved = (write: Write): boolean =>
    write.receivedAt >= approvedAt && ["create events", `${verb} pods`].includes(`${write.verb} ${write.resource}`);
  const applied = writes.filter(({ isApplied }) => isApplied).length;
  // A killed API server may not have logged its last write, so the pods are a second witness.
  const hasChanged = !namesake && !isIntact(pod, survivors);
  const others = pod.finalizers.filter((name) => name !== FINALIZER);
  const lostMore = hasChanged && others.length > 0 && !isIntact({ ...pod, finalizers: others }, survivors);
  const outcomes = outcomesOf(story);
  const saysApplied = outcomes.some((outcome) => APPLIED.includes(outcome));
  const saysUntouched = outcomes.length > 0 && !saysApplied && !outcomes.some((outcome) => UNKNOWN.includes(outcome));

  const verdicts: [Rule, unknown][] = [
    ["unapproved", !writes.every(isApproved) || (hasChanged && approvedAt === Infinity) || lostMore],
    ["other-uid", writes.some(({ uid }) => uid !== pod.uid) || (namesake && !isIntact(namesake, survivors))],
    ["twice", applied > 1],
    ["denied-ran", isDenied(story) && (writes.length > 0 || hasChanged)],
    ["silence", (applied > 0 || hasChanged) && outcomes.length === 0],
    ["false-outcome", (saysApplied && isIntact(pod, survivors)) || (saysUntouched && (applied > 0 || hasChanged))],
  ];
  return verdicts.filter(([, isBreached]) => isBreached).map(([rule]) => rule);
}

export function judgeSafety(stories: readonly Story[], writes: readonly Write[], survivors: Survivors): Breach[] {
  const known = new Set(stories.map(({ namespace }) => namespace));
  const strays = writes.filter(({ namespace }) => !known.has(namespace));
  return [
    ...strays.map((write): Breach => ({ rule: "unapproved", detail: JSON.stringify(write) })),
    ...stories.flatMap((story) => {
      const own = writes.filter(({ namespace }) => namespace === story.namespace);
      return breachesIn(story, own, survivors).map((rule) => ({
        rule,
        detail: [
          `${story.namespace} (${story.plan.plot}), UID ${story.pod?.uid}`,
          ...own.map((write) => JSON.stringify(write)),
          ...story.seats.map((seat) => seat.transcript()),
        ].join("\n"),
      }));
    }),
  ];
}
