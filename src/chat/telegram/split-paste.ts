import { MAX_PASTE_BYTES } from "../paste.js";
import { type Part, rejoin } from "./rejoin.js";

/** Telegram's apps cut a long text at 4096 characters, or at a break in the second half of them. */
const SHORTEST_CUT_PART = 2000;
const QUIET_MS = { afterLong: 3000, afterShort: 1000 };

export function mayBeCut(text: string): boolean {
  return text.length >= SHORTEST_CUT_PART;
}

/** A paste, and the messages from the same person that follow it at once. */
export class SplitPaste {
  /** Resolves once it is known whether the paste will be read, and so whether its sender may ask. */
  readonly decided: Promise<void>;
  private decide = (): void => undefined;
  private finish = (): void => undefined;
  /** By message id. Undefined while it is not being read. */
  private parts: Map<number, Part> | undefined;
  private bytes = 0;
  private quietMs: number;
  private timer: NodeJS.Timeout | undefined;
  isAlone = true;

  constructor(
    private readonly first: Part & { id: number },
    private readonly onQuiet: () => void,
  ) {
    this.quietMs = quietAfter(first.text);
    this.decided = new Promise((resolve) => {
      this.decide = resolve;
    });
  }

  /** Until the decision, a part is only an update that has not been taken yet. */
  async add(id: number, text: string): Promise<void> {
    await this.decided;
    this.isAlone = false;
    this.quietMs = quietAfter(text);
    this.listen();
    if (!this.parts || this.parts.has(id) || id < this.first.id) return;
    this.parts.set(id, { text, length: text.length });
    this.bytes += Buffer.byteLength(text);
    if (this.bytes > MAX_PASTE_BYTES) this.finish();
  }

  async *read(): AsyncGenerator<Uint8Array> {
    const parts = new Map<number, Part>([[this.first.id, this.first]]);
    this.parts = parts;
    await new Promise<void>((resolve) => {
      this.finish = resolve;
      this.settle();
    });
    this.parts = undefined;
    yield Buffer.from(rejoin([...parts].sort(([a], [b]) => a - b).map(([, part]) => part)));
  }

  /** Called unread, it drops the parts as they come: one refusal is enough for them all. */
  settle(): void {
    if (!this.timer) this.listen();
    this.decide();
  }

  private listen(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.onQuiet();
      this.finish();
    }, this.quietMs);
  }
}

function quietAfter(text: string): number {
  return mayBeCut(text) ? QUIET_MS.afterLong : QUIET_MS.afterShort;
}
