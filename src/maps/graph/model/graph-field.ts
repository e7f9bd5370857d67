import { inputError } from '../../../core/errors.js';
import type { Id } from '../../../core/ids.js';
import { unitVector } from '../../exact-math.js';
import type { Field } from '../../types.js';
import type { Network } from '../arrays/network.js';
import { costAlongEdge, type Footing, gatesOf, type Snap, snapsFacing } from '../arrays/snapping.js';
import type { Names } from './graph-path.js';

export type FieldArrays = {
  /** For each node. `nexts` holds -1 where there is no next node. */
  costs: Float64Array;
  nexts: Int32Array;
  /** The part of each cost that is not reported. Empty on a graph without penalties. */
  penalties: Float64Array;
  /** The costs for places that share a small component with one of the query's. Empty if none is on a small component. */
  ownCosts: Float64Array;
  /** The query's places, whether they are goals, its `maxCost` and whether any is on the map, and its version's costs. */
  places: Float64Array;
  terms: Float64Array;
  edgeCosts: Float64Array;
};

export interface FieldContext {
  readonly names: Names;
  readonly network: Network;
  readonly seeds: readonly Footing[];
  footingOf(place: unknown): Footing;
  positionOf(place: unknown): readonly number[];
}

export class GraphField implements Field<Id | readonly number[], Id> {
  readonly version: number;
  readonly status: 'found' | 'outside';
  readonly #arrays: FieldArrays;
  readonly #context: FieldContext;

  /** @internal */
  constructor(arrays: FieldArrays, version: number, context: FieldContext) {
    this.#arrays = arrays;
    this.version = version;
    this.status = arrays.terms[2] ? 'found' : 'outside';
    this.#context = context;
  }

  cost(place: Id | readonly number[]): number {
    const { cost, penalty } = this.#bestFrom(place);
    return cost - penalty;
  }

  next(place: Id | readonly number[]): Id | null {
    if (this.#context.network.courses.length > 0)
      throw inputError('next: with bannedTurns the way on depends on the way there; ask for a route instead');
    const { next } = this.#bestFrom(place);
    return next < 0 ? null : this.#context.names.nodeIds[next];
  }

  direction(place: Id | readonly number[]): [number, number] | null {
    const next = this.next(place);
    if (next === null) return null;
    const [[x, y], [toX, toY]] = [place, next].map(this.#context.positionOf);
    return unitVector(toX - x, toY - y);
  }

  places(): Id[] {
    const { costs } = this.#arrays;
    const reached = [...costs.keys()].filter((node) => costs[node] < Infinity);
    // The copies of a junction have one id.
    return [...new Set(reached.map((node) => this.#context.names.nodeIds[node]))];
  }

  #bestFrom(place: unknown): { cost: number; penalty: number; next: number } {
    const { ownCosts, nexts, penalties, terms } = this.#arrays;
    const { network, footingOf } = this.#context;
    const [backward, maxCost] = terms;
    const footing = footingOf(place);
    const snaps = snapsFacing(footing, this.#context.seeds);
    const sharesComponent =
      ownCosts.length > 0 &&
      this.#context.seeds.some(
        ({ own, joined, component }) => own !== joined && component === footing.component,
      );
    const costs = sharesComponent ? ownCosts : this.#arrays.costs;
    const seeds = (): Snap[] => this.#context.seeds.flatMap((seed) => snapsFacing(seed, [footing]));
    const along = (snap: Snap, seed: Snap): number =>
      backward ? costAlongEdge(network, snap, seed) : costAlongEdge(network, seed, snap);
    const ways = [
      ...snaps.flatMap((snap) =>
        snap.node < 0 ? seeds().map((seed) => ({ cost: along(snap, seed), penalty: 0, next: -1 })) : [],
      ),
      ...gatesOf(network, snaps, !backward).map(({ node, cost, penalty = 0, snap }) => ({
        penalty: penalty + (penalties[node] ?? 0),
        cost: cost + costs[node],
        next: snap.node < 0 ? node : nexts[node],
      })),
    ];
    let best = { cost: Infinity, penalty: 0, next: -1 };
    for (const way of ways) {
      // Both ends of a free edge cost the same, and the way on from one may lead back through the other.
      const isSooner = way.cost === best.cost && nexts[best.next] === way.next;
      if ((way.cost < best.cost || isSooner) && way.cost - way.penalty <= maxCost) best = way;
    }
    return best;
  }
}
