import { parseArguments } from "./arguments.js";
import { scopeQuestion } from "./scope.js";
import type { Command } from "./types.js";

export const spread: Command = {
  name: "spread",
  async run(context) {
    const {
      words: [scope],
      namespace,
    } = parseArguments(context.text, 1);
    const question = await scopeQuestion(context, { scope, namespace });
    return { question: { ...question, query: { kind: "spread", scope: question.query } } };
  },
};
