/** What happens to a card as time passes. */
import { type AuditEntry, entryOfOutcome } from "../approvals/audit-entry.js";
import { isUnderWay, type Request } from "../approvals/request.js";
import { qualified } from "../chat/platform.js";
import { MINUTE, SECOND } from "../config/duration.js";
import { bareOutcome, type Order } from "../remedies/order.js";
import type { Card } from "./card.js";
import { isWaiting } from "./look.js";

/** After this, slow clusters no longer hold up the others' answers. */
const PATIENCE_MS = 3 * SECOND;
const LATE_MS = 45 * SECOND;
/** How long a question waits in the queue for a worker. */
export const QUESTION_LIFE_MS: number = 10 * MINUTE;

/** An order that has not started by then never will: whoever approved it has moved on. */
const START_WITHIN_MS = 2 * MINUTE;
const REQUEUE_MS = 10 * SECOND;
/** A worker that is still at work says so far more often than this. */
const SILENCE_MS = 3 * MINUTE;

export function orderOf(card: Card, request: Request): Order {
  const { id, cluster, cause, remedy, targets, approvers, decidedAt = 0 } = request;
  const expiresAt = decidedAt + START_WITHIN_MS;
  return { id, cluster, chat: qualified(card.chat), cause, remedy, targets, approvers, expiresAt };
}

function requestWake(request: Request): number {
  if (request.state === "pending") return request.expiresAt;
  if (!isUnderWay(request)) return Infinity;
  return request.checkedAt === undefined ? (request.decidedAt ?? 0) : request.checkedAt + REQUEUE_MS;
}

export function nextWake({ body, groups, requests, createdAt }: Card): number {
  const open = groups.filter((group) => !group.expired && group.offers.length > 0);
  const times = [...open.map((group) => group.expiresAt), ...requests.map(requestWake)];
  if (body.kind === "look" && isWaiting(body)) times.push(createdAt + (body.impatient ? LATE_MS : PATIENCE_MS));
  return Math.min(...times);
}

/** Brings the card up to `now`, in place. Returns the orders to queue, for the first time or again. */
export function advance(card: Card, audit: AuditEntry[], alive: ReadonlySet<string>, now: number): Order[] {
  for (const group of card.groups) {
    if (group.offers.length > 0 && now >= group.expiresAt) group.expired = true;
  }
  if (card.body.kind === "look" && now >= card.createdAt + PATIENCE_MS && isWaiting(card.body)) {
    card.body.impatient = true;
    for (const part of card.body.parts.filter(({ state }) => state === "waiting")) {
      if (!alive.has(part.cluster)) part.state = "no-worker";
      else if (now >= card.createdAt + LATE_MS) part.state = "late";
    }
  }

  const orders: Order[] = [];
  for (const request of card.requests.filter((candidate) => now >= requestWake(candidate))) {
    const order = orderOf(card, request);
    if (request.state === "pending") {
      Object.assign(request, { state: "expired", confirming: [] });
    } else if (now < Math.max(order.expiresAt + REQUEUE_MS, (request.outcome?.at ?? 0) + SILENCE_MS)) {
      request.checkedAt = now;
      orders.push(order);
    } else if (request.outcome?.state === "watching") {
      request.outcome.state = "finished";
    } else {
      request.outcome = bareOutcome("interrupted", { id: "no-word" });
      audit.push(entryOfOutcome(order, request.outcome));
    }
  }
  return orders;
}
