import { giveWay } from '../../core/give-way.js';
import { Pace } from '../../core/pace.js';
import type { Steps } from '../../core/steps.js';
import type { NumberList } from '../../core/structures/number-list.js';
import { costOfRoute, isPlainSearch, PLACE_NUMBERS, type Query } from '../query.js';
import { STRAIGHT } from './arrays/geometry.js';
import type { Router } from './router.js';
import { BestFirst, measureOf } from './search/best-first.js';
import { advanceInSteps, cellsOf } from './search/field.js';
import type { SearchContext } from './search/search-context.js';
import { turningCosts } from './turning/turning-costs.js';

/** How many steps of a flood take as long as one expansion of a guided search. */
const EXPANSION_WEIGHT = { jumps: 6, astar: 2, turning: 6 };
/** A search up a hierarchy takes about as long as a flood of this many cells. */
const CELLS_PER_UPWARD_SEARCH = 400;
/** A worker keeps some kilobytes for each target of a hierarchy's table. */
const MOST_HIERARCHY_TARGETS = 5000;
/** What a route or a path takes beside its expansions, in steps of a flood. */
const ROUTE_OVERHEAD = 30;

export function lowerBounds(
  { layout, heuristic }: SearchContext,
  router: Router,
  places: Float64Array,
): Float64Array {
  const cells = cellsOf(router.movement, places, 0, places.length / PLACE_NUMBERS);
  const bounds = new Float64Array(cells.length ** 2).fill(Infinity);
  for (const [column, goal] of cells.entries()) {
    if (goal < 0) continue;
    giveWay();
    heuristic.aim([goal], undefined);
    for (let row = 0; row < cells.length; row++) {
      const cell = cells[row];
      if (cell >= 0 && router.mayReach(cell, goal))
        bounds[cells.length * row + column] =
          heuristic.at(cell, layout.xOf(cell), layout.yOf(cell)) / STRAIGHT;
    }
  }
  return bounds;
}

/**
 * The cost from the query's start to each of its goals: from the hierarchy, or else by routes while they look cheaper
 * and then by one flood.
 */
export function* writeCosts(
  context: SearchContext,
  router: Router,
  query: Query,
  output: NumberList,
  rows: number,
): Steps<void> {
  const { settings, goalCount } = query;
  const turns = settings.turnCost > 0;
  const mayFlood = isPlainSearch({ ...settings, turnCost: 0 }) && !settings.smooth;
  const { hierarchy } = router.methods;
  const mostTargets = Math.min(
    (rows * context.view.facts.openCells) / CELLS_PER_UPWARD_SEARCH,
    MOST_HIERARCHY_TARGETS,
  );
  if (mayFlood && !turns && hierarchy && !hierarchy.isStale && goalCount <= mostTargets) {
    if (yield* hierarchy.writeCosts(router.movement, query, output)) return;
  }
  const weight = EXPANSION_WEIGHT[turns ? 'turning' : router.methods.jumpsPay ? 'jumps' : 'astar'];
  const pace = new Pace();
  let work = 0;
  for (let goal = 0; goal < goalCount; goal++) {
    if (mayFlood && work * (goalCount - goal) > goal * context.layout.cells) {
      yield* floodCosts(context, router, query, goal, output);
      return;
    }
    const { cost, expansions } = costOfRoute(router, query, goal);
    work += weight * expansions;
    output.push(cost);
    if (pace.isDue(ROUTE_OVERHEAD + weight * expansions)) yield;
  }
}

function* floodCosts(
  context: SearchContext,
  router: Router,
  { settings, values, from, goals, goalCount }: Query,
  first: number,
  output: NumberList,
): Steps<void> {
  const { movement } = router;
  const [start] = cellsOf(movement, values, from, 1);
  const ends = cellsOf(movement, values, goals + PLACE_NUMBERS * first, goalCount - first);
  if (settings.turnCost > 0) {
    const likely = ends.filter((goal) => goal >= 0 && router.mayReach(start, goal));
    const costs = turningCosts(context, movement, settings.turnCost, start, likely);
    for (const goal of ends) output.push(costs.get(goal) ?? Infinity);
    return;
  }
  context.budget.begin(Infinity, undefined);
  context.heuristic.aim([start], 'zero');
  const search = new BestFirst(context, movement, measureOf('dijkstra'), [start]);
  const pace = new Pace();
  for (const goal of ends) {
    const isReached =
      goal >= 0 &&
      router.mayReach(start, goal) &&
      (context.state.isSettled(goal) || (yield* advanceInSteps(search, pace, (cell) => cell === goal)));
    if (isReached) search.writePath(goal);
    output.push(isReached ? context.pathBuilder.cost : Infinity);
    if (pace.isDue(ROUTE_OVERHEAD)) yield;
  }
}
