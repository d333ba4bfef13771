import type { Survey } from "../cluster/source.js";
import { diagnosePod } from "../diagnose/diagnose.js";
import { type Clock, clockAt, type PodCase, type Thresholds } from "../diagnose/facts.js";
import type { Finding } from "../diagnose/finding.js";
import { planRemedies } from "./plan.js";

/** Judges everything in a survey, and links each thing to the stuck object that holds it. */
export function assessSurvey(survey: Survey, thresholds: Thresholds): Finding[] {
  const clock = clockAt(survey.now, thresholds);
  return survey.cases.flatMap((podCase) => assess(podCase, clock) ?? []);
}

/** The diagnosis and its remedies. Answers, alerts and the gate all judge a pod through this one function. */
export function assess(podCase: PodCase, clock: Clock): Finding | undefined {
  const diagnosis = diagnosePod(podCase, clock);
  if (!diagnosis) return undefined;
  const { pod } = podCase;
  return {
    kind: "Pod",
    namespace: pod.namespace,
    name: pod.name,
    uid: pod.uid,
    stuck: diagnosis.cause !== "within-grace",
    ...diagnosis,
    remedies: planRemedies(diagnosis.cause, podCase),
    overdueSeconds: Math.floor((clock.now - (pod.deadline ?? clock.now)) / 1000),
    node: pod.node,
    owner: pod.owner,
    runtime: runtimeOf(podCase),
  };
}

function runtimeOf({ pod, node }: PodCase): string | undefined {
  const tagged = pod.containers.find(({ id }) => id)?.id ?? (node === "gone" ? undefined : node?.runtime);
  return ["containerd", "cri-o", "docker"].find((runtime) => tagged?.startsWith(`${runtime}://`));
}
