import { squared } from '../../exact-math.js';
import { PLACE_NUMBERS, type Query } from '../../query.js';
import type { Status } from '../../settings.js';
import { type Box, gapToBox, type Layout } from '../arrays/geometry.js';
import type { Movement } from '../arrays/movement.js';
import type { SearchContext } from './search-context.js';

/** The status of a trip whose ends rule out any route. */
export function refusalOf(
  movement: Movement,
  { settings, values, from, goals, goalCount }: Query,
): Status | undefined {
  const { layout } = movement;
  let isAnyInside = goalCount === 0 || settings.nearest || settings.within !== undefined;
  let isAnyOpen = isAnyInside;
  for (let goal = goals; !isAnyOpen && goal < goals + PLACE_NUMBERS * goalCount; goal += PLACE_NUMBERS) {
    isAnyInside ||= layout.contains(values[goal], values[goal + 1]);
    isAnyOpen = movement.fitsAt(values[goal], values[goal + 1]);
  }
  if (!isAnyInside || !layout.contains(values[from], values[from + 1])) return 'outside';
  if (!settings.snapStart && !movement.fitsAt(values[from], values[from + 1])) return 'blocked-start';
  return isAnyOpen ? undefined : 'blocked-goal';
}

/** No step is longer. */
const LONGEST_STEP = 1.5;

type CellTest = (cell: number) => boolean;

/** The greatest squared distance from a goal at which a trip has arrived. */
export function gapWithin(within = 0): number {
  // The square of √2 is not quite 2.
  return squared(within) * (1 + 1e-12);
}

/** For each of some places, the positions from which a unit of this size covers it. */
export function boxesCovering(values: Float64Array, start: number, count: number, size: number): Box[] {
  return Array.from({ length: count }, (_, index) => {
    const [right, bottom] = [
      values[start + PLACE_NUMBERS * index],
      values[start + PLACE_NUMBERS * index + 1],
    ];
    return { left: right - size + 1, top: bottom - size + 1, right, bottom };
  });
}

/** What a trip's distances are measured to. A large unit is as near as its nearest cell. */
export function goalBoxes({ values, goals, goalCount }: Query, size: number): Box[] {
  return boxesCovering(values, goals, goalCount, size);
}

/** Likewise for its arrival. Without `within`, the unit's own place must be the goal. */
export function arrivalBoxes(query: Query, size: number): Box[] {
  return goalBoxes(query, query.settings.within === undefined ? 1 : size);
}

/** The index of the box that is closest to a cell. */
export function closestBox(boxes: readonly Box[], x: number, y: number): number {
  let closest = 0;
  for (let index = 1; index < boxes.length; index++)
    if (gapToBox(boxes[index], x, y) < gapToBox(boxes[closest], x, y)) closest = index;
  return closest;
}

/** The squared distance from a cell to the closest box. */
export function gapToBoxes(boxes: readonly Box[], x: number, y: number): number {
  return boxes.length === 0 ? Infinity : gapToBox(boxes[closestBox(boxes, x, y)], x, y);
}

/**
 * The cells that pass `test` and where a route from outside may first come within the squared distance `gap` of a
 * box: the rim around each, and the exits of links inside it.
 */
export function cellsNearBoxes(
  { layout, view }: SearchContext,
  boxes: readonly Box[],
  gap: number,
  test: CellTest,
): number[] {
  const cells: number[] = [];
  const innerGap = squared(Math.max(Math.sqrt(gap) - LONGEST_STEP, 0));
  for (const box of boxes) {
    const { left, top, right, bottom } = layout.around(box, Math.floor(Math.sqrt(gap)));
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const cell = layout.cellAt(x | 0, y | 0);
        const cellGap = gapToBox(box, x, y);
        // Skip to the inside's far edge.
        if (cellGap < innerGap) x = Math.max(x, box.left + box.right - x);
        else if (cellGap <= gap && test(cell)) cells.push(cell);
      }
    }
  }
  const { linkEnds } = view.arrays;
  for (let end = 1; end < linkEnds.length && innerGap > 0; end += 2) {
    const exit = linkEnds[end];
    if (gapToBoxes(boxes, layout.xOf(exit), layout.yOf(exit)) < innerGap && test(exit)) cells.push(exit);
  }
  return cells;
}

/** Of the cells that pass `test`, those closest to a box. */
export function cellsClosestToBoxes(layout: Layout, boxes: readonly Box[], test: CellTest): number[] {
  let least = Infinity;
  let closest: number[] = [];
  const onGrid = (value: number, length: number): number => Math.max(0, Math.min(length - 1, value)) | 0;
  for (const box of boxes) {
    const [left, right] = [onGrid(box.left, layout.width), onGrid(box.right, layout.width)];
    const [top, bottom] = [onGrid(box.top, layout.height), onGrid(box.bottom, layout.height)];
    const offMap = gapToBox(box, left, top);
    const consider = (x: number, y: number): void => {
      const gap = gapToBox(box, x, y);
      if (gap > least || !layout.contains(x, y) || !test(layout.cellAt(x, y))) return;
      if (gap < least) closest = [];
      least = gap;
      closest.push(layout.cellAt(x, y));
    };
    // Rings around the box, outward until none can hold a closer cell.
    for (let ring = 0; offMap + ring ** 2 <= least && ring < Math.max(layout.width, layout.height); ring++) {
      for (let y = Math.max(0, top - ring); y <= Math.min(layout.height - 1, bottom + ring); y++) {
        const stride = ring === 0 || y === top - ring || y === bottom + ring ? 1 : right - left + 2 * ring;
        for (let x = left - ring; x <= right + ring; x += stride) consider(x, y);
      }
    }
  }
  return closest;
}
