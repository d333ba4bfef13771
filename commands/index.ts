import { audit } from "./audit.js";
import { explain } from "./explain.js";
import { help } from "./help.js";
import { lang } from "./lang.js";
import { node } from "./node.js";
import { preflight } from "./preflight.js";
import { silence } from "./silence.js";
import { silences } from "./silences.js";
import { spread } from "./spread.js";
import { stuck } from "./stuck.js";
import type { Command } from "./types.js";
import { unsilence } from "./unsilence.js";
import { unwatch } from "./unwatch.js";
import { watch } from "./watch.js";
import { whoami } from "./whoami.js";
import { why } from "./why.js";

export function commandNames(): string[] {
  return COMMANDS.map(({ name }) => name);
}

const main: Command = stuck(commandNames);

/** In the order of `help`. */
const COMMANDS: readonly Command[] = [
  main,
  why,
  explain,
  node,
  spread,
  preflight,
  watch,
  unwatch,
  silence,
  silences,
  unsilence,
  audit,
  lang,
  whoami,
  help(commandNames),
];

const FIRST_WORD = /^[\s\p{Cf}]*(\S{1,20})(?:\s+|$)/u;
const ASKS_FOR_HELP = /^(?:-h|[-—–]{1,2}help|\?)$/;

/** Text that starts with no command's name is a scope. */
export function commandFor(text: string): { command: Command; rest: string } {
  const [head = "", word = ""] = FIRST_WORD.exec(text) ?? [];
  const typed = word.normalize("NFKC").toLowerCase().replace(/^\//, "");
  const command = COMMANDS.find(({ name }) => name === (ASKS_FOR_HELP.test(typed) ? "help" : typed));
  if (!command) return { command: main, rest: text };
  const rest = text.slice(head.length);
  // A mention can be followed by the whole slash command: `@stuckbot /stuck why web-0`.
  return command === main && word.startsWith("/") ? commandFor(rest.replace(/^\//, "")) : { command, rest };
}
