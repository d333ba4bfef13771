import { isIP } from "node:net";
import type { RedisOptions } from "ioredis";

const DEFAULT_PORT = 6379;
const DEFAULT_SENTINEL_PORT = 26379;

export interface SentinelSettings {
  /** `host:port` each. With these, the URL's host is the name of the master. */
  redisSentinels?: readonly string[];
  redisSentinelPassword?: string;
}

/** A password may hold a bare `%`, which is then no escape. */
function unescaped(text: string): string | undefined {
  try {
    return decodeURIComponent(text) || undefined;
  } catch {
    return text;
  }
}

function hostOf({ hostname }: URL): string {
  return hostname.replace(/^\[(.*)\]$/, "$1");
}

/** Reads `redis://`, `rediss://` and `unix://` URLs. */
export function redisAddress(
  text: string,
  { redisSentinels = [], redisSentinelPassword }: SentinelSettings = {},
): RedisOptions {
  const url = new URL(text);
  const credentials = { username: unescaped(url.username), password: unescaped(url.password) };
  if (url.protocol === "unix:") return { path: unescaped(url.pathname), ...credentials };
  const host = hostOf(url);
  const isSecure = url.protocol === "rediss:";
  const common = { ...credentials, family: 0, db: Number(url.pathname.slice(1)) || 0 };
  if (redisSentinels.length === 0) {
    const tls = isSecure ? { servername: isIP(host) ? undefined : host } : undefined;
    return { ...common, host, port: Number(url.port || DEFAULT_PORT), tls };
  }
  const sentinels = redisSentinels.map((sentinel) => new URL(`redis://${sentinel}`));
  return {
    ...common,
    name: host,
    sentinels: sentinels.map((sentinel) => ({
      host: hostOf(sentinel),
      port: Number(sentinel.port || DEFAULT_SENTINEL_PORT),
    })),
    sentinelPassword: redisSentinelPassword,
    sentinelCommandTimeout: 2000,
    // Otherwise a client stays with a deposed master, whose writes are about to be thrown away.
    failoverDetector: true,
    ...(isSecure && { enableTLSForSentinelMode: true, tls: {}, sentinelTLS: {} }),
  };
}
