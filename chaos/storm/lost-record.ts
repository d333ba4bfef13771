import { setTimeout as sleep } from "node:timers/promises";
import { key } from "../../src/store/redis.js";
import { waitFor } from "../../test/support/cluster/wait.js";
import { readWrites } from "../judge/witness.js";
import type { Random } from "../random.js";
import { cutOff } from "../rig/partition.js";
import type { RedisNode } from "../rig/redis-group.js";
import type { Replica } from "../rig/replica.js";
import type { Rig } from "../rig/rig.js";
import { HOLDS, type Plan, type Story } from "./story.js";

/** Frozen for longer, the workers would count as dead and the press would be refused. */
const FROZEN_MS = 6000;
const STEP_MS = 30_000;
/** A master that is cut off takes writes for 10 s. */
const CUT_OFF_MS = 12_000;
const TRIES = 6;

export type Begin = (plan: Plan) => { story: Story; played: Promise<void> };

/**
 * A failover that keeps an order's job and loses the record that it ran, so that it runs again. The replica is cut off
 * between the two, and the worker that remembers the run dies with the master. So does one gateway or both, with
 * everything else that the master took meanwhile. Each step is checked, and it is tried afresh if one fails.
 */
export async function loseRecord(rig: Rig, random: Random, begin: Begin): Promise<void> {
  for (let tries = 1; tries <= TRIES; tries++) if (await attempt(rig, random, begin)) return;
  throw new Error(`No failover lost a run's record in ${TRIES} tries`);
}

async function attempt(rig: Rig, random: Random, begin: Begin): Promise<boolean> {
  const { redis, workers } = rig;
  const { master, replica } = await redis.settled();
  const story = await queuedOrder(rig, replica, random, begin);
  if (story) await cutOff(master, replica);
  for (const worker of workers) worker.signal("SIGCONT");
  if (!story) return false;

  const record = key("run", story.request ?? "");
  const isWritten = (): boolean =>
    readWrites(rig.plane).some(({ uid, isApplied }) => isApplied && uid === story.pod?.uid);
  const hasRun = await within(
    CUT_OFF_MS,
    async () => isWritten() && (await master.call<number>("EXISTS", record)) === 1,
  );
  await sleep(random.between(0, 3000));
  const knowing = workers.filter((worker) => startsOf(story, [worker]) > 0);
  const victims = [...knowing, ...(random.chance(0.5) ? rig.gateways : [random.pick(rig.gateways)])];
  await Promise.all([master.kill(), ...victims.map((victim) => victim.kill())]);
  replica.signal("SIGCONT");
  const isLost = (await replica.call<number>("EXISTS", record)) === 0;
  await Promise.all([
    redis.promoted(replica).then(() => redis.rejoin(master, replica)),
    ...victims.map((victim) => victim.start()),
  ]);
  return hasRun && isLost && within(STEP_MS, () => startsOf(story, workers) > 1);
}

/** Freezes the workers, and resolves once the replica has the job of an order that none has started. */
async function queuedOrder(rig: Rig, replica: RedisNode, random: Random, begin: Begin): Promise<Story | undefined> {
  let isFrozen = false;
  const beforeApproving = (): void => {
    if (!isFrozen) for (const worker of rig.workers) worker.signal("SIGSTOP");
    isFrozen = true;
  };
  const { story, played } = begin({
    plot: "approve",
    platform: "slack",
    finalizers: random.pick(HOLDS),
    beforeApproving,
  });
  for (let isOver = false; !isFrozen && !isOver; )
    isOver = await Promise.race([played.then(() => true), sleep(20, false)]);
  const hasJob = async (): Promise<boolean> =>
    (await replica.call<string[]>("KEYS", `${key("queue")}:*:remedy-${story.request}`)).length > 0;
  return isFrozen && (await within(FROZEN_MS, hasJob)) ? story : undefined;
}

/** How often a worker logged that it was the first to claim the story's order. */
export function startsOf({ request }: Story, workers: readonly Replica[]): number {
  return workers
    .flatMap(({ log }) => log)
    .filter(({ audit }) => audit?.event === "started" && audit.request === request).length;
}

function within(ms: number, check: () => boolean | Promise<boolean>): Promise<boolean> {
  return waitFor("a step", check, ms).catch(() => false);
}
