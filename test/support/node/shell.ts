import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { findBusybox } from "./busybox.js";
import type { FixtureHost } from "./fixture-host.js";

export interface ScriptRun {
  exitCode: number;
  output: string;
  /** The commands that it would have run in the node's mount namespace. */
  onNode: string[][];
}

/** No `umount`, `nsenter` or `kill` is among them. */
const APPLETS = ["sh", "awk", "cat", "date", "grep", "ls", "readlink", "sed", "sleep", "sort", "timeout", "xargs"];

// Functions, because some builds of busybox run their own applet ahead of PATH.
const GUARDS = `
nsenter() { printf '%s\\0' "$@" END >>"$RECORD"; return "$NODE_EXIT"; }
umount() { echo "umount outside nsenter" >&2; exit 99; }
kill() { case " $CHILDREN " in *" $2 "*) [ $# = 2 ] && command kill "$@" ;; *) echo "not the test's child: $2" >&2; exit 99 ;; esac; }
`;

/** Runs `sh -c SCRIPT NAME ARGS…` under real busybox. Nothing is unmounted or restarted, and only the host's children get signals. */
export async function runScript(host: FixtureHost, script: string, args: string[], nodeExit = 0): Promise<ScriptRun> {
  if (args[0] !== host.proc) throw new Error(`A script may see only the fixture, not ${args[0]}`);
  if (
    /(?:exec|command|xargs|timeout|env|busybox)\b[^\n|]*\b(?:nsenter|umount|kill) /.test(script.replace(/#.*/g, ""))
  ) {
    throw new Error("This script would get round the functions that stand in for nsenter, umount and kill");
  }
  const program = await findBusybox();
  const folder = mkdtempSync(join(host.folder, "run-"));
  const [bin, record] = [join(folder, "bin"), join(folder, "record")];
  mkdirSync(bin);
  for (const applet of APPLETS) symlinkSync(program, join(bin, applet));
  writeFileSync(record, "");

  const env = { PATH: bin, RECORD: record, NODE_EXIT: String(nodeExit), CHILDREN: [...host.children.keys()].join(" ") };
  const shell = spawn(join(bin, "sh"), ["-c", `exec 2>&1${GUARDS}${script}`, "script", ...args], {
    cwd: folder,
    env,
    stdio: ["ignore", "pipe", "ignore"],
    timeout: 30_000,
  });
  const [output, [exitCode]] = await Promise.all([text(shell.stdout), once(shell, "exit")]);
  const calls = readFileSync(record, "utf8").split("\0END\0").filter(Boolean);
  const onNode = calls.map((call) => {
    const [namespace, dashes, ...command] = call.split("\0");
    if (namespace !== `-m${host.proc}/1/ns/mnt` || dashes !== "--") throw new Error(`Unexpected: nsenter ${call}`);
    return command;
  });
  return { exitCode, output, onNode };
}
