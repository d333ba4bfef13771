import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";

const WAIT_MS = 250;
/** WAIT blocks the connection, so after one that came to nothing the other commands get their turn. */
const REST_MS = 250;
const ALONE_FRESH_MS = 2000;

/** Tells whether what a master has taken would survive a failover. Redis replicates after it answers. */
export class Replication {
  private connections = 0;
  private last: Promise<unknown> = Promise.resolve();
  private next: Promise<boolean> | undefined;
  private aloneAt = -Infinity;

  constructor(
    private readonly client: Redis,
    private readonly markerKey: string,
  ) {
    client.on("connect", () => {
      this.connections++;
      this.aloneAt = -Infinity;
    });
  }

  /**
   * True once a replica has all that this master has taken so far, from any client. False after `withinMs`, or if the
   * connection is lost, since the next may be to another master. It tries at least once, and never rejects.
   */
  async confirmed(withinMs: number): Promise<boolean> {
    const { connections } = this;
    const deadline = Date.now() + withinMs;
    const isSameMaster = (): boolean => this.client.status === "ready" && this.connections === connections;
    while (isSameMaster()) {
      if (await this.sharedProbe()) return isSameMaster();
      if (Date.now() >= deadline) break;
    }
    return false;
  }

  /** All who come while one probe is under way share the next. */
  private sharedProbe(): Promise<boolean> {
    if (!this.next) {
      this.next = this.last.then(() => {
        this.next = undefined;
        return this.probe().catch(() => false);
      });
      this.last = this.next.then((isConfirmed) => (isConfirmed ? undefined : sleep(REST_MS)));
    }
    return this.next;
  }

  private async probe(): Promise<boolean> {
    const { client } = this;
    if (Date.now() - this.aloneAt < ALONE_FRESH_MS) return true;
    // WAIT counts only up to this connection's last write, so one is made.
    const [, replicas] = await Promise.all([client.set(this.markerKey, 1, "PX", 1000), client.wait(1, WAIT_MS)]);
    if (replicas > 0) return true;
    // Whoever runs a master that takes writes with no replica has chosen not to wait for one.
    const info = await client.info("replication");
    const isAlone = /^connected_slaves:0/m.test(info) && !info.includes("min_slaves_good_slaves");
    if (isAlone) this.aloneAt = Date.now();
    return isAlone;
  }
}
