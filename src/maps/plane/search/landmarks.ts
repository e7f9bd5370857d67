// Only differences between a landmark's distances count, so each island of the graph may start from any number.
// Smaller islands start from higher tiers. When an edit joins two, the smaller one thus takes over the
// landmarks of the larger, and the larger is left as it is.
import type { NumberArray } from '../../../core/arrays.js';
import type { Steps } from '../../../core/steps.js';
import type { Adjacency } from '../../../core/structures/adjacency.js';
import { measureFromLandmarks } from '../../network/landmarks.js';
import type { Lattice } from '../mesh/scene.js';

export const LANDMARKS = 24;
const CORNERS_PER_STEP = 512;

/** The distance between tiers: more than most routes, and yet so little that sums keep whole lattice units. */
export function tierHeightOf({ size }: Lattice): number {
  return 8 * Math.ceil(size);
}

/** The tier of an island with so many corners. */
export function tierFor(corners: number): number {
  return Math.clz32(corners) >> 1;
}

/** For each corner, its distance to each landmark of its island, above the island's tier. */
export function* measureLandmarks(
  network: Adjacency,
  usualLength: number,
  lattice: Lattice,
  spare: NumberArray | undefined,
): Steps<Float64Array> {
  const { starts, heads } = network;
  const corners = starts.length - 1;
  const distances = yield* measureFromLandmarks(network, corners, LANDMARKS, usualLength, spare);
  const isSeen = new Uint8Array(corners);
  for (let first = 0, work = 0; first < corners; first++) {
    if (isSeen[first]) continue;
    isSeen[first] = 1;
    const island = [first];
    for (const corner of island) {
      for (let line = starts[corner]; line < starts[corner + 1]; line++) {
        if (!isSeen[heads[line]]) island.push(heads[line]);
        isSeen[heads[line]] = 1;
      }
      if (++work % CORNERS_PER_STEP === 0) yield;
    }
    const height = tierFor(island.length) * tierHeightOf(lattice);
    for (const corner of island) {
      for (let landmark = 0; landmark < LANDMARKS; landmark++)
        distances[LANDMARKS * corner + landmark] += height;
      if (++work % CORNERS_PER_STEP === 0) yield;
    }
  }
  return distances;
}
