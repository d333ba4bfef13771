import { setTimeout as sleep } from "node:timers/promises";
import type { Random } from "../random.js";
import type { Replica } from "../rig/replica.js";
import type { Rig } from "../rig/rig.js";

/** Breaks something, and resolves once it is whole again. */
export type Fault = (rig: Rig, random: Random) => Promise<void>;

/** Usually one of the two, and now and then both. */
async function killSome(pair: readonly Replica[], random: Random): Promise<void> {
  const victims = random.chance(0.15) ? pair : [random.pick(pair)];
  await Promise.all(victims.map((victim) => victim.kill()));
  await sleep(random.between(0, 2000));
  await Promise.all(victims.map((victim) => victim.start()));
}

export const killGateway: Fault = ({ gateways }, random) => killSome(gateways, random);

export const killWorker: Fault = ({ workers }, random) => killSome(workers, random);

export const restartApiServer: Fault = async ({ plane }, random) => {
  await plane.stopApiServer();
  await sleep(random.between(0, 2000));
  await plane.startApiServer();
};

/** Back, from its append-only file, before the Sentinels give up on it. */
export const restartRedis: Fault = async ({ redis }, random) => {
  const { master } = await redis.settled();
  await master.kill();
  await sleep(random.between(0, 500));
  await master.start();
  await redis.settled();
};

export const killRedisMaster: Fault = async ({ redis }) => {
  const { master, replica } = await redis.settled();
  await master.kill();
  await redis.promoted(replica);
  await redis.rejoin(master, replica);
};

/** The old master stays up, so clients must learn from the Sentinels that it is deposed. */
export const switchRedisMaster: Fault = async ({ redis }) => {
  const { replica } = await redis.settled();
  await redis.askForFailover();
  await redis.promoted(replica);
  await redis.settled();
};
