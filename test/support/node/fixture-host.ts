import { type ChildProcess, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { hexId } from "../cluster/kubelet/pod-status.js";
import {
  bundleFolder,
  cgroupFile,
  type Layout,
  type MountFields,
  mountLine,
  podCgroup,
  type StatFields,
  serviceCgroup,
  statFile,
} from "./formats.js";

export interface ProcessOptions extends Partial<Omit<StatFields, "command">> {
  command: string;
  cgroup?: string;
  cwd?: string;
  files?: string[];
  /** Gives it a mount namespace of its own, with these mounts. */
  mounts?: Pick<MountFields, "path" | "propagation">[];
}

export interface PodOnHost {
  uid: string;
  app: number;
  pause: number;
  shim: number;
  volume: string;
}

export const SECRET = "hunter2";
export const UPTIME_TICKS = 9_000_000;
/** Above the kernel's highest pid, so no real process has one. */
const FIRST_UNREAL_PID = 5_000_000;
const ROOT_MOUNT = { id: 20, parent: 1, path: "/", type: "ext4", propagation: "shared:1" };

/** A folder that looks like a node's /proc. The processes that may be killed are children of the test. */
export class FixtureHost {
  readonly folder = mkdtempSync(join(tmpdir(), "stuckbot node-"));
  readonly proc = join(this.folder, "proc");
  readonly layout: Layout;
  readonly children = new Map<number, ChildProcess>();
  mounts: MountFields[] = [ROOT_MOUNT];
  private serial = 100;

  constructor(layout: Partial<Layout> = {}) {
    this.layout = {
      runtime: "containerd",
      cgroupVersion: 2,
      driver: "systemd",
      kubeletRoot: "/var/lib/kubelet",
      ...layout,
    };
    this.describe({ pid: 1, command: "systemd", startTime: 1 });
    mkdirSync(join(this.proc, "1/root/var/log/pods"), { recursive: true });
    writeFileSync(join(this.proc, "uptime"), `${UPTIME_TICKS / 100}.00 1234.00\n`);
    this.writeMounts();
  }

  /** An entry with no process behind it. With `pid`, it replaces that entry. */
  describe(options: ProcessOptions): number {
    const serial = this.serial++;
    const { pid = FIRST_UNREAL_PID + serial, cwd = "/", files = [], mounts } = options;
    const folder = join(this.proc, String(pid));
    rmSync(folder, { recursive: true, force: true });
    for (const name of ["fd", "ns"]) mkdirSync(join(folder, name), { recursive: true });
    const cgroup = options.cgroup ?? serviceCgroup(this.layout, "other.service");
    writeFileSync(join(folder, "stat"), statFile({ state: "S", startTime: serial, ...options, pid }));
    writeFileSync(join(folder, "cgroup"), cgroupFile(this.layout, cgroup));
    for (const name of ["environ", "cmdline"]) writeFileSync(join(folder, name), `PASSWORD=${SECRET}\0/pods/\0`);
    symlinkSync(cwd, join(folder, "cwd"));
    symlinkSync(`mnt:[${4026531841 + (mounts ? serial : 0)}]`, join(folder, "ns/mnt"));
    for (const [fd, path] of ["/dev/null", ...files].entries()) symlinkSync(path, join(folder, "fd", String(fd)));
    const own = mounts?.map((mount, index) => mountLine({ id: 900 + index, parent: 899, type: "tmpfs", ...mount }));
    writeFileSync(join(folder, "mountinfo"), own?.join("") ?? this.mounts.map(mountLine).join(""));
    return pid;
  }

  /** An entry for a real child process, which goes when the child ends. */
  spawn(options: ProcessOptions): number {
    const child = spawn("sleep", ["600"], { stdio: "ignore" });
    const pid = this.describe({ ...options, pid: child.pid });
    this.children.set(pid, child);
    child.on("exit", () => {
      this.children.delete(pid);
      rmSync(join(this.proc, String(pid)), { recursive: true, force: true });
    });
    return pid;
  }

  mount(path: string, options: Partial<MountFields> = {}): number {
    const id = this.serial++;
    this.mounts.push({ id, parent: ROOT_MOUNT.id, path, type: "tmpfs", propagation: `shared:${id}`, ...options });
    this.writeMounts();
    return id;
  }

  /** Takes the topmost mount at this path out of the fixture. */
  forgetMount(path: string): void {
    const top = this.mounts.findLast((mount) => mount.path === path);
    this.mounts = this.mounts.filter((mount) => mount !== top);
    this.writeMounts();
  }

  volumePath(uid: string, name = "scratch"): string {
    return `${this.layout.kubeletRoot}/pods/${uid}/volumes/kubernetes.io~empty-dir/${name}`;
  }

  mountsOf(uid: string): string[] {
    return this.mounts.map(({ path }) => path).filter((path) => path.includes(`/pods/${uid}/`));
  }

  /** A sandbox, a container named `app`, their shim and one volume. With a name, a log folder too. */
  runPod(pod: { uid: string; namespace?: string; name?: string }, states: { shim?: string } = {}): PodOnHost {
    const { uid, namespace, name } = pod;
    const { layout } = this;
    const [sandboxId, appId] = [hexId(uid), hexId(uid, "app")];
    const shim =
      layout.runtime === "cri-o"
        ? { command: "conmon", cgroup: podCgroup(layout, uid, appId, true) }
        : {
            command: "containerd-shim",
            cgroup: serviceCgroup(layout, "containerd.service"),
            cwd: bundleFolder(layout.runtime, layout.runtime === "docker" ? appId : sandboxId),
          };
    if (name) mkdirSync(join(this.proc, `1/root/var/log/pods/${namespace}_${name}_${uid}`));
    this.mount(this.volumePath(uid));
    return {
      uid,
      shim: this.spawn({ ...shim, state: states.shim ?? "S" }),
      pause: this.spawn({ command: "pause", cgroup: podCgroup(layout, uid, sandboxId) }),
      app: this.spawn({ command: "java", cgroup: podCgroup(layout, uid, appId) }),
      volume: this.volumePath(uid),
    };
  }

  /** Which of the pod's three processes still run. */
  aliveOf({ app, pause, shim }: PodOnHost): number[] {
    return [app, pause, shim].filter((pid) => this.children.has(pid));
  }

  close(): void {
    for (const child of this.children.values()) child.kill("SIGKILL");
    rmSync(this.folder, { recursive: true, force: true });
  }

  private writeMounts(): void {
    writeFileSync(join(this.proc, "1/mountinfo"), this.mounts.map(mountLine).join(""));
  }
}
