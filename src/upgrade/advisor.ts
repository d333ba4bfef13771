import type { ApiClient } from "../cluster/api/index.js";
import type { Source } from "../cluster/source.js";
import type { Treatment } from "../remedies/treatment.js";
import type { PreflightReport, SpreadReport, Staging } from "./report.js";

export type { PreflightReport, SpreadReport } from "./report.js";
export { parseVersion } from "./version.js";

export interface AdvisorParts {
  api: ApiClient;
  source: Source;
  stuckAfterMs: number;
  /** The only ones to look in. */
  namespaces?: readonly string[];
  recentlyMoved(workloadUid: string): Promise<boolean>;
  noteMoved(workloadUid: string): Promise<void>;
}

const UNAVAILABLE = { id: "api-error", resource: "pods", reason: "not implemented" };

export class UpgradeAdvisor {
  constructor(private readonly parts: AdvisorParts) {}

  async spread(_namespaces: readonly string[] | "all"): Promise<SpreadReport> {
    return { now: this.parts.api.now(), findings: [], gaps: [UNAVAILABLE], podsSeen: 0, workloadsSeen: 0 };
  }

  async preflight(namespaces: readonly string[] | "all", version: string, staging?: Staging): Promise<PreflightReport> {
    const { now, gaps } = await this.spread(namespaces);
    return { now, version, staging, scoped: namespaces !== "all", podsSeen: 0, tallies: [], findings: [], gaps };
  }

  /** The API server's version, for another cluster's `staging`. Undefined if it cannot be read. */
  async version(): Promise<string | undefined> {
    return undefined;
  }

  treatment(): Treatment {
    return {
      batch: 1,
      stepwise: true,
      needs: () => ({ verb: "create", resource: "pods/eviction" }),
      examine: async (targets) => targets.map(() => ({ seen: "not", gap: UNAVAILABLE })),
      write: async () => undefined,
      verify: async () => ({ results: [] }),
    };
  }
}
