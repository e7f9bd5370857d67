import type { Heuristic } from '../../settings.js';
import { type Layout, STRAIGHT } from '../arrays/geometry.js';
import { costMask, type GridView, withBaseCosts } from '../arrays/grid-data.js';
import { tiltOf } from '../indexes/landmark-flood.js';
import { landmarksIn } from '../indexes/landmark-repair.js';
import type { LandmarkTable } from '../indexes/landmark-table.js';
import { LandmarkBound } from './landmark-bound.js';
import { ShortcutBound } from './shortcut-bound.js';

export type CentredBox = Readonly<Record<'middleX' | 'middleY' | 'radiusX' | 'radiusY', number>>;

/**
 * The cost still to go, in the units of `STEP_LENGTHS` times cell costs. It measures to the box around the
 * goals, so that many goals cost no more than one. If it is admissible it is also consistent.
 */
export class GridHeuristic {
  /** Whether it never overshoots, so that A* finds the cheapest route. */
  isAdmissible = true;
  /** The box around the goals. */
  readonly box = { left: 0, top: 0, right: 0, bottom: 0 };
  /** Its middle, and the way from there to its sides. On doubles, `Math.abs` and `Math.max` need no branches. */
  middleX = 0.5;
  middleY = 0.5;
  radiusX = 0.5;
  radiusY = 0.5;
  private readonly layout: Layout;
  private readonly view: GridView;
  /** `null` until the first search, since a stale table takes some work. */
  private table: LandmarkTable | undefined | null = null;
  private mapBound: LandmarkBound | undefined = undefined;
  /** Set while the estimate uses landmarks. */
  bound: LandmarkBound | undefined = undefined;
  private readonly tilt: number;
  private readonly costs: Float64Array;
  private readonly costMask: number;
  /** Of the cheapest goal's cell. */
  private goalCost = 0.5;
  /** Octile, Manhattan and zero are all `perLongSide * longer + perShortSide * shorter`. */
  private perLongSide = 0.5;
  private perShortSide = 0.5;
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

  get landmarks(): LandmarkTable | undefined {
    if (this.table === null) {
      this.table = landmarksIn(this.layout, withBaseCosts(this.view));
      this.mapBound = this.table && new LandmarkBound(this.table, this.view);
    }
    return this.table;
  }

  /** With no heuristic named, the best estimate that never overshoots. */
  aim(goals: readonly number[], heuristic: Heuristic | undefined): void {
    const { layout, view, box } = this;
    const { moves, cheapest } = view.facts;
    const shape = heuristic ?? (moves === 4 ? 'manhattan' : 'octile');
    const unit = shape === 'zero' ? 0 : cheapest;
    this.perLongSide = unit * STRAIGHT;
    this.perShortSide = unit * (shape === 'octile' ? layout.lengths[1] - STRAIGHT : STRAIGHT);
    this.curve = shape === 'euclidean' || shape === 'squared' ? shape : undefined;
    this.isAdmissible = shape !== 'squared' && (shape !== 'manhattan' || moves === 4);
    box.left = box.top = 2 ** 30 - 1;
    box.right = box.bottom = 0;
    this.goalCost = Infinity;
    for (let index = 0; index < goals.length; index++) {
      const y = layout.yOf(goals[index]);
      const x = goals[index] - layout.cellAt(0, y);
      box.left = Math.min(box.left, x);
      box.top = Math.min(box.top, y);
      box.right = Math.max(box.right, x);
      box.bottom = Math.max(box.bottom, y);
      this.goalCost = Math.min(this.goalCost, this.costs[goals[index] & this.costMask]);
    }
    this.radiusX = (box.right - box.left) / 2;
    this.radiusY = (box.bottom - box.top) / 2;
    this.middleX = box.left + this.radiusX;
    this.middleY = box.top + this.radiusY;
    // Until these three are set, `at` gives the direct way, which is what a link's exit needs.
    this.bound = this.shortcuts = undefined;
    this.byLink = Infinity;
    this.byLink = this.leastByLink();
    if (heuristic) return;
    this.shortcuts = this.mapShortcuts;
    this.shortcuts?.aim(box);
    this.bound = this.landmarks && this.mapBound;
    this.bound?.aim(goals);
  }

  prefetch(cells: Int32Array): void {
    const { costs, costMask } = this;
    if (!this.bound) return;
    this.bound.prefetch(cells);
    let sum = 0;
    for (let index = 0; index < cells.length; index++) sum += costs[cells[index] & costMask];
    // Stored, or the compiler would drop the reads.
    this.measured = sum;
  }

  /** Small enough to be inlined, so that the double is not boxed on its way out of `measure`. */
  at(cell: number, x: number, y: number): number {
    this.measure(cell, x, y);
    return this.measured;
  }

  private measure(cell: number, x: number, y: number): void {
    const { bound, shortcuts } = this;
    const across = Math.max(Math.abs(x - this.middleX) - this.radiusX, 0);
    const down = Math.max(Math.abs(y - this.middleY) - this.radiusY, 0);
    const direct =
      this.curve === undefined
        ? this.perLongSide * Math.max(across, down) + this.perShortSide * Math.min(across, down)
        : this.curved(across * across + down * down);
    this.measured = Math.min(direct, this.byLink);
    if (shortcuts !== undefined) {
      shortcuts.measure(x, y);
      this.measured = Math.max(this.measured, shortcuts.measured);
    }
    if (bound === undefined) return;
    const ends = this.tilt * (this.goalCost - this.costs[cell & this.costMask]);
    this.measured = Math.max(this.measured, bound.unit * bound.gapAt(cell) + ends);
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

  private curved(squared: number): number {
    return this.perLongSide * (this.curve === 'squared' ? squared : Math.sqrt(squared));
  }
}
