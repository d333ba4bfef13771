import { dotted, say } from "../src/present/text.js";
import type { Command } from "./types.js";

export function help(commandNames: () => readonly string[]): Command {
  return {
    name: "help",
    async run({ caller: { words } }) {
      const lines = commandNames().map((name) => dotted(say(`usage-${name}`), say(`about-${name}`)));
      const paragraphs = [words.lines(say("help-intro")), words.lines(...lines), words.lines(say("help-scope"))];
      return { message: { sections: paragraphs.map((blocks) => ({ blocks, buttons: [] })) } };
    },
  };
}
