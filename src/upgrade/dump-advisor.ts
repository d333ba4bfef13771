import type { Dump } from "../cluster/upgrade/dump.js";
import type { Thresholds } from "../diagnose/facts.js";
import { assessSurvey } from "../remedies/assess.js";
import type { Scope } from "./facts.js";
import { preflightReport, unreadVersionReport } from "./preflight.js";
import type { Advice, PreflightReport, SpreadReport } from "./report.js";
import { spreadReport } from "./spread.js";
import { parseVersion } from "./version.js";

/** The same answers from a file. */
export class DumpAdvisor implements Advice {
  constructor(
    private readonly dump: Dump,
    private readonly thresholds: Thresholds,
  ) {}

  async spread(scope: Scope): Promise<SpreadReport> {
    return spreadReport(this.dump, scope);
  }

  async preflight(scope: Scope, version: string): Promise<PreflightReport> {
    const { dump, thresholds } = this;
    const target = parseVersion(version);
    if (!target) return unreadVersionReport(version, dump.now);
    const diagnosed = dump.source ? assessSurvey(await dump.source.survey(scope), thresholds) : [];
    const question = { scope, target, diagnosed, sidecars: thresholds.sidecars, limit: Infinity };
    return preflightReport({ ...dump, gaps: [...dump.gaps, ...dump.upgradeGaps] }, question);
  }
}
