import { excerpt } from "../excerpt.js";
import type { AdmissionFacts } from "../facts.js";
import type { Note } from "../finding.js";
import type { Match, Rule } from "../rule.js";
import { finalizer, heldByFinalizer } from "./finalizer.js";

type Refusal = Exclude<AdmissionFacts, { outcome: "allowed" }>;

export const webhookBlocking: Rule = {
  cause: "webhook-blocking",
  onNode: false,
  match(scene) {
    const { admission } = scene;
    if (!admission || admission.outcome === "allowed") return undefined;
    const held = heldByFinalizer(scene);
    return held && admissionMatch(admission, held);
  },
  excluded: (scene) =>
    (scene.admission?.outcome === "allowed" && !scene.admission.guessed) || finalizer.excluded(scene),
};

/** What a finalizer's case becomes when admission stands in the way of its removal. */
export function admissionMatch(admission: Refusal, held: Pick<Match, "confidence" | "evidence">): Match {
  const webhook = admission.name ?? admission.configuration;
  const answer: Note[] = admission.message ? [{ id: "admission-answer", message: excerpt(admission.message) }] : [];
  return {
    confidence: admission.guessed ? "likely" : held.confidence,
    root: webhook === undefined ? {} : { webhook },
    evidence: [culpritNote(admission), ...answer, ...held.evidence],
  };
}

/** One line with all that is needed to find the webhook. */
function culpritNote({ outcome, name, configuration, service }: Refusal): Note {
  const webhook = [name, configuration, service && `Service/${service}`].filter((part): part is string => !!part);
  if (webhook.length > 0) return { id: `admission-${outcome}`, webhook };
  return { id: outcome === "mutated" ? "admission-mutated-unnamed" : "admission-unnamed" };
}
