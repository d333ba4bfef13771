/** Judges the chats: whatever the platform saw acknowledged must have come to something that a person can read. */
import { APPROVED, CONFIRMING, DENIED, outcomeIn, PROMISE } from "../phrases.js";
import type { Breach } from "../report.js";
import type { Act, Seat } from "../rig/seat.js";

/** The longest that a gateway holds the only copy of a command: 10 s on a master that is cut off, then the failover. */
const IN_HAND_MS = 25_000;

/** The times at which gateways were killed, and at which Redis's master was replaced. */
export interface Blows {
  kills: readonly number[];
  failovers: readonly number[];
}

/**
 * "If no answer follows, ask again" is an outcome only where a gateway was then killed. A command that had come as far
 * as a message was stored, so to lose it takes a failover too.
 */
function wasInterrupted(seat: Seat, act: Act, { kills, failovers }: Blows): boolean {
  const isSoonAfter = (at: number): boolean => at >= act.sentAt && at - act.sentAt < IN_HAND_MS;
  const wasSafe = seat.hasShown(PROMISE) && !failovers.some(isSoonAfter);
  return act.deed === "command" && seat.wasWarned(act) && kills.some(isSoonAfter) && !wasSafe;
}

function isAnswered(seat: Seat, act: Act): boolean {
  if (seat.wasTurnedAway(act)) return true;
  if (act.deed === "command") return seat.isAnswered;
  if (act.deed === "intrude") return false;
  return seat.hasShown(APPROVED) || seat.hasShown(DENIED) || (act.deed === "begin" && seat.hasShown(CONFIRMING));
}

function openMatters(seat: Seat, blows: Blows): string[] {
  const unanswered = seat.acts.filter(
    (act) => act.accepted !== false && !isAnswered(seat, act) && !wasInterrupted(seat, act, blows),
  );
  const lacksOutcome = seat.hasShown(APPROVED) && !seat.messages.some(({ text }) => outcomeIn(text));
  const lostDenial = seat.hasShown(DENIED) && !seat.messages.some(({ text }) => DENIED.test(text));
  return [
    ...unanswered.map(({ deed }) => `nothing came of: ${deed}`),
    ...(lacksOutcome ? ["approved, with no outcome"] : []),
    ...(lostDenial ? ["a denial is no longer shown"] : []),
  ];
}

export function judgeVisibility(seats: readonly Seat[], blows: Blows): Breach[] {
  return seats.flatMap((seat) =>
    openMatters(seat, blows).map((matter): Breach => ({ rule: "silence", detail: `${matter}\n${seat.transcript()}` })),
  );
}
