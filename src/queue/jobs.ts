import type { Inquiry } from "../inquiry/inquire.js";
import type { Report } from "../inquiry/report.js";
import type { Order, Outcome } from "../remedies/order.js";

/** The card that waits for a job's result, and whose gateways' outbox takes it. */
export interface ReturnAddress {
  platform: string;
  card: string;
}

/** From a gateway to one cluster's workers. Each may arrive more than once. */
export type ClusterJob =
  | { kind: "inquire"; to: ReturnAddress; inquiry: Inquiry; expiresAt: number }
  | { kind: "remedy"; to: ReturnAddress; order: Order };

/** From a worker to one platform's gateways. Each may arrive more than once. */
export type OutboxJob =
  | { kind: "report"; card: string; cluster: string; report: Report }
  | { kind: "outcome"; card: string; request: string; outcome: Outcome };
