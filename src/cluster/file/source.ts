import type { Clock } from "../../diagnose/facts.js";
import { Problem } from "../../problem.js";
import { nearest } from "../../scope/nearest.js";
import type { NamespaceList, PodName, PodSearch, Source, Survey } from "../source.js";
import { DUMP_COMMAND, gapsAbout } from "./gaps.js";
import { type Entry, Inventory, keyOf } from "./inventory.js";
import { MAX_FILE_BYTES, tooLarge } from "./limits.js";
import { readPaste } from "./paste/paste.js";
import { readContents } from "./read.js";

export interface FileOptions {
  /** When the file was taken. Default: when it says so itself, else the present. */
  now?: number;
  stuckAfterMs: number;
  maxBytes?: number;
  /** Where it is known, an oversized file is refused unread. */
  size?: number;
}

const MAX_MATCHES = 20;

/** Reads a dump or a paste to its end. Fails only with a `Problem`, which never quotes the content. */
export async function openFile(input: AsyncIterable<Uint8Array>, options: FileOptions): Promise<Source> {
  const { stuckAfterMs, maxBytes = MAX_FILE_BYTES, size = 0 } = options;
  if (size > maxBytes) throw tooLarge("file", maxBytes);
  const inventory = new Inventory();
  const contents = await readContents(input, maxBytes, inventory);
  if (contents.isBlank) throw new Problem("file-empty");
  const pasted = readPaste(contents.lines, inventory, options);
  const sawFailure = contents.sawFailure || pasted.sawFailure;

  if (inventory.pods.size === 0) {
    if (sawFailure) throw new Problem("file-kubectl-failed");
    if (!inventory.emptyListing) {
      const isKubernetes = contents.objects > 0 || pasted.recognised;
      throw new Problem(isKubernetes ? "file-no-pods" : "file-not-kubernetes", { command: DUMP_COMMAND });
    }
  }
  if (sawFailure) inventory.addGap({ id: "file-kubectl-failed" });
  return new FileSource(inventory, { now: pasted.now, stuckAfterMs });
}

class FileSource implements Source {
  private readonly entries: Entry[];

  constructor(
    private readonly inventory: Inventory,
    private readonly clock: Clock,
  ) {
    this.entries = [...inventory.pods.values()];
  }

  async namespaces(): Promise<NamespaceList> {
    const names = new Set([...this.inventory.namespaces, ...this.entries.map(({ pod }) => pod.namespace)]);
    return { names: [...names].sort(), complete: true, gaps: [] };
  }

  async survey(namespaces: readonly string[] | "all"): Promise<Survey> {
    const wanted = namespaces === "all" ? undefined : new Set(namespaces);
    const seen = this.entries.filter(({ pod }) => wanted?.has(pod.namespace) ?? true);
    const { cases, ...rest } = this.surveyOf(seen.filter(({ pod, pasted }) => pod.deadline !== undefined || pasted));
    return { ...rest, cases: cases.filter(({ pod }) => pod.deadline !== undefined), podsSeen: seen.length };
  }

  async findPods(nameOrPrefix: string, namespace?: string): Promise<PodSearch> {
    const pods = this.entries
      .map(({ pod }) => ({ namespace: pod.namespace, name: pod.name }))
      .filter((pod) => namespace === undefined || pod.namespace === namespace);
    const exact = pods.filter(({ name }) => name === nameOrPrefix);
    const matches = exact.length > 0 ? exact : pods.filter(({ name }) => name.startsWith(nameOrPrefix));
    const names = matches.length > 0 ? [] : pods.map(({ name }) => name);
    const similar = nearest(nameOrPrefix, names).flatMap((near) => pods.find(({ name }) => name === near) ?? []);
    const gaps = [...this.inventory.gaps.values()];
    return { matches: matches.slice(0, MAX_MATCHES), total: matches.length, similar, gaps };
  }

  async examine(pods: readonly PodName[]): Promise<Survey> {
    return this.surveyOf(pods.flatMap((pod) => this.inventory.pods.get(keyOf(pod)) ?? []));
  }

  private surveyOf(entries: readonly Entry[]): Survey {
    const examined = entries.map((entry) => ({ entry, podCase: this.inventory.caseOf(entry) }));
    return {
      now: this.clock.now,
      cases: examined.map(({ podCase }) => podCase),
      podsSeen: entries.length,
      gaps: [...this.inventory.gaps.values(), ...gapsAbout(examined, this.clock)],
    };
  }
}
