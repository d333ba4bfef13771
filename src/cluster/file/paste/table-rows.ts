import { asName } from "./line.js";
import { AGE, parseAge } from "./times.js";

export interface PodRow {
  name: string;
  namespace?: string;
  status: string;
  allReady: boolean;
  /** The pod's age, not how long it has had that status. */
  age?: number;
  node?: string;
}

export interface NodeRow {
  name: string;
  status: string;
  runtime?: string;
}

const NAME = "[a-z0-9][a-z0-9.-]{0,252}";
const POD_START = `^(?:(?:ADDED|MODIFIED) )?(?:(?<namespace>${NAME}) )?(?:pod/)?(?<name>${NAME}) (?<ready>\\d{1,3})/(?<all>\\d{1,3})`;
const POD_REST = ` \\d{1,9}(?: \\(${AGE} ago\\))? (?<age>${AGE})(?: (?:<none>|[0-9a-f.:]{3,45}) (?<node>\\S+))?`;

/** Rows identify themselves, because `grep` drops the header. */
const POD_ROW = new RegExp(`${POD_START} (?:(?<status>[A-Z]\\S{0,63})${POD_REST}(?: |$)|Terminating(?: |$))`);
const POD_ROW_START = new RegExp(POD_START);
const NODE_ROW = new RegExp(
  `^(?:node/)?(?<name>${NAME}) (?<status>Ready|NotReady|Unknown)(?:,SchedulingDisabled)? \\S{1,320} ${AGE}(?: v\\d|$)`,
);

export function podRow(text: string): PodRow | undefined {
  const groups = POD_ROW.exec(text)?.groups;
  if (!groups?.name) return undefined;
  const { name, namespace, status = "Terminating", ready, all, age, node } = groups;
  return { name, namespace, status, allReady: ready === all, age: parseAge(age), node: asName(node) };
}

export function startsLikePodRow(text: string): boolean {
  return POD_ROW_START.test(text);
}

export function nodeRow(text: string): NodeRow | undefined {
  const { name, status } = NODE_ROW.exec(text)?.groups ?? {};
  if (!name || !status) return undefined;
  return { name, status, runtime: / ((?:containerd|cri-o|docker):\/\/\S+)/.exec(text)?.[1] };
}

export function tableHeader(text: string): "pods" | "other" | undefined {
  if (/^(?:EVENT )?(?:NAMESPACE )?NAME READY STATUS RESTARTS AGE/.test(text)) return "pods";
  return /^(?:NAMESPACE )?(?:NAME|LAST SEEN) [A-Z]{2}/.test(text) ? "other" : undefined;
}
