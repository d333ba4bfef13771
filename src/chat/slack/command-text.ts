import { afterExplain, EXPLAIN, looksPasted } from "../paste.js";

const CHARACTERS: Readonly<Record<string, string>> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };

/** Undoes what Slack does to typed text: entities, links made from names with dots, and mentions. */
export function asTyped(text: string): string {
  return text
    .replace(/<([^<>]*)>/g, (_, inside: string) => bracketedAsTyped(inside))
    .replace(/&(?:amp|lt|gt);/g, (entity) => CHARACTERS[entity] ?? entity)
    .trim();
}

/** The command in a message to the bot: what follows the mention, else what comes before it. A paste may do either. */
export function commandIn(text: string, botUserId: string): string {
  const mention = [...text.matchAll(/<@(\w+)(?:\|[^<>]*)?>[:,]?/g)].find((match) => match[1] === botUserId);
  const before = asTyped(text.slice(0, mention?.index ?? 0));
  const after = asTyped(text.slice(mention ? mention.index + mention[0].length : 0));
  const command = (after || before).replace(/^\/?stuck(?:\s+|$)/i, "");
  const rest = afterExplain(command);
  return after && rest !== undefined && looksPasted(before) ? `${EXPLAIN} ${before}\n\n${rest}` : command;
}

function bracketedAsTyped(inside: string): string {
  const bar = inside.indexOf("|");
  const target = bar < 0 ? inside : inside.slice(0, bar);
  const label = bar < 0 ? "" : inside.slice(bar + 1);
  const sigil = target.charAt(0);
  if (sigil === "@" || sigil === "#") return label ? sigil + label : target;
  if (sigil === "!") return `@${(label || target.slice(1)).replace(/^@/, "")}`;
  // Anything but a link was typed in brackets, as kubectl's `<none>` is.
  return label || (target.includes(":") ? target : `<${target}>`);
}
