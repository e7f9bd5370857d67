import { giveWay } from './give-way.js';

export type NumberArray = Uint8Array | Uint16Array | Int16Array | Int32Array | Float32Array | Float64Array;

/** Named flat arrays: the form in which maps and indexes are shared between threads. */
export type Arrays = Record<string, NumberArray>;

export interface ArrayType<Kind extends NumberArray> {
  new (buffer: ArrayBufferLike, offset: number, length: number): Kind;
  readonly BYTES_PER_ELEMENT: number;
}

/** False on a page that is served without the COOP and COEP headers. */
export const CAN_SHARE_MEMORY: boolean = typeof SharedArrayBuffer !== 'undefined';

/** A buffer that other threads see in place where the platform allows it, and as a copy elsewhere. */
export function shareableBuffer(bytes: number): ArrayBufferLike {
  return CAN_SHARE_MEMORY ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes);
}

/** An array that outgrows its spare gets this much room, so that the next one may fit. */
export const GROWTH = 1.25;
const NUMBERS_PER_PIECE = 2 ** 16;

/**
 * A zeroed, shareable array, in the memory of `spare` if that is large enough. The garbage collector
 * does not feel the weight of shared buffers, so those that are dropped pile up: reuse them.
 */
export function allocate<Kind extends NumberArray>(
  type: ArrayType<Kind>,
  length: number,
  spare?: NumberArray,
): Kind {
  const bytes = length * type.BYTES_PER_ELEMENT;
  if (spare && spare.buffer.byteLength >= bytes) return new type(spare.buffer, 0, length).fill(0) as Kind;
  return new type(shareableBuffer(spare ? Math.ceil(bytes * GROWTH) : bytes), 0, length);
}

export function shareableCopy<Kind extends NumberArray>(source: Kind, spare?: NumberArray): Kind {
  const copy = allocate(source.constructor as ArrayType<Kind>, source.length, spare);
  return copyInto(copy, source);
}

/** Fresh memory is slow to touch, so a large copy lets frames pass. */
function copyInto<Kind extends NumberArray>(target: Kind, source: Kind): Kind {
  for (let start = 0; start < source.length; start += NUMBERS_PER_PIECE) {
    if (start > 0) giveWay();
    target.set(source.subarray(start, start + NUMBERS_PER_PIECE), start);
  }
  return target;
}

export function bytesOf(arrays: Arrays): number {
  return Object.values(arrays).reduce((sum, array) => sum + array.buffer.byteLength, 0);
}

/** Unlike `bytesOf`, it does not depend on which spare buffers were reused. */
export function usedBytesOf(arrays: Arrays): number {
  return Object.values(arrays).reduce((sum, array) => sum + array.byteLength, 0);
}

/** Shareable arrays as long as `like`, with any contents, in the memory of `spare` where that is large enough. */
export function allocateLike(like: Arrays, spare: Arrays = {}): Arrays {
  const arrays = Object.entries(like).map(([name, array]) => {
    const type = array.constructor as ArrayType<NumberArray>;
    const buffer = spare[name]?.buffer;
    const fits = buffer && buffer.byteLength >= array.byteLength;
    return [name, fits ? new type(buffer, 0, array.length) : allocate(type, array.length)];
  });
  return Object.fromEntries(arrays);
}

/** A private copy with twice the room. */
export function doubled<Kind extends NumberArray>(array: Kind): Kind {
  const type = array.constructor as ArrayType<Kind>;
  return copyInto(new type(new ArrayBuffer(2 * array.byteLength), 0, 2 * array.length) as Kind, array);
}
