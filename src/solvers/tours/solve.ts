import { Random } from '../../core/random.js';
import type { Steps } from '../../core/steps.js';
import { Budget, type StopRule } from '../budget.js';
import { Distances } from './distances.js';
import { shareOutExactly } from './exact-fleet.js';
import { costOfRound, orderExactly } from './exact-round.js';
import { FleetSearch } from './fleet-search.js';
import { isOneRound, MOST_EXACT_STOPS, type Solution, type TourModel } from './model.js';
import { findObstacles } from './obstacles.js';
import { searchRound } from './round-search.js';

/** With neither a count nor a deadline, the effort follows the size of the problem. */
function budgetFor(rule: StopRule, usualIterations: number): Budget {
  const isOpenEnded = rule.iterations === Infinity && rule.deadline === Infinity;
  return new Budget(isOpenEnded ? { ...rule, iterations: usualIterations } : rule);
}

/** Chooses the method. It yields better plans as it finds them. */
export function* solveTour(model: TourModel, rule: StopRule, seed: number): Steps<Solution> {
  const source = model.costs;
  const distances = new Distances(source);
  const obstacles = findObstacles(model, distances);
  const stops = [...obstacles.keys()].filter((stop) => !obstacles[stop]);
  const random = new Random(seed);
  if (stops.length > 0 && isOneRound(model, stops)) {
    const { start, end } = model.fleets[0];
    const exact = stops.length <= MOST_EXACT_STOPS.round;
    const solutionOf = (order: number[] | undefined): Solution | undefined => {
      const cost = order ? costOfRound(distances, { start, end, stops: order }) : Infinity;
      return order && cost < Infinity ? { cost, exact, rounds: [{ fleet: 0, stops: order }] } : undefined;
    };
    // A square root is quicker than a look-up in a large table.
    const isPlanar = 'points' in source && (source.metric === 'euclidean' || source.metric === 'rounded');
    const solution = exact
      ? solutionOf(yield* orderExactly(distances, { start, end, stops }))
      : yield* searchRound(
          isPlanar ? distances : yield* distances.tabulated(),
          { start, end, stops },
          budgetFor(rule, 2 * stops.length + 200),
          random,
          solutionOf,
        );
    // Where no order takes in every stop, the fleet search serves as many as it can.
    if (solution) return solution;
  }
  if (model.stops <= MOST_EXACT_STOPS.fleet) return yield* shareOutExactly(model, distances);
  if (stops.length === 0) return { cost: 0, exact: true, rounds: [] };
  return yield* new FleetSearch(model, yield* distances.tabulated(), stops, random).run(
    budgetFor(rule, Math.min(300 * stops.length, 100_000 + 20 * stops.length)),
  );
}
