import type { SidecarConfig } from "./config.js";
import type { ContainerFacts, PodFacts } from "./facts.js";

export interface Sidecar {
  /** Container names. */
  names: readonly string[];
  /** Image names, without registry, path and tag. */
  images?: readonly string[];
  /** A POST here ends it with exit code 0. With `needs`, it listens only if one of those switches is on. */
  quit?: { port: number; path: string; needs?: readonly string[] };
  /** Left out: not known. */
  sigtermExitCode?: number;
  /** Switches that make that code 0. */
  exitsCleanlyWith?: readonly string[];
  /** Its image's user, where that is not root. */
  user?: number;
  /** A webhook injects it, so it is not in the Job's template. With this annotation there, it holds no Job. */
  annotation?: string;
}

/** Endpoints and exit codes are from each program's source, which docs/causes.md names. */
const BUILT_IN: readonly Sidecar[] = [
  { names: ["fluent-bit", "fluentbit"], images: ["fluent-bit", "aws-for-fluent-bit"], sigtermExitCode: 0 },
  { names: ["vector"], images: ["vector"], sigtermExitCode: 0 },
  {
    names: ["istio-proxy"],
    quit: { port: 15020, path: "/quitquitquit" },
    sigtermExitCode: 0,
    user: 1337,
    annotation: "sidecar.istio.io/nativeSidecar",
  },
  {
    names: ["linkerd-proxy"],
    // Newer versions turn the endpoint off by default. The signal then does it.
    quit: { port: 4191, path: "/shutdown" },
    sigtermExitCode: 0,
    user: 2102,
    annotation: "config.alpha.linkerd.io/proxy-enable-native-sidecar",
  },
  {
    names: ["cloud-sql-proxy", "cloudsql-proxy"],
    images: ["cloud-sql-proxy"],
    quit: { port: 9091, path: "/quitquitquit", needs: ["--quitquitquit", "CSQL_PROXY_QUITQUITQUIT"] },
    sigtermExitCode: 143,
    exitsCleanlyWith: ["--exit-zero-on-sigterm", "CSQL_PROXY_EXIT_ZERO_ON_SIGTERM"],
    user: 65_532,
  },
  // Version 1 of the same.
  { names: [], images: ["gce-proxy"], sigtermExitCode: 0, user: 65_532 },
  {
    // Not by its image, which a Job may well run for its own work.
    names: ["vault-agent"],
    quit: { port: 8200, path: "/agent/v1/quit" },
    sigtermExitCode: 0,
    user: 100,
    annotation: "vault.hashicorp.com/agent-pre-populate-only",
  },
  { names: ["fluentd"], images: ["fluentd"] },
  { names: ["filebeat"], images: ["filebeat", "filebeat-oss"] },
  { names: ["promtail"], images: ["promtail"] },
  {
    names: ["otc-container", "otel-collector"],
    images: ["opentelemetry-collector", "opentelemetry-collector-contrib"],
  },
  { names: ["jaeger-agent"], images: ["jaeger-agent"] },
  { names: ["xray-daemon"], images: ["aws-xray-daemon"] },
  { names: ["alloydb-auth-proxy"], images: ["alloydb-auth-proxy"] },
  { names: ["envoy"], images: ["envoy", "aws-appmesh-envoy"] },
  { names: ["kuma-sidecar", "consul-dataplane", "daprd"] },
];

const UNLISTED: Sidecar = { names: [] };
const SOUNDS_LIKE_ONE = /(?:^|-)(?:sidecar|log-?shipper|log-?forwarder)(?:-|$)/;

export interface RunningSidecar {
  container: ContainerFacts;
  sidecar: Sidecar;
  /** False for a guess by name, and for a known image in the place where the work usually is. */
  certain: boolean;
}

/** A Job's pod whose work has ended, and in which only sidecars run. */
export interface Hold {
  finished: ContainerFacts[];
  running: [RunningSidecar, ...RunningSidecar[]];
}

function imageName(image = ""): string {
  const [reference = ""] = image.split("@");
  return reference.slice(reference.lastIndexOf("/") + 1).split(":")[0] ?? "";
}

export function identify(
  container: ContainerFacts,
  isFirst: boolean,
  config?: SidecarConfig,
): RunningSidecar | undefined {
  const configured = (config?.known ?? []).map(({ name, ...rest }): Sidecar => ({ names: [name], ...rest }));
  const image = imageName(container.image);
  for (const sidecars of [configured, BUILT_IN]) {
    const byName = sidecars.find(({ names }) => names.includes(container.name));
    const sidecar = sidecars.find(({ images }) => images?.includes(image)) ?? byName;
    if (sidecar) return { container, sidecar, certain: byName !== undefined || !isFirst };
  }
  return SOUNDS_LIKE_ONE.test(container.name) ? { container, sidecar: UNLISTED, certain: false } : undefined;
}

/** Undefined while anything that may be work still runs: two workers need not end together. */
export function sidecarHold(pod: PodFacts, config?: SidecarConfig): Hold | undefined {
  if (pod.owner?.kind !== "Job" || pod.deadline !== undefined || (pod.phase ?? "Running") !== "Running")
    return undefined;
  const finished: ContainerFacts[] = [];
  const running: RunningSidecar[] = [];
  for (const [index, container] of pod.containers.filter(({ init }) => !init).entries()) {
    const known = identify(container, index === 0, config);
    if (container.state === "running" && known) running.push(known);
    else if (container.state !== "terminated") return undefined;
    // The kubelet is about to start that one again.
    else if (container.exitCode && pod.restartPolicy === "OnFailure") return undefined;
    else if (!known?.certain) finished.push(container);
  }
  const [first, ...rest] = running;
  return first && finished.length > 0 ? { finished, running: [first, ...rest] } : undefined;
}

/** When the work ended. Unseen: long ago. */
export function heldSince({ finished }: Hold): number {
  return finished.reduce((last, { finishedAt = -Infinity }) => Math.max(last, finishedAt), -Infinity);
}

/** How one sidecar would be ended. With neither `url` nor `signal`, it cannot be. */
export interface Stop {
  container: ContainerFacts;
  url?: string;
  /** SIGTERM to its process 1. With `url`, only if that call fails. */
  signal: boolean;
  /** Undefined: not known. */
  exitCode?: number;
  /** Who may signal it. */
  user?: number;
}

export function stopOf({ container, sidecar }: RunningSidecar, pod: PodFacts): Stop {
  const isOn = (switches: readonly string[] = []): boolean =>
    switches.some((name) => container.switches?.includes(name));
  const { quit } = sidecar;
  // On the host's network, the port may be another program's.
  const listens = quit && !pod.hostNetwork && (!quit.needs || isOn(quit.needs));
  const url = listens ? `http://127.0.0.1:${quit.port}${quit.path}` : undefined;
  const onSignal = isOn(sidecar.exitsCleanlyWith) ? 0 : sidecar.sigtermExitCode;
  // Where processes are shared, process 1 is the sandbox's, or the node's own init.
  const signal = !pod.sharesProcesses && (!url || onSignal === 0);
  return { container, url, signal, exitCode: url ? 0 : onSignal, user: container.user ?? sidecar.user };
}

/** What the names of the ephemeral containers that stop sidecars begin with. */
export const STOPPER_PREFIX = "stuckbot-stop-";

/** Ephemeral containers are on by default from 1.23. */
export function hasEphemeralContainers(minorVersion: number | undefined): boolean {
  return (minorVersion ?? Infinity) >= 23;
}
