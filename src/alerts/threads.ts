/** How threads open, change, clear and reopen. Pure: the time and the troubles come in, and the ledger changes. */
import { DAY, MINUTE } from "../config/duration.js";
import type { AlertsConfig } from "../config/schema.js";
import type { Ledger, Thread, Topic } from "./ledger.js";
import type { Trouble } from "./troubles.js";

const SAMPLE = 30;
/** From this many reopenings on, a thread must stay clear for a while before the chat hears that it did. */
const FLAPPING = 2;
const FLAP_SETTLE_MS = 10 * MINUTE;
const HISTORY_MS = 7 * DAY;
const MAX_HISTORY = 2000;

/** One cluster, as it can be seen now. */
export interface View {
  cluster: string;
  troubles: readonly Trouble[];
  /** Whether that member is stuck or firing, even if this chat is not to hear of it. */
  persists(member: string): boolean;
}

function topicOf({ group, unexplained }: Trouble): Topic {
  if (!group) return { alert: unexplained?.name ?? "" };
  const [{ cause, root, kind }] = group.findings;
  return { cause, root, kind };
}

/** An alert from outside has waited already. */
export function isRipe(thread: Thread, trouble: Trouble, config: AlertsConfig, now: number): boolean {
  const isConfirmed = trouble.group !== undefined && trouble.external.length > 0;
  return trouble.isLoud && (isConfirmed || now >= (thread.turningSince ?? thread.since) + config.groupWait);
}

export function observe(ledger: Ledger, view: View, config: AlertsConfig, now: number): void {
  const threads = ledger.threads.filter(({ cluster }) => cluster === view.cluster);
  const troubles = new Map(view.troubles.map((trouble) => [trouble.id, trouble]));
  const known = new Set(threads.map(({ id }) => id));
  const orphans = threads.filter(({ id, state }) => !troubles.has(id) && (state === "open" || state === "waiting"));

  for (const trouble of view.troubles.filter(({ id }) => !known.has(id))) {
    // The same objects under a new cause are the same problem, better understood.
    const members = new Set(trouble.members);
    const index = orphans.findIndex((orphan) => orphan.members.some((member) => members.has(member)));
    const [heir] = index < 0 ? [] : orphans.splice(index, 1);
    const thread: Thread = heir ?? { ...blankThread(trouble), since: now };
    thread.id = trouble.id;
    if (heir) continue;
    threads.push(thread);
    ledger.threads.push(thread);
  }

  for (const thread of threads) {
    const trouble = troubles.get(thread.id);
    if (trouble) whilePresent(ledger, thread, trouble, config, now);
    else whileAbsent(thread, view, config, now);
    thread.wanted = [thread.id, thread.state, thread.state === "open" ? (trouble?.signature ?? "") : ""].join();
  }
  ledger.threads = ledger.threads.filter((thread) => {
    if (thread.cluster !== view.cluster || thread.state === "open") return true;
    if (thread.state === "waiting") return troubles.has(thread.id);
    const isSaid = thread.shown === thread.wanted && !thread.notice;
    return !isSaid || troubles.has(thread.id) || now < (thread.endedAt ?? 0) + config.reopenWithin;
  });
}

function blankThread(trouble: Trouble): Omit<Thread, "since"> {
  const { id, cluster, isLoud } = trouble;
  return {
    id,
    cluster,
    isLoud,
    topic: topicOf(trouble),
    members: [],
    count: 0,
    state: "waiting",
    reopenings: 0,
    wanted: "",
  };
}

function whilePresent(ledger: Ledger, thread: Thread, trouble: Trouble, config: AlertsConfig, now: number): void {
  const wasLoud = thread.isLoud;
  thread.topic = topicOf(trouble);
  thread.members = trouble.members.slice(0, SAMPLE);
  thread.count = trouble.group?.findings.length ?? trouble.unexplained?.count ?? 0;
  thread.isLoud = trouble.isLoud;
  if (thread.state === "waiting") return;
  if (thread.state === "open") {
    thread.turningSince = undefined;
    if (trouble.isLoud && !wasLoud) thread.notice = "reminder";
    if (!trouble.isLoud) thread.notice = undefined;
    return;
  }
  thread.turningSince ??= now;
  if (!isRipe(thread, trouble, config, now)) return;
  // If the chat never heard that it cleared, it need not hear that it is back.
  const isNews = thread.notice !== "cleared";
  if (isNews) thread.since = thread.turningSince;
  thread.notice = isNews ? "reopened" : undefined;
  thread.reopenings++;
  open(ledger, thread, config, now);
}

function whileAbsent(thread: Thread, view: View, config: AlertsConfig, now: number): void {
  if (thread.state !== "open") {
    thread.turningSince = undefined;
    return;
  }
  thread.turningSince ??= now;
  const settleMs = thread.reopenings >= FLAPPING ? Math.min(FLAP_SETTLE_MS, config.reopenWithin) : 0;
  if (now < thread.turningSince + settleMs) return;
  const isClear = !thread.members.some(view.persists);
  thread.state = isClear ? "cleared" : "dropped";
  thread.notice = isClear && thread.isLoud && thread.notice !== "reopened" ? "cleared" : undefined;
  thread.endedAt = thread.turningSince;
  thread.turningSince = undefined;
  thread.remindAt = undefined;
}

export function open(ledger: Ledger, thread: Thread, { remindAfter }: AlertsConfig, now: number): void {
  const { topic, cluster } = thread;
  thread.state = "open";
  thread.endedAt = undefined;
  thread.turningSince = undefined;
  if (!("cause" in topic)) return;
  // A proposal to spread replicas can wait for the morning.
  thread.remindAt = remindAfter > 0 && topic.cause !== "replicas-clumped" ? now + remindAfter : undefined;
  const recent = ledger.history.filter(({ at }) => now - at < HISTORY_MS).slice(1 - MAX_HISTORY);
  ledger.history = [...recent, { at: now, cluster, cause: topic.cause, node: topic.root.node }];
}
