import { knownClusters } from "../src/gateway/clusters.js";
import type { Question } from "../src/gateway/looks.js";
import type { ScopeQuery } from "../src/inquiry/errand.js";
import { list, say } from "../src/present/text.js";
import { touchesCluster } from "../src/scope/area.js";
import { nearest } from "../src/scope/nearest.js";
import { scopeQuery } from "../src/scope/query.js";
import { readNames, type ScopeText } from "../src/scope/reading.js";
import { type Context, UsageError } from "./types.js";

/** The clusters that the caller may know of. */
export async function clustersInSight({ services, caller }: Context): Promise<string[]> {
  return (await knownClusters(services)).known.filter((cluster) => touchesCluster(caller.sight, cluster));
}

/** `others` are further words that the scope may be a slip for. */
export async function scopeQuestion(
  context: Context,
  typed: ScopeText,
  others: readonly string[] = [],
): Promise<Omit<Question, "sight"> & { query: ScopeQuery }> {
  const { scopes } = context.services.config;
  const clusters = await clustersInSight(context);
  if (typed.scope !== undefined && typed.namespace !== undefined && !readNames(typed.scope, scopes, clusters)) {
    throw new UsageError(say("usage-no-cluster", { name: typed.scope, clusters: list(clusters) }));
  }
  const query = scopeQuery(typed, scopes, clusters);
  return {
    query,
    clusters: query.kind === "scope" ? query.reading.clusters : undefined,
    suggestions: query.kind === "guess" ? nearest(query.text, [...Object.keys(scopes), ...clusters, ...others]) : [],
  };
}
