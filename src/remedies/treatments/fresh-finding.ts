import type { Survey } from "../../cluster/source.js";
import type { CauseId, Finding } from "../../diagnose/finding.js";
import { assessSurvey } from "../assess.js";
import type { Target } from "../offers.js";
import type { TreatmentParts } from "./pods.js";

/** The causes whose remedies act on another object than the finding's own. */
const HELD: readonly (CauseId | undefined)[] = ["pvc-in-use", "namespace-content", "volume-attach", "unschedulable"];

export function isHeldCause(cause: CauseId | undefined): boolean {
  return HELD.includes(cause);
}

export interface FreshLook {
  survey: Survey;
  /** The finding of that cause whose remedies act on the target, with those remedies alone. Else the target's own. */
  findingFor(target: Target, cause?: CauseId): Finding | undefined;
}

/** Judges the targets' namespaces anew, since what may be done to one object can depend on the others. */
export async function freshLook(parts: TreatmentParts, targets: readonly Target[]): Promise<FreshLook> {
  const survey = await parts.source.survey([...new Set(targets.map(({ namespace }) => namespace))], { fresh: true });
  const findings = assessSurvey(survey, parts);
  return {
    survey,
    findingFor({ uid }, cause) {
      for (const finding of findings.filter((one) => one.cause === cause)) {
        const remedies = finding.remedies.filter(({ objects = [finding] }) =>
          objects.some((object) => object.uid === uid),
        );
        if (remedies.length > 0) return { ...finding, remedies };
      }
      const own = findings.find((finding) => finding.uid === uid);
      // What it borrows from its holders must not pass for a remedy of its own.
      return own && { ...own, remedies: own.remedies.filter(({ objects }) => !objects) };
    },
  };
}
