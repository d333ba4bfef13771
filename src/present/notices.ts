import type { Digest } from "../alerts/digest.js";
import type { Blindness, Thread } from "../alerts/ledger.js";
import type { Silence } from "../alerts/subscription.js";
import { areaText } from "./areas.js";
import { causeTitle, countOf } from "./finding.js";
import { bold, dateTime, dotted, duration, list, marked, noted, say, sentences, type Text } from "./text.js";

const ICONS = { cleared: "✅", reopened: "🔁", reminder: "⏰" };
const MAX_GAPS = 2;

/** It names its cause, because it is read in a notification, away from its thread. */
export function noticeText({ notice = "reminder", topic, since, endedAt, count, cluster }: Thread, now: number): Text {
  const what = say(`notice-${notice}`, { lasted: duration(((endedAt ?? now) - since) / 1000) });
  const title = "cause" in topic ? causeTitle(topic) : say("alert-external", { name: topic.alert });
  const size = notice !== "cleared" && countOf(count, "kind" in topic ? [topic.kind] : []);
  return marked(ICONS[notice], dotted(bold(what), title, size, cluster || false));
}

export function sightTexts(changes: readonly [string, Blindness][], now: number): Text[] {
  const back = changes.filter(([, { isOver }]) => isOver);
  const lost = changes.filter(([, { isOver }]) => !isOver);
  const clusters = (some: typeof changes): Text =>
    list(
      some.map(([cluster]) => cluster),
      some.length,
      20,
    );
  const [{ gaps = [] } = {}] = lost.map(([, blindness]) => blindness);
  const why = gaps.length > 0 ? gaps.slice(0, MAX_GAPS).map((gap) => noted("gap", gap)) : [say("sight-no-worker")];
  const lasted = duration((now - Math.min(...back.map(([, { since }]) => since))) / 1000);
  return [
    ...(lost.length > 0 ? [marked("⚠️", sentences(bold(say("sight-lost", { clusters: clusters(lost) })), ...why))] : []),
    ...(back.length > 0 ? [marked("✅", say("sight-back", { clusters: clusters(back), lasted }))] : []),
  ];
}

export function digestTexts({ causes, nodes, open }: Digest): Text[] {
  const counted = (name: Text, count: number): Text => say("digest-count", { name, count });
  const total = causes.reduce((sum, [, count]) => sum + count, 0);
  const byCause = causes.map(([cause, count]) => counted(say(`cause-${cause}`), count));
  return [
    dotted(bold(say("digest-title")), say("digest-total", { count: total }), say("digest-open", { count: open })),
    ...(total > 0 ? [say("digest-causes", { causes: list(byCause, byCause.length, 30) })] : []),
    ...(nodes.length > 0
      ? [say("digest-nodes", { nodes: list(nodes.map(([node, count]) => counted(node, count))) })]
      : []),
  ];
}

export function silenceText(silence: Silence): Text {
  const { node, thread, text, until, by, reason } = silence;
  const what = thread
    ? say("silence-of-alert", { name: text })
    : node
      ? say("details-node", { node })
      : areaText(silence);
  return dotted(what, say("silence-until", { until: dateTime(until) }), by.name || by.id, reason);
}
