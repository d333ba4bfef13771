import type { RedisOptions } from "ioredis";

const DEFAULT_PORT = 6379;

/** A password may hold a bare `%`, which is then no escape. */
function unescaped(text: string): string | undefined {
  try {
    return decodeURIComponent(text) || undefined;
  } catch {
    return text;
  }
}

/** Reads `redis://`, `rediss://` and `unix://` URLs. */
export function redisAddress(text: string): RedisOptions {
  const url = new URL(text);
  const credentials = { username: unescaped(url.username), password: unescaped(url.password) };
  if (url.protocol === "unix:") return { path: unescaped(url.pathname), ...credentials };
  const host = url.hostname.replace(/^\[(.*)\]$/, "$1");
  return {
    host,
    port: Number(url.port || DEFAULT_PORT),
    family: 0,
    db: Number(url.pathname.slice(1)) || 0,
    tls: url.protocol === "rediss:" ? {} : undefined,
    ...credentials,
  };
}
