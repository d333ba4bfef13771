/** What a shell prompt says about the output below it. */
export interface Command {
  namespace?: string;
  /** The one pod that it names. */
  pod?: string;
}

const PROGRAM = /(?:^|[$#%>❯➜] ?|✗ )(?:sudo |microk8s[ .]|k3s )?(?:kubectl(?:\.exe)?|oc|k) /;
const READING_VERBS = new Set(["get", "describe", "events"]);
const NAME = /^[a-z0-9][a-z0-9.-]{0,252}$/;
const NAMESPACE_FLAG = / (?:-n[ =]?|--namespace[ =])([a-z0-9][a-z0-9-]{0,62})(?= |$)/;
const POD_ARGUMENT = / (?:pods?|po)[ /](\S+)/;
const LONGEST = 500;

export function commandIn(line: string): Command | undefined {
  const program = line.length > LONGEST ? null : PROGRAM.exec(line);
  if (!program) return undefined;
  const words = (line.slice(program.index + program[0].length).split("|")[0] ?? "").trim().split(/\s+/);
  if (!words.some((word) => READING_VERBS.has(word))) return undefined;
  const text = ` ${words.join(" ")}`;
  const pod = POD_ARGUMENT.exec(text.replace(NAMESPACE_FLAG, ""))?.[1];
  return { namespace: NAMESPACE_FLAG.exec(text)?.[1], pod: pod && NAME.test(pod) ? pod : undefined };
}
