import type { Request } from "../approvals/request.js";
import { groupBy } from "../collections.js";
import { type Order, type Outcome, RESULTS, type TargetResult } from "../remedies/order.js";
import { hazardsOf, remedyArgs } from "./finding.js";
import { choice, clockTime, list, marked, nameOf, noted, people, say, sentences, type Text } from "./text.js";

const LABEL_NAME = 28;
const RESULT_NAMES = 3;
const MAX_RESULT_LINES = 5;

/** Generated names differ at the end, so the middle goes. */
function shortened(name: string): string {
  return name.length <= LABEL_NAME ? name : `${name.slice(0, LABEL_NAME - 13)}…${name.slice(-12)}`;
}

export function offerLabel({ remedy, targets, eligible }: Request): Text {
  const label = say(`offer-${remedy.id}`, {
    ...remedyArgs(remedy),
    count: targets.length,
    eligible,
    extent: choice(eligible > targets.length ? "part" : remedy.risk === "high" ? "risky" : "all"),
    name: shortened(targets[0]?.name ?? ""),
    finalizer: shortened(remedy.finalizer ?? ""),
  });
  return remedy.risk === "high" ? say("offer-needs-confirming", { label }) : label;
}

/** What is to be done, as part of a sentence. */
export function deed({ remedy, targets }: Pick<Request, "remedy" | "targets">): Text {
  const objects = list(targets.slice(0, RESULT_NAMES).map(nameOf), targets.length);
  return say(`deed-${remedy.id}`, { ...remedyArgs(remedy), objects, count: targets.length, node: targets[0]?.node });
}

/** Where a request stands, for everyone in the chat. */
export function requestLines(request: Request): Text[] {
  const { state, approvers, confirming, remedy, deniedBy, stoppedBy, outcome, decidedAt = 0 } = request;
  const what = deed(request);
  const time = clockTime(decidedAt);
  if (deniedBy) return [marked("🚫", say("request-denied", { who: people([deniedBy]), what, time }))];
  if (state === "approved") {
    const decision = say("request-approved", { who: people(approvers), what, time });
    const stopped = stoppedBy ? [marked("⏹️", say("request-stopped", { who: people([stoppedBy]) }))] : [];
    return [marked("☑️", decision), ...stopped, ...outcomeLines(outcome, request.targets.length)];
  }
  if (state === "expired") return [];
  const hazards = hazardsOf(remedy);
  return [
    ...(approvers.length > 0 ? [marked("☑️", say("request-voted", { who: people(approvers), what }))] : []),
    ...(confirming.length > 0
      ? [marked("⚠️", sentences(say("request-confirm", { who: people(confirming), what }), ...hazards))]
      : []),
  ];
}

/** For an outcome whose card no longer knows of the approval. */
export function orphanLines(order: Order, outcome: Outcome): Text[] {
  const decision = say("request-approved", {
    who: people(order.approvers),
    what: deed(order),
    time: clockTime(outcome.at),
  });
  return [marked("☑️", decision), ...outcomeLines(outcome, order.targets.length)];
}

function outcomeLines(outcome: Outcome | undefined, total: number): Text[] {
  if (!outcome || outcome.state === "running") {
    const doing = outcome?.notes.length
      ? outcome.notes.map((note) => noted("outcome", note))
      : [say("outcome-running")];
    return [...resultLines(outcome?.results ?? [], total), marked("⏳", sentences(...doing))];
  }
  const notes = outcome.notes.map((note) => noted("outcome", note));
  if (outcome.state === "refused" || outcome.state === "interrupted") {
    return [marked("⚠️", sentences(...notes, say(`outcome-${outcome.state}`)))];
  }
  const watching = outcome.state === "watching" ? [marked("⏳", say("outcome-watching"))] : [];
  return [...resultLines(outcome.results, total), ...notes, ...watching];
}

function resultLines(results: readonly TargetResult[], total: number): Text[] {
  const ordered = results.toSorted((a, b) => RESULTS.indexOf(a.result) - RESULTS.indexOf(b.result));
  const alike = groupBy(ordered, ({ result, cause, note }) => [result, cause, note?.id].join());
  const lines = [...alike.values()].map((group) => {
    const [{ result, cause, gap, note, reason }] = group;
    const names = group.slice(0, RESULT_NAMES).map(({ target }) => nameOf(target));
    const text = say(`result-${result}`, {
      objects: total > 1 && group.length === total ? say("result-all", { count: total }) : list(names, group.length),
      count: group.length,
      cause: cause ? say(`cause-${cause}`) : say("cause-none"),
    });
    const icon = ["gone", "done", "already-gone"].includes(result) ? "✅" : "⚠️";
    return marked(icon, sentences(text, gap && noted("gap", gap), note && noted("outcome", note), reason));
  });
  return lines.length <= MAX_RESULT_LINES ? lines : [...lines.slice(0, MAX_RESULT_LINES - 1), say("result-see-audit")];
}
