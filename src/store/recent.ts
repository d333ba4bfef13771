const KEPT_MS = 60_000;
const MAX_BYTES = 8 * 1024 * 1024;

/** The last minute's writes of this process, as JSON, for putting back what a failover threw away. */
export class RecentWrites {
  /** Oldest first. */
  private readonly writes = new Map<string, { json: string; at: number }>();
  private bytes = 0;

  note(id: string, document: unknown): void {
    this.forget(id);
    const json = JSON.stringify(document);
    const now = Date.now();
    this.writes.set(id, { json, at: now });
    this.bytes += json.length;
    for (const [oldest, { at }] of this.writes) {
      if (this.bytes <= MAX_BYTES && now - at < KEPT_MS) break;
      this.forget(oldest);
    }
  }

  /** Those made within a minute before that time. */
  before(time: number): string[] {
    return [...this.writes.values()].filter(({ at }) => time - at < KEPT_MS).map(({ json }) => json);
  }

  private forget(id: string): void {
    this.bytes -= this.writes.get(id)?.json.length ?? 0;
    this.writes.delete(id);
  }
}
