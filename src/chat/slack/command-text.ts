const CHARACTERS: Readonly<Record<string, string>> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };

/** Undoes what Slack does to typed text: entities, links made from names with dots, and mentions. */
export function asTyped(text: string): string {
  return text
    .replace(/<([^<>]*)>/g, (_, inside: string) => bracketedAsTyped(inside))
    .replace(/&(?:amp|lt|gt);/g, (entity) => CHARACTERS[entity] ?? entity)
    .trim();
}

/** The command in a message to the bot: what follows the mention, else what comes before it. */
export function commandIn(text: string, botUserId: string): string {
  const mention = [...text.matchAll(/<@(\w+)(?:\|[^<>]*)?>[:,]?/g)].find((match) => match[1] === botUserId);
  const addressed = mention
    ? text.slice(mention.index + mention[0].length).trim() || text.slice(0, mention.index)
    : text;
  return asTyped(addressed).replace(/^\/?stuck(?:\s+|$)/i, "");
}

function bracketedAsTyped(inside: string): string {
  const bar = inside.indexOf("|");
  const target = bar < 0 ? inside : inside.slice(0, bar);
  const label = bar < 0 ? "" : inside.slice(bar + 1);
  const sigil = target.charAt(0);
  if (sigil === "@" || sigil === "#") return label ? sigil + label : target;
  if (sigil === "!") return `@${(label || target.slice(1)).replace(/^@/, "")}`;
  return label || target;
}
