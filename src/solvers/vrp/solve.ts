import { Random } from '../../core/random.js';
import type { Steps } from '../../core/steps.js';
import { Budget, type StopRule } from '../budget.js';
import type { Distances } from '../tsp/distances.js';
import { orderExactly } from '../tsp/held-karp.js';
import { searchRound } from '../tsp/round-search.js';
import { gatherAddresses } from './addresses.js';
import { Rules } from './evaluator/rules.js';
import { canShareOutExactly, shareOutExactly, shareOutSparse } from './exact-fleet.js';
import { infeasibilityFinder } from './infeasibility.js';
import {
  hasOneVehicle,
  isBetter,
  isOneRound,
  MOST_EXACT_STOPS,
  ORDER_FEATURES,
  type Solution,
  type TourModel,
  usesOnly,
} from './model.js';
import { Objective } from './objective.js';
import { quickPlan } from './quick-plan.js';
import { FleetPlan } from './search/fleet-plan.js';
import { searchFleet } from './search/fleet-search.js';
import { insertAtOnce, resume } from './search/resume.js';

/** Up to these sizes, a first plan and an exact one take moments, and are made however late it is. */
const FEW_STOPS = 300;
const FEW_FLEETS = 20;
/** With no time, new jobs are still tried at this many positions of the earlier rounds. The rest get idle vehicles. */
const MOST_POSITIONS_AT_ONCE = 1e6;

/** Chooses the method. It yields better plans as it finds them. */
export function* solveTour(model: TourModel, rule: StopRule, seed: number): Steps<Solution> {
  const budget = new Budget(rule, model.stops);
  const objective = new Objective(new Rules(model));
  const reasons = [...new Array(model.stops).keys()].map(infeasibilityFinder(model, 'direct'));
  const stops = [...reasons.keys()].filter((stop) => !reasons[stop]);
  // Unless costs are true distances, a detour may be quicker than the direct way. So may a vehicle that is under way.
  const hopeful =
    !objective.rules.vehicles.some(({ driving }) => driving.mayHaveShortcuts) && !model.earlier
      ? stops
      : [...reasons.keys()].filter((stop) => [undefined, 'window', 'limit'].includes(reasons[stop]));
  const isQuick = stops.length <= FEW_STOPS && model.fleets.length <= FEW_FLEETS;
  const fallback =
    isQuick || rule.deadline === Infinity
      ? undefined
      : planAtOnce(objective, model.earlier ? hopeful : stops);
  budget.mayGiveUp = fallback !== undefined;
  const found = yield* search(objective, { stops, hopeful }, budget, new Random(seed));
  const best = found && (found.exact || !fallback || !isBetter(fallback, found)) ? found : fallback;
  return gatherAddresses(objective, best as Solution);
}

/** A legal plan, for when there is no time for a search's first one. */
function planAtOnce(objective: Objective, stops: readonly number[]): Solution {
  const { rules } = objective;
  if (stops.length > 0 && !rules.model.earlier) return quickPlan(objective, stops, []);
  const plan = new FleetPlan(
    objective,
    stops.filter((stop) => rules.jobOf(stop) === stop),
  );
  resume(plan);
  insertAtOnce(plan, MOST_POSITIONS_AT_ONCE / rules.stops);
  const { rounds } = plan.toSolution();
  return plan.unserved.length > 0 ? quickPlan(objective, plan.unserved, rounds) : plan.toSolution();
}

/** Nothing if the budget gives up before there is a plan. A vehicle can serve each of `stops` alone. */
function* search(
  objective: Objective,
  { stops, hopeful }: Record<'stops' | 'hopeful', readonly number[]>,
  budget: Budget,
  random: Random,
): Steps<Solution | undefined> {
  const { model, costs, vehicles } = objective.rules;
  if (stops.length > 0 && isOneRound(model, stops)) {
    const solution = yield* orderOneRound(objective, stops, budget, random);
    // Where no order takes in every stop, the methods below serve as many as they can.
    if (solution) return solution;
  } else if (
    hasOneVehicle(model) &&
    hopeful.length <= MOST_EXACT_STOPS.round &&
    usesOnly(model, ORDER_FEATURES)
  ) {
    // Loose windows are the most work for the method below, and the cheapest order of all tends to meet them.
    const solution = ifLegal(
      objective,
      yield* orderExactly(vehicles[0].driving.costs, { ...model.fleets[0], stops: hopeful }),
      true,
    );
    if (solution) return solution;
  }
  if (canShareOutExactly(model, hopeful.length))
    return yield* budget.unlessLate(shareOutExactly(objective, hopeful));
  if (hopeful.length === 0) return planAtOnce(objective, []);
  const sparse = yield* budget.unlessLate(shareOutSparse(objective, hopeful, budget));
  if (sparse) return sparse;
  const tabulated = yield* budget.unlessLate(tabulate(costs));
  return (
    tabulated &&
    (yield* searchFleet(new Objective(new Rules(model, false, tabulated)), hopeful, budget, random))
  );
}

function* tabulate(tables: readonly Distances[]): Steps<Distances[]> {
  const tabulated: Distances[] = [];
  for (const costs of tables) tabulated.push(yield* costs.tabulated());
  return tabulated;
}

/** The plan in which the only vehicle takes the stops in this order. */
function ifLegal(objective: Objective, stops: number[] | undefined, exact: boolean): Solution | undefined {
  return stops?.length && objective.judge({ fleet: 0, stops }).isLegal
    ? objective.solutionOf([{ fleet: 0, stops }], exact)
    : undefined;
}

function* orderOneRound(
  objective: Objective,
  stops: readonly number[],
  budget: Budget,
  random: Random,
): Steps<Solution | undefined> {
  const { start, end, driving } = objective.rules.vehicles[0];
  const distances = driving.costs;
  const costs = distances.source;
  const exact = stops.length <= MOST_EXACT_STOPS.round;
  const solutionOf = (order: number[] | undefined): Solution | undefined => ifLegal(objective, order, exact);
  if (exact) return solutionOf(yield* orderExactly(distances, { start, end, stops }));
  // A square root is quicker than a look-up in a large table.
  const isPlanar = 'points' in costs && (costs.metric === 'euclidean' || costs.metric === 'rounded');
  const quickest = isPlanar ? distances : yield* budget.unlessLate(distances.tabulated());
  budget.restart(2 * stops.length + 200);
  // A short round is soon at its best. A long one gains most as it cools, so from about 140 stops it runs to the end.
  const patience = budget.isOpenEnded ? stops.length ** 2 / 40 : Infinity;
  const isEnough = (cost: number, gapCost: number, idleKicks: number): boolean =>
    cost < gapCost && idleKicks >= patience;
  return (
    quickest && (yield* searchRound(quickest, { start, end, stops }, budget, random, solutionOf, isEnough))
  );
}
