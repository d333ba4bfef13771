// What the kernel (proc(5), cgroup_namespaces(7)), the kubelet and the runtimes write.
import type { Runtime } from "../cluster/markers.js";

export interface Layout {
  runtime: Runtime;
  cgroupVersion: 1 | 2;
  driver: "systemd" | "cgroupfs";
  kubeletRoot: string;
}

export interface StatFields {
  pid: number;
  command: string;
  state: string;
  startTime: number;
  threads?: number;
  killPending?: boolean;
}

export function statFile({ pid, command, state, startTime, threads = 1, killPending }: StatFields): string {
  const beforeStart = `1 ${pid} ${pid} 0 -1 4194560 912 0 3 0 14 7 0 0 20 0 ${threads} 0`;
  const memory = "8605696 210 18446744073709551615 94000 94100 140720 0 0";
  const signals = `${killPending ? 256 : 0} 0 0 16386`;
  return `${pid} (${command}) ${state} ${beforeStart} ${startTime} ${memory} ${signals} 1 0 0 17 1 0 0 0 0 0 1 2 3 4 5 6 7 0\n`;
}

/** On v2 the probe has a cgroup namespace, so it sees paths from its own container's cgroup, in the burstable class. */
export function podCgroup({ runtime, cgroupVersion, driver }: Layout, uid: string, id: string, conmon = false): string {
  const prefix = { containerd: "cri-containerd-", "cri-o": conmon ? "crio-conmon-" : "crio-", docker: "docker-" }[
    runtime
  ];
  if (driver === "cgroupfs") {
    const parent = cgroupVersion === 2 ? "/../.." : "/kubepods/burstable";
    return `${parent}/pod${uid}/${runtime === "cri-o" ? prefix : ""}${id}`;
  }
  const parent = cgroupVersion === 2 ? "/../.." : "/kubepods.slice/kubepods-burstable.slice";
  const child = runtime === "cri-o" && cgroupVersion === 2 && !conmon ? "/container" : "";
  return `${parent}/kubepods-burstable-pod${uid.replaceAll("-", "_")}.slice/${prefix}${id}.scope${child}`;
}

export function serviceCgroup({ cgroupVersion }: Layout, unit: string): string {
  return `${cgroupVersion === 2 ? "/../../../.." : ""}/system.slice/${unit}`;
}

export function cgroupFile({ cgroupVersion }: Layout, path: string): string {
  if (cgroupVersion === 2) return `0::${path}\n`;
  return `12:rdma:/\n11:pids:${path}\n4:cpu,cpuacct:${path}\n1:name=systemd:${path}\n0::/system.slice/containerd.service\n`;
}

/** A containerd shim's working directory. */
export function bundleFolder(runtime: Runtime, id: string): string {
  return `/run/containerd/io.containerd.runtime.v2.task/${runtime === "docker" ? "moby" : "k8s.io"}/${id}`;
}

export interface MountFields {
  id: number;
  parent: number;
  path: string;
  type: string;
  /** As in `shared:7`. Empty for a private mount. */
  propagation: string;
}

export function mountLine({ id, parent, path, type, propagation }: MountFields): string {
  const escaped = path.replace(/[ \t\n\\]/g, (char) => `\\${char.charCodeAt(0).toString(8).padStart(3, "0")}`);
  return `${id} ${parent} 0:${id} / ${escaped} rw,relatime ${propagation && `${propagation} `}- ${type} ${type} rw\n`;
}
