import { shareableBuffer } from '../../../core/arrays.js';

/** A guide's cost for a pose that it does not cover. */
export const OFF_GUIDE = 0xffff;
export const ROBOTS_PER_BLOCK = 16;
/** The entries of one guide's table. Both are powers of two. */
export const ENTRIES = { least: 128, most: 2048 } as const;
/** A spot, and a cost for each heading. */
const WORDS_PER_ENTRY = 3;
/**
 * A guide's first words: its trip, the step in which it was made, the revisions that it was made and last checked for,
 * and the cost from its end to the goal.
 */
export const [TRIP, MADE_AT, MADE_FOR, CHECKED_FOR, BEYOND] = [0, 1, 2, 3, 4];
const HEADER_WORDS = 5;
/** In `BEYOND`. */
export const NO_ROUTE = -1;

export function blockBytes(entries: number): number {
  return 4 * ROBOTS_PER_BLOCK * (HEADER_WORDS + WORDS_PER_ENTRY * entries);
}

export function allocateBlock(entries: number): Int32Array {
  return new Int32Array(shareableBuffer(blockBytes(entries)));
}

/**
 * What it costs one robot to reach its goal from the poses along and beside its route. A table for the whole map would
 * take too much time and memory. It is a hash table by spot, so that it outlasts edits.
 */
export class Guide {
  readonly words: Int32Array;
  readonly costs: Uint16Array;
  readonly entries: number;

  constructor(block: Int32Array, index: number) {
    const length = block.length / ROBOTS_PER_BLOCK;
    this.words = block.subarray(index * length, (index + 1) * length);
    this.costs = new Uint16Array(block.buffer, this.words.byteOffset, 2 * length);
    this.entries = (length - HEADER_WORDS) / WORDS_PER_ENTRY;
  }

  /** How many spots it can hold and still be quick. */
  get room(): number {
    return Math.floor(0.6 * this.entries);
  }

  clear(): void {
    this.words.fill(-1);
  }

  /** Where the spot's four costs begin. They are `OFF_GUIDE` if it has none. */
  find(spot: number): number {
    const { words } = this;
    const mask = this.entries - 1;
    // Neighbours in a row share a cache line.
    for (let entry = ((Math.imul(spot >> 2, 0x9e3779b1) >>> 18) << 2) | (spot & 3); ; entry++) {
      const word = HEADER_WORDS + WORDS_PER_ENTRY * (entry & mask);
      if (words[word] === spot || words[word] < 0) return 2 * word + 2;
    }
  }

  costFrom(spot: number, heading: number): number {
    return this.costs[this.find(spot) + heading];
  }

  /** In the best heading. */
  leastFrom(spot: number): number {
    const { costs } = this;
    const first = this.find(spot);
    return Math.min(costs[first], costs[first + 1], costs[first + 2], costs[first + 3]);
  }

  add(spot: number): number {
    const position = this.find(spot);
    this.words[position / 2 - 1] = spot;
    return position;
  }
}

export function guidesIn(block: Int32Array): Guide[] {
  return Array.from({ length: ROBOTS_PER_BLOCK }, (_, index) => new Guide(block, index));
}
