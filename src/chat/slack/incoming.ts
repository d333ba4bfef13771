import type { App, BlockAction, SlashCommand } from "@slack/bolt";
import type { ChatHandlers, IncomingCommand } from "../platform.js";
import { asTyped, commandIn } from "./command-text.js";
import type { Directory, Sender } from "./directory.js";
import type { Outgoing, WhisperTarget } from "./outgoing.js";

/** Every other subtype is an edit, a deletion, a bot or a notice. */
const TYPED_SUBTYPES: ReadonlySet<string | undefined> = new Set([undefined, "file_share", "thread_broadcast"]);

/** What a mention and a direct message have in common. */
interface MessageEvent {
  type: string;
  channel: string;
  ts: string;
  subtype?: string;
  thread_ts?: string;
  text?: string;
  user?: string;
  team?: string;
  user_team?: string;
  bot_id?: string;
  edited?: unknown;
}

/** Turns Slack's payloads into commands and clicks. */
export class Incoming {
  constructor(
    private readonly handlers: ChatHandlers,
    private readonly directory: Directory,
    private readonly outgoing: Outgoing,
    private readonly botUserId: string,
  ) {}

  listenTo(app: App): void {
    // Any name: an app gets only its own commands, and a second installation needs another name.
    app.command(/^\//, async ({ ack, command }) => {
      await ack();
      await this.onSlashCommand(command);
    });
    app.action<BlockAction>({ type: "block_actions" }, async ({ ack, body }) => {
      await ack();
      await this.onAction(body);
    });
    app.event("app_mention", async ({ event, body }) => {
      // A direct message comes as a message event, whether it mentions the bot or not.
      if (!event.channel.startsWith("D")) await this.onMessage(event, body.is_ext_shared_channel === true);
    });
    app.event("message", async ({ event, body }) => {
      if (event.channel_type === "im") await this.onMessage(event, body.is_ext_shared_channel === true);
    });
  }

  private async onSlashCommand(command: SlashCommand): Promise<void> {
    const sender = { id: command.user_id, name: command.user_name, team: command.team_id };
    await this.handlers.onCommand({
      ...(await this.origin(sender, { channel: command.channel_id, responseUrl: command.response_url })),
      deliveryId: command.trigger_id,
      text: asTyped(command.text ?? ""),
    });
  }

  private async onMessage(event: MessageEvent, sharedOutside: boolean): Promise<void> {
    if (!event.user || event.bot_id || event.edited || !TYPED_SUBTYPES.has(event.subtype)) return;
    // In a shared channel only `user_team` is sure to be the sender's.
    const sender = {
      id: event.user,
      name: undefined,
      team: event.user_team ?? (sharedOutside ? undefined : event.team),
    };
    const origin = await this.origin(sender, { channel: event.channel, thread: event.thread_ts });
    await this.handlers.onCommand({
      ...origin,
      chat: event.type === "app_mention" ? { ...origin.chat, thread: event.thread_ts ?? event.ts } : origin.chat,
      deliveryId: `${event.channel}-${event.ts}`,
      text: commandIn(event.text ?? "", this.botUserId),
    });
  }

  private async onAction({ actions, user, channel, container, message, response_url }: BlockAction): Promise<void> {
    const [action] = actions;
    const channelId: string | undefined = channel?.id ?? container?.channel_id;
    if (action?.type !== "button" || !channelId) return;
    const messageId: string | undefined = message?.ts ?? container?.message_ts;
    const thread: string | undefined = message?.thread_ts ?? container?.thread_ts;
    // The payload's `team` and `enterprise` are the installation's, whoever clicked.
    const sender = { id: user.id, name: user.username || user.name, team: user.team_id };
    // A message with replies names itself as its thread, yet it is in the channel.
    const place = { channel: channelId, thread: thread === messageId ? undefined : thread, responseUrl: response_url };
    await this.handlers.onClick({ ...(await this.origin(sender, place)), buttonId: action.value ?? "", messageId });
  }

  private async origin(
    sender: Sender,
    place: Omit<WhisperTarget, "user">,
  ): Promise<Omit<IncomingCommand, "deliveryId" | "text">> {
    return {
      chat: { platform: "slack", id: place.channel, ...(place.thread ? { thread: place.thread } : {}) },
      from: await this.directory.person(sender),
      locale: () => this.directory.locale(sender.id),
      whisper: (message) => this.outgoing.whisper({ ...place, user: sender.id }, message),
    };
  }
}
