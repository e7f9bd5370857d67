import { allocate } from '../core/arrays.js';

const WANTED = 0;
const RINGS = 1;

/** Wakes sleeping workers when an item is added to a page that they already have. */
export class Bell {
  readonly words: Int32Array;

  constructor(words: Int32Array = allocate(Int32Array, 2)) {
    this.words = words;
  }

  /** Costs next to nothing unless a worker has gone to sleep since the last ring. */
  ring(): void {
    if (Atomics.load(this.words, WANTED) === 0) return;
    this.waive();
    Atomics.add(this.words, RINGS, 1);
    Atomics.notify(this.words, RINGS);
  }

  /** For when every worker is about to be woken by other means. */
  waive(): void {
    Atomics.store(this.words, WANTED, 0);
  }

  /** Asks to be rung. The worker must then look for work once more, and pass the result to `rungSince`. */
  request(): number {
    const rings = Atomics.load(this.words, RINGS);
    Atomics.store(this.words, WANTED, 1);
    return rings;
  }

  /** Waits on the count and not on the flag, which another worker may have set again after a ring. */
  async rungSince(rings: number): Promise<void> {
    await Atomics.waitAsync(this.words, RINGS, rings).value;
  }
}
