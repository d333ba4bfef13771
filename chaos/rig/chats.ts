import type { ChatServer, ChatUser, SeenMessage } from "../../test/support/chat/chat-server.js";
import { SlackServer } from "../../test/support/chat/slack-server.js";
import { TelegramServer } from "../../test/support/chat/telegram-server.js";
import type { Breach } from "../report.js";

export const PLATFORMS = ["slack", "telegram"] as const;
export type Platform = (typeof PLATFORMS)[number];

/** Sorts a list that only grows by a key, reading each item once. */
class Index<T> {
  private readonly groups = new Map<string, T[]>();
  private read = 0;

  constructor(
    private readonly items: readonly T[],
    private readonly keyOf: (item: T) => string,
  ) {}

  of(key: string): T[] {
    for (const item of this.items.slice(this.read)) {
      this.groups.set(this.keyOf(item), [...(this.groups.get(this.keyOf(item)) ?? []), item]);
    }
    this.read = this.items.length;
    return this.groups.get(key) ?? [];
  }
}

/** What people can see on one platform. */
export class View {
  private readonly messages: Index<SeenMessage>;
  private readonly whispers: Index<{ user: string; text: string }>;

  constructor(readonly server: ChatServer) {
    this.messages = new Index(server.messages, ({ chat }) => chat);
    this.whispers = new Index(server.whispers, ({ user }) => user);
  }

  messagesIn(chat: string): SeenMessage[] {
    return this.messages.of(chat);
  }

  whispersTo({ id }: ChatUser): string[] {
    return this.whispers.of(id).map(({ text }) => text);
  }

  ackTextsTo({ id }: ChatUser): string[] {
    const texts = this.server instanceof SlackServer ? this.server.ackTexts : [];
    return texts.filter(({ user }) => user === id).map(({ text }) => text);
  }

  /** As the configuration names a person or a chat. */
  idOf(id: string): string {
    return `${this.server.platform}:${id}`;
  }
}

/** Both stand-in chat servers. */
export class Chats {
  readonly views: Record<Platform, View>;

  static async start({ rateLimits }: { rateLimits: boolean }): Promise<Chats> {
    return new Chats(
      await SlackServer.start({ rateLimits: rateLimits && 1 }),
      await TelegramServer.start({ rateLimits }),
    );
  }

  private constructor(
    readonly slack: SlackServer,
    readonly telegram: TelegramServer,
  ) {
    this.views = { slack: new View(slack), telegram: new View(telegram) };
  }

  get env(): Record<string, string> {
    return { ...this.slack.env, ...this.telegram.env };
  }

  /** The platforms' rules that the bot broke, apart from those that are excused. */
  misconduct(excused: RegExp): Breach[] {
    const violations = [...this.slack.violations, ...this.telegram.violations];
    return violations.filter((text) => !excused.test(text)).map((detail) => ({ rule: "misconduct", detail }));
  }

  async stop(): Promise<void> {
    await Promise.all([this.slack.close(), this.telegram.close()]);
  }
}
