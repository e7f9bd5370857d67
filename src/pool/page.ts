import { shareableBuffer } from '../core/arrays.js';

export const UNPUBLISHED = 0;
export const SETTLED = -1;

export function claimOf(worker: number): number {
  return -2 - worker;
}

const SLOT_BYTES = 16;

/**
 * A run of a job's items in one shared buffer. Workers take items from it without the main thread.
 *
 * A slot's claim goes from UNPUBLISHED to the page's id (free), to a worker's `claimOf`, to SETTLED.
 * A buffer is reused under a new id, so a worker that still holds the old page can claim nothing in it.
 */
export class Page {
  readonly id: number;
  readonly buffer: ArrayBufferLike;
  readonly claims: Int32Array;
  /** Where each item begins in `records`. */
  readonly starts: Int32Array;
  /** In a ranked job, the lowest rank runs first. */
  readonly ranks: Float64Array;
  readonly records: Float64Array;

  constructor(id: number, buffer: ArrayBufferLike, slots: number) {
    this.id = id;
    this.buffer = buffer;
    this.claims = new Int32Array(buffer, 0, slots);
    this.starts = new Int32Array(buffer, 4 * slots, slots);
    this.ranks = new Float64Array(buffer, 8 * slots, slots);
    this.records = new Float64Array(buffer, SLOT_BYTES * slots);
  }

  /** Sets the claim of a free slot. False if the slot is not free. */
  take(slot: number, claim: number): boolean {
    return Atomics.compareExchange(this.claims, slot, this.id, claim) === this.id;
  }
}

const LAST_ID = 2 ** 30;

/** Hands out pages on reused buffers. A buffer keeps its number of slots, so that claims stay claims. */
export class PageStore {
  private readonly spares: Map<string, ArrayBufferLike[]> = new Map();
  private lastId = 0;
  bytes = 0;

  take(leastSlots: number, numbersEach: number): Page {
    const slots = powerOfTwoAbove(leastSlots);
    const bytes = SLOT_BYTES * slots + 8 * powerOfTwoAbove(Math.max(leastSlots * numbersEach, 1));
    let buffer = this.sparesOf(slots, bytes).pop();
    if (!buffer) {
      buffer = shareableBuffer(bytes);
      this.bytes += bytes;
    }
    this.lastId = (this.lastId % LAST_ID) + 1;
    const page = new Page(this.lastId, buffer, slots);
    page.claims.fill(UNPUBLISHED);
    return page;
  }

  giveBack({ buffer, claims }: Page): void {
    this.sparesOf(claims.length, buffer.byteLength).push(buffer);
  }

  private sparesOf(slots: number, bytes: number): ArrayBufferLike[] {
    const shape = `${slots} ${bytes}`;
    const spares = this.spares.get(shape) ?? [];
    this.spares.set(shape, spares);
    return spares;
  }
}

function powerOfTwoAbove(count: number): number {
  return 2 ** Math.ceil(Math.log2(count));
}
