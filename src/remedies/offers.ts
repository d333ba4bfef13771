import type { Policy } from "../config/schema.js";
import type { PodRef } from "../diagnose/facts.js";
import type { CauseId, Confidence, Finding, Remedy } from "../diagnose/finding.js";
import { forbids } from "./policy.js";

export interface Target extends PodRef {
  kind: Finding["kind"];
  confidence: Confidence;
}

/** One button's worth of work: one remedy, at one risk, for the objects listed and no others. */
export interface Offer {
  remedy: Remedy;
  cause: CauseId;
  targets: Target[];
  /** How many objects it would fit, were there no cap. */
  eligible: number;
}

export interface Offers {
  offers: Offer[];
  /** Objects for which policy allows no remedy. */
  forbidden: number;
}

const MAX_OFFERS = 5;
/** Up to this many pods that hold data get a button each, because each is its own decision. */
const MAX_SINGLES = 3;

/** Splits a group so that a risky object never rides along with safer ones. */
export function offersFor(findings: readonly Finding[], policy: Policy): Offers {
  const buckets = new Map<string, Offer>();
  let forbidden = 0;
  for (const { kind, namespace, name, uid, confidence, cause, remedies } of findings) {
    const automatic = remedies.filter((remedy) => !remedy.manual);
    const allowed = automatic.filter((remedy) => !forbids(policy, remedy.id, namespace));
    if (automatic.length > 0 && allowed.length === 0) forbidden++;
    for (const remedy of uid ? allowed : []) {
      const key = JSON.stringify(remedy);
      const offer = buckets.get(key) ?? { remedy, cause, targets: [], eligible: 0 };
      buckets.set(key, offer);
      if (++offer.eligible <= policy.maxPerApproval) offer.targets.push({ kind, namespace, name, uid, confidence });
    }
  }
  const whole = [...buckets.values()].sort(
    (a, b) => Number(a.remedy.risk === "high") - Number(b.remedy.risk === "high"),
  );
  const split = whole.flatMap(singles);
  return { offers: split.length <= MAX_OFFERS ? split : whole.slice(0, MAX_OFFERS), forbidden };
}

function singles(offer: Offer): Offer[] {
  const holdsData = offer.remedy.id === "force-delete" && offer.remedy.hazards.some((id) => id !== "unknown-cause");
  if (!holdsData || offer.eligible > MAX_SINGLES) return [offer];
  return offer.targets.map((target) => ({ ...offer, targets: [target], eligible: 1 }));
}
