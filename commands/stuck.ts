import { list, say, sentences } from "../src/present/text.js";
import { nearest } from "../src/scope/nearest.js";
import { readNames } from "../src/scope/reading.js";
import { parseArguments, wordsOf } from "./arguments.js";
import { clustersInSight, scopeQuestion } from "./scope.js";
import { type Command, UsageError } from "./types.js";

/** It gets whatever starts with no other command's name, so it is also where a mistyped command ends up. */
export function stuck(commandNames: () => readonly string[]): Command {
  return {
    name: "stuck",
    async run(context) {
      const [first = "", second] = wordsOf(context.text);
      const [meant] = nearest(first, commandNames());
      if (meant && second !== undefined && !first.startsWith("-") && !second.startsWith("-")) {
        throw new UsageError(
          sentences(say("usage-no-command", { word: first }), say("did-you-mean", { names: meant })),
        );
      }
      const { words, namespace } = parseArguments(context.text, 1);
      const [scope] = words;
      if (scope !== undefined && namespace !== undefined) {
        const clusters = await clustersInSight(context);
        if (!readNames(scope, context.services.config.scopes, clusters)) {
          throw new UsageError(say("usage-no-cluster", { name: scope, clusters: list(clusters) }));
        }
      }
      return { question: await scopeQuestion(context, { scope, namespace }, commandNames()) };
    },
  };
}
