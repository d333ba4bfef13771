import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis, type RedisOptions } from "ioredis";
import { type Check, fail, ok, warn } from "../doctor/check.js";
import { messageOf } from "../problem.js";
import { KEY_PREFIX, key } from "./redis.js";

const TIMEOUT_MS = 5000;
const AUTH_FAILURE = /WRONGPASS|NOAUTH|ERR invalid password|ERR AUTH/;
const NEARLY_FULL = 0.9;

/** One write of each data type that the bot and BullMQ use. A full Redis refuses only a script's first, so no DEL leads. */
const TRIAL = `
redis.call('TIME')
for _, command in ipairs({
  {'SET', KEYS[1], 1, 'PX', 1000}, {'HSET', KEYS[1], 1, 1}, {'LPUSH', KEYS[1], 1},
  {'SADD', KEYS[1], 1}, {'ZADD', KEYS[1], 1, 1}, {'XADD', KEYS[1], '*', 1, 1},
}) do
  redis.call(unpack(command))
  redis.call('DEL', KEYS[1])
end`;

export type Info = Readonly<Record<string, string | undefined>>;

export function checkVersion(version: string): Check {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  const isEnough = major > 6 || (major === 6 && minor >= 2);
  return isEnough ? ok("doctor-redis-version", { version }) : fail("doctor-redis-old", { version });
}

/** From INFO, because managed services refuse CONFIG. */
export function checkSettings(info: Info): Check[] {
  const { redis_version: version = "?", maxmemory_policy: policy = "?" } = info;
  const checks = [
    checkVersion(version),
    policy === "noeviction" ? ok("doctor-redis-keeps") : fail("doctor-redis-evicts", { policy }),
  ];
  if (info.aof_enabled === undefined) checks.push(warn("doctor-redis-aof-unseen"));
  else checks.push(info.aof_enabled === "1" ? ok("doctor-redis-aof") : fail("doctor-redis-no-aof"));
  if (info.cluster_enabled === "1") checks.push(fail("doctor-redis-cluster"));
  if (info.role === "slave") checks.push(fail("doctor-redis-replica"));
  // Redis reports its good replicas only while it insists on having some.
  if (Number(info.connected_slaves) > 0 && info.min_slaves_good_slaves === undefined) {
    checks.push(warn("doctor-redis-writes-alone"));
  }
  const share = Number(info.used_memory) / Number(info.maxmemory);
  if (Number.isFinite(share) && share > NEARLY_FULL) {
    checks.push(warn("doctor-redis-full", { percent: Math.round(share * 100) }));
  }
  return checks;
}

/** Leaves nothing behind. */
export async function checkRedis(address: RedisOptions): Promise<Check[]> {
  const never = (): null => null;
  const redis = new Redis({
    ...address,
    lazyConnect: true,
    enableReadyCheck: false,
    failoverDetector: false,
    retryStrategy: never,
    sentinelRetryStrategy: never,
    commandTimeout: TIMEOUT_MS,
  });
  // `connect` itself says only that the connection closed.
  let reason: string | undefined;
  redis.on("error", (error) => {
    reason ??= messageOf(error);
  });
  try {
    const late = sleep(TIMEOUT_MS, undefined, { ref: false }).then(() => Promise.reject(new Error("ETIMEDOUT")));
    await Promise.race([redis.connect(), late]);
    return [...(await readSettings(redis)), await tryWrites(redis)];
  } catch (error) {
    reason ??= messageOf(error);
    return [AUTH_FAILURE.test(reason) ? fail("doctor-redis-auth") : fail("doctor-redis-unreachable", { reason })];
  } finally {
    redis.disconnect();
  }
}

async function readSettings(redis: Redis): Promise<Check[]> {
  try {
    const lines = (await redis.info()).split(/\r?\n/);
    return checkSettings(Object.fromEntries(lines.map((line) => line.split(":", 2))));
  } catch (error) {
    if (!messageOf(error).startsWith("NOPERM")) throw error;
    return [refused(error)];
  }
}

async function tryWrites(redis: Redis): Promise<Check> {
  const scratch = key("doctor", randomUUID());
  try {
    await redis.eval(TRIAL, 1, scratch);
    // Workers wait for jobs with this, which no script can.
    await redis.bzpopmin(scratch, 0.01);
    return ok("doctor-redis-writes", { prefix: KEY_PREFIX });
  } catch (error) {
    return refused(error);
  }
}

function refused(error: unknown): Check {
  const reason = messageOf(error);
  return /NOPERM|ACL|can't (?:run|access)/.test(reason)
    ? fail("doctor-redis-acl", { reason, prefix: KEY_PREFIX })
    : fail("doctor-redis-refuses", { reason });
}
