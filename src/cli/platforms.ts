import { commandNames } from "../../commands/index.js";
import type { ChatPlatform } from "../chat/platform.js";
import type { Config } from "../config/config.js";
import { LANGUAGES, type Language } from "../i18n/languages.js";
import type { Logger } from "../log/logger.js";
import { say } from "../present/text.js";
import { Words } from "../present/words.js";

function descriptionsOf(command: string): Record<Language, string> {
  const entries = LANGUAGES.map((language) => [language, new Words([language]).plain(say(`about-${command}`))]);
  return Object.fromEntries(entries);
}

/** The platforms that have a token. The libraries of the others are never loaded. */
export async function openPlatforms({ slack, telegram }: Config, logger: Logger): Promise<ChatPlatform[]> {
  const platforms: ChatPlatform[] = [];
  if (slack) {
    const { SlackPlatform } = await import("../chat/slack/platform.js");
    platforms.push(new SlackPlatform(slack, logger));
  }
  if (telegram) {
    const { TelegramPlatform } = await import("../chat/telegram/platform.js");
    const commands = commandNames().map((name) => ({ name, descriptions: descriptionsOf(name) }));
    platforms.push(new TelegramPlatform({ ...telegram, commands }, logger));
  }
  return platforms;
}
