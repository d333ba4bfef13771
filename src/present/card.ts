import type { Card } from "../cards/card.js";
import type { CardGroup } from "../cards/group.js";
import { type Message, plainText, type Section } from "../chat/message.js";
import type { MessageLimits } from "../chat/platform.js";
import { presentLook } from "./look.js";
import { Words } from "./words.js";

export function sizeOf(sections: readonly Section[]): number {
  return sections.flatMap(({ blocks }) => blocks).reduce((size, block) => size + plainText(block).length, 0);
}

/** Depends on the card alone, and not on the time, so an unchanged card never needs an edit. */
export function presentCard(card: Card, limits: MessageLimits): Message {
  const { body } = card;
  if (body.kind === "note") return body.message;
  const words = new Words(card.languages);
  const brief = new Set<CardGroup>();
  // Decisions add lines. To make room, groups lose their explanation, the least severe first.
  for (let next = card.groups.length - 1; ; next--) {
    const message = presentLook(words, card, body, (group) => brief.has(group));
    const group = card.groups[next];
    if (!group || sizeOf(message.sections) <= limits.characters) return message;
    brief.add(group);
  }
}
