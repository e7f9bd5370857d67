import { squared } from '../../exact-math.js';
import { STRAIGHT } from '../arrays/geometry.js';
import type { CellTest, GoalRegion } from './goals.js';
import type { SearchContext } from './search-context.js';

/** So many of the goals that are nearest in a straight line are weighed by the full estimate before any search. */
const LEADERS = 4;
/** More rivals than this are sought together. */
const MOST_SOUGHT_ALONE = 2;

interface Candidate {
  readonly goal: number;
  readonly cells: readonly number[];
  readonly bound: number;
}

/** Writes the path to the cheapest of some cells if it costs under `limit`, and gives its cost. Else `Infinity`. */
export type Search = (cells: readonly number[], limit: number) => number;

/**
 * Writes the path to the cheapest of scattered goals. An estimate to all of them is weak, so it goes first to the most
 * promising one, and then only to those that might still be cheaper. False if it finds none.
 */
export function searchCheapestGoal(
  { layout, view, heuristic, budget }: SearchContext,
  region: GoalRegion,
  start: number,
  isReached: CellTest,
  search: Search,
): boolean {
  const [x, y] = [layout.xOf(start), layout.yOf(start)];
  const rate = view.arrays.linkCosts.length > 0 ? 0 : STRAIGHT * view.facts.cheapest * (1 - 1e-6);
  const reach = Math.sqrt(region.gap);
  const gaps = region.gapsFrom(x, y);
  const mayCostUnder = (goal: number, limit: number): boolean =>
    rate * (Math.sqrt(gaps[goal]) - reach) < limit;
  function weigh(goal: number): Candidate {
    const cells = region.addEntrances(goal, isReached, []);
    if (cells.length > 0) heuristic.aim(cells, undefined);
    return { goal, cells, bound: cells.length > 0 ? heuristic.at(start, x, y) : Infinity };
  }
  const byBound = (first: Candidate, second: Candidate): number => first.bound - second.bound || 0;
  const leaders: Candidate[] = [];
  for (const goal of smallestOf(gaps, LEADERS))
    if (mayCostUnder(goal, leaders[0]?.bound ?? Infinity))
      leaders.splice(0, Infinity, ...[...leaders, weigh(goal)].sort(byBound));
  let limit = Infinity;
  function seek(candidates: readonly Candidate[]): void {
    const open = candidates.filter(({ bound }) => bound < limit);
    if (open.length === 0 || budget.isSpent) return;
    const cost = search(open.length === 1 ? open[0].cells : open.flatMap(({ cells }) => cells), limit);
    limit = Math.min(limit, cost);
  }
  seek(leaders.slice(0, 1));
  let rivals = leaders.slice(1);
  for (let goal = 0, most = squared(limit / rate + reach); goal < gaps.length; goal++)
    if (!(gaps[goal] > most) && !leaders.some((leader) => leader.goal === goal)) rivals.push(weigh(goal));
  rivals = rivals.filter(({ bound }) => bound < limit).sort(byBound);
  if (rivals.length > MOST_SOUGHT_ALONE) seek(rivals);
  else for (const rival of rivals) seek([rival]);
  return limit < Infinity;
}

/** The indexes of the `count` least values, the least first. */
function smallestOf(values: Float64Array, count: number): number[] {
  const smallest: number[] = [];
  for (let index = 0; index < values.length; index++) {
    let place = smallest.length;
    if (place === count && values[index] >= values[smallest[--place]]) continue;
    for (; place > 0 && values[smallest[place - 1]] > values[index]; place--)
      smallest[place] = smallest[place - 1];
    smallest[place] = index;
  }
  return smallest;
}
