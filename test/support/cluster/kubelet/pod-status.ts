import { createHash } from "node:crypto";
import type { Json } from "../api.js";
import type { Runtime } from "../markers.js";
import { timestamp } from "../objects.js";

type ConditionChanges = Record<string, { status: "True" | "False"; reason?: string; message?: string }>;

const TRUE = { status: "True" } as const;

/** 64 hex digits that stay the same for the same parts, as the runtimes' ids do. */
export function hexId(...parts: string[]): string {
  return createHash("sha256").update(parts.join("/")).digest("hex");
}

export const containerId = (pod: Json, container: string) => hexId(pod.metadata.uid, container);
export const sandboxId = (pod: Json) => hexId(pod.metadata.uid);

/** Keeps the conditions that others own, and the time of those that do not change. */
export function withConditions(pod: Json, changes: ConditionChanges): Json[] {
  const conditions = new Map<string, Json>(pod.status.conditions?.map((old: Json) => [old.type, old]));
  for (const [type, change] of Object.entries(changes)) {
    const old = conditions.get(type);
    const lastTransitionTime = old?.status === change.status ? old.lastTransitionTime : timestamp();
    conditions.set(type, { type, lastTransitionTime, ...change });
  }
  return [...conditions.values()];
}

export function runningStatus(pod: Json, runtime: Runtime): Json {
  const [high, low] = Buffer.from(sandboxId(pod), "hex");
  const ip = `10.244.${high}.${low}`;
  const running = ({ name, image }: Json) => ({
    name,
    image,
    imageID: `${image}@sha256:${hexId(image)}`,
    containerID: `${runtime}://${containerId(pod, name)}`,
    ready: true,
    started: true,
    restartCount: 0,
    state: { running: { startedAt: timestamp() } },
  });
  const initialised = (container: Json) =>
    container.restartPolicy === "Always" ? running(container) : { ...ended(running(container), 0), ready: true };
  return {
    phase: "Running",
    startTime: timestamp(),
    hostIP: "127.0.0.1",
    hostIPs: [{ ip: "127.0.0.1" }],
    podIP: ip,
    podIPs: [{ ip }],
    conditions: withConditions(pod, {
      PodReadyToStartContainers: TRUE,
      Initialized: TRUE,
      Ready: TRUE,
      ContainersReady: TRUE,
      PodScheduled: TRUE,
    }),
    initContainerStatuses: pod.spec.initContainers?.map(initialised),
    containerStatuses: pod.spec.containers.map(running),
  };
}

/** Containers and sandbox have stopped. The phase stays `Running` until the kubelet knows that the kill succeeded. */
export function stoppedStatus(pod: Json, phase: "Running" | "Failed", exitCode: number): Json {
  const names = pod.spec.containers.map(({ name }: Json) => name).join(" ");
  const notReady =
    phase === "Failed"
      ? ({ status: "False", reason: "PodFailed" } as const)
      : ({
          status: "False",
          reason: "ContainersNotReady",
          message: `containers with unready status: [${names}]`,
        } as const);
  const end = (container: Json) => ended(container, exitCode);
  return {
    phase,
    conditions: withConditions(pod, {
      PodReadyToStartContainers: { status: "False" },
      Ready: notReady,
      ContainersReady: notReady,
    }),
    initContainerStatuses: pod.status.initContainerStatuses?.map(end),
    containerStatuses: pod.status.containerStatuses?.map(end),
  };
}

function ended(container: Json, exitCode: number): Json {
  if (!container.state.running) return container;
  const terminated = {
    exitCode,
    reason: exitCode === 0 ? "Completed" : "Error",
    startedAt: container.state.running.startedAt,
    finishedAt: timestamp(),
    containerID: container.containerID,
  };
  return { ...container, ready: false, started: false, state: { terminated } };
}
