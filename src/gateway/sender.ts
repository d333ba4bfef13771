import { type Card, type FollowUp, idFrom, under } from "../cards/card.js";
import { isWaiting } from "../cards/look.js";
import { type Message, withoutButtons } from "../chat/message.js";
import { type ChatAddress, type ChatPlatform, qualified, SendError } from "../chat/platform.js";
import { SECOND } from "../config/duration.js";
import type { Logger } from "../log/logger.js";
import { presentCard } from "../present/card.js";
import { isStillLooking } from "../present/look.js";
import { marked, say } from "../present/text.js";
import { Words } from "../present/words.js";
import type { Cards } from "../store/cards.js";
import type { Chats } from "../store/chats.js";
import { Placeholders } from "./placeholders.js";

const HOLD_MS = 15 * SECOND;

export interface SenderParts {
  platform: ChatPlatform;
  cards: Cards;
  chats: Chats;
  logger: Logger;
  /** The bot may not post in the card's chat. */
  onShutOut(card: Card): Promise<void>;
}

function isLasting(error: unknown): error is SendError {
  return error instanceof SendError && error.failure !== "retry";
}

/** Makes a chat show what a card says. The caller holds the card's lease, and retries after a `retry` SendError. */
export class Sender {
  private readonly placeholders = new Placeholders();

  constructor(private readonly parts: SenderParts) {}

  /** Sends one thing at most. Resolves with whether more is left. */
  async step(card: Card): Promise<boolean> {
    const [followUp] = card.followUps;
    const isAnswered = card.body.kind !== "look" || !isStillLooking(card.body);
    if (this.awaitsAnswer(card)) return false;
    let after: Card | undefined;
    if (card.revision !== card.sent.revision) after = await this.show(card);
    else if (followUp && isAnswered) after = await this.follow(card, followUp);
    return after !== undefined && (after.revision !== after.sent.revision || after.followUps.length > 0);
  }

  /** Whether to post nothing yet. The card is sent when its answer comes, or when that has taken too long. */
  private awaitsAnswer({ body, sent, createdAt }: Card): boolean {
    const now = Date.now();
    const isInterim = sent.messageId === undefined && body.kind === "look" && isWaiting(body);
    return isInterim && now - createdAt < HOLD_MS && !this.placeholders.take(now);
  }

  private async show(card: Card): Promise<Card | undefined> {
    const { platform, cards, chats } = this.parts;
    const message = presentCard(card, platform.limits);
    const digest = idFrom(message);
    const messageId = digest === card.sent.digest ? card.sent.messageId : await this.putOrExplain(card, message);
    // Posting may be how the bot learns that the chat has a new id.
    const chat = messageId === card.sent.messageId ? card.chat : await chats.current(card.chat);
    return cards.record(card.id, (stored) => {
      stored.chat = chat;
      stored.sent = { revision: card.revision, messageId, digest };
    });
  }

  private async putOrExplain(card: Card, message: Message): Promise<string | undefined> {
    try {
      return await this.put(card, message);
    } catch (error) {
      if (!isLasting(error)) throw error;
      this.logRefusal(card.chat, error);
      if (error.failure === "not-in-chat") {
        await this.parts.onShutOut(card);
        return card.sent.messageId;
      }
      // Otherwise "looking…", or an old set of buttons, would stand for ever.
      const excuse = new Words(card.languages).message(marked("⚠️", say("send-rejected", { reason: error.message })));
      return this.put(card, excuse).catch((again: unknown) =>
        isLasting(again) ? card.sent.messageId : Promise.reject(again),
      );
    }
  }

  private async put({ chat, replyTo, sent, requests }: Card, message: Message): Promise<string> {
    const { platform } = this.parts;
    if (sent.messageId === undefined) return platform.post(chat, message, replyTo);
    try {
      await platform.edit(chat, sent.messageId, message);
      return sent.messageId;
    } catch (error) {
      if (!(error instanceof SendError) || error.failure !== "message-gone") throw error;
      // An answer or an outcome is worth posting again. Expired buttons are not.
      const isNews = requests.some(({ state }) => state === "approved") || sent.revision <= 1;
      return isNews ? platform.post(chat, message, replyTo) : sent.messageId;
    }
  }

  private async follow(card: Card, followUp: FollowUp): Promise<Card | undefined> {
    const { platform, cards } = this.parts;
    const { id, chat } = card;
    const { replyTo } = under(card);
    try {
      if ("message" in followUp) {
        await platform.post(chat, withoutButtons(followUp.message), replyTo);
      } else {
        const content = await cards.getFile(followUp.id);
        if (content !== undefined) await platform.upload(chat, { name: followUp.fileName, content }, replyTo);
      }
    } catch (error) {
      if (!isLasting(error)) throw error;
      this.logRefusal(chat, error);
      if ("fileName" in followUp && error.failure !== "not-in-chat") return this.excuseFile(id, followUp.id, error);
    }
    if ("fileName" in followUp) await cards.removeFile(followUp.id);
    return cards.record(id, (stored) => {
      stored.followUps = stored.followUps.filter((other) => other.id !== followUp.id);
      stored.sent.failingSince = undefined;
    });
  }

  private excuseFile(cardId: string, id: string, { message: reason }: SendError): Promise<Card | undefined> {
    return this.parts.cards.record(cardId, (stored) => {
      const message = new Words(stored.languages).message(marked("⚠️", say("file-rejected", { reason })));
      stored.followUps = stored.followUps.map((other) => (other.id === id ? { id, message } : other));
    });
  }

  private logRefusal(chat: ChatAddress, { failure, message }: SendError): void {
    this.parts.logger.warn({ chat: qualified(chat), failure, reason: message }, "the platform refused a message");
  }
}
