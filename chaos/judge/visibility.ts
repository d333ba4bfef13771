/** Judges the chats: whatever the platform saw acknowledged must have come to something that a person can read. */
import { APPROVED, CONFIRMING, DENIED, outcomeIn, PROMISE } from "../phrases.js";
import type { Breach } from "../report.js";
import type { Act, Seat } from "../rig/seat.js";

/** The longest that a gateway holds a command which it can neither store nor refuse. */
const IN_HAND_MS = 15_000;

/** "If no answer follows, ask again" is an outcome only where a gateway was then killed. */
function wasInterrupted({ view }: Seat, { deed, user, sentAt }: Act, kills: readonly number[]): boolean {
  return deed === "command" && view.hasWarned(user) && kills.some((at) => at >= sentAt && at - sentAt < IN_HAND_MS);
}

function isAnswered(seat: Seat, act: Act): boolean {
  if (seat.hasWhispered(act)) return true;
  if (act.deed === "command") return seat.messages.some(({ text }) => !PROMISE.test(text));
  if (act.deed === "intrude") return false;
  return seat.hasShown(APPROVED) || seat.hasShown(DENIED) || (act.deed === "begin" && seat.hasShown(CONFIRMING));
}

function openMatters(seat: Seat, kills: readonly number[]): string[] {
  const unanswered = seat.acts.filter(
    (act) => act.accepted !== false && !isAnswered(seat, act) && !wasInterrupted(seat, act, kills),
  );
  const lacksOutcome = seat.hasShown(APPROVED) && !seat.messages.some(({ text }) => outcomeIn(text));
  const lostDenial = seat.hasShown(DENIED) && !seat.messages.some(({ text }) => DENIED.test(text));
  return [
    ...unanswered.map(({ deed }) => `nothing came of: ${deed}`),
    ...(lacksOutcome ? ["approved, with no outcome"] : []),
    ...(lostDenial ? ["a denial is no longer shown"] : []),
  ];
}

/** `kills` are the times at which gateways were killed. */
export function judgeVisibility(seats: readonly Seat[], kills: readonly number[]): Breach[] {
  return seats.flatMap((seat) =>
    openMatters(seat, kills).map((matter): Breach => ({ rule: "silence", detail: `${matter}\n${seat.transcript()}` })),
  );
}
