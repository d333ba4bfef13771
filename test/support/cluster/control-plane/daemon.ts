import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, openSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { waitFor } from "../wait.js";

// The pipe on stdin closes however the parent ends, SIGKILL included. The watcher then kills its own process group.
const DIE_WITH_PARENT = 'exec 3<&0; (read _ <&3; kill -s KILL -- -$$) & exec "$@" </dev/null 3<&-';
const SHOWN_LOG_CHARACTERS = 4000;

export class PortTaken extends Error {}

/** A background program that logs to `NAME.log` in the folder and never outlives this process. */
export class Daemon {
  private readonly child: ChildProcess;
  private readonly logFile: string;
  private readonly logStart: number;
  private readonly exit: Promise<void>;
  private exited = false;

  constructor(
    private readonly name: string,
    folder: string,
    command: string[],
    env: NodeJS.ProcessEnv = {},
  ) {
    this.logFile = join(folder, `${name}.log`);
    const log = openSync(this.logFile, "a");
    this.logStart = statSync(this.logFile).size;
    // The caller's environment stays out: ETCD_*, KUBERNETES_* and proxy variables would redirect these programs.
    this.child = spawn("/bin/sh", ["-c", DIE_WITH_PARENT, name, ...command], {
      cwd: folder,
      // Memory is cheaper than CPU here, so Go collects less often.
      env: { PATH: process.env.PATH, HOME: folder, TMPDIR: folder, GOGC: "300", ...env },
      detached: true,
      stdio: ["pipe", log, log],
    });
    closeSync(log);
    this.exit = new Promise<void>((resolve) => {
      const ended = () => {
        this.exited = true;
        resolve();
      };
      this.child.once("exit", ended).once("error", ended);
    });
  }

  log(): string {
    return readFileSync(this.logFile).subarray(this.logStart).toString();
  }

  /** Fails with the end of the log if the program exits or takes too long. */
  async ready(check: () => Promise<unknown> | unknown): Promise<void> {
    try {
      await waitFor(`${this.name} to start`, () => {
        if (this.exited) throw new Error(`${this.name} exited`);
        return check();
      });
    } catch (error) {
      await this.stop();
      const log = this.log();
      const Failure = log.includes("address already in use") ? PortTaken : Error;
      throw new Failure(`${(error as Error).message}. Its log ends:\n${log.slice(-SHOWN_LOG_CHARACTERS)}`);
    }
  }

  /** The data is thrown away, so there is nothing to shut down gracefully. */
  async stop(): Promise<void> {
    this.child.kill("SIGKILL");
    await this.exit;
  }
}
