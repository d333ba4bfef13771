import { setTimeout as sleep } from "node:timers/promises";
import { podPath } from "../../test/support/cluster/standalone.js";
import type { RealCluster } from "../cluster/real.js";
import { count, MIB, median, memory, progress, type Row } from "../figures.js";
import type { Serve } from "../serve.js";
import { extraPod } from "./alert.js";

const PODS_PER_SECOND = 20;
const ROUND_MS = 30_000;
const LIMIT_MIB = 256;
const FLAT_MIB = 5;
/** Lets the last changes reach the bot before its answer is checked. */
const ARRIVAL_MS = 1000;

/** Replaces the healthy pods in turn, each by one with a new name. */
function replacer(cluster: RealCluster, { fleet }: Serve): (turn: number) => Promise<void> {
  const healthy = fleet.numbers().filter((number) => !fleet.pod(number).trouble);
  return async (turn) => {
    const [number, generation] = [healthy[turn % healthy.length] ?? 0, Math.floor(turn / healthy.length)];
    const old = podPath(fleet.pod(number, generation));
    await cluster.delete(old, { gracePeriodSeconds: 30 });
    await cluster.runPod(fleet.pod(number, generation + 1));
    await cluster.delete(old, { gracePeriodSeconds: 0 });
  };
}

/** In each round, besides, one pod gets stuck, is alerted and clears, and someone asks `/stuck`. */
export async function churn(cluster: RealCluster, serve: Serve, lengthMs: number): Promise<Row> {
  const replace = replacer(cluster, serve);
  const samples: number[] = [];
  const faults: string[] = [];
  const started = performance.now();
  const rounds = Math.ceil(lengthMs / ROUND_MS);
  let replaced = 0;
  for (let round = 1; round <= rounds; round++) {
    const stuck = extraPod(serve.fleet, "churn", round);
    await cluster.runPod(stuck);
    await cluster.strand(stuck);
    do {
      const batch = Array.from({ length: PODS_PER_SECOND }, () => replace(replaced++));
      await Promise.all([sleep(1000), ...batch]);
      samples.push(serve.memory().now);
    } while (performance.now() < started + (lengthMs * round) / rounds);
    await cluster.release(stuck);
    await sleep(ARRIVAL_MS);
    faults.push(...(await serve.ask(1)).faults);
    progress(`Churn ${round}/${rounds}: ${count(replaced)} pods replaced, RSS ${memory(serve.memory().now)}`);
  }

  const third = (number: number): number =>
    median(samples.slice((samples.length * (number - 1)) / 3, (samples.length * number) / 3));
  const { peak } = serve.memory();
  return {
    figure: `RSS of \`serve\` through ${+(lengthMs / 60_000).toFixed(1)} min of churn, ${count(replaced)} pods replaced`,
    measured: `medians by third ${[1, 2, 3].map(third).map(memory).join(", ")}; ${memory(peak)} at peak`,
    target: `under ${LIMIT_MIB} MiB; the last third at most ${FLAT_MIB} MiB above the second`,
    isMet: peak < LIMIT_MIB * MIB && third(3) - third(2) <= FLAT_MIB * MIB,
    faults: [...faults, ...serve.faults],
  };
}
