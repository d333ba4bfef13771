import type { ChatUser, SeenMessage } from "../../test/support/chat/chat-server.js";
import { SlackServer } from "../../test/support/chat/slack-server.js";
import { PRESS_REFUSED, PROMISE, UNCONFIRMED } from "../phrases.js";
import type { View } from "./chats.js";

/** `begin` is the first of the two presses that high risk takes. `intrude` is Approve, pressed by a non-approver. */
export type Deed = "command" | "begin" | "approve" | "deny" | "intrude";

export interface Act {
  deed: Deed;
  user: ChatUser;
  sentAt: number;
  whispersBefore: number;
  messagesBefore: number;
  /** Whether the platform got the bot's acknowledgement. Undefined until that is known. */
  accepted?: boolean;
}

/** A chat and people of its own, for one command and the presses on its answer. Whatever appears there is about that. */
export class Seat {
  readonly chat: string;
  readonly approver: ChatUser;
  readonly colleague: ChatUser;
  readonly outsider: ChatUser;
  readonly acts: Act[] = [];

  constructor(readonly view: View) {
    const { server } = view;
    this.chat = server.addChat();
    this.approver = server.addUser("Aiko");
    this.colleague = server.addUser("Boris");
    this.outsider = server.addUser("Chen");
  }

  get messages(): SeenMessage[] {
    return this.view.messagesIn(this.chat);
  }

  hasShown(pattern: RegExp): boolean {
    return this.messages.some(({ history }) => history.some((text) => pattern.test(text)));
  }

  /** Whether the person has been turned away since. On Telegram that may be a message in the chat. */
  wasTurnedAway({ deed, user, whispersBefore, messagesBefore }: Act): boolean {
    const whispers = this.view.whispersTo(user).slice(whispersBefore);
    const isRefusal = ({ text }: SeenMessage): boolean => deed !== "command" && PRESS_REFUSED.test(text);
    return whispers.some((text) => !UNCONFIRMED.test(text)) || this.messages.slice(messagesBefore).some(isRefusal);
  }

  /** Whether the person was warned that their command might come to nothing. */
  wasWarned({ user }: Act): boolean {
    const texts = [
      ...this.view.ackTextsTo(user),
      ...this.view.whispersTo(user),
      ...this.messages.map(({ text }) => text),
    ];
    return texts.some((text) => UNCONFIRMED.test(text));
  }

  /** Whether a command has come to more than a promise or a warning. */
  get isAnswered(): boolean {
    return this.messages.some(({ text }) => !PROMISE.test(text) && !UNCONFIRMED.test(text));
  }

  /** With `twice`, the platform delivers it again once it is acknowledged. */
  command(text: string, { twice = false, byMention = false } = {}): Act {
    const { server } = this.view;
    const sender = { user: this.approver, chat: this.chat };
    return this.act("command", this.approver, async () => {
      const redeliver = await (byMention && server instanceof SlackServer
        ? server.mention(sender, text)
        : server.command(sender, text));
      if (twice) redeliver().catch(() => undefined);
    });
  }

  press(deed: Deed, user: ChatUser, message: SeenMessage, value: string): Act {
    return this.act(deed, user, () => this.view.server.click(user, message, value));
  }

  transcript(): string {
    const start = this.acts[0]?.sentAt ?? 0;
    return [
      `${this.view.idOf(this.chat)} from ${new Date(start).toISOString()}`,
      ...this.acts.map(({ deed, sentAt, accepted }) => `+${sentAt - start} ms ${deed}, accepted: ${accepted}`),
      ...this.messages.flatMap(({ id, history }) => history.map((text) => `${id}: ${text.replace(/\s+/g, " ")}`)),
      ...[this.approver, this.colleague, this.outsider].flatMap((user) =>
        this.view.whispersTo(user).map((text) => `to ${user.name}: ${text}`),
      ),
    ].join("\n");
  }

  private act(deed: Deed, user: ChatUser, deliver: () => Promise<void>): Act {
    const before = { whispersBefore: this.view.whispersTo(user).length, messagesBefore: this.messages.length };
    const act: Act = { deed, user, sentAt: Date.now(), ...before };
    this.acts.push(act);
    const settle = (accepted: boolean) => (): void => {
      act.accepted = accepted;
    };
    deliver().then(settle(true), settle(false));
    return act;
  }
}
