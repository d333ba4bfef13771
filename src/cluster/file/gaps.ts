import { containersEnded } from "../../diagnose/containers.js";
import { diagnosePod } from "../../diagnose/diagnose.js";
import { type Clock, isOverdue, type PodCase } from "../../diagnose/facts.js";
import type { Gap } from "../source.js";
import type { Entry } from "./inventory.js";

export const DUMP_COMMAND = "kubectl get pods,nodes,events,pvc -A -o json";

/** Stand for a name that the text does not give. No real object can have them. */
export const UNNAMED_POD = "POD";
const UNNAMED_NODE = "NODE";

const SAFE_NAME = /^[a-z0-9][a-z0-9.-]{0,252}$/;

export interface Examined {
  entry: Entry;
  podCase: PodCase;
}

/** What the file cannot show about these pods: one gap of each kind, with the command for its first pod. */
export function gapsAbout(pods: readonly Examined[], clock: Clock): Gap[] {
  const gaps = new Map<string, Gap>();
  const kinds = new Set<string>();
  for (const { entry, podCase } of pods) {
    if (entry.pasted) {
      for (const gap of pasteGaps(entry.pasted, podCase, clock)) {
        const first = gaps.get(gap.id) ?? gap;
        gaps.set(gap.id, { ...first, count: Number(first.count ?? 0) + 1 });
      }
    } else if ((podCase.node === undefined || podCase.events === undefined) && isUncertain(podCase, clock)) {
      if (podCase.node === undefined && podCase.pod.node !== undefined) kinds.add("Node");
      if (podCase.events === undefined) kinds.add("Event");
    }
  }
  const lacking: Gap[] = kinds.size > 0 ? [{ id: "file-lacks", kinds: [...kinds].sort(), command: DUMP_COMMAND }] : [];
  return [...lacking, ...gaps.values()];
}

function isUncertain(podCase: PodCase, clock: Clock): boolean {
  return isOverdue(podCase.pod, clock) && diagnosePod(podCase, clock)?.confidence !== "certain";
}

function pasteGaps(pasted: NonNullable<Entry["pasted"]>, podCase: PodCase, clock: Clock): Gap[] {
  const { pod, node } = podCase;
  const guessed = pasted.namespaceGuessed;
  const nodeName = safe(pod.node, UNNAMED_NODE);
  const gaps: Gap[] = [];
  const uncertain = isUncertain(podCase, clock);
  const vagueNode = uncertain && typeof node === "object" && node.ready === undefined && node.reason === "NotReady";
  if (vagueNode)
    gaps.push({ id: "paste-node-not-ready", node: nodeName, command: `kubectl describe node ${nodeName}` });

  const target = `pod ${safe(pod.name, UNNAMED_POD)}${guessed ? "" : ` -n ${safe(pod.namespace, "NAMESPACE")}`}`;
  const [describe, get] = [`kubectl describe ${target}`, `kubectl get ${target} -o yaml`];
  const { doubt } = pasted;
  if (doubt) {
    gaps.push({ id: `paste-${doubt}`, command: doubt === "no-status" || doubt === "no-deadline" ? describe : get });
  } else if (uncertain && (pod.graceSeconds === 0 || (pod.graceSeconds === undefined && containersEnded(pod)))) {
    gaps.push({ id: "paste-no-finalizers", command: get });
  } else if (uncertain && podCase.events === undefined) {
    gaps.push({ id: "paste-no-events", command: describe });
  } else if (uncertain && node === undefined && pod.node !== undefined) {
    gaps.push({ id: "paste-no-node", command: `kubectl get node ${nodeName}` });
  }
  if (guessed && pod.deadline !== undefined) gaps.push({ id: "paste-no-namespace" });
  return gaps;
}

/** People run these commands. */
function safe(name: string | undefined, placeholder: string): string {
  return name !== undefined && SAFE_NAME.test(name) ? name : placeholder;
}
