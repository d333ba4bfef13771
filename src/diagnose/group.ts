import { CAUSES, type CauseId, type Finding } from "./finding.js";

export interface Group {
  key: string;
  /** Longest overdue first; never empty. */
  findings: [Finding, ...Finding[]];
}

/** The same for everything that one fault holds, and stable while that fault lasts. */
export function rootKey({ cause, root }: Pick<Finding, "cause" | "root">): string {
  return JSON.stringify([cause, ...Object.entries(root).sort().flat()]);
}

export function severity(cause: CauseId): number {
  return CAUSES.length - CAUSES.indexOf(cause);
}

function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** Worst first: by cause, then by size. */
export function groupByRoot(findings: readonly Finding[]): Group[] {
  const ordered = findings.toSorted(
    (a, b) =>
      b.overdueSeconds - a.overdueSeconds || compareText(a.namespace, b.namespace) || compareText(a.name, b.name),
  );
  const groups = new Map<string, Group>();
  for (const finding of ordered) {
    const key = rootKey(finding);
    const group = groups.get(key);
    if (group) group.findings.push(finding);
    else groups.set(key, { key, findings: [finding] });
  }
  return [...groups.values()].sort(
    (a, b) => severity(b.findings[0].cause) - severity(a.findings[0].cause) || b.findings.length - a.findings.length,
  );
}
