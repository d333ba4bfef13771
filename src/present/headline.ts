import type { Look, Part, Summary } from "../cards/look.js";
import type { Block } from "../chat/message.js";
import type { Finding } from "../diagnose/finding.js";
import type { Answer, Query } from "../inquiry/report.js";
import { evidenceBlocks } from "./details.js";
import { countOf } from "./finding.js";
import { bold, choice, dotted, list, marked, nameOf, noted, say, sentences, type Text } from "./text.js";
import type { Words } from "./words.js";

const MAX_GAPS = 5;
const WAITING_SHOWN = 3;

type Answered = Summary & { cluster: string };
type Of<Kind extends Answer["kind"]> = Extract<Answer, { kind: Kind }> & { cluster: string };

function answeredIn({ parts }: Look): Answered[] {
  return parts.flatMap(({ cluster, summary }) => (summary ? [{ ...summary, cluster }] : []));
}

function answersOf<Kind extends Answer["kind"]>(answered: readonly Answered[], kind: Kind): Of<Kind>[] {
  return answered.flatMap(({ answer, cluster }) => (answer.kind === kind ? [{ ...answer, cluster } as Of<Kind>] : []));
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** What was asked about, as the asker would name it. */
export function subjectOf({ query, parts }: Look): Text {
  const clusters = list(parts.map(({ cluster }) => cluster));
  if (!query) return clusters;
  if (query.kind === "why") return nameOf({ namespace: query.namespace ?? "", name: query.name });
  if (query.kind === "guess") return query.text;
  return query.namespace ?? (query.reading.text || (parts.length > 0 ? clusters : say("everything")));
}

/** The top of an answer: the count, how the scope was read, and whatever could not be checked. */
export function headline(words: Words, look: Look): Block[] {
  if (look.page > 1) return words.lines(dotted(subjectOf(look), say("continued")));
  if (!look.query) return words.lines(bold(say("still-stuck")));
  const answered = answeredIn(look);
  const warnings = warningsOf(look, answered);
  const verdict =
    look.query.kind === "why"
      ? aboutPod(words, look, look.query, answered, warnings.length === 0)
      : words.lines(...aboutScope(look, answered, warnings.length === 0));
  return [...verdict, ...words.lines(...warnings.map((warning) => marked("⚠️", warning)))];
}

function warningsOf({ parts }: Look, answered: readonly Answered[]): Text[] {
  const silent = (state: Part["state"]): Text[] => {
    const clusters = parts.filter((part) => part.state === state).map(({ cluster }) => cluster);
    return clusters.length > 0 ? [say(`cluster-${state}`, { clusters: list(clusters, clusters.length, 20) })] : [];
  };
  const gaps = answered.flatMap(({ gaps, cluster }) =>
    gaps.map((gap) => dotted(parts.length > 1 && cluster, noted("gap", gap))),
  );
  return [
    ...(parts.length === 0 ? [say("no-worker-at-all")] : []),
    ...(["no-worker", "late", "waiting"] as const).flatMap(silent),
    ...gaps.slice(0, MAX_GAPS),
    ...(gaps.length > MAX_GAPS ? [say("gaps-more", { count: gaps.length - MAX_GAPS })] : []),
  ];
}

function aboutScope(look: Look, answered: readonly Answered[], isComplete: boolean): Text[] {
  const surveyed = answersOf(answered, "surveyed");
  const missed = answersOf(answered, "no-scope");
  const subject = subjectOf(look);
  if (surveyed.length === 0 && missed[0]) {
    const near = [...new Set([...look.suggestions, ...missed.flatMap(({ suggestions }) => suggestions)])];
    const known = [...new Set(missed.flatMap((answer) => answer.known))];
    const hint =
      near.length > 0 ? say("did-you-mean", { names: list(near) }) : say("known-namespaces", { names: list(known) });
    const text = say(isComplete ? "no-scope" : "no-scope-seen", { text: missed[0].text });
    return [sentences(text, near.length + known.length > 0 && hint)];
  }

  const stuck = sum(answered.map((summary) => summary.stuck));
  const waiting = sum(answered.map((summary) => summary.waitingCount));
  const podsSeen = sum(surveyed.map((answer) => answer.podsSeen));
  if (!isComplete && podsSeen + stuck === 0) return [dotted(subject, bold(say("could-not-check")))];
  const kinds = [...new Set(answered.flatMap((summary) => summary.kinds))];
  const causes = sum(answered.map((summary) => summary.causes));
  const count =
    stuck > 0
      ? say("headline-stuck", { count: stuck, causes, kind: choice(kinds.length === 1 ? (kinds[0] ?? "") : "") })
      : say(isComplete ? "headline-clear" : "headline-incomplete");
  const top = dotted(subject, bold(count), waiting > 0 && say("headline-waiting", { count: waiting, stuck }));
  return [stuck === 0 && isComplete ? marked("✅", top) : top, readingOf(look, surveyed, podsSeen)];
}

function readingOf({ parts }: Look, surveyed: readonly Of<"surveyed">[], podsSeen: number): Text {
  // Clusters can read one word differently, and the widest reading covers the rest.
  const { reading } = surveyed.find((answer) => answer.reading.by !== "namespace") ?? surveyed[0] ?? {};
  const namespaces = [...new Set(surveyed.flatMap((answer) => answer.namespaces))];
  const unlisted = sum(surveyed.map((answer) => answer.namespaceCount - answer.namespaces.length));
  const isLimited = parts.some(({ visible }) => visible);
  const by = reading?.by === "all" || reading?.by === "cluster" ? (isLimited ? "visible" : "all") : reading?.by;
  const how = say(`reading-${by ?? "all"}`, {
    text: reading?.text,
    clusters: list(surveyed.map(({ cluster }) => cluster)),
    namespaces: namespaces.length > 0 ? list(namespaces, namespaces.length + unlisted) : say("all-namespaces"),
  });
  return dotted(how, say("pods-checked", { pods: countOf(podsSeen, ["Pod"]) }));
}

function aboutPod(
  words: Words,
  look: Look,
  query: Extract<Query, { kind: "why" }>,
  answered: readonly Answered[],
  isComplete: boolean,
): Block[] {
  const where = (cluster: string): string | false => look.parts.length > 1 && cluster;
  const found = [
    ...answered.flatMap(({ waiting, cluster }) =>
      waiting.flatMap((finding) => [
        ...words.lines(marked("⏳", dotted(where(cluster), say("why-within-grace", { name: nameOf(finding) })))),
        ...evidenceBlocks(words, finding),
      ]),
    ),
    ...words.lines(
      ...answersOf(answered, "not-terminating").map(({ pod, phase, ready, node, cluster }) =>
        dotted(
          where(cluster),
          say("why-not-stuck", { name: nameOf(pod) }),
          phase,
          say(ready ? "pod-ready" : "pod-not-ready"),
          node !== undefined && say("details-node", { node }),
        ),
      ),
      ...answersOf(answered, "ambiguous").map(({ text, matches, total, cluster }) =>
        dotted(
          where(cluster),
          say("why-ambiguous", { text, count: total, names: list(matches.map(nameOf), total, 8) }),
        ),
      ),
    ),
  ];
  if (found.length > 0 || answered.some(({ stuck }) => stuck > 0)) return found;
  const missed = answersOf(answered, "no-pod");
  if (missed.length === 0) return words.lines(dotted(subjectOf(look), bold(say("could-not-check"))));
  const similar = missed.flatMap((answer) => answer.similar.map(nameOf));
  return words.lines(
    sentences(
      say(isComplete ? "why-no-pod" : "why-no-pod-seen", { text: missed[0]?.text ?? query.name }),
      similar.length > 0 && say("did-you-mean", { names: list(similar) }),
    ),
  );
}

/** Pods that are not stuck yet: what each waits for, and for how long. */
export function waitingBlocks(words: Words, look: Look): Block[] {
  if (look.page > 1 || look.query?.kind === "why") return [];
  const line = (finding: Finding): Text => {
    const notes = new Set([finding.evidence[0], finding.evidence.at(-1)]);
    return marked(
      "⏳",
      dotted(nameOf(finding), sentences(...[...notes].map((note) => note && noted("evidence", note)))),
    );
  };
  const waiting = answeredIn(look).flatMap((summary) => summary.waiting);
  return words.lines(...waiting.slice(0, WAITING_SHOWN).map(line));
}
