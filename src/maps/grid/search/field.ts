import { Pace } from '../../../core/pace.js';
import type { Steps } from '../../../core/steps.js';
import { type FieldQuery, MAX_COST_ROUNDING, PLACE_NUMBERS } from '../../query.js';
import { STATUSES, type Status } from '../../settings.js';
import { type Box, gapToBox, type Layout } from '../arrays/geometry.js';
import type { Movement } from '../arrays/movement.js';
import type { FieldArrays } from '../model/grid-field.js';
import { packPoint } from '../model/grid-path.js';
import { BestFirst, TRUE_COST } from './best-first.js';
import { boxesCovering, gapWithin } from './goals.js';
import type { SearchContext } from './search-context.js';

/** The cell of each place, or -1 where the unit does not fit. */
export function cellsOf(movement: Movement, values: Float64Array, start: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => {
    const x = values[start + PLACE_NUMBERS * index];
    const y = values[start + PLACE_NUMBERS * index + 1];
    return movement.fitsAt(x, y) ? movement.layout.cellAt(x | 0, y | 0) : -1;
  });
}

/** The cells where the unit fits within the squared distance `gap` of a box, each once. */
function cellsWithin(movement: Movement, boxes: readonly Box[], gap: number): number[] {
  const { layout } = movement;
  const cells = new Set<number>();
  for (const box of boxes) {
    const { left, top, right, bottom } = layout.around(box, Math.floor(Math.sqrt(gap)));
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++)
        if (gapToBox(box, x, y) <= gap && movement.fitsAt(x, y)) cells.add(layout.cellAt(x, y));
    }
  }
  return [...cells];
}

/** As for a trip from or to those places, of which none is open. */
function refusalOfField(layout: Layout, places: Float64Array, backward: boolean): Status {
  for (let place = 0; place < places.length; place += PLACE_NUMBERS) {
    if (layout.contains(places[place], places[place + 1])) return backward ? 'blocked-goal' : 'blocked-start';
  }
  return 'outside';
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
  { places, backward, maxCost, within }: FieldQuery,
): Steps<FieldArrays> {
  const { layout, state } = context;
  const size = within === undefined ? 1 : context.view.facts.unitSize;
  const boxes = boxesCovering(places, 0, places.length / PLACE_NUMBERS, size);
  const starts = cellsWithin(movement, boxes, gapWithin(within));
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
  const status = starts.length > 0 ? 'found' : refusalOfField(layout, places, backward);
  return { frame: Int32Array.of(left, top, width, STATUSES.indexOf(status)), costs, nexts };
}
