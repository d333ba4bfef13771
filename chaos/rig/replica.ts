import { Bot, type BotOptions } from "../../test/support/bot.js";
import type { Json } from "../../test/support/cluster/api.js";
import { haltIfInterrupted } from "../lifetime.js";
import type { Breach } from "../report.js";

/** One gateway or worker, through all its lives. */
export class Replica {
  readonly killedAt: number[] = [];
  private readonly lives: Bot[] = [];
  private readonly killed = new Set<Bot>();
  private starting: Promise<unknown> | undefined;

  constructor(
    readonly name: string,
    private readonly options: BotOptions,
  ) {}

  /** Every line that it logged, in any life. */
  get log(): Json[] {
    return this.lives.flatMap(({ log }) => log);
  }

  /** Two faults may have killed it at once, and it comes back only once. */
  async start(): Promise<void> {
    await haltIfInterrupted();
    const last = this.lives.at(-1);
    if (last && !last.hasEnded && !this.killed.has(last)) return;
    this.starting ??= Bot.start({ ...this.options, folder: this.lives[0]?.folder })
      .then((bot) => this.lives.push(bot))
      .finally(() => {
        this.starting = undefined;
      });
    await this.starting;
  }

  async isReady(): Promise<boolean> {
    return (await fetch(`${this.lives.at(-1)?.url}/readyz`)).ok;
  }

  signal(signal: "SIGSTOP" | "SIGCONT"): void {
    this.lives.at(-1)?.process.kill(signal);
  }

  async kill(): Promise<void> {
    const bot = this.lives.at(-1);
    if (!bot || bot.hasEnded) return;
    this.killed.add(bot);
    this.killedAt.push(Date.now());
    await bot.kill("SIGKILL");
  }

  async stop(): Promise<void> {
    await this.starting?.catch(() => undefined);
    await this.kill();
    await this.lives[0]?.stop();
  }

  misconduct(): Breach[] {
    const crashes = this.lives.filter((bot) => bot.hasEnded && !this.killed.has(bot)).map(() => "ended by itself");
    const errors = this.log.filter(({ level }) => ["error", "fatal", "stderr"].includes(level));
    const faults = [...crashes, ...errors.map((line) => JSON.stringify(line))];
    return faults.map((fault) => ({ rule: "misconduct", detail: `${this.name}: ${fault}` }));
  }
}
