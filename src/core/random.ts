const WEYL_STEP = 0x9e3779b9;

/** A seeded generator (a mixed Weyl sequence) that gives the same numbers on every machine. */
export class Random {
  /** In a typed array because a plain field would box every value past 31 bits. */
  private readonly state: Int32Array = new Int32Array(1);

  constructor(seed: number) {
    this.state[0] = mix(seed ^ mix(Math.floor(seed / 2 ** 32) + WEYL_STEP));
  }

  /** From 0 up to but not including 1. */
  fraction(): number {
    this.state[0] += WEYL_STEP;
    return (mix(this.state[0]) >>> 0) / 2 ** 32;
  }

  below(limit: number): number {
    return (this.fraction() * limit) | 0;
  }

  /** Both ends included. */
  between(least: number, most: number): number {
    return least + this.below(most - least + 1);
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)];
  }

  shuffle<Item>(items: { length: number; [index: number]: Item }, count = items.length): void {
    for (let last = count - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
  }
}

/** Spreads every bit of a 32-bit number over all the others. */
export function mix(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  const second = Math.imul(first ^ (first >>> 15), 0x735a2d97);
  return second ^ (second >>> 15);
}
