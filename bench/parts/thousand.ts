import { Fleet, ON_DEAD_NODE } from "../cluster/fleet.js";
import { RealCluster } from "../cluster/real.js";
import { count, median, type Row, times } from "../figures.js";
import type { Options } from "../options.js";
import { Serve } from "../serve.js";

export async function thousand({ scale, runs }: Options, rows: Row[]): Promise<void> {
  for (const everyPod of [undefined, ON_DEAD_NODE]) {
    const fleet = new Fleet({ pods: 1000, podsPerNode: 50, scale, everyPod });
    const stuck = everyPod ? "all stuck on one dead node" : `${fleet.stuck.size} stuck`;
    await RealCluster.holding(fleet, (cluster) =>
      Serve.on(cluster, fleet, async (serve) => {
        const { ms, faults } = await serve.ask(3 * runs);
        rows.push({
          figure: `\`/stuck\`, ${count(fleet.size)} pods, ${stuck}`,
          measured: times(ms),
          target: "under 1 s",
          isMet: median(ms) < 1000,
          faults: [...faults, ...serve.faults],
        });
      }),
    );
  }
}
