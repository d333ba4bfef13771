import { say } from "../src/present/text.js";
import { namespaceName, parseArguments } from "./arguments.js";
import { type Command, UsageError } from "./types.js";

const POD = /^(?:pods?|po)$/;
/** A name, or the start of one. */
const NAME = /^[a-z0-9][a-z0-9.-]{0,252}$/;

/** Takes `NAME`, `NAMESPACE/NAME`, and kubectl's `pod/NAME` and `pod NAME`. */
export const why: Command = {
  name: "why",
  async run({ text }) {
    const { words, namespace } = parseArguments(text, 2);
    const [first = "", second] = words.map((word) => word.toLowerCase());
    if (second !== undefined && !POD.test(first)) throw new UsageError(say("usage-extra-word", { word: second }));
    const typed = (second ?? first).replace(/[?,;:]+$/, "");
    if (typed === "") throw new UsageError(say("usage-needs-object"));

    const path = typed.split("/");
    const name = path.pop() ?? "";
    const [inNamespace, extra] = path.filter((part) => !POD.test(part));
    if (!NAME.test(name) || extra !== undefined) throw new UsageError(say("usage-bad-name", { name: typed }));
    const query = { kind: "why", name, namespace: namespace ?? (inNamespace && namespaceName(inNamespace)) } as const;
    return { question: { query: { ...query, namespace: query.namespace || undefined } } };
  },
};
