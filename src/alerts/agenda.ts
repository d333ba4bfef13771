/** Chooses a chat's next send. When there is more to say than the rate allows, things are merged and never dropped. */
import { MINUTE, SECOND } from "../config/duration.js";
import type { AlertsConfig } from "../config/schema.js";
import { untold } from "./blindness.js";
import { digestDue } from "./digest.js";
import type { Blindness, Ledger, Thread } from "./ledger.js";
import { isRipe } from "./threads.js";
import type { Trouble } from "./troubles.js";

/** Both platforms allow about one message a second in a chat. */
const PACE_MS = 1.1 * SECOND;
/** The platform's minute starts when a send arrives, which is a little later than it is counted here. */
const WINDOW_MS = MINUTE + 2 * SECOND;
const EDIT_EVERY_MS = 3 * SECOND;
/** Sends that only a new alert may use. */
const RESERVE = 4;
const MAX_MERGED_NOTICES = 10;

export type Item =
  /** As many of these as fit go on one new card. */
  | { kind: "post"; threads: Thread[] }
  /** An edit, and under it any notices. */
  | { kind: "update"; card: string; threads: Thread[] }
  /** Several cards' notices, as one message of their own. */
  | { kind: "notices"; threads: Thread[] }
  | { kind: "sight"; changes: [string, Blindness][] }
  | { kind: "digest"; day: string };

export interface Circumstances {
  /** Of the clusters that can be seen. */
  troubles: ReadonlyMap<string, Trouble>;
  config: AlertsConfig;
  sendsPerMinute: number;
  now: number;
}

export function nextItem(ledger: Ledger, { troubles, config, sendsPerMinute, now }: Circumstances): Item | undefined {
  const sends = ledger.sends.filter((at) => now - at < WINDOW_MS);
  const left = sendsPerMinute - sends.length;
  if (left <= 0 || now < (sends.at(-1) ?? 0) + PACE_MS) return undefined;

  const ripe = ledger.threads.filter((thread) => {
    const trouble = troubles.get(thread.id);
    return thread.state === "waiting" && trouble && isRipe(thread, trouble, config, now);
  });
  if (ripe.length > 0) return { kind: "post", threads: ripe.length <= left - RESERVE ? ripe.slice(0, 1) : ripe };
  const changes = untold(ledger, config.blindAfter, now);
  if (changes.length > 0) return { kind: "sight", changes };

  // An open thread is redrawn from its trouble, so it waits while that cannot be seen.
  const drawable = ledger.threads.filter(({ id, state, card }) => card && (state !== "open" || troubles.has(id)));
  const update = ({ card = "" }: Thread): Item => ({
    kind: "update",
    card,
    threads: drawable.filter((thread) => thread.card === card),
  });
  const noticed = drawable.filter(({ notice }) => notice);
  const cards = new Set(noticed.map(({ card }) => card)).size;
  if (noticed[0] && 2 * cards <= left - RESERVE) return update(noticed[0]);
  if (noticed[0] && left > RESERVE / 2) return { kind: "notices", threads: noticed.slice(0, MAX_MERGED_NOTICES) };
  if (left <= RESERVE) return undefined;

  const [outdated] = drawable
    .filter(({ shown, wanted, editedAt = 0 }) => shown !== wanted && now >= editedAt + EDIT_EVERY_MS)
    .sort((a, b) => (a.editedAt ?? 0) - (b.editedAt ?? 0));
  if (outdated) return update(outdated);
  const day = digestDue(ledger, config.digest, now);
  return day === undefined ? undefined : { kind: "digest", day };
}

export function countSends(ledger: Ledger, count: number, now: number): void {
  const added = Array.from({ length: count }, (_, index) => now + index * PACE_MS);
  ledger.sends = [...ledger.sends.filter((at) => now - at < WINDOW_MS), ...added];
}
