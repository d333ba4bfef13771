import { open } from "node:fs/promises";
import { basename } from "node:path";
import type { Source } from "../cluster/source.js";
import { type Config, thresholdsOf } from "../config/config.js";
import type { Thresholds } from "../diagnose/facts.js";
import { Problem } from "../problem.js";
import type { Options } from "./options.js";

const ISO_TIME = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?$/i;
const READ_BYTES = 1024 * 1024;

export interface NamedSource {
  name: string;
  source: Source;
  isFile: boolean;
}

/** A time without a zone is UTC, as all of Kubernetes' are. */
function parseNow(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const match = ISO_TIME.exec(text);
  const time = match ? Date.parse(match[1] || text.length === 10 ? text : `${text}Z`) : Number.NaN;
  // Date.parse takes 30 February for 2 March.
  const day = text.slice(0, 10);
  if (Number.isNaN(time) || !new Date(day).toJSON()?.startsWith(day))
    throw new Problem("config-bad-value", { key: "--now", expected: "iso-time" });
  return time;
}

async function fileSource(file: string, now: number | undefined, thresholds: Thresholds): Promise<NamedSource> {
  const { openFile } = await import("../cluster/file/source.js");
  if (file === "-")
    return { name: "stdin", isFile: true, source: await openFile(process.stdin, { now, ...thresholds }) };
  const unreadable = (reason = ""): Problem => new Problem("config-unreadable", { file, reason });
  const handle = await open(file).catch((error: NodeJS.ErrnoException) => Promise.reject(unreadable(error.code)));
  try {
    const stats = await handle.stat();
    if (stats.isDirectory()) throw unreadable("EISDIR");
    const input = handle.createReadStream({ highWaterMark: READ_BYTES, autoClose: false });
    const source = await openFile(input, { now, ...thresholds, size: stats.isFile() ? stats.size : undefined });
    return { name: basename(file), isFile: true, source };
  } finally {
    await handle.close();
  }
}

/** The file that `--file` names, else the clusters. */
export async function openSources({ texts }: Options, config: Config): Promise<NamedSource[]> {
  const now = parseNow(texts.now);
  const thresholds = thresholdsOf(config);
  if (texts.file !== undefined) return [await fileSource(texts.file, now, thresholds)];
  const [{ connectClusters }, { LiveSource }] = await Promise.all([
    import("../cluster/connection.js"),
    import("../cluster/live/source.js"),
  ]);
  return (await connectClusters(config, texts.context)).map(({ name, api, namespaces }) => ({
    name,
    isFile: false,
    source: new LiveSource(api, { ...thresholds, namespaces, now }),
  }));
}
