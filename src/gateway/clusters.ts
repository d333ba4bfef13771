import type { Services } from "../services.js";
import type { Roster } from "../store/workers.js";

/** The clusters in the configuration, and those whose workers have announced themselves. */
export async function knownClusters({ config, workers }: Pick<Services, "config" | "workers">): Promise<Roster> {
  const { known, alive } = await workers.roster();
  return { known: [...new Set([...config.clusters.map(({ name }) => name), ...known])].sort(), alive };
}
