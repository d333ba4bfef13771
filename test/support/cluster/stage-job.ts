/** A real Job whose work has ended while its sidecars run on. */
import type { Json } from "./api.js";
import { runningStatus } from "./kubelet/pod-status.js";
import { FAULT_ANNOTATION } from "./markers.js";
import { type PodRef, podPath, podsPath, refOf, timestamp } from "./objects.js";
import type { TestCluster } from "./test-cluster.js";
import { waitFor } from "./wait.js";

export interface JobOptions {
  namespace: string;
  name?: string;
  /** Containers, beside the one named `main`. */
  sidecars: Json[];
  /** Added to the pod's spec. */
  spec?: Json;
}

const RESTRICTED = { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] } };

export const jobPath = (namespace: string, name = "report") => `/apis/batch/v1/namespaces/${namespace}/jobs/${name}`;

export async function runningJob(cluster: TestCluster, options: JobOptions): Promise<PodRef> {
  const { namespace, name = "report", sidecars, spec } = options;
  const containers = [{ name: "main", image: "registry.example/report:1.0" }, ...sidecars];
  const template = {
    metadata: { annotations: { [FAULT_ANNOTATION]: JSON.stringify({ kind: "ignored" }) } },
    spec: {
      nodeName: await cluster.defaultNode(),
      restartPolicy: "Never",
      containers: containers.map((container) => ({ securityContext: RESTRICTED, ...container })),
      ...spec,
    },
  };
  await cluster.create(jobPath(namespace, ""), { metadata: { name }, spec: { template } });
  const pod = await waitFor(
    `the pod of ${name}`,
    async () => (await cluster.get(`${podsPath(namespace)}?labelSelector=job-name=${name}`)).items[0],
  );
  await cluster.patch(`${podPath(pod.metadata)}/status`, { status: runningStatus(pod, "containerd") });
  return refOf(pod);
}

/** Ends these containers with these codes. Once none runs, the pod's phase follows, as the kubelet sets it. */
export async function endContainers(cluster: TestCluster, pod: PodRef, codes: Record<string, number>): Promise<void> {
  const { status } = await cluster.readPod(pod);
  const containerStatuses = status.containerStatuses.map((container: Json) => {
    const exitCode = codes[container.name];
    if (exitCode === undefined) return container;
    const terminated = { exitCode, reason: exitCode ? "Error" : "Completed", finishedAt: timestamp() };
    return { ...container, ready: false, started: false, state: { running: null, terminated } };
  });
  const ends = containerStatuses.map(({ state }: Json) => state.terminated?.exitCode);
  const phase = ends.includes(undefined) ? "Running" : ends.some(Boolean) ? "Failed" : "Succeeded";
  await cluster.patch(`${podPath(pod)}/status`, { status: { phase, containerStatuses } });
}

export async function heldJob(cluster: TestCluster, options: JobOptions): Promise<PodRef> {
  const pod = await runningJob(cluster, options);
  await endContainers(cluster, pod, { main: 0 });
  return pod;
}

/** Waits for the ephemeral containers that someone adds. Nothing runs them. */
export async function ephemeralContainers(cluster: TestCluster, pod: PodRef): Promise<Json[]> {
  return (await cluster.waitPod(pod, "to get a visitor", ({ spec }) => spec.ephemeralContainers)).spec
    .ephemeralContainers;
}
