import { key, type Store } from "./redis.js";

/** Pods that were force-deleted from a node, which is still to be checked for their ghosts. */
export interface GhostWatch {
  id: string;
  node: string;
  pods: { namespace: string; name: string; uid: string }[];
  replyTo: unknown;
  expiresAt: number;
}

const ADD = `
redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2])
if redis.call('PTTL', KEYS[1]) < tonumber(ARGV[3]) then redis.call('PEXPIRE', KEYS[1], ARGV[3]) end`;

export class GhostWatches {
  private readonly key: string;

  constructor(
    private readonly store: Store,
    cluster: string,
  ) {
    this.key = key("ghost-watch", cluster);
  }

  async add(watch: GhostWatch): Promise<void> {
    const lifeMs = Math.max(1, Math.ceil(watch.expiresAt - Date.now()));
    await this.store.run((redis) => redis.eval(ADD, 1, this.key, watch.id, JSON.stringify(watch), lifeMs));
  }

  /** Drops those that have expired. */
  async all(): Promise<GhostWatch[]> {
    const watches = (await this.store.run((redis) => redis.hvals(this.key))).map(
      (json): GhostWatch => JSON.parse(json),
    );
    const now = Date.now();
    for (const watch of watches) if (watch.expiresAt <= now) await this.remove(watch);
    return watches.filter(({ expiresAt }) => expiresAt > now);
  }

  async remove({ id }: GhostWatch): Promise<void> {
    await this.store.run((redis) => redis.hdel(this.key, id));
  }
}
