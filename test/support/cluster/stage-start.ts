/** Pods that never start. The scheduler and the attach controller do their own part; what a kubelet reports is staged. */
import type { Json } from "./api.js";
import { withConditions } from "./kubelet/pod-status.js";
import { PodSync } from "./kubelet/pod-sync.js";
import { POOL, type PodOptions } from "./manifests.js";
import { nodePath, type PodRef, podsPath, refOf } from "./objects.js";
import type { TestCluster } from "./test-cluster.js";
import { waitFor } from "./wait.js";

export const IMAGE = "registry.example/app:1.0";
const ATTACHMENTS = "/apis/storage.k8s.io/v1/volumeattachments";
/** A node with this annotation has its volumes attached by the controller manager. */
export const ATTACHES = { "volumes.kubernetes.io/controller-managed-attach-detach": "true" };

export interface Waiting {
  reason: string;
  message?: string;
  /** Reason and message, oldest first. */
  events?: [string, string][];
}

/** In the format strings of the kubelet, around containerd's own errors. */
export const START_FAULTS = {
  "image-pull": {
    reason: "ImagePullBackOff",
    message: `Back-off pulling image "${IMAGE}"`,
    events: [
      ["Pulling", `Pulling image "${IMAGE}"`],
      [
        "Failed",
        `Failed to pull image "${IMAGE}": rpc error: code = NotFound desc = failed to pull and unpack image "${IMAGE}": failed to resolve reference "${IMAGE}": ${IMAGE}: not found`,
      ],
      ["Failed", "Error: ErrImagePull"],
      ["BackOff", `Back-off pulling image "${IMAGE}"`],
    ],
  },
  "config-missing": {
    reason: "CreateContainerConfigError",
    message: 'secret "db-password" not found',
    events: [["Failed", 'Error: secret "db-password" not found']],
  },
  "sandbox-create": {
    reason: "ContainerCreating",
    events: [
      [
        "FailedCreatePodSandBox",
        `Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for sandbox "${"4f".repeat(32)}": plugin type="bridge" failed (add): failed to allocate for range 0: no IP addresses available in range set: 10.244.1.1-10.244.1.254`,
      ],
    ],
  },
  "volume-attach": {
    reason: "ContainerCreating",
    events: [
      [
        "FailedMount",
        'MountVolume.MountDevice failed for volume "pv-data" : kubernetes.io/csi: attacher.MountDevice failed to create newCsiDriverClient: driver name disk.csi.example.com not found in the list of registered CSI drivers',
      ],
    ],
  },
} satisfies Record<string, Waiting>;

/** The pod must have the `ignored` fault. */
export async function reportWaiting(cluster: TestCluster, ref: PodRef, waiting: Waiting): Promise<void> {
  const { reason, message, events = [] } = waiting;
  const pod = await cluster.readPod(ref);
  const sync = new PodSync(cluster, pod, "containerd", () => {});
  for (const [reason, message] of events) await sync.record({ type: "Warning", reason, message });
  await sync.setStatus({
    conditions: withConditions(pod, {
      PodScheduled: { status: "True" },
      PodReadyToStartContainers: { status: reason === "ContainerCreating" ? "False" : "True" },
      Ready: { status: "False", reason: "ContainersNotReady" },
    }),
    containerStatuses: pod.spec.containers.map(({ name, image }: Json) => ({
      name,
      image,
      imageID: "",
      ready: false,
      restartCount: 0,
      state: { waiting: { reason, message } },
    })),
  });
}

export async function waitingPod(cluster: TestCluster, options: PodOptions, waiting: Waiting): Promise<PodRef> {
  const pod = await cluster.pod({ ...options, fault: { kind: "ignored" } });
  await reportWaiting(cluster, pod, waiting);
  return pod;
}

export function asking(requests: Record<string, string>): Json {
  return { containers: [{ name: "app", image: IMAGE, resources: { requests } }] };
}

/** A pod that may go only to `node`, left to the real scheduler. */
export async function unboundPod(cluster: TestCluster, { namespace, name, node, spec }: PodOptions): Promise<PodRef> {
  const pool = (await cluster.get(nodePath(node ?? ""))).metadata.labels[POOL];
  const placement = { nodeSelector: { [POOL]: pool }, tolerations: [{ key: POOL, operator: "Exists" }] };
  const body = { metadata: { name }, spec: { ...asking({}), ...placement, ...spec } };
  const pod = refOf(await cluster.create(podsPath(namespace), body));
  await cluster.waitPod(pod, "to be refused", ({ status }) => status.conditions?.[0]?.status === "False");
  return pod;
}

export function mounting(claimName: string): Json {
  return { volumes: [{ name: "data", persistentVolumeClaim: { claimName } }] };
}

/** Answers the controller's VolumeAttachment for a node, as a CSI driver's attacher does. */
export async function attachTo(cluster: TestCluster, node: string): Promise<void> {
  const { metadata } = await waitFor(`a VolumeAttachment for ${node}`, async () =>
    (await cluster.get(ATTACHMENTS)).items.find(({ spec }: Json) => spec.nodeName === node),
  );
  await cluster.patch(`${ATTACHMENTS}/${metadata.name}/status`, { status: { attached: true } });
  await waitFor(`the volume on ${node}`, async () => (await cluster.get(nodePath(node))).status.volumesAttached);
}
