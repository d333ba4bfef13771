// The stories of test/e2e/node-cleanup.test.ts, on a real kubelet and containerd. Only the chat server is a stand-in.
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, afterEach, beforeAll, expect, it } from "vitest";
import { waitFor } from "../support/cluster/wait.js";
import { Scene } from "../support/scene.js";
import { IMAGE, KindCluster, type KindPod } from "./kind-cluster.js";

const SLOW = { timeout: 5 * 60_000, interval: 2000 };
const kind = new KindCluster();
let shared: Scene | undefined;
let healthy: KindPod;

beforeAll(async () => {
  await kind.start();
  healthy = await kind.pod(await kind.namespace("bystander"), "healthy");
  shared = await Scene.start({
    platform: "slack",
    kubeconfig: kind.kubeconfig,
    env: { STUCKBOT_NODE_PROBE_IMAGE: IMAGE, STUCKBOT_NODE_FIXES: "kill-container,unmount" },
  });
});
afterEach(async () => expect(await kind.stateOf(healthy)).toEqual({ inApi: true, runs: true, mounted: true }));
afterAll(async () => {
  await Promise.resolve(shared?.stop()).finally(() => kind.stop());
});

async function stuck(name: string, hinder: (pod: KindPod) => Promise<void>) {
  const pod = await kind.pod(await kind.namespace(name), name);
  await hinder(pod);
  await kind.delete(pod);
  // Past the grace period, and long enough for a working kubelet to have finished.
  await sleep(15_000);
  const scene = (shared as Scene).fork();
  return { pod, scene, check: await scene.ask(`node ${kind.node}`) };
}

it("names a busy mount's holder, and clears it without a force-delete", async () => {
  const { pod, scene, check } = await stuck("busy", (target) => kind.holdVolume(target));
  expect(check.text).toMatch(/sleep \(pid \d+\).* has its working directory in the mount/);
  await scene.press(scene.approver, check, "Unmount");
  await scene.press(scene.approver, check, "Confirm unmount");
  await expect.poll(() => kind.stateOf(pod), SLOW).toEqual({ inApi: false, runs: false, mounted: false });
  await scene.shows(check, "left by itself");
});

it("clears a hung container by killing it", async () => {
  const { pod, scene, check } = await stuck("hung", (target) => kind.stopShim(target));
  expect(check.text).toContain("shim is stopped");
  await scene.press(scene.approver, check, "Kill processes");
  await expect.poll(() => kind.stateOf(pod), SLOW).toEqual({ inApi: false, runs: false, mounted: false });
});

it("finds a force-deleted pod as a ghost, and cleans it", async () => {
  const { pod, scene, check } = await stuck("forced", (target) => kind.stopShim(target));
  await scene.press(scene.approver, check, "Force-delete");
  const isReport = ({ text }: { text: string }) => text.includes("Ghosts of deleted pods");
  const ghost = await waitFor("the ghost's report", () => scene.messages.find(isReport), SLOW.timeout);
  expect(ghost.text).toContain("forced/forced");
  expect(await kind.stateOf(pod)).toMatchObject({ inApi: false, runs: true });
  await scene.press(scene.approver, ghost, "Kill processes");
  // With the runtime free again, the kubelet unmounts an orphan's volumes by itself.
  await expect.poll(() => kind.stateOf(pod), SLOW).toEqual({ inApi: false, runs: false, mounted: false });
});
