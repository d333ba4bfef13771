import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Phase } from "./options.js";
import type { Replica } from "./rig/replica.js";

/** Does nothing without a folder. */
export function keepLogs(
  folder: string | undefined,
  phase: Phase,
  replicas: readonly Replica[],
  chats: string[],
): void {
  if (folder === undefined) return;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${phase}-chats.txt`), chats.join("\n\n"));
  for (const { name, log } of replicas) {
    const file = join(folder, `${phase}-${name.replace(" ", "-")}.jsonl`);
    writeFileSync(file, log.map((line) => `${JSON.stringify(line)}\n`).join(""));
  }
}
