import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PodSync } from "../cluster/kubelet/pod-sync.js";
import { RUNS_SCRIPTS_ANNOTATION } from "../cluster/kubelet/pod-workers.js";
import { type Json, nodePath, type PodRef, type TestCluster, tolerate } from "../cluster/standalone.js";
import { findBusybox } from "./busybox.js";
import { FixtureHost, type PodOnHost } from "./fixture-host.js";
import type { Layout } from "./formats.js";
import { runScript } from "./shell.js";

const POLL_MS = 100;

/** The kubelet's expansion of a command, for a container with no variables. */
const expanded = (word: string) => word.replace(/\$\$|\$\([^)]*\)/g, (match) => (match === "$$" ? "$" : match));

/**
 * A node whose hostPID pods really run, as scripts against a fixture. Their output is served as a kubelet serves
 * it, so it reaches the bot through the API server. Its other pods are the shared stand-in kubelet's.
 */
export class FixtureNode {
  /** Every hostPID pod that it was given. */
  readonly tasks: Json[] = [];
  /** What they would have run on the node. */
  readonly commands: string[][] = [];
  /** Why new pods do not run. */
  fault: "hung" | "image-pull" | "cni" | undefined;
  /** What a command on the node exits with. */
  commandExit = 0;
  /** Called just before a script runs. */
  beforeScript: ((pod: Json) => void) | undefined;
  private readonly logs = new Map<string, string>();
  private readonly holds = new Map<PodRef, () => boolean>();
  private readonly server;
  private following: Promise<void> | undefined;
  private isOpen = true;

  private constructor(
    private readonly cluster: TestCluster,
    readonly name: string,
    readonly host: FixtureHost,
  ) {
    const [cert, key] = ["crt", "key"].map((end) =>
      readFileSync(join(cluster.access.folder, "certs", `apiserver.${end}`)),
    );
    this.server = createServer({ cert, key }, (request, response) => {
      const log = this.logs.get(request.url?.split("?")[0] ?? "");
      response.writeHead(log === undefined ? 404 : 200, { "content-type": "text/plain" }).end(log);
    });
  }

  static async start(cluster: TestCluster, layout: Partial<Layout> = {}): Promise<FixtureNode> {
    // A first download must not count against a probe's deadline.
    await findBusybox();
    const annotations = { [RUNS_SCRIPTS_ANNOTATION]: "true" };
    const name = await cluster.node("worker", { runtime: layout.runtime, annotations });
    const node = new FixtureNode(cluster, name, new FixtureHost(layout));
    await once(node.server.listen(0, "127.0.0.1"), "listening");
    const { port } = node.server.address() as AddressInfo;
    await cluster.patch(`${nodePath(name)}/status`, {
      status: { daemonEndpoints: { kubeletEndpoint: { Port: port } } },
    });
    node.following = node.follow();
    return node;
  }

  /** A running pod, in the API and on the host. */
  async healthyPod(namespace: string, name = "healthy"): Promise<PodRef & PodOnHost> {
    const pod = await this.cluster.pod({ namespace, name, node: this.name });
    return { ...pod, ...this.host.runPod(pod) };
  }

  /** Its containers have ended and a process named `backup` holds its volume. It goes once that is unmounted. */
  async busyPod(namespace: string, name = "busy"): Promise<PodRef & { volume: string; holder: number }> {
    const pod = await this.cluster.stage.volumeTeardown({ namespace, name, node: this.name });
    const volume = this.host.volumePath(pod.uid);
    this.host.mount(volume);
    const holder = this.host.spawn({ command: "backup", files: [`${volume}/daily dump.sql`] });
    this.holds.set(pod, () => this.host.mountsOf(pod.uid).length > 0);
    await this.cluster.waitOverdue(pod);
    return { ...pod, volume, holder };
  }

  /** Its shim is stopped. It goes once its processes have, unless the runtime is `beyondKilling`. */
  async hungPod(namespace: string, name = "hung", beyondKilling = false): Promise<PodRef & PodOnHost> {
    const { runtime } = this.host.layout;
    const pod = await this.cluster.stage.runtimeHung({ namespace, name, node: this.name, runtime });
    const onHost = this.host.runPod(pod, { shim: "T" });
    const wasRestarted = () => this.commandExit === 0 && this.commands.some((command) => command.includes("restart"));
    this.holds.set(pod, () => (beyondKilling ? !wasRestarted() : this.host.aliveOf(onHost).length > 0));
    await this.cluster.waitOverdue(pod);
    return { ...pod, ...onHost };
  }

  async close(): Promise<void> {
    this.isOpen = false;
    await this.following;
    this.server.close().closeAllConnections();
    this.host.close();
  }

  private async follow(): Promise<void> {
    while (this.isOpen) {
      const { items } = await this.cluster.get(
        `/api/v1/pods?fieldSelector=spec.nodeName=${this.name}&resourceVersion=0`,
      );
      const isNew = (pod: Json) =>
        pod.spec.hostPID && !this.tasks.some((task) => task.metadata.uid === pod.metadata.uid);
      await Promise.all(items.filter(isNew).map((pod: Json) => this.run(pod).catch(tolerate(404, 409))));
      for (const [pod, isHeld] of this.holds) {
        if (isHeld()) continue;
        this.holds.delete(pod);
        if (!(await this.cluster.readPod(pod))) continue;
        for (const path of this.host.mountsOf(pod.uid)) this.host.forgetMount(path);
        await this.cluster.clearFault(pod).catch(tolerate(404));
      }
      await sleep(POLL_MS);
    }
  }

  private async run(pod: Json): Promise<void> {
    this.tasks.push(pod);
    const [{ name, image, command, args, volumeMounts }] = pod.spec.containers;
    const sync = new PodSync(this.cluster, pod, this.host.layout.runtime, () => undefined);
    const status = (phase: string, state: Json) =>
      sync.setStatus({
        phase,
        containerStatuses: [{ name, image, imageID: "", ready: false, restartCount: 0, state }],
      });
    if (this.fault === "hung") return;
    if (this.fault === "image-pull") {
      return status("Pending", {
        waiting: { reason: "ErrImagePull", message: `failed to resolve reference "${image}": not found` },
      });
    }
    if (this.fault === "cni") {
      const message =
        "Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for sandbox";
      return sync.record({ type: "Warning", reason: "FailedCreatePodSandBox", message });
    }

    const volume = pod.spec.volumes.find(({ hostPath }: Json) => hostPath?.path === "/proc");
    const { mountPath } = volumeMounts.find((mount: Json) => mount.name === volume.name);
    const [shell, flag, script = "", , ...words]: string[] = [...command, ...args].map(expanded);
    if (shell !== "sh" || flag !== "-c") throw new Error(`Cannot run ${shell} ${flag}`);
    this.beforeScript?.(pod);
    const mapped = words.map((word) => (word === mountPath ? this.host.proc : word));
    const { exitCode, output, onNode } = await runScript(this.host, script, mapped, this.commandExit);
    for (const words of onNode) {
      this.commands.push(words);
      if (words[0] === "umount" && this.commandExit === 0) this.host.forgetMount(words.at(-1) ?? "");
    }
    this.logs.set(`/containerLogs/${pod.metadata.namespace}/${pod.metadata.name}/${name}`, output);
    await status(exitCode ? "Failed" : "Succeeded", {
      terminated: { exitCode, reason: exitCode ? "Error" : "Completed" },
    });
  }
}
