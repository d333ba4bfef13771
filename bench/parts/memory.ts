import { MIB, memory, progress, type Row } from "../figures.js";
import type { Serve } from "../serve.js";

/** The peak so far, and then the peak with a spread check, which a running bot does unasked every few hours. */
export async function peakMemory(serve: Serve, subject: string, limitMib: number): Promise<Row[]> {
  const row = (figure: string, faults: string[]): Row => {
    const { now, peak } = serve.memory();
    return {
      figure,
      measured: `${memory(peak)} at peak, ${memory(now)} at the end`,
      target: `under ${limitMib} MiB`,
      isMet: peak < limitMib * MIB,
      faults: [...faults, ...serve.faults],
    };
  };
  const before = row(`RSS of \`serve\`, ${subject}`, (await serve.ask(1)).faults);
  progress("Running a spread check");
  return [before, row("The same, through a spread check", await serve.checkSpread())];
}
