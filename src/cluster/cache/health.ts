import type { Gap } from "../source.js";
import type { Follower } from "./follower.js";

export interface Health {
  /** `stale`: pods cannot be watched now. */
  state: "starting" | "live" | "stale";
  /** When that state began, on the local clock. */
  since: number;
  /** What cannot be watched, and why. A live cache may have some. */
  gaps: Gap[];
}

interface Followed {
  follower: Pick<Follower, "phase" | "gap" | "currentAt">;
}

export function stateOf(pods: readonly Followed[], others: readonly Followed[]): Health["state"] {
  // A namespace that is forbidden does not blind the rest.
  const allowed = pods.filter(({ follower }) => follower.gap?.id !== "forbidden");
  if (allowed.length === 0 || allowed.some(({ follower }) => follower.phase === "broken")) return "stale";
  return [...pods, ...others].some(({ follower }) => follower.phase === "starting") ? "starting" : "live";
}

/** How far the one most behind is. */
export function ageOf(mirrors: readonly Followed[]): number {
  const ages = mirrors.map(({ follower }) => (follower.phase === "live" ? 0 : Date.now() - follower.currentAt));
  return Math.max(0, ...ages);
}

export function staleGaps(mirrors: readonly Followed[]): Gap[] {
  if (mirrors.every(({ follower }) => follower.phase === "live")) return [];
  return [{ id: "stale-cache", ageSeconds: Math.ceil(ageOf(mirrors) / 1000) }];
}
