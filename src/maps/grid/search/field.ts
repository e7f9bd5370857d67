import { Pace } from '../../../core/pace.js';
import type { Steps } from '../../../core/steps.js';
import { type FieldQuery, type GoalList, MAX_COST_ROUNDING, PLACE_NUMBERS } from '../../query.js';
import { STATUSES } from '../../settings.js';
import type { Movement } from '../arrays/movement.js';
import type { FieldArrays } from '../model/grid-field.js';
import { packPoint } from '../model/grid-path.js';
import { BestFirst, TRUE_COST } from './best-first.js';
import { GoalRegion, refusalOfGoals } from './goals.js';
import type { SearchContext } from './search-context.js';

/** The cell of each place, or -1 where the unit does not fit. */
export function cellsOf(movement: Movement, values: Float64Array, start: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => {
    const x = values[start + PLACE_NUMBERS * index];
    const y = values[start + PLACE_NUMBERS * index + 1];
    return movement.fitsAt(x, y) ? movement.layout.cellAt(x | 0, y | 0) : -1;
  });
}

export function regionOf({ layout, view }: SearchContext, query: FieldQuery): GoalRegion {
  return new GoalRegion(layout, view.arrays, view.facts.unitSize, goalsOf(query), query);
}

function goalsOf({ places, hasAreas }: FieldQuery): GoalList {
  return {
    values: places,
    goals: 0,
    goalCount: places.length / PLACE_NUMBERS / (hasAreas ? 2 : 1),
    hasAreas,
  };
}

/** The number of a field's status. One that is empty is refused as a trip from or to its places would be. */
export function statusOf({ layout, view }: SearchContext, query: FieldQuery, isEmpty: boolean): number {
  if (!isEmpty) return STATUSES.indexOf('found');
  const isOutside = refusalOfGoals(layout, view.arrays.open, goalsOf(query)) === 'outside';
  return STATUSES.indexOf(isOutside ? 'outside' : query.backward ? 'blocked-goal' : 'blocked-start');
}

/** Settles cells until one passes `stopsAt`. False if they run out first. */
export function* advanceInSteps(
  search: BestFirst,
  pace: Pace,
  stopsAt: (cell: number) => boolean,
): Steps<boolean> {
  let hasStopped = false;
  const pausesAt = (cell: number): boolean => {
    hasStopped = stopsAt(cell);
    return hasStopped || pace.isDue();
  };
  while (search.advance(pausesAt) >= 0 && !hasStopped) yield;
  return hasStopped;
}

export function* spreadField(
  context: SearchContext,
  movement: Movement,
  query: FieldQuery,
): Steps<FieldArrays> {
  const { backward, maxCost } = query;
  const { layout, state } = context;
  const region = regionOf(context, query);
  const starts: number[] = [];
  for (let goal = 0; goal < region.count; goal++) region.addCells(goal, starts);
  const isBeyond = (cell: number): boolean => state.costOf(cell) > maxCost * MAX_COST_ROUNDING;
  let [left, top, right, bottom] = [layout.width, layout.height, -1, -1];
  context.budget.begin(Infinity, undefined);
  context.heuristic.aim(starts, 'zero');
  const search = new BestFirst(context, movement, TRUE_COST, starts, backward);
  const pace = new Pace();
  yield* advanceInSteps(search, pace, (cell) => {
    left = Math.min(left, layout.xOf(cell));
    right = Math.max(right, layout.xOf(cell));
    top = Math.min(top, layout.yOf(cell));
    bottom = Math.max(bottom, layout.yOf(cell));
    return isBeyond(cell);
  });
  if (query.live) [left, top, right, bottom] = [-1, -1, layout.width, layout.height];
  const width = Math.max(0, right - left + 1);
  const costs = new Float64Array(width * Math.max(0, bottom - top + 1));
  const nexts = new Int32Array(costs.length);
  function writeRow(y: number): void {
    let index = (y - top) * width;
    for (let cell = layout.cellAt(left, y); cell <= layout.cellAt(right, y); cell++, index++) {
      const isCovered = state.isSettled(cell) && !isBeyond(cell);
      const parent = isCovered ? search.parentOf(cell) : -1;
      costs[index] = isCovered ? state.costOf(cell) : Infinity;
      nexts[index] = parent >= 0 ? packPoint(layout.xOf(parent), layout.yOf(parent)) : -1;
    }
  }
  for (let y = top; y <= bottom; y++) {
    writeRow(y);
    if (pace.isDue(width >> 3)) yield;
  }
  return {
    frame: Int32Array.of(left, top, width, statusOf(context, query, starts.length === 0)),
    costs,
    nexts,
  };
}
