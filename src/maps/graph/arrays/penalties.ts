// Streets for residents and private roads are kept for the ends of trips by a penalty wherever the level of access changes.
// It is dearer than any detour. Searches see it in the edges' costs, and answers have it taken out.
import { allocate } from '../../../core/arrays.js';
import { powerOfTwoBelow } from '../../exact-math.js';
import type { GraphColumns } from '../model/graph-parts.js';
import { originalEdge } from '../turns/copies.js';
import type { FixedArrays } from './network.js';

/** The penalty is about this many times the sum of all costs. */
const MARGIN = 128;
/** Costs are whole multiples of this share of it, so that sums with up to 32 penalties are exact in any order. */
const QUANTUM = 2 ** -48;

export type Penalties = Pick<FixedArrays, 'penalties' | 'penalty'>;

export function layOutPenalties({ ends, costs, access, nodeAccess, nodeIds }: GraphColumns): Penalties {
  const levels = new Uint8Array(access.length + nodeAccess.length > 0 ? nodeIds.list.length : 0).fill(255);
  const penalties = allocate(Uint8Array, levels.length > 0 ? ends.length : 0);
  const levelOf = (end: number): number => access[end >> 1] ?? 0;
  for (let end = 0; end < penalties.length; end++)
    levels[ends[end]] = Math.min(levels[ends[end]], levelOf(end));
  for (let end = 0; end < penalties.length; end++)
    penalties[end] = Math.abs(Math.max(levels[ends[end]], nodeAccess[ends[end]] ?? 0) - levelOf(end));
  const isAny = penalties.some(Boolean);
  const sum = isAny ? costs.reduce((total, cost) => total + (cost < Infinity ? cost : 0), 0) : 0;
  return {
    penalties: isAny ? penalties : allocate(Uint8Array, 0),
    penalty: allocate(Float64Array, 1).fill(isAny ? powerOfTwoBelow(MARGIN * (sum || 1)) : 0),
  };
}

/** What passing one end of an original edge adds. An end is twice the edge's number, and 1 more for its second node. */
export function penaltyAt({ penalties, penalty }: Penalties, end: number): number {
  return penalties.length > 0 ? penalties[end] * penalty[0] : 0;
}

/** For both ends of an edge, or of a copy. */
export function penaltyOf(network: FixedArrays, edge: number): number {
  if (network.penalties.length === 0) return 0;
  const end = 2 * originalEdge(network, edge);
  return penaltyAt(network, end) + penaltyAt(network, end + 1);
}

export function quantised({ penalty }: Penalties, cost: number): number {
  const quantum = penalty[0] * QUANTUM;
  return quantum > 0 ? Math.ceil(cost / quantum) * quantum : cost;
}
