import type { Config } from "../config/config.js";
import { type Check, warn } from "./check.js";

/** The ids that the configuration names on one platform, without their prefix. */
export interface Named {
  chats: string[];
  users: string[];
}

function namedOn(platform: string, { access, alerts, languages }: Config): Named {
  const own = (ids: string[]): string[] =>
    [...new Set(ids)].filter((id) => id.startsWith(`${platform}:`)).map((id) => id.slice(platform.length + 1));
  return {
    chats: own([...[...access, ...alerts.routes].flatMap(({ chats }) => chats), ...Object.keys(languages)]),
    users: own(access.flatMap(({ users }) => users)),
  };
}

function withoutToken(named: Named, platform: string, variable: string): Check[] {
  return named.chats.length + named.users.length > 0 ? [warn("doctor-platform-off", { platform, variable })] : [];
}

/** Posts nothing, and takes no event away from a running bot. */
export async function checkChats(config: Config): Promise<Check[]> {
  const [onSlack, onTelegram] = [namedOn("slack", config), namedOn("telegram", config)];
  const { slack, telegram } = config;
  const checks = await Promise.all([
    slack
      ? import("../chat/slack/checkup.js").then(({ checkSlack }) => checkSlack(slack, onSlack))
      : withoutToken(onSlack, "Slack", "SLACK_BOT_TOKEN"),
    telegram
      ? import("../chat/telegram/checkup.js").then(({ checkTelegram }) => checkTelegram(telegram, onTelegram.chats))
      : withoutToken(onTelegram, "Telegram", "TELEGRAM_BOT_TOKEN"),
  ]);
  return checks.flat();
}
