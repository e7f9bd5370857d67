import { squared } from '../../exact-math.js';
import { type GoalList, PLACE_NUMBERS, type Query } from '../../query.js';
import type { Settings, Status } from '../../settings.js';
import type { Box, Layout } from '../arrays/geometry.js';
import type { GridArrays } from '../arrays/grid-data.js';
import { isInSight, type Obstacles } from '../arrays/sight.js';

export type CellTest = (cell: number) => boolean;

/** The cell or area that a trip names as a goal. It may lie off the grid. */
function areaOf({ values, goals, goalCount, hasAreas }: GoalList, goal: number): Box {
  const place = goals + PLACE_NUMBERS * goal;
  const sides = place + PLACE_NUMBERS * goalCount;
  const left = values[place] | 0;
  const top = values[place + 1] | 0;
  if (!hasAreas) return { left, top, right: left, bottom: top };
  return { left, top, right: (left + values[sides] - 1) | 0, bottom: (top + values[sides + 1] - 1) | 0 };
}

/** Why no unit can stand on any of some goals. Nothing if one can. */
export function refusalOfGoals(
  layout: Layout,
  open: Uint8Array,
  list: GoalList,
): 'outside' | 'blocked-goal' | undefined {
  let isAnyInside = false;
  for (let goal = 0; goal < list.goalCount; goal++) {
    const { left, top, right, bottom } = layout.around(areaOf(list, goal), 0);
    for (let y = top; y <= bottom && left <= right; y++) {
      isAnyInside = true;
      for (let x = left; x <= right; x++) if (open[layout.cellAt(x, y)] === 1) return undefined;
    }
  }
  return isAnyInside ? 'blocked-goal' : 'outside';
}

/** The status of a trip whose ends rule out any route. */
export function refusalOf(layout: Layout, open: Uint8Array, query: Query): Status | undefined {
  const { settings, values, from } = query;
  const needsGoal = query.goalCount > 0 && !settings.nearest && settings.within === undefined;
  const refusal = needsGoal ? refusalOfGoals(layout, open, query) : undefined;
  if (refusal === 'outside' || !layout.contains(values[from], values[from + 1])) return 'outside';
  return settings.snapStart || open[layout.cellAt(values[from] | 0, values[from + 1] | 0)] === 1
    ? refusal
    : 'blocked-start';
}

/** Where a trip may end. Every method takes its goals from this, as lists of cells. */
export class GoalRegion {
  readonly count: number;
  /** The greatest squared distance from a goal at which a trip has arrived. */
  readonly gap: number;
  private readonly layout: Layout;
  private readonly arrays: GridArrays;
  private readonly list: GoalList;
  private readonly size: number;
  /** Without `within`, the unit's own place must be on the goal. */
  private readonly arrivingSize: number;
  private readonly obstacles: Obstacles | undefined;
  private latest: { key: number; gaps: Float64Array } | undefined;

  constructor(
    layout: Layout,
    arrays: GridArrays,
    size: number,
    list: GoalList,
    { within, inSight }: Pick<Settings, 'within' | 'inSight'>,
  ) {
    this.layout = layout;
    this.arrays = arrays;
    this.list = list;
    this.count = list.goalCount;
    this.size = size;
    this.arrivingSize = within === undefined ? 1 : size;
    // The square of √2 is not quite 2.
    this.gap = squared(within ?? 0) * (1 + 1e-12);
    this.obstacles = !inSight
      ? undefined
      : size > 1
        ? { open: arrays.singleOpen, barred: arrays.singleBarred }
        : arrays;
  }

  /** The places from which the unit covers a cell of the goal. A large unit is as near as its nearest cell. */
  boxOf(goal: number, size: number = this.size): Box {
    const area = areaOf(this.list, goal);
    return size === 1
      ? area
      : { left: area.left - size + 1, top: area.top - size + 1, right: area.right, bottom: area.bottom };
  }

  get boxes(): Box[] {
    return Array.from({ length: this.count }, (_, goal) => this.boxOf(goal));
  }

  /** The squared distance from a place to a goal. */
  gapTo(goal: number, x: number, y: number, size: number = this.arrivingSize): number {
    return this.layout.gapTo(this.boxOf(goal, size), x, y);
  }

  /** Likewise to each goal. A set may have thousands, so this makes no boxes. */
  gapsFrom(x: number, y: number, size: number = this.arrivingSize): Float64Array {
    const { count } = this;
    const { values, goals, hasAreas } = this.list;
    const key = this.layout.cellAt(x, y) + this.layout.cells * size;
    if (this.latest?.key === key) return this.latest.gaps;
    const gaps = new Float64Array(count);
    if (!this.layout.stagger) this.latest = { key, gaps };
    if (this.layout.stagger) return gaps.map((_, goal) => this.gapTo(goal, x, y, size));
    for (let goal = 0, place = goals; goal < count; goal++, place += PLACE_NUMBERS) {
      const width = hasAreas ? values[place + PLACE_NUMBERS * count] : 1;
      const height = hasAreas ? values[place + PLACE_NUMBERS * count + 1] : 1;
      const across = Math.abs(values[place] + (width - size) / 2 - x) - (width + size - 2) / 2;
      const down = Math.abs(values[place + 1] + (height - size) / 2 - y) - (height + size - 2) / 2;
      gaps[goal] = (squared(across + Math.abs(across)) + squared(down + Math.abs(down))) / 4;
    }
    return gaps;
  }

  /** The squared distance from a place to the closest goal, as `nearest` measures it. */
  leastGap(x: number, y: number): number {
    return this.count === 0 ? Infinity : this.gapTo(this.closestTo(x, y), x, y, this.size);
  }

  closestTo(x: number, y: number): number {
    return this.gapsFrom(x, y, this.size).reduce(
      (closest, gap, goal, gaps) => (gap < gaps[closest] ? goal : closest),
      0,
    );
  }

  /** The closest goal at which a unit in that place has arrived. -1 if there is none. */
  arrivedAt(x: number, y: number): number {
    if (this.count === 1) return this.gapTo(0, x, y) <= this.gap && this.sees(0, x, y) ? 0 : -1;
    const gaps = this.gapsFrom(x, y);
    let closest = -1;
    for (let goal = 0, most = this.gap; goal < gaps.length; goal++)
      if (gaps[goal] <= most && (closest < 0 || gaps[goal] < gaps[closest]) && this.sees(goal, x, y))
        closest = goal;
    return closest;
  }

  /** The cells around a goal that its region lies in. */
  boundsOf(goal: number): Box {
    return this.layout.around(this.boxOf(goal, this.arrivingSize), Math.floor(Math.sqrt(this.gap)));
  }

  /** Adds every open cell of a goal's region. */
  addCells(goal: number, cells: number[]): number[] {
    const { layout } = this;
    const { open } = this.arrays;
    const box = this.boxOf(goal, this.arrivingSize);
    const bounds = this.boundsOf(goal);
    for (let y = bounds.top; y <= bounds.bottom; y++) {
      for (let x = this.rowEnd(box, y, -1), last = this.rowEnd(box, y, 1); x <= last; x++)
        if (open[layout.cellAt(x, y)] === 1 && this.sees(goal, x, y)) cells.push(layout.cellAt(x, y));
    }
    return cells;
  }

  /** Adds the open cells that pass `test` where a route may first enter a goal's region: its rim, and the exits of links. */
  addEntrances(goal: number, test: CellTest, cells: number[]): number[] {
    const { layout } = this;
    const { open, linkEnds } = this.arrays;
    const bounds = this.boundsOf(goal);
    if (this.obstacles && this.mayBeHidden(goal, bounds)) this.addVisibleRim(goal, bounds, test, cells);
    else {
      const box = this.boxOf(goal, this.arrivingSize);
      let [first, last] = [this.rowEnd(box, bounds.top, -1), this.rowEnd(box, bounds.top, 1)];
      for (let y = bounds.top, firstAbove = last, lastAbove = first; y <= bounds.bottom; y++) {
        const [firstBelow, lastBelow] =
          y < bounds.bottom ? [this.rowEnd(box, y + 1, -1), this.rowEnd(box, y + 1, 1)] : [last, first];
        const innerFirst = Math.max(first, firstAbove, firstBelow) + 1;
        const innerLast = Math.min(last, lastAbove, lastBelow) - 1;
        for (let x = first; x <= last; x++) {
          if (x === innerFirst && x <= innerLast) x = innerLast + 1;
          const cell = layout.cellAt(x, y);
          if (open[cell] === 1 && test(cell)) cells.push(cell);
        }
        firstAbove = first;
        lastAbove = last;
        first = firstBelow;
        last = lastBelow;
      }
    }
    for (let end = 1; end < linkEnds.length; end += 2) {
      const [x, y] = [layout.xOf(linkEnds[end]), layout.yOf(linkEnds[end])];
      const isInside = this.gapTo(goal, x, y) <= this.gap && open[linkEnds[end]] === 1;
      if (isInside && this.sees(goal, x, y) && test(linkEnds[end])) cells.push(linkEnds[end]);
    }
    return cells;
  }

  /** The first or the last column of a row that is on the grid and in range of a box. They cross where none is. */
  private rowEnd(box: Box, y: number, side: -1 | 1): number {
    const { layout, gap } = this;
    const down = Math.max(box.top - y, y - box.bottom, 0);
    const edge = side < 0 ? box.left : box.right;
    let x = edge + side * Math.floor(Math.sqrt(layout.stagger ? gap : gap - down * down));
    while (layout.stagger && x !== edge - side && layout.gapTo(box, x, y) > gap) x -= side;
    return (side < 0 ? Math.max(x, 0) : Math.min(x, layout.width - 1)) | 0;
  }

  /** False if nothing but the goal itself could stop a line to it. */
  private mayBeHidden(goal: number, bounds: Box): boolean {
    const { layout } = this;
    const { open, barred } = this.obstacles as Obstacles;
    const area = areaOf(this.list, goal);
    if (
      barred.length > 0 ||
      layout.stagger ||
      !layout.contains(area.left, area.top) ||
      !layout.contains(area.right, area.bottom)
    )
      return true;
    const { right, bottom } = layout.around(bounds, this.size - 1);
    for (let y = bounds.top; y <= bottom; y++) {
      for (let x = bounds.left, cell = layout.cellAt(x, y); x <= right; x++, cell++)
        if (open[cell] === 0 && layout.gapTo(area, x, y) > 0) return true;
    }
    return false;
  }

  private addVisibleRim(
    goal: number,
    { left, top, right, bottom }: Box,
    test: CellTest,
    cells: number[],
  ): void {
    const { layout } = this;
    const { steps, barred } = this.arrays;
    const inside = this.addCells(goal, []);
    const stride = right - left + 3;
    const indexOf = (cell: number): number =>
      (layout.yOf(cell) - top + 1) * stride + layout.xOf(cell) - left + 1;
    const marks = new Uint8Array(inside.length > 0 ? stride * (bottom - top + 3) : 0);
    const indexes = inside.map(indexOf);
    for (const index of indexes) marks[index] = 1;
    for (let position = 0; position < inside.length; position++) {
      const index = indexes[position];
      const [above, below] = [index - stride, index + stride];
      const ahead =
        marks[index + 1] | (marks[below + 1] << 1) | (marks[below] << 2) | (marks[below - 1] << 3);
      const behind =
        marks[index - 1] | (marks[above - 1] << 1) | (marks[above] << 2) | (marks[above + 1] << 3);
      const ways = barred.length > 0 ? 0xff : steps[inside[position]];
      if (ways & ~(ahead | (behind << 4)) && test(inside[position])) cells.push(inside[position]);
    }
  }

  /** With `inSight`: whether a cell of the unit has a clear line to a cell of the goal that is in range of it. */
  private sees(goal: number, placeX: number, placeY: number): boolean {
    const { layout, obstacles, size } = this;
    if (!obstacles) return true;
    const area = areaOf(this.list, goal);
    const nearX = Math.min(Math.max(area.left, placeX), placeX + size - 1);
    const nearY = Math.min(Math.max(area.top, placeY), placeY + size - 1);
    const toX = Math.min(Math.max(nearX, area.left), area.right);
    const toY = Math.min(Math.max(nearY, area.top), area.bottom);
    if (!layout.stagger && isInSight(layout, obstacles, nearX, nearY, toX, toY, area)) return true;
    if (!layout.stagger && size === 1 && !this.list.hasAreas) return false;
    const reach = Math.floor(Math.sqrt(this.gap));
    for (let y = placeY; y < placeY + size; y++) {
      for (let x = placeX; x < placeX + size; x++) {
        for (let row = Math.max(area.top, y - reach); row <= Math.min(area.bottom, y + reach); row++) {
          for (
            let column = Math.max(area.left, x - reach);
            column <= Math.min(area.right, x + reach);
            column++
          ) {
            const gap = layout.gapTo({ left: column, top: row, right: column, bottom: row }, x, y);
            if (gap <= this.gap && isInSight(layout, obstacles, x, y, column, row, area)) return true;
          }
        }
      }
    }
    return false;
  }
}
