export const MIB = 1024 * 1024;
const SHOWN_FAULTS = 3;

export interface Row {
  figure: string;
  measured: string;
  baseline?: string;
  target: string;
  isMet: boolean;
  /** What was wrong with the answers behind the figure. Any makes it a miss. */
  faults: string[];
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

export function count(value: number): string {
  return Math.round(value).toLocaleString("en");
}

export function time(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(2)} s`;
}

/** The median, and the range if there were several runs. */
export function times(ms: readonly number[]): string {
  return time(median(ms)) + (ms.length > 1 ? ` (${time(Math.min(...ms))} to ${time(Math.max(...ms))})` : "");
}

export function memory(bytes: number): string {
  return `${count(bytes / MIB)} MiB`;
}

export function passes({ isMet, faults }: Row): boolean {
  return isMet && faults.length === 0;
}

export function markdown(rows: readonly Row[]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  const result = (row: Row): string =>
    passes(row) ? "pass" : `**miss**${row.faults.length > 0 ? " (see below)" : ""}`;
  const faults = rows.flatMap(({ figure, faults }) =>
    [...new Set(faults)].slice(0, SHOWN_FAULTS).map((fault) => `- ${figure}: ${fault}`),
  );
  return [
    line(["Figure", "Measured", "Baseline", "Target", "Result"]),
    line(Array(5).fill("---")),
    ...rows.map((row) => line([row.figure, row.measured, row.baseline ?? "", row.target, result(row)])),
    ...(faults.length > 0 ? ["", ...faults] : []),
  ].join("\n");
}

/** Goes to standard error, which leaves standard output to the table. */
export function progress(text: string): void {
  console.error(`[${String(Math.round(process.uptime())).padStart(4)} s] ${text}`);
}
