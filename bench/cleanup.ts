import { constants } from "node:os";

const stops: (() => Promise<void>)[] = [];
let isInterrupted = false;

/** Starts something, uses it and stops it. A signal stops it too, even while it is still starting. */
export async function using<T extends { stop(): Promise<void> }, R>(
  start: () => T | Promise<T>,
  use: (started: T) => Promise<R>,
): Promise<R> {
  await haltIfInterrupted();
  const starting = Promise.resolve().then(start);
  let stopping: Promise<void> | undefined;
  const stop = (): Promise<void> => {
    stopping ??= starting.then(
      (started) => started.stop(),
      () => undefined,
    );
    return stopping;
  };
  stops.push(stop);
  try {
    return await use(await starting);
  } finally {
    await haltIfInterrupted();
    await stop();
    stops.splice(stops.indexOf(stop), 1);
  }
}

/** What fails because it is being torn down is not a result, so the run goes no further. */
async function haltIfInterrupted(): Promise<void> {
  if (isInterrupted) await new Promise(() => {});
}

export function cleanUpOnSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, async () => {
      if (isInterrupted) return;
      isInterrupted = true;
      process.exitCode = 128 + constants.signals[signal];
      for (const stop of stops.toReversed()) await stop().catch(() => undefined);
      process.exit();
    });
  }
}
