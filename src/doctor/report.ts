import { problemText } from "../cli/problem-text.js";
import type { Language } from "../i18n/languages.js";
import { translatorFor } from "../i18n/translator.js";
import { Problem } from "../problem.js";
import type { Check } from "./check.js";

export interface Section {
  title: string;
  checks: readonly Check[];
}

const MARKS: Readonly<Record<Check["status"], string>> = { ok: "✓", warn: "!", fail: "✗" };

export function countOf(sections: readonly Section[], wanted: Check["status"]): number {
  return sections.flatMap(({ checks }) => checks).filter(({ status }) => status === wanted).length;
}

export function reportText(sections: readonly Section[], language: Language): string {
  const translator = translatorFor(language);
  const say = (id: string, args: Check["args"]): string => problemText(new Problem(id, args), language);
  const linesOf = ({ status, id, args, snippet = [] }: Check): string[] => {
    const fix = status !== "ok" && translator.has(`${id}-fix`) ? [say(`${id}-fix`, args)] : [];
    const [first, ...rest] = [say(id, args), ...fix.map((text) => `→ ${text}`)].flatMap((text) => text.split("\n"));
    return [
      `  ${MARKS[status]} ${first}`,
      ...[...rest, ...snippet.map((line) => `  ${line}`)].map((line) => `    ${line}`),
    ];
  };
  const blocks = sections
    .filter(({ checks }) => checks.length > 0)
    .map(({ title, checks }) => [title, ...checks.flatMap(linesOf)].join("\n"));
  const summary = say("doctor-summary", { failures: countOf(sections, "fail"), warnings: countOf(sections, "warn") });
  return [...blocks, summary].join("\n\n");
}
