import type { Attachment, Message } from "../src/chat/message.js";
import type { IncomingCommand } from "../src/chat/platform.js";
import type { Caller, Callers } from "../src/gateway/callers.js";
import type { Question } from "../src/gateway/looks.js";
import type { PastedPod } from "../src/inquiry/errand.js";
import type { Text } from "../src/present/text.js";
import type { Services } from "../src/services.js";

/** The caller may ask about something, or the command would not run. Nothing here can reach a cluster. */
export interface Context {
  /** What followed the command's name. */
  text: string;
  incoming: IncomingCommand;
  caller: Caller;
  callers: Callers;
  services: Services;
}

/** A question goes to the workers, limited to what the caller may see. */
export type Reply =
  | { question: Omit<Question, "sight"> }
  /** `findLive` are pods that the message is about. If one is stuck in a cluster, a second message offers its fix. */
  | { message: Message; file?: Attachment; findLive?: PastedPod[] };

/** Worded by `usage-<name>` and `about-<name>`. */
export interface Command {
  name: string;
  run(context: Context): Promise<Reply>;
}

/** Answered with its text and the command's usage. */
export class UsageError extends Error {
  constructor(readonly text: Text) {
    super("usage");
  }
}
