import type { ApiClient } from "../cluster/api/index.js";
import type { Source } from "../cluster/source.js";
import type { Finding, RemedyId } from "../diagnose/finding.js";
import type { Logger } from "../log/logger.js";
import type { Order, Outcome } from "../remedies/order.js";
import type { Treatment } from "../remedies/treatment.js";
import type { Store } from "../store/redis.js";
import type { NodeChecksConfig } from "./config.js";
import type { NodeReport } from "./report.js";

export type { NodeReport } from "./report.js";

export interface NodeCheckerParts {
  api: ApiClient;
  source: Source;
  stuckAfterMs: number;
  config: NodeChecksConfig;
  store: Store;
  cluster: string;
  logger: Logger;
  /** The only namespaces that this cluster's configuration allows. */
  namespaces?: readonly string[];
}

/** The interface only: nothing runs on a node yet. */
export class NodeChecker {
  constructor(private readonly parts: NodeCheckerParts) {}

  start(): void {}

  async stop(): Promise<void> {}

  async inspect(node: string, _visible?: readonly string[]): Promise<NodeReport> {
    const gaps = [{ id: "probe-off" }];
    return { node, state: "not-checked", similar: [], now: this.parts.api.now(), findings: [], gaps, commands: [] };
  }

  markCheckable(findings: readonly Finding[]): Finding[] {
    return [...findings];
  }

  treatments(): Partial<Record<RemedyId, Treatment>> {
    return {};
  }

  async afterRemedy(_order: Order, _outcome: Outcome, _replyTo: unknown): Promise<void> {}

  onGhosts(_listener: (replyTo: unknown, report: NodeReport) => Promise<void>): void {}
}
