import type { CallbackQuery, MaybeInaccessibleMessage, Update } from "telegraf/types";
import type { Logger } from "../../log/logger.js";
import { messageOf } from "../../problem.js";
import type { Message } from "../message.js";
import type { ChatAddress, ChatHandlers } from "../platform.js";
import type { BotApi } from "./api.js";
import { type BotIdentity, commandText } from "./commands.js";
import { PLATFORM, personOf } from "./people.js";
import { renderAlert } from "./render.js";
import type { Sender } from "./sender.js";

export const UPDATE_TYPES = ["message", "callback_query"] as const;

/** Takes in one update. Never rejects. */
export type TakeUpdate = (update: Update) => Promise<void>;

export interface DispatcherParts {
  api: BotApi;
  sender: Sender;
  handlers: ChatHandlers;
  bot: BotIdentity;
  logger: Logger;
  /** How long one update may hold up the next ones. */
  patienceMs: number;
}

/** Turns Telegram's updates into commands, clicks and chat moves. */
export class Dispatcher {
  constructor(private readonly parts: DispatcherParts) {}

  readonly take: TakeUpdate = async (update) => {
    const { logger, patienceMs } = this.parts;
    let timer: NodeJS.Timeout | undefined;
    const impatience = new Promise((resolve) => {
      timer = setTimeout(resolve, patienceMs);
    });
    const work = this.dispatch(update).catch((error: unknown) => {
      logger.error({ reason: messageOf(error) }, "A Telegram update was not handled");
    });
    await Promise.race([work, impatience]);
    clearTimeout(timer);
  };

  private async dispatch(update: Update): Promise<void> {
    if ("callback_query" in update) await this.onCallback(update.callback_query);
    else if ("message" in update) await this.onMessage(update.message);
  }

  private async onMessage(message: Update.MessageUpdate["message"]): Promise<void> {
    const { handlers, bot } = this.parts;
    const chat = addressOf(message);
    if ("migrate_to_chat_id" in message) return handlers.onChatMoved(chat, chatAt(message.migrate_to_chat_id));
    if ("migrate_from_chat_id" in message) return handlers.onChatMoved(chatAt(message.migrate_from_chat_id), chat);
    if (!("text" in message) || !message.from) return;

    const text = commandText(message.text, message.chat.type === "private", bot);
    if (text === undefined) return;
    await handlers.onCommand({
      deliveryId: `${bot.id}_${chat.id}_${message.message_id}`,
      chat,
      from: personOf(message.from, message.sender_chat),
      text,
      locale: async () => message.from.language_code,
      whisper: (reply) => this.replyTo(message, reply),
    });
  }

  private async onCallback(query: CallbackQuery): Promise<void> {
    const { api, handlers, logger } = this.parts;
    let answered = false;
    const answer = async (text?: string): Promise<void> => {
      answered = true;
      const alert = text ? { text, show_alert: true } : {};
      await api.call("answerCallbackQuery", { callback_query_id: query.id, ...alert }).catch((error: unknown) => {
        logger.warn({ reason: messageOf(error) }, "A Telegram button press was not answered");
      });
    };

    const { message } = query;
    try {
      // Without its message a press has no chat, and so cannot be authorised.
      if (!message || !("data" in query)) return;
      await handlers.onClick({
        chat: addressOf(message),
        from: personOf(query.from),
        buttonId: query.data,
        messageId: String(message.message_id),
        locale: async () => query.from.language_code,
        // A press has one answer. Anything later can only go to the chat.
        whisper: (reply) => (answered ? this.replyTo(message, reply) : answer(renderAlert(reply))),
      });
    } finally {
      if (!answered) await answer();
    }
  }

  private async replyTo(message: MaybeInaccessibleMessage, reply: Message): Promise<void> {
    const chat = addressOf(message);
    await this.parts.sender.post(chat, reply, String(message.message_id)).catch((error: unknown) => {
      this.parts.logger.warn({ chat: chat.id, reason: messageOf(error) }, "A Telegram reply was not sent");
    });
  }
}

export function chatAt(id: number | string): ChatAddress {
  return { platform: PLATFORM, id: String(id) };
}

/** Replies in an ordinary group have a thread id too, but only a topic's can be posted to. */
function addressOf(message: MaybeInaccessibleMessage): ChatAddress {
  const topic = "is_topic_message" in message && message.is_topic_message ? message.message_thread_id : undefined;
  return { ...chatAt(message.chat.id), ...(topic !== undefined && { thread: String(topic) }) };
}
