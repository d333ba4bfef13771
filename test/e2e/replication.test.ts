import { afterAll, beforeAll, expect, test } from "vitest";
import { RedisGroup } from "../../chaos/rig/redis-group.js";
import { Replication } from "../../src/store/replication.js";
import { testCluster } from "../support/cluster/index.js";
import { TestRedis } from "../support/redis.js";
import { changesIn, podWrites, Scene, stuckPod } from "../support/scene.js";

const cluster = testCluster();
// Failovers are `npm run chaos`'s. Here a busy machine must not cause one.
const redis = new RedisGroup(600_000);
beforeAll(() => redis.start());
afterAll(() => redis.stop());

test("until a replica has a decision, it is neither shown nor acted on, and the presser is told", async (context) => {
  const { master, replica } = await redis.settled();
  await master.call("CONFIG", "SET", "min-replicas-max-lag", 600);
  const [scene, ...pods] = await Promise.all([
    Scene.start({ platform: "slack", kubeconfig: cluster.kubeconfig, env: redis.env }),
    stuckPod(cluster),
    stuckPod(cluster),
  ]);
  context.onTestFinished(() => scene.stop());
  const other = scene.fork();
  const [approved, denied] = [await scene.ask(pods[0].namespace), await other.ask(pods[1].namespace)];

  replica.signal("SIGSTOP");
  const warnings = await Promise.all([
    scene.whisperTo(scene.approver, () => scene.press(scene.approver, approved, "Force-delete")),
    other.whisperTo(other.approver, () => other.press(other.approver, denied, "Deny")),
  ]);
  warnings.push(await other.whisperTo(other.approver, () => other.press(other.approver, denied, "Deny")));
  for (const warning of warnings) expect(warning).toContain("could not confirm your press");
  expect([...approved.history, ...denied.history].join()).not.toMatch(/approved|denied/);
  expect(changesIn(cluster, pods[0].namespace)).toEqual([]);

  replica.signal("SIGCONT");
  await Promise.all([scene.shows(approved, "Gone:"), other.shows(denied, "denied at")]);
  expect(await podWrites(cluster, pods[0].namespace)).toHaveLength(1);
  expect(changesIn(cluster, pods[1].namespace)).toEqual([]);
});

test("a master with no replica is waited for only if it insists on one, and a lost one confirms nothing", async (context) => {
  const alone = await TestRedis.start();
  context.onTestFinished(() => alone.stop());
  const { client } = await alone.store();
  const confirmed = () => new Replication(client, "marker").confirmed(0);
  expect(await confirmed()).toBe(true);
  await client.config("SET", "min-replicas-to-write", 1);
  expect(await confirmed()).toBe(false);
  await alone.down();
  expect(await confirmed()).toBe(false);
});
