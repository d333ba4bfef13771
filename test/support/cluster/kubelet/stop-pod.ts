import type { Fault } from "../markers.js";
import { containersEnded } from "../objects.js";
import { stoppedStatus } from "./pod-status.js";
import type { PodSync } from "./pod-sync.js";
import { runPod } from "./run-pod.js";
import { faultWarning } from "./wordings.js";

const EXIT_ON_SIGTERM = 143;
const EXIT_ON_SIGKILL = 137;

/** A deletion, one step per turn: stop the containers, write the final status, remove the pod. A fault halts it. */
export async function stopPod(sync: PodSync, fault: Fault | undefined): Promise<void> {
  const { pod } = sync;
  switch (fault?.kind) {
    case "hung-runtime":
    case "desynced-runtime":
      await runPod(sync);
      return report(sync, fault);
    case "cni-failure":
      if (!containersEnded(pod)) await sync.setStatus(stoppedStatus(pod, "Running", EXIT_ON_SIGTERM));
      return report(sync, fault);
    case "slow-stop": {
      const leftMs = Date.parse(pod.metadata.deletionTimestamp) - Date.now();
      if (leftMs <= 0) break;
      sync.revisitIn(Math.min(leftMs, 60_000));
      return report(sync, fault);
    }
  }

  if (pod.status.phase !== "Failed" && pod.status.phase !== "Succeeded") {
    return sync.setStatus(
      stoppedStatus(pod, "Failed", fault?.kind === "slow-stop" ? EXIT_ON_SIGKILL : EXIT_ON_SIGTERM),
    );
  }
  // At grace 0 only finalizers hold the pod.
  if (fault?.kind !== "busy-volume" && pod.metadata.deletionGracePeriodSeconds !== 0) await sync.removeFromApi();
}

async function report(sync: PodSync, fault: Fault): Promise<void> {
  for (const { name } of sync.pod.spec.containers) {
    await sync.record({ type: "Normal", reason: "Killing", message: `Stopping container ${name}`, container: name });
  }
  const warning = faultWarning(fault, sync.pod, sync.runtime);
  if (warning) await sync.record({ ...warning, type: "Warning", message: fault.message ?? warning.message });
}
