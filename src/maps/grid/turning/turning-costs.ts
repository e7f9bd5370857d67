import type { Movement } from '../arrays/movement.js';
import type { SearchContext } from '../search/search-context.js';
import { TurningSearch } from './turning-search.js';

/** The cost from a start to each goal that it can reach, turns included, by one search. */
export function turningCosts(
  context: SearchContext,
  movement: Movement,
  turnCost: number,
  start: number,
  goals: readonly number[],
): Map<number, number> {
  const { budget, heuristic, pathBuilder, frontier } = context;
  const costs = new Map<number, number>();
  const wanted = new Set(goals).size;
  if (wanted === 0) return costs;
  budget.begin(Infinity, undefined);
  heuristic.aim([start], 'zero');
  const search = new TurningSearch(context, movement, turnCost, goals);
  search.begin(start);
  while (costs.size < wanted) {
    const goal = search.advance();
    if (goal < 0) break;
    search.writePath(goal);
    costs.set(goal, pathBuilder.cost + pathBuilder.turns * turnCost);
  }
  frontier.shrink();
  return costs;
}
