import { isDeepStrictEqual } from "node:util";
import type { PodFacts } from "../../diagnose/facts.js";
import type { ApiClient } from "../api/client.js";
import type { ReadDetail } from "../live/details.js";
import { Reader } from "../live/reader.js";
import type { Gap } from "../source.js";

export const RETRY_MS = 30_000;
/** However often people ask, a detail is read again for at most a tenth of the time. */
const REST_FACTOR = 10;
const PASSING = new Set(["timeout", "unreachable", "unauthorized", "api-error", "admission-timeout"]);

export interface MemoOptions<T> {
  api: ApiClient;
  signal: AbortSignal;
  read: ReadDetail<T>;
  /** What the detail depends on. When this changes, it is read again. */
  basis(pod: PodFacts): string;
  /** Whether it may have changed unseen, so that a person's question reads it again. */
  drifts(pod: PodFacts): boolean;
  /** A second reading differs from the first. */
  onChange(): void;
}

interface Reading<T> {
  value?: T;
  gaps: Gap[];
  at: number;
  tookMs: number;
}

interface Entry<T> {
  basis: string;
  reading?: Reading<T>;
  pending?: Promise<void>;
}

/** One detail of each suspect, read in batches and remembered. */
export class Memo<T> {
  private readonly entries = new Map<string, Entry<T>>();

  constructor(private readonly options: MemoOptions<T>) {}

  get(uid: string): T | undefined {
    return this.entries.get(uid)?.reading?.value;
  }

  isRead(pod: PodFacts): boolean {
    const entry = this.entries.get(pod.uid);
    return entry?.reading !== undefined && entry.basis === this.options.basis(pod);
  }

  gapsOf(uid: string): Gap[] {
    return this.entries.get(uid)?.reading?.gaps ?? [];
  }

  /** Some read failed in a way that should pass. */
  get awaitsRetry(): boolean {
    return [...this.entries.values()].some(({ reading }) => reading && hasPassingGap(reading));
  }

  keepOnly(uids: ReadonlySet<string>): void {
    for (const uid of this.entries.keys()) if (!uids.has(uid)) this.entries.delete(uid);
  }

  /** Starts the reads that are due. `first` ends when every pod has a reading, `all` when none is under way. */
  load(pods: readonly PodFacts[], refresh: boolean): { first: Promise<unknown>; all: Promise<unknown> } {
    const due = new Map<PodFacts, Entry<T>>();
    const entries = pods.map((pod) => {
      const entry = this.entryFor(pod);
      if (this.isDue(pod, entry, refresh)) due.set(pod, entry);
      return entry;
    });
    const pending = due.size > 0 ? this.read(due) : undefined;
    for (const entry of due.values()) entry.pending = pending;
    const ended = (some: Entry<T>[]): Promise<unknown> => Promise.all(new Set(some.map((entry) => entry.pending)));
    return { first: ended(entries.filter(({ reading }) => !reading)), all: ended(entries) };
  }

  private entryFor(pod: PodFacts): Entry<T> {
    const basis = this.options.basis(pod);
    const known = this.entries.get(pod.uid);
    const entry = known?.basis === basis ? known : { basis };
    this.entries.set(pod.uid, entry);
    return entry;
  }

  private isDue(pod: PodFacts, { reading, pending }: Entry<T>, refresh: boolean): boolean {
    if (pending || !reading) return !pending;
    const ageMs = Date.now() - reading.at;
    if (hasPassingGap(reading) && ageMs >= RETRY_MS) return true;
    const isRested = ageMs >= Math.min(reading.tookMs * REST_FACTOR, RETRY_MS);
    return refresh && isRested && (reading.gaps.length > 0 || this.options.drifts(pod));
  }

  private async read(due: ReadonlyMap<PodFacts, Entry<T>>): Promise<void> {
    const { api, signal, read, onChange } = this.options;
    const reader = new Reader(api, signal);
    const started = Date.now();
    const detail = await read(reader, [...due.keys()]);
    let hasChanged = false;
    for (const [pod, entry] of due) {
      const gaps = reader.gaps.filter((gap) => concerns(gap, pod, detail.has(pod.uid)));
      const old = entry.reading;
      const reading = { value: detail.get(pod.uid), gaps, at: Date.now(), tookMs: Date.now() - started };
      // A passing fault must not change a diagnosis back and forth.
      if (hasPassingGap(reading)) reading.value ??= old?.value;
      hasChanged ||= old ? !isDeepStrictEqual([old.value, old.gaps], [reading.value, gaps]) : hasPassingGap(reading);
      entry.reading = reading;
      entry.pending = undefined;
    }
    if (hasChanged) onChange();
  }
}

function hasPassingGap({ gaps }: Reading<unknown>): boolean {
  return gaps.some(({ id }) => PASSING.has(id));
}

/** A batch spans namespaces, and an answer about one must not carry the gaps of another. */
function concerns({ id, namespaces }: Gap, pod: PodFacts, wasRead: boolean): boolean {
  if (Array.isArray(namespaces) && namespaces.length > 0) return namespaces.includes(pod.namespace);
  return !(wasRead && id.startsWith("admission-"));
}
