import { createHash } from "node:crypto";

/** One named stream of a seed. Each part has its own, so that timing in one does not shift another's choices. */
export class Random {
  private drawn = 0;

  constructor(
    private readonly seed: string,
    private readonly name = "",
  ) {}

  stream(name: string | number): Random {
    return new Random(this.seed, `${this.name}/${name}`);
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    return (
      createHash("sha256")
        .update(`${this.seed}${this.name}#${this.drawn++}`)
        .digest()
        .readUInt32BE() /
      2 ** 32
    );
  }

  between(least: number, most: number): number {
    return least + this.next() * (most - least);
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.next() * items.length)] as T;
  }

  /** Deals every item once, in a random order, and then starts over. */
  *deck<T>(items: readonly T[]): Generator<T, never> {
    for (;;) {
      const left = [...items];
      while (left.length > 0) yield* left.splice(Math.floor(this.next() * left.length), 1);
    }
  }
}
