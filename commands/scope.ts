import { knownClusters } from "../src/gateway/clusters.js";
import type { Question } from "../src/gateway/looks.js";
import { touchesCluster } from "../src/scope/area.js";
import { nearest } from "../src/scope/nearest.js";
import { scopeQuery } from "../src/scope/query.js";
import type { ScopeText } from "../src/scope/reading.js";
import type { Context } from "./types.js";

/** The clusters that the caller may know of. */
export async function clustersInSight({ services, caller }: Context): Promise<string[]> {
  return (await knownClusters(services)).known.filter((cluster) => touchesCluster(caller.sight, cluster));
}

/** `others` are further words that the scope may be a slip for. */
export async function scopeQuestion(
  context: Context,
  typed: ScopeText,
  others: readonly string[] = [],
): Promise<Omit<Question, "sight">> {
  const { scopes } = context.services.config;
  const clusters = await clustersInSight(context);
  const query = scopeQuery(typed, scopes, clusters);
  return {
    query,
    clusters: query.kind === "scope" ? query.reading.clusters : undefined,
    suggestions: query.kind === "guess" ? nearest(query.text, [...Object.keys(scopes), ...clusters, ...others]) : [],
  };
}
