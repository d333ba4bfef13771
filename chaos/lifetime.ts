import { constants } from "node:os";

interface Stoppable {
  stop(): Promise<unknown>;
}

const stops: (() => Promise<unknown>)[] = [];
let isInterrupted = false;

/** Starts something that `stopAll` ends, even while it is still starting. */
export async function own<T extends Stoppable>(start: () => Promise<T> | T): Promise<T> {
  await haltIfInterrupted();
  const starting = Promise.resolve().then(start);
  stops.push(async () => (await starting).stop());
  return starting;
}

/** The last first. */
export async function stopAll(): Promise<void> {
  for (let stop = stops.pop(); stop; stop = stops.pop()) await stop().catch(() => undefined);
}

/** What fails because it is being torn down is no result, so the run goes no further. */
export async function haltIfInterrupted(): Promise<void> {
  if (isInterrupted) await new Promise(() => undefined);
}

/** Ends everything that was started, and then this process. */
export async function abandon(code: number): Promise<void> {
  await haltIfInterrupted();
  isInterrupted = true;
  process.exitCode = code;
  await stopAll();
  process.exit();
}

export function cleanUpOnSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => abandon(128 + constants.signals[signal]));
  }
}
