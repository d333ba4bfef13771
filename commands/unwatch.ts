import { listenerOf } from "../src/alerts/listener.js";
import { areasText } from "../src/present/areas.js";
import { list, say } from "../src/present/text.js";
import { scopeName } from "./alert-scope.js";
import { parseArguments } from "./arguments.js";
import type { Command } from "./types.js";

export const unwatch: Command = {
  name: "unwatch",
  async run(context) {
    const {
      words: [scope],
      namespace,
    } = parseArguments(context.text, 1);
    const name = scopeName({ scope, namespace });
    const { origin, configured } = await listenerOf(context.caller.chat, context);
    const { left, removed } = await context.services.alerts.editSubscription(origin, (subscription) => {
      const before = subscription.watches.length;
      subscription.watches = subscription.watches.filter(({ text }) => name !== "" && text !== name);
      return { left: subscription.watches, removed: before - subscription.watches.length };
    });
    const names = list(
      left.map(({ text }) => text || say("everything")),
      left.length,
      20,
    );
    return {
      message: context.caller.words.message(
        removed === 0 && left.length > 0 && say("unwatch-unknown", { text: name, names }),
        left.length > 0 ? say("watch-now", { where: areasText(left) }) : say("watch-none"),
        configured > 0 && say("unwatch-configured"),
      ),
    };
  },
};
