/** Calls a minute, and the burst let through. Slack allows "short bursts" and gives no number: these are cautious. */
const RATES: Record<string, { perMinute: number; burst: number; perChannel?: boolean }> = {
  "chat.postMessage": { perMinute: 60, burst: 10, perChannel: true },
  "chat.update": { perMinute: 50, burst: 50 },
  "chat.postEphemeral": { perMinute: 100, burst: 100 },
  "users.info": { perMinute: 100, burst: 100 },
  "files.getUploadURLExternal": { perMinute: 100, burst: 100 },
  "files.completeUploadExternal": { perMinute: 100, burst: 100 },
};

export class SlackRates {
  private readonly buckets = new Map<string, { tokens: number; at: number }>();

  constructor(private readonly scale: number | false) {}

  /** Counts a call. Returns 0 if it may pass, else the seconds for `Retry-After`. */
  take(method: string, channel: string | undefined): number {
    const rate = RATES[method];
    if (!rate || this.scale === false) return 0;
    const key = rate.perChannel ? `${method} ${channel}` : method;
    const burst = Math.max(1, rate.burst * this.scale);
    const perSecond = (rate.perMinute * this.scale) / 60;
    const now = Date.now();
    const last = this.buckets.get(key) ?? { tokens: burst, at: now };
    const tokens = Math.min(burst, last.tokens + ((now - last.at) / 1000) * perSecond);
    this.buckets.set(key, { tokens: tokens >= 1 ? tokens - 1 : tokens, at: now });
    return tokens >= 1 ? 0 : Math.ceil((1 - tokens) / perSecond);
  }
}
