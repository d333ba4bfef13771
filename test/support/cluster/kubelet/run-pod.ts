import { conditionOf } from "../objects.js";
import { runningStatus, withConditions } from "./pod-status.js";
import type { PodSync } from "./pod-sync.js";

/** Starts a new pod, and undoes the node controller's `Ready=False` once the node is back. */
export async function runPod(sync: PodSync): Promise<void> {
  const { pod } = sync;
  if (pod.status.phase === "Pending" && !pod.status.containerStatuses) {
    await sync.setStatus(runningStatus(pod, sync.runtime));
  } else if (conditionOf(pod, "Ready") === "False" && conditionOf(pod, "ContainersReady") === "True") {
    await sync.setStatus({ conditions: withConditions(pod, { Ready: { status: "True" } }) });
  }
}
