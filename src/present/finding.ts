import type { CardGroup, Member } from "../cards/group.js";
import type { Block } from "../chat/message.js";
import type { CauseId, Finding } from "../diagnose/finding.js";
import { remedyCommands } from "./shell.js";
import { bold, choice, dotted, duration, joined, list, marked, nameOf, noted, plain, say, type Text } from "./text.js";
import type { Words } from "./words.js";

/** Causes that can leave containers running unseen, or that block more than the pods named. */
const GRAVE: readonly CauseId[] = [
  "node-unreachable",
  "node-gone",
  "runtime-hung",
  "runtime-desync",
  "webhook-blocking",
];
/** Evidence that only repeats a title. */
const IN_TITLE = new Set(["node-silent", "node-silent-for", "node-missing"]);

export function countOf(count: number, kinds: readonly string[]): Text {
  return say("object-count", { count, kind: choice(kinds.length === 1 ? (kinds[0] ?? "") : "") });
}

/** With `seenAt`, it also says how long ago the cause began, where that is known. */
export function causeTitle({ cause, root, since }: Pick<Finding, "cause" | "root" | "since">, seenAt?: number): Text {
  const ago = since === undefined || seenAt === undefined ? undefined : duration((seenAt - since) / 1000);
  const known = Object.keys(root).length === 0 ? "nothing" : ago ? "time" : "root";
  return say(`title-${cause}`, { ...root, ago, known: choice(known) });
}

export function groupTitle({ lead, count, certain, seenAt, cluster }: CardGroup, showCluster: boolean): Text {
  const title = dotted(
    bold(causeTitle(lead, seenAt)),
    !certain && lead.cause !== "unknown" && say("likely"),
    countOf(count, [lead.kind]),
    lead.since === undefined && lead.overdueSeconds > 0 && say("overdue", { time: duration(lead.overdueSeconds) }),
    showCluster && cluster,
  );
  return marked(GRAVE.includes(lead.cause) ? "🔴" : "🟠", title);
}

export function memberList({ members, count }: CardGroup): Text {
  const named = (member: Member): Text =>
    joined([nameOf(member), member.owner?.kind === "StatefulSet" && plain("(StatefulSet)")], plain(" "));
  return list(members.map(named), count);
}

export function leadEvidence({ evidence: [first] }: Finding): Text | undefined {
  return first && !IN_TITLE.has(first.id) ? noted("evidence", first) : undefined;
}

export function advice({ cause }: Finding): Text {
  return say(`advice-${cause}`);
}

/** Each step has its own block, so that copying one does not run the next. */
export function nodeSteps(words: Words, finding: Finding): Block[] {
  const where = { node: finding.node ?? say("its-node"), pod: nameOf(finding) };
  return finding.remedies
    .filter((remedy) => remedy.manual)
    .flatMap((remedy) =>
      remedyCommands(finding, remedy).flatMap((text, index): Block[] => [
        ...words.lines(say(`step-${remedy.id}`, { ...where, part: index + 1 })),
        { kind: "commands", text },
      ]),
    );
}
