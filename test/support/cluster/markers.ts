import type { Json } from "./api.js";

/** How tests talk to the stand-in kubelet. The product must never read these. */
export const FAULT_ANNOTATION = "stand-in.test/fault";
export const KUBELET_ANNOTATION = "stand-in.test/kubelet";

/** Tests ask for `stopping`, and the kubelet answers `stopped`. It leaves nodes without the annotation alone. */
export type KubeletState = "running" | "stopping" | "stopped";

export type Runtime = "containerd" | "cri-o" | "docker";

export interface Fault {
  kind: /** The process ignores SIGTERM, and is killed at the deadline. */
    | "slow-stop"
    | "busy-volume"
    | "cni-failure"
    | "hung-runtime"
    | "desynced-runtime"
    /** The kubelet neither starts nor stops the pod, so a test may write its status. */
    | "ignored";
  /** Whose wording the events have. Default: the node's runtime. */
  runtime?: Runtime;
  /** Replaces the text of the warning event. */
  message?: string;
}

export function faultOf(pod: Json): Fault | undefined {
  const marker = pod.metadata.annotations?.[FAULT_ANNOTATION];
  return marker ? JSON.parse(marker) : undefined;
}
