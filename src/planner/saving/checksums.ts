import CRC32 from 'crc-32';
import type { NumberArray } from '../../core/arrays.js';
import { type LiveMap, sharedArraysOf } from '../../maps/map-kind.js';

export function bytesIn({ buffer, byteOffset, byteLength }: NumberArray): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

export function checksumOf(bytes: Uint8Array): number {
  return CRC32.buf(bytes) >>> 0;
}

/**
 * Tells apart the maps that indexes are built on, whatever keys a planner has given them. The fixed arrays of the
 * planner's own map are in the file, and need no second look.
 */
export function fingerprintOf(
  map: LiveMap,
  isDerived: boolean,
  crc32: typeof checksumOf = checksumOf,
): string {
  const arrays = Object.values({ ...(isDerived && map.fixed), ...sharedArraysOf(map) });
  return JSON.stringify([map.facts(), arrays.map((array) => crc32(bytesIn(array)))]);
}
