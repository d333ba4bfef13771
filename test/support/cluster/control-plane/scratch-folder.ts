import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

// The second try is for programs that were still writing when their parent was killed.
const REMOVE_WHEN_PARENT_ENDS = 'read _; rm -rf -- "$1" || { sleep 2; rm -rf -- "$1"; }';

/** A private temporary folder that goes away even if this process is killed. */
export function scratchFolder(): { path: string; remove(): Promise<void> } {
  const path = mkdtempSync(join(tmpdir(), "stuckbot-cluster-"));
  const janitor = spawn("/bin/sh", ["-c", REMOVE_WHEN_PARENT_ENDS, "janitor", path], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  const removed = once(janitor, "exit");
  return {
    path,
    async remove() {
      janitor.stdin.destroy();
      await removed;
    },
  };
}
