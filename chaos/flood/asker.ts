import type { ChatUser } from "../../test/support/chat/chat-server.js";
import { PROMISE, phrase } from "../phrases.js";
import type { View } from "../rig/chats.js";

const REPLIES = [
  ["refused: the person's limit", phrase("too-many-commands")],
  ["refused: too busy", phrase("too-busy")],
  ["refused: Redis unreachable", phrase("redis-down-command")],
  ["answered, naming a cluster too busy to ask", phrase("cluster-swamped")],
  ["answered", new RegExp(`\\d+ stuck pods?, |${phrase("headline-clear").source}`)],
] as const;

/** A person with a chat of their own, so that replies can be counted against commands. */
export class Asker {
  readonly user: ChatUser;
  readonly chat: string;
  sent = 0;
  /** How long each acknowledgement took. */
  readonly acks: number[] = [];

  constructor(readonly view: View) {
    this.user = view.server.addUser("Aiko");
    this.chat = view.server.addChat();
  }

  /** Never rejects. */
  async ask(text: string): Promise<void> {
    const sentAt = Date.now();
    this.sent++;
    await this.view.server.command({ user: this.user, chat: this.chat }, text).then(
      () => this.acks.push(Date.now() - sentAt),
      () => undefined,
    );
  }

  get texts(): string[] {
    return [...this.view.messagesIn(this.chat).map(({ text }) => text), ...this.view.whispersTo(this.user)];
  }

  /** The kind of each finished answer and each refusal. */
  replies(): string[] {
    const finished = this.texts.filter((text) => !PROMISE.test(text));
    return finished.flatMap((text) => REPLIES.find(([, pattern]) => pattern.test(text))?.[0] ?? []);
  }
}
