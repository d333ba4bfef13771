/** What `spread` and `preflight` share: they read a scope as `diagnose` does, from a cluster or a dump. */
import { open } from "node:fs/promises";
import { basename } from "node:path";
import { isNamespaceName } from "../cluster/api/paths.js";
import type { Source, Survey } from "../cluster/source.js";
import { type Config, loadClusterConfig, thresholdsOf } from "../config/config.js";
import type { Language } from "../i18n/languages.js";
import type { ScopeQuery } from "../inquiry/errand.js";
import { inquire } from "../inquiry/inquire.js";
import { Problem } from "../problem.js";
import { matchesAny } from "../scope/area.js";
import { nearest } from "../scope/nearest.js";
import { scopeQuery } from "../scope/query.js";
import { readNames } from "../scope/reading.js";
import type { Scope } from "../upgrade/facts.js";
import type { Advice } from "../upgrade/report.js";
import type { Options } from "./options.js";
import type { Answered } from "./print.js";
import { problemText } from "./problem-text.js";

export const FLAGS = { texts: ["file", "now", "namespace", "context", "config"], switches: ["json"] };

const ISO_TIME = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?$/i;

export interface Subject {
  name: string;
  isFile: boolean;
  namespaces: Source["namespaces"];
  advisor: Advice;
}

export interface Asked<T> {
  query: ScopeQuery;
  suggestions: string[];
  /** `looked` is left out where the scope matched nothing. */
  answers: (Answered & { looked?: T })[];
}

type Looked = Pick<Survey, "now" | "gaps" | "podsSeen">;

function parseNow(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const match = ISO_TIME.exec(text);
  const time = match ? Date.parse(match[1] || text.length === 10 ? text : `${text}Z`) : Number.NaN;
  const day = text.slice(0, 10);
  if (Number.isNaN(time) || !new Date(day).toJSON()?.startsWith(day))
    throw new Problem("config-bad-value", { key: "--now", expected: "iso-time" });
  return time;
}

async function withFile<T>(
  file: string,
  read: (input: AsyncIterable<Uint8Array>, size?: number) => Promise<T>,
): Promise<T> {
  if (file === "-") return read(process.stdin);
  const unreadable = (reason = ""): Problem => new Problem("config-unreadable", { file, reason });
  const handle = await open(file).catch((error: NodeJS.ErrnoException) => Promise.reject(unreadable(error.code)));
  try {
    const stats = await handle.stat();
    if (stats.isDirectory()) throw unreadable("EISDIR");
    return await read(handle.createReadStream({ autoClose: false }), stats.isFile() ? stats.size : undefined);
  } finally {
    await handle.close();
  }
}

async function openSubjects({ texts: { file, context, ...texts } }: Options, config: Config): Promise<Subject[]> {
  const now = parseNow(texts.now);
  const thresholds = thresholdsOf(config);
  if (file !== undefined) {
    const [{ readDump }, { DumpAdvisor }] = await Promise.all([
      import("../cluster/upgrade/dump.js"),
      import("../upgrade/dump-advisor.js"),
    ]);
    const dump = await withFile(file, (input, size) => readDump(input, { ...thresholds, now, size }));
    const namespaces: Subject["namespaces"] = async () => ({ names: dump.namespaces, complete: true, gaps: [] });
    return [
      {
        name: file === "-" ? "stdin" : basename(file),
        isFile: true,
        namespaces,
        advisor: new DumpAdvisor(dump, thresholds),
      },
    ];
  }
  const [{ connectClusters }, { LiveSource }, { UpgradeAdvisor }] = await Promise.all([
    import("../cluster/connection.js"),
    import("../cluster/live/source.js"),
    import("../upgrade/advisor.js"),
  ]);
  // With no Redis there is no memory of evictions, and nothing here makes one.
  const forgetful = { recentlyMoved: async () => false, noteMoved: async () => undefined };
  return (await connectClusters(config, context)).map(({ name, api, namespaces }) => {
    const source = new LiveSource(api, { ...thresholds, namespaces, now });
    const advisor = new UpgradeAdvisor({
      api,
      source,
      namespaces,
      ...thresholds,
      ...forgetful,
      findingsPerCause: Infinity,
    });
    return { name, isFile: false, namespaces: () => source.namespaces(), advisor };
  });
}

export async function askInScope<T extends Looked>(
  options: Options,
  scope: string | undefined,
  look: (subject: Subject, namespaces: Scope, config: Config) => Promise<T>,
): Promise<Asked<T>> {
  const { namespace } = options.texts;
  if (namespace !== undefined && !isNamespaceName(namespace))
    throw new Problem("config-bad-value", { key: "--namespace", expected: "namespace" });
  const config = loadClusterConfig(process.env, options.texts.config);
  const subjects = await openSubjects(options, config);
  const clusters = subjects.filter(({ isFile }) => !isFile).map(({ name }) => name);
  const query = scopeQuery({ scope, namespace }, config.scopes, clusters);
  const wanted = query.kind === "scope" ? query.reading.clusters : undefined;
  const asked = subjects.filter(({ name, isFile }) => isFile || matchesAny(wanted, name));
  if (asked.length === 0 || (namespace !== undefined && !readNames(scope, config.scopes, clusters)))
    throw new Problem("cli-no-cluster", { name: scope ?? "" });

  const answer = async (subject: Subject): Promise<Asked<T>["answers"][number]> => {
    let looked: T | undefined;
    const survey: Source["survey"] = async (names) => {
      looked = await look(subject, names, config);
      return { now: looked.now, gaps: looked.gaps, podsSeen: looked.podsSeen, cases: [] };
    };
    // A scope is read from these two alone.
    const report = await inquire({ namespaces: subject.namespaces, survey } as Source, { query }, thresholdsOf(config));
    return {
      name: subject.name,
      isFile: subject.isFile,
      report,
      looked: report.answer.kind === "surveyed" ? looked : undefined,
    };
  };
  const suggestions = query.kind === "guess" ? nearest(query.text, [...Object.keys(config.scopes), ...clusters]) : [];
  return { query, suggestions, answers: await Promise.all(asked.map(answer)) };
}

/** A pipeline that asked for JSON gets JSON, whatever happened. */
export async function withJsonErrors(
  args: readonly string[],
  language: Language,
  run: () => Promise<number>,
): Promise<number> {
  try {
    return await run();
  } catch (error) {
    if (error instanceof Problem && args.includes("--json")) {
      const gap = { id: error.id, text: problemText(error, language) };
      console.log(JSON.stringify({ findings: [], gaps: [gap] }, undefined, 2));
    }
    throw error;
  }
}
