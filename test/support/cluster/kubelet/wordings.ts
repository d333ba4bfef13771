// Event texts in the formats of the kubelet (pkg/kubelet/container/sync_result.go, prober/prober.go),
// containerd, CRI-O and dockershim. The CNI plugins' errors are samples.
import type { Json } from "../api.js";
import type { Fault, Runtime } from "../markers.js";
import { containerId, hexId, sandboxId } from "./pod-status.js";
import type { PodEvent } from "./pod-sync.js";

const rpcError = (code: string, description: string) => `rpc error: code = ${code} desc = ${description}`;
const DEADLINE_EXCEEDED = rpcError("DeadlineExceeded", "context deadline exceeded");

/** The kubelet quotes the runtime's error with Go's %q. */
function failedTo(action: "KillContainer" | "KillPodSandbox", target: string, error: string): string {
  return `failed to "${action}" for "${target}" with ${action}Error: ${JSON.stringify(error)}`;
}

function killFailure(failures: string[]): Omit<PodEvent, "type"> {
  const all = failures.length > 1 ? `[${failures.join(", ")}]` : failures[0];
  return { reason: "FailedKillPod", message: `error killing pod: ${all}` };
}

function hungRuntime(pod: Json, runtime: Runtime): string[] {
  const { uid } = pod.metadata;
  const killContainers = (error: string): string[] =>
    pod.spec.containers.map(({ name }: Json) => failedTo("KillContainer", name, error));
  if (runtime === "docker") return killContainers(rpcError("Unknown", "operation timeout: context deadline exceeded"));
  return [...killContainers(DEADLINE_EXCEEDED), failedTo("KillPodSandbox", uid, DEADLINE_EXCEEDED)];
}

function cniFailure(pod: Json, runtime: Runtime): string {
  const { name, namespace, uid } = pod.metadata;
  const plugin = 'plugin type="bridge" failed (delete): netplugin failed with no error message: exit status 1';
  const description = {
    containerd: `failed to destroy network for sandbox "${sandboxId(pod)}": ${plugin}`,
    "cri-o":
      `failed to destroy network for pod sandbox k8s_${name}_${namespace}_${uid}_0(${sandboxId(pod)}): ` +
      `error removing pod ${namespace}_${name} from CNI network "crio": ${plugin}`,
    docker: `networkPlugin cni failed to teardown pod "${name}_${namespace}" network: context deadline exceeded`,
  }[runtime];
  return failedTo("KillPodSandbox", uid, rpcError("Unknown", description));
}

function probeOfStoppedContainer(pod: Json, container: string, runtime: Runtime): string {
  const id = containerId(pod, container);
  const errored = "Readiness probe errored and resulted in unknown state";
  return {
    containerd: `${errored}: ${rpcError(
      "Unknown",
      `failed to exec in container: failed to start exec "${hexId(id)}": OCI runtime exec failed: exec failed: cannot exec in a stopped container: unknown`,
    )}`,
    "cri-o": `${errored}: ${rpcError(
      "NotFound",
      `container is not created or running: checking if PID of ${id} is running failed: container process not found`,
    )}`,
    docker:
      "Readiness probe failed: OCI runtime exec failed: exec failed: cannot exec a container that has stopped: unknown\r\n",
  }[runtime];
}

export function faultWarning(fault: Fault, pod: Json, runtime: Runtime): Omit<PodEvent, "type"> | undefined {
  const container = pod.spec.containers[0].name;
  switch (fault.kind) {
    case "hung-runtime":
      return killFailure(hungRuntime(pod, runtime));
    case "cni-failure":
      return killFailure([cniFailure(pod, runtime)]);
    case "desynced-runtime":
      return { reason: "Unhealthy", message: probeOfStoppedContainer(pod, container, runtime), container };
    case "slow-stop":
      return fault.message ? { reason: "FailedPreStopHook", message: fault.message, container } : undefined;
    default:
      return undefined;
  }
}
