import type { Steps } from '../../core/steps.js';
import { Distances, NOWHERE, steadied } from './distances.js';
import { orderExactly, type Trek } from './exact-round.js';

/** Costs that take a search each, with lower bounds that are free. */
export interface DearCosts {
  readonly places: number;
  /** Row by row. True costs take their place as they are measured. */
  readonly bounds: Float64Array;
  readonly isReversible: boolean;
  measure(from: number, to: number): { cost: number; expansions: number };
}

/** Bounds and searches round differently, and a bound must not come out above its cost. */
const SAFE_SHARE = 1 - 1e-6;
const FREE_ORDERINGS = 4;
/** Ordering n stops takes about as long as `n² 2ⁿ` times this many expansions. */
const ORDERING_WEIGHT = 1 / 200;

/**
 * The cheapest order, from few searches: it orders by the bounds, measures that order's legs, and starts
 * over until none is new. Every other order costs at least its bounds, so that one is the cheapest. Of
 * equals it is the one that the whole table would give. Nothing if it meets a leg that has no route.
 */
export function* orderLazily(
  { places, bounds: matrix, isReversible, measure }: DearCosts,
  trek: Trek,
): Steps<number[] | undefined> {
  for (let pair = 0; pair < matrix.length; pair++) matrix[pair] *= SAFE_SHARE;
  const distances = new Distances({ places, matrix });
  const measured = new Set<number>();
  const orderingWork = ORDERING_WEIGHT * trek.stops.length ** 2 * 2 ** trek.stops.length;
  for (let orderings = 1, searchWork = 0; ; orderings++) {
    const order = yield* orderExactly(distances, trek);
    if (!order) return undefined;
    const legs = legsOf({ ...trek, stops: order }).filter(([from, to]) => !measured.has(places * from + to));
    if (legs.length === 0) return order;
    // Where the bounds are loose and searches quick, measuring all is cheaper than ordering again and again.
    const isLosing = orderings >= FREE_ORDERINGS && orderings * orderingWork > searchWork;
    for (const [from, to] of isLosing ? everyLeg(trek) : legs) {
      if (measured.has(places * from + to)) continue;
      const { cost, expansions } = measure(from, to);
      if (cost === Infinity) return undefined;
      searchWork += expansions;
      for (const pair of isReversible ? [places * from + to, places * to + from] : [places * from + to]) {
        matrix[pair] = steadied(cost);
        measured.add(pair);
      }
      yield;
    }
  }
}

export function legsOf({ start, end, stops }: Trek): [from: number, to: number][] {
  const arrivals = end === NOWHERE ? stops : [...stops, end];
  return arrivals.map((to, index) => [index === 0 ? start : stops[index - 1], to]);
}

function everyLeg({ start, end, stops }: Trek): [from: number, to: number][] {
  return stops.flatMap((stop) => [
    ...legsOf({ start, end, stops: [stop] }),
    ...stops.filter((other) => other !== stop).map((other): [number, number] => [stop, other]),
  ]);
}
