import type { Query } from '../../query.js';
import { hexagonGap } from '../arrays/hexagons.js';
import type { Connectivity } from '../regions/connectivity.js';
import type { Ground } from '../regions/region-map.js';
import type { GoalRegion } from './goals.js';

/** The cells where the unit fits that are closest to a place, in a straight line. */
export function openCellsNear(connectivity: Connectivity, ground: Ground, x: number, y: number): number[] {
  const { movement } = ground;
  const { layout } = movement;
  const { stagger } = layout;
  const place = { left: x, top: y, right: x, bottom: y };
  const { cells, gap } = connectivity.closestTo(ground, undefined, [place]);
  if (!stagger || cells.length === 0) return cells;
  // Among hexagons that answer counts steps, and so only bounds the search.
  const { left, top, right, bottom } = layout.around(place, Math.ceil(Math.sqrt((4 * gap) / 3)));
  let least = Infinity;
  let closest: number[] = [];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      const straight = movement.fitsAt(column, row) ? hexagonGap(stagger, x, y, column, row) : Infinity;
      if (straight < least) [least, closest] = [straight, []];
      if (straight === least && least < Infinity) closest.push(layout.cellAt(column, row));
    }
  }
  return closest;
}

/** Whether a unit in an open cell can get into the region. */
export function reachesRegion(
  connectivity: Connectivity,
  ground: Ground,
  start: number,
  region: GoalRegion,
): boolean {
  const { layout } = ground.movement;
  if (region.arrivedAt(layout.xOf(start), layout.yOf(start)) >= 0) return true;
  const isReached = connectivity.reachedFrom(ground, start);
  for (let goal = 0; goal < region.count; goal++)
    if (region.addEntrances(goal, isReached, []).length > 0) return true;
  return false;
}

/**
 * Where a trip that is not refused sets out: its start, or if that is in a wall the nearest open cell. Of several,
 * one with a route goes first, and then one that is closer to the goal. Nothing if no cell is open.
 */
export function startOf(
  connectivity: Connectivity,
  ground: Ground,
  { values, from }: Query,
  region: GoalRegion,
): number | undefined {
  const { movement } = ground;
  const { layout } = movement;
  const start = layout.cellAt(values[from] | 0, values[from + 1] | 0);
  if (movement.fits(start)) return start;
  const gapOf = (cell: number): number => region.leastGap(layout.xOf(cell), layout.yOf(cell));
  const cells = openCellsNear(connectivity, ground, values[from] | 0, values[from + 1] | 0);
  if (cells.length === 1) return cells[0];
  cells.sort((first, second) => gapOf(first) - gapOf(second));
  return cells.find((cell) => reachesRegion(connectivity, ground, cell, region)) ?? cells[0];
}
