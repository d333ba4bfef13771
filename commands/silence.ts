import { listenerOf } from "../src/alerts/listener.js";
import { addSilence, MAX_SILENCES, type Silence } from "../src/alerts/subscription.js";
import { DAY, parseDuration } from "../src/config/duration.js";
import { silenceText } from "../src/present/notices.js";
import { duration, marked, say } from "../src/present/text.js";
import { alertScope } from "./alert-scope.js";
import { parseArguments, wordsOf } from "./arguments.js";
import { type Command, UsageError } from "./types.js";

const LONGEST_MS = 30 * DAY;
const MAX_REASON = 200;
/** The scope is at most `CLUSTER -n NAME`. */
const MAX_SCOPE_WORDS = 3;

export const silence: Command = {
  name: "silence",
  async run(context) {
    const { services, caller } = context;
    const typed = wordsOf(context.text);
    const at = typed.findIndex((word) => parseDuration(word) !== undefined);
    const lengthMs = parseDuration(typed[at] ?? "");
    if (!lengthMs || at > MAX_SCOPE_WORDS) throw new UsageError(say("silence-needs-duration"));
    if (lengthMs > LONGEST_MS) throw new UsageError(say("silence-too-long", { limit: duration(LONGEST_MS / 1000) }));
    const {
      words: [scope],
      namespace,
    } = parseArguments(typed.slice(0, at).join(" "), 1);

    const added: Silence = {
      ...(await alertScope(context, { scope, namespace })),
      until: Date.now() + lengthMs,
      by: caller.actor,
      reason:
        typed
          .slice(at + 1)
          .join(" ")
          .slice(0, MAX_REASON) || undefined,
    };
    const { origin } = await listenerOf(caller.chat, context);
    const isAdded = await services.alerts.editSubscription(origin, (subscription) =>
      addSilence(subscription, added, Date.now()),
    );
    if (!isAdded) throw new UsageError(say("silence-too-many", { limit: MAX_SILENCES }));
    return { message: caller.words.message(marked("🔕", say("silence-added", { silence: silenceText(added) }))) };
  },
};
