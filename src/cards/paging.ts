import type { MessageLimits } from "../chat/platform.js";
import { sizeOf } from "../present/card.js";
import { groupSection } from "../present/group.js";
import { headline, waitingBlocks } from "../present/headline.js";
import { styleOf } from "../present/look.js";
import { Words } from "../present/words.js";
import type { Card } from "./card.js";
import { type CardGroup, worstFirst } from "./group.js";
import type { Look } from "./look.js";

/** The rest is left for the lines that decisions add. */
const FILL = 0.85;
/** The headline, the pods within their grace period, and the last row of buttons. */
const OTHER_SECTIONS = 3;
/** Groups past this are only in the file. */
export const MAX_GROUPS = 200;

/** Shows as many groups as one message holds, worst first, and holds back the rest. */
export function addGroups(card: Card, look: Look, added: readonly CardGroup[], limits: MessageLimits): void {
  if (added.length === 0) return;
  // A message does not change under someone who has begun to decide.
  if (card.requests.length > 0 || look.passedOn > 0) {
    look.held = worstFirst([...look.held, ...added]).slice(0, MAX_GROUPS);
    return;
  }
  const words = new Words(card.languages);
  const all = worstFirst([...card.groups, ...look.held, ...added]).slice(0, MAX_GROUPS);
  const fixed = { blocks: [...headline(words, look), ...waitingBlocks(words, look)], buttons: [] };
  let room = limits.characters * FILL - sizeOf([fixed]);
  let shown = 0;
  for (const group of all.slice(0, limits.sections - OTHER_SECTIONS)) {
    room -= sizeOf([groupSection(words, card, group, styleOf(look))]);
    if (room < 0 && shown > 0) break;
    shown++;
  }
  card.groups = all.slice(0, shown);
  look.held = all.slice(shown);
}
