import type { Heuristic } from '../../settings.js';
import { type Box, type Layout, STRAIGHT } from '../arrays/geometry.js';
import { costMask, type GridView, withBaseCosts } from '../arrays/grid-data.js';
import * as definitions from '../indexes/definitions.js';
import { tiltOf } from '../indexes/landmark-flood.js';
import { landmarksIn } from '../indexes/landmark-repair.js';
import * as landmarkTable from '../indexes/landmark-table.js';
import { ShortcutBound } from './shortcut-bound.js';

const { LANDMARKS } = definitions;
const { PAGE_MASK, PAGE_SHIFT } = landmarkTable;

const NO_LANDMARKS = new Int32Array(0);
/** A cell's coordinates are its nearness to each landmark, then its x and y. */
const X = LANDMARKS;
const Y = LANDMARKS + 1;

/**
 * The cost still to go, in the units of `STEP_LENGTHS` times cell costs. It measures to the box around the
 * goals' coordinates, so that many goals cost no more than one. If it is admissible it is also consistent.
 */
export class GridHeuristic {
  /** Whether it never overshoots, so that A* finds the cheapest route. */
  isAdmissible = true;
  private readonly layout: Layout;
  private readonly view: GridView;
  /** `null` until the first search, since a stale table takes some work. */
  private landmarks: landmarkTable.LandmarkTable | undefined | null = null;
  /** The table's private pages, if it has any. */
  private pages: Int32Array | undefined = undefined;
  private copies: Int32Array = NO_LANDMARKS;
  private nearness: Int32Array = NO_LANDMARKS;
  /** For each coordinate, the middle of the goals' box and the distance from there to its sides. */
  private readonly middles: Int32Array = new Int32Array(LANDMARKS + 2);
  private readonly radii: Int32Array = new Int32Array(LANDMARKS + 2);
  private landmarkUnit = 0;
  private readonly tilt: number;
  private readonly costs: Float64Array;
  private readonly costMask: number;
  /** Of the cheapest goal's cell. */
  private goalCost = 0;
  /** Octile, Manhattan and zero are all `perLongSide * longer + perShortSide * shorter`. */
  private perLongSide = 0;
  private perShortSide = 0;
  private curve: 'euclidean' | 'squared' | undefined;
  /** The least that a route can cost from its last link on. */
  private byLink = Infinity;
  private readonly mapShortcuts: ShortcutBound | undefined;
  private shortcuts: ShortcutBound | undefined;
  private measured = Infinity;

  constructor(layout: Layout, view: GridView) {
    this.layout = layout;
    this.view = view;
    this.mapShortcuts = ShortcutBound.of(layout, view);
    this.tilt = tiltOf(view);
    this.costs = view.arrays.costs;
    this.costMask = costMask(this.costs);
  }

  /** With no heuristic named, the best estimate that never overshoots. */
  aim(goals: readonly number[], heuristic: Heuristic | undefined): void {
    const { layout, view } = this;
    const { moves, cheapest } = view.facts;
    const shape = heuristic ?? (moves === 4 ? 'manhattan' : 'octile');
    const unit = shape === 'zero' ? 0 : cheapest;
    this.perLongSide = unit * STRAIGHT;
    this.perShortSide = unit * (shape === 'octile' ? layout.lengths[1] - STRAIGHT : STRAIGHT);
    this.curve = shape === 'euclidean' || shape === 'squared' ? shape : undefined;
    this.isAdmissible = shape !== 'squared' && (shape !== 'manhattan' || moves === 4);
    this.span(goals, X);
    this.span(goals, Y);
    // Until these three are set, `at` gives the direct way, which is what a link's exit needs.
    this.nearness = NO_LANDMARKS;
    this.byLink = Infinity;
    this.shortcuts = undefined;
    this.byLink = this.leastByLink();
    if (!heuristic) this.shortcuts = this.mapShortcuts;
    this.shortcuts?.aim(this.goalBox());
    if (heuristic) return;
    if (this.landmarks === null) this.landmarks = landmarksIn(layout, withBaseCosts(view));
    if (!this.landmarks) return;
    ({ nearness: this.nearness, copies: this.copies, unit: this.landmarkUnit } = this.landmarks);
    this.pages = this.copies.length > 0 ? this.landmarks.pages : undefined;
    for (let landmark = 0; landmark < LANDMARKS; landmark++) this.span(goals, landmark);
    this.goalCost = Infinity;
    for (const goal of goals) this.goalCost = Math.min(this.goalCost, this.costs[goal & this.costMask]);
  }

  /**
   * Reads what `at` will need for some scattered cells. Here their waits for memory overlap, whereas a search
   * would sit out each in turn.
   */
  prefetch(cells: Int32Array): void {
    const { nearness, costs, costMask } = this;
    if (nearness === NO_LANDMARKS) return;
    let sum = 0;
    for (let index = 0; index < cells.length; index++)
      sum += nearness[LANDMARKS * cells[index]] + costs[cells[index] & costMask];
    // Stored, or the compiler would drop the reads.
    this.measured = sum;
  }

  /** Small enough to be inlined, so that the double is not boxed on its way out of `measure`. */
  at(cell: number, x: number, y: number): number {
    this.measure(cell, x, y);
    return this.measured;
  }

  /**
   * The landmarks' part makes no calls: V8 would not inline them after many searches without landmarks.
   * There `Math.abs` and `Math.max` are done by sign bits, since as branches they would be mispredicted.
   */
  private measure(cell: number, x: number, y: number): void {
    const { nearness, middles, radii, shortcuts } = this;
    const across = Math.max(Math.abs(x - middles[X]) - radii[X], 0);
    const down = Math.max(Math.abs(y - middles[Y]) - radii[Y], 0);
    const direct =
      this.curve === undefined
        ? this.perLongSide * Math.max(across, down) + this.perShortSide * Math.min(across, down)
        : this.curved(across * across + down * down);
    this.measured = Math.min(direct, this.byLink);
    if (shortcuts !== undefined) {
      shortcuts.measure(x, y);
      this.measured = Math.max(this.measured, shortcuts.measured);
    }
    if (nearness === NO_LANDMARKS) return;
    // Two cells are at least as far apart as their distances to a landmark differ.
    const copy = this.pages === undefined ? 0 : this.pages[cell >> PAGE_SHIFT];
    const table = copy === 0 ? nearness : this.copies;
    const row = copy === 0 ? LANDMARKS * cell : copy + LANDMARKS * (cell & PAGE_MASK);
    let bound = 0;
    for (let landmark = 0; landmark < LANDMARKS; landmark += 2) {
      const first = (table[row | landmark] - middles[landmark]) | 0;
      const second = (table[row | landmark | 1] - middles[landmark | 1]) | 0;
      const firstGap = ((first ^ (first >> 31)) - (first >> 31) - radii[landmark]) | 0;
      const secondGap = ((second ^ (second >> 31)) - (second >> 31) - radii[landmark | 1]) | 0;
      const gap = (firstGap - ((firstGap - secondGap) & ((firstGap - secondGap) >> 31))) | 0;
      bound = (bound - ((bound - gap) & ((bound - gap) >> 31))) | 0;
    }
    const ends = this.tilt * (this.goalCost - this.costs[cell & this.costMask]);
    this.measured = Math.max(this.measured, this.landmarkUnit * bound + ends);
  }

  private goalBox(): Box {
    const { middles, radii } = this;
    return {
      left: middles[X] - radii[X],
      top: middles[Y] - radii[Y],
      right: middles[X] + radii[X],
      bottom: middles[Y] + radii[Y],
    };
  }

  private leastByLink(): number {
    const { layout } = this;
    const { linkEnds, linkCosts } = this.view.arrays;
    let least = Infinity;
    for (let link = 0; link < linkCosts.length; link++) {
      const exit = linkEnds[2 * link + 1];
      least = Math.min(least, STRAIGHT * linkCosts[link] + this.at(exit, layout.xOf(exit), layout.yOf(exit)));
    }
    return least;
  }

  private span(goals: readonly number[], coordinate: number): void {
    const { layout } = this;
    const table = coordinate < X ? this.landmarks : undefined;
    let least = table ? table.unfinishedFrom[coordinate] : 2 ** 30;
    let most = table ? table.unfinishedTo[coordinate] : 0;
    for (const cell of goals) {
      const value = table
        ? table.at(cell, coordinate)
        : coordinate === X
          ? layout.xOf(cell)
          : layout.yOf(cell);
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
    this.middles[coordinate] = (least + most) >> 1;
    this.radii[coordinate] = most - this.middles[coordinate];
  }

  private curved(squared: number): number {
    return this.perLongSide * (this.curve === 'squared' ? squared : Math.sqrt(squared));
  }
}
