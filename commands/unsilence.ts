import { listenerOf } from "../src/alerts/listener.js";
import { say } from "../src/present/text.js";
import { scopeName } from "./alert-scope.js";
import { parseArguments } from "./arguments.js";
import type { Command } from "./types.js";

export const unsilence: Command = {
  name: "unsilence",
  async run(context) {
    const {
      words: [scope],
      namespace,
    } = parseArguments(context.text, 1);
    const name = scopeName({ scope, namespace });
    const { origin } = await listenerOf(context.caller.chat, context);
    const count = await context.services.alerts.editSubscription(origin, (subscription) => {
      const inForce = subscription.silences.filter(({ until }) => until > Date.now());
      subscription.silences = inForce.filter(({ text }) => name !== "" && text.toLowerCase() !== name);
      return inForce.length - subscription.silences.length;
    });
    return {
      message: context.caller.words.message(count > 0 ? say("unsilence-done", { count }) : say("unsilence-none")),
    };
  },
};
