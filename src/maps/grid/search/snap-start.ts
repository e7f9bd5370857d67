import type { Query } from '../../query.js';
import type { Box } from '../arrays/geometry.js';
import { hexagonGap } from '../arrays/hexagons.js';
import type { Movement } from '../arrays/movement.js';
import type { Connectivity } from '../regions/connectivity.js';
import type { Ground } from '../regions/region-map.js';
import { arrivalBoxes, boxesCovering, cellsClosestToBoxes, gapToBoxes, gapWithin } from './goals.js';

/** The cells where the unit fits that are closest, in a straight line, to the query's start. */
export function cellsClosestToStart(movement: Movement, { values, from }: Query): number[] {
  const { layout } = movement;
  const { stagger } = layout;
  const fits = (cell: number): boolean => movement.fits(cell);
  const asSquares = cellsClosestToBoxes(layout, boxesCovering(values, from, 1, 1), fits);
  if (!stagger || asSquares.length === 0) return asSquares;
  // Columns and rows distort hexagons, so that answer only bounds the search.
  const [x, y] = [values[from] | 0, values[from + 1] | 0];
  const gapOf = (cell: number): number => hexagonGap(stagger, x, y, layout.xOf(cell), layout.yOf(cell));
  let least = gapOf(asSquares[0]);
  let closest: number[] = [];
  const reach = Math.ceil(Math.sqrt((4 * least) / 3));
  const { left, top, right, bottom } = layout.around({ left: x, top: y, right: x, bottom: y }, reach);
  for (let row = top; row <= bottom; row++) {
    for (let cell = layout.cellAt(left, row); cell <= layout.cellAt(right, row); cell++) {
      const gap = fits(cell) ? gapOf(cell) : Infinity;
      if (gap > least) continue;
      if (gap < least) closest = [];
      least = gap;
      closest.push(cell);
    }
  }
  return closest;
}

/** Whether a unit in a cell can come within the squared distance `gap` of one of the boxes. */
export function reachesBox(
  connectivity: Connectivity,
  ground: Ground,
  start: number,
  boxes: readonly Box[],
  gap: number,
): boolean {
  return gap >= 0 && boxes.some((box) => connectivity.reachesNear(ground, start, box, gap));
}

/**
 * Where a trip that is not refused sets out: its start, or if that is in a wall the nearest open cell. Of several,
 * one with a route goes first, and then one that is closer to the goal. Nothing if no cell is open.
 */
export function startOf(
  connectivity: Connectivity,
  ground: Ground,
  query: Query,
  size: number,
): number | undefined {
  const { movement } = ground;
  const { layout } = movement;
  const start = layout.cellAt(query.values[query.from] | 0, query.values[query.from + 1] | 0);
  if (movement.fits(start)) return start;
  const [boxes, gap] = [arrivalBoxes(query, size), gapWithin(query.settings.within)];
  const gapOf = (cell: number): number => gapToBoxes(boxes, layout.xOf(cell), layout.yOf(cell));
  const cells = cellsClosestToStart(movement, query).sort((first, second) => gapOf(first) - gapOf(second));
  return cells.find((cell) => reachesBox(connectivity, ground, cell, boxes, gap)) ?? cells[0];
}
