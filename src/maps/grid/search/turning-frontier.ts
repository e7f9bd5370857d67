import { doubled } from '../../../core/arrays.js';
import { BucketQueue } from '../../../core/structures/bucket-queue.js';

const NONE = -1;
const FIRST_ENTRIES = 256;
/** A frontier that has grown past this gives its memory back when its search ends. */
const MOST_KEPT_BYTES = 2 ** 17;

/** A queue of ways, each a cell, a word and a cost. A way takes memory only while it waits. */
export class TurningFrontier {
  /** Of the way that `pop` gave last. */
  word = 0;
  cost = 0;
  private queue: BucketQueue = new BucketQueue();
  /** For an entry that is free, the next free one. */
  private cells: Int32Array = new Int32Array(FIRST_ENTRIES);
  private words: Int32Array = new Int32Array(FIRST_ENTRIES);
  private costs: Float64Array = new Float64Array(FIRST_ENTRIES);
  private freeEntry = NONE;
  private usedEntries = 0;

  get bytes(): number {
    return this.queue.bytes + 2 * this.costs.byteLength;
  }

  begin(span: number): void {
    this.queue.reset(span);
    this.freeEntry = NONE;
    this.usedEntries = 0;
  }

  push(cell: number, word: number, cost: number, key: number): void {
    let entry = this.freeEntry;
    if (entry !== NONE) this.freeEntry = this.cells[entry];
    else entry = this.usedEntries++;
    if (entry === this.words.length) {
      this.cells = doubled(this.cells);
      this.words = doubled(this.words);
      this.costs = doubled(this.costs);
    }
    this.cells[entry] = cell;
    this.words[entry] = word;
    this.costs[entry] = cost;
    this.queue.push(entry, key);
  }

  /** The cell of the way with the least key, or -1. */
  pop(): number {
    const entry = this.queue.pop();
    if (entry === NONE) return NONE;
    const cell = this.cells[entry];
    this.word = this.words[entry];
    this.cost = this.costs[entry];
    this.cells[entry] = this.freeEntry;
    this.freeEntry = entry;
    return cell;
  }

  shrink(): void {
    if (this.bytes <= MOST_KEPT_BYTES) return;
    this.queue = new BucketQueue();
    this.cells = new Int32Array(FIRST_ENTRIES);
    this.words = new Int32Array(FIRST_ENTRIES);
    this.costs = new Float64Array(FIRST_ENTRIES);
  }
}
