import type { Raw } from "../../objects/raw.js";
import { type Description, valueIn } from "./description.js";
import { asName } from "./line.js";
import { DATE, parseDate } from "./times.js";

const CONDITION = new RegExp(`^(\\w{1,63}) (True|False|Unknown) ${DATE} (${DATE})(?: (\\S{1,128}))?(?: |$)`);

export function isNode(description: Description): boolean {
  if (description.has("Namespace")) return false;
  const hasRows = description.lines("Conditions").some(({ text }) => /^Ready \w+ \w{3}, /.test(text));
  return hasRows || description.has("Roles", "Taints", "Unschedulable", "System Info", "Allocated resources");
}

/** The node in the shape that the API gives it. */
export function describedNode(description: Description): Raw {
  const { command } = description;
  const taints = [description.value("Taints") ?? "", ...description.lines("Taints").map(({ text }) => text)];
  const conditions = description.lines("Conditions").flatMap(({ text }) => {
    const [start, type, status, since, reason] = CONDITION.exec(text) ?? [];
    return start
      ? [{ type, status, reason, lastTransitionTime: parseDate(since), message: text.slice(start.length) }]
      : [];
  });
  const fromPrompt = command?.kind === "Node" ? command.name : undefined;
  const name = description.value("Name") ?? fromPrompt ?? valueIn(description.lines("Addresses"), "Hostname");
  return {
    metadata: { name: asName(name) },
    spec: { taints: taints.map((taint) => ({ key: taint.split(/[=:]/)[0] })) },
    status: {
      conditions,
      nodeInfo: { containerRuntimeVersion: valueIn(description.lines("System Info"), "Container Runtime Version") },
    },
  };
}
