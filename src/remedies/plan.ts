import { runningContainers } from "../diagnose/containers.js";
import type { PodCase } from "../diagnose/facts.js";
import { finalizerInfo } from "../diagnose/finalizers.js";
import type { CauseId, Remedy, RemedyId } from "../diagnose/finding.js";

/** What to offer for a cause, in the safe order: steps on the node first, force last. */
export function planRemedies(cause: CauseId, podCase: PodCase): Remedy[] {
  switch (cause) {
    case "within-grace":
    case "webhook-blocking":
      return [];
    case "finalizer":
      return [...new Set(podCase.pod.finalizers)].map((finalizer) => removeFinalizer(finalizer, podCase));
    case "runtime-hung":
      return [onNode("kill-container"), onNode("restart-runtime"), forceDelete(cause, podCase)];
    case "runtime-desync":
      return [onNode("restart-runtime"), forceDelete(cause, podCase)];
    case "volume-teardown":
      return [onNode("unmount"), forceDelete(cause, podCase)];
    case "node-unreachable":
    case "node-gone":
    case "network-teardown":
    case "unknown":
      return [forceDelete(cause, podCase)];
    default:
      return [];
  }
}

function onNode(id: RemedyId): Remedy {
  return { id, risk: id === "restart-runtime" ? "high" : "medium", hazards: [], manual: true };
}

const SHARED_MODES = ["ReadWriteMany", "ReadOnlyMany"];

function forceDelete(cause: CauseId, { pod, claimModes }: PodCase): Remedy {
  const modes = pod.claims.map((claim) => claimModes?.[claim]);
  const exclusive = pod.hasInlineDisk || modes.some((list) => list?.some((mode) => !SHARED_MODES.includes(mode)));
  const hazards: string[] = [];
  if (pod.owner?.kind === "StatefulSet") hazards.push("stateful-set");
  if (exclusive) hazards.push("exclusive-volume");
  else if (modes.some((list) => !list?.length)) hazards.push("unread-volume");
  if (cause === "unknown") hazards.push("unknown-cause");
  return { id: "force-delete", risk: hazards.length > 0 ? "high" : cause === "node-gone" ? "low" : "medium", hazards };
}

function removeFinalizer(finalizer: string, { pod }: PodCase): Remedy {
  const { kind } = finalizerInfo(finalizer);
  const hazards: string[] = [];
  if (kind === "storage") hazards.push("storage-finalizer");
  if (kind === "unknown") hazards.push("unknown-finalizer");
  if (runningContainers(pod).length > 0) hazards.push("still-running");
  return { id: "remove-finalizer", risk: hazards.length > 0 ? "high" : "medium", hazards, finalizer };
}
