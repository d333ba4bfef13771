import { commandFor } from "../../commands/index.js";
import { type Reply, UsageError } from "../../commands/types.js";
import { idFrom, newCard } from "../cards/card.js";
import { type IncomingCommand, qualified } from "../chat/platform.js";
import { MINUTE } from "../config/duration.js";
import { say } from "../present/text.js";
import type { Services } from "../services.js";
import type { Caller, Callers } from "./callers.js";
import type { Courier } from "./courier.js";
import { failureText } from "./failure.js";
import { Lanes } from "./lanes.js";
import type { Looks } from "./looks.js";

/** Anyone can message a Telegram bot. Past this many replies a minute, one stranger gets silence. */
const REPLIES_PER_STRANGER = 10;
const MAX_STRANGERS = 1000;

export interface DeskParts {
  services: Services;
  callers: Callers;
  courier: Courier;
  looks: Looks;
}

/** Authorises a command, runs it, and puts its reply on a card. */
export class CommandDesk {
  /** In order per chat, so that `lang ru` holds for the very next command. */
  private readonly lanes = new Lanes();
  private strangers = { minute: 0, replies: new Map<string, number>() };

  constructor(private readonly parts: DeskParts) {}

  async take(incoming: IncomingCommand): Promise<void> {
    const direct = await this.lanes.run(incoming.chat.id, () => this.handle(incoming));
    if (direct) await incoming.whisper(direct.message);
  }

  /** Resolves with what must be said without Redis. */
  private async handle(incoming: IncomingCommand): Promise<Extract<Reply, { message: unknown }> | undefined> {
    const caller = await this.parts.callers.identify(incoming);
    const { person, chat, words } = caller;
    if (caller.sight.length === 0) {
      const ids = { user: qualified(person), chat: qualified(chat) };
      const text = say(person.standing === "anonymous" ? "stranger-anonymous" : "stranger", ids);
      return this.mayAnswerStranger(ids.user) ? { message: words.message(text) } : undefined;
    }
    const id = idFrom(chat.platform, incoming.deliveryId);
    let reply: Reply | undefined;
    try {
      if (await this.isRedelivery(id)) return undefined;
      reply = await this.run(incoming, caller);
      await this.post(id, reply, caller, incoming);
      return undefined;
    } catch (error) {
      const failure = failureText(error, "command", this.parts.services.logger);
      return reply && "message" in reply && !reply.file ? reply : { message: words.message(failure) };
    }
  }

  /** With Redis down, `help` and `whoami` still work. */
  private async isRedelivery(id: string): Promise<boolean> {
    return (await this.parts.services.cards.get(id).catch(() => undefined)) !== undefined;
  }

  private async run(incoming: IncomingCommand, caller: Caller): Promise<Reply> {
    const { services, callers } = this.parts;
    const { command, rest } = commandFor(incoming.text);
    try {
      return await command.run({ text: rest, incoming, caller, services, callers });
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      return { message: caller.words.message(error.text, say("usage", { usage: say(`usage-${command.name}`) })) };
    }
  }

  private async post(id: string, reply: Reply, caller: Caller, { whisper }: IncomingCommand): Promise<void> {
    const { services, looks, courier } = this.parts;
    if ("question" in reply) return looks.ask(id, caller, { ...reply.question, sight: caller.sight }, whisper);
    const card = newCard(id, caller, { kind: "note", message: reply.message }, Date.now());
    if (reply.file) {
      await services.cards.putFile(id, reply.file.content);
      card.followUps.push({ id, fileName: reply.file.name });
    }
    if (!(await services.cards.create(card))) return;
    await courier.attend(card, whisper);
    // The answer stands without it.
    if (reply.findLive?.length) await looks.findLive(card, reply.findLive, caller.sight).catch(() => undefined);
  }

  private mayAnswerStranger(user: string): boolean {
    const minute = Math.floor(Date.now() / MINUTE);
    if (minute !== this.strangers.minute) this.strangers = { minute, replies: new Map() };
    const { replies } = this.strangers;
    const count = replies.get(user) ?? 0;
    if (count >= REPLIES_PER_STRANGER || replies.size >= MAX_STRANGERS) return false;
    replies.set(user, count + 1);
    return true;
  }
}
