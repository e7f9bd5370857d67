import { Pace } from '../../../core/pace.js';
import type { Steps } from '../../../core/steps.js';
import { type FieldQuery, MAX_COST_ROUNDING } from '../../query.js';
import { Clustering } from '../arrays/clusters.js';
import * as geometry from '../arrays/geometry.js';
import { costMask } from '../arrays/grid-data.js';
import { linkListsOf } from '../arrays/links.js';
import type { Movement } from '../arrays/movement.js';
import type { FieldArrays, FieldRepair } from '../model/grid-field.js';
import { packPoint, pointX, pointY } from '../model/grid-path.js';
import { regionOf, statusOf } from './field.js';
import type { GoalRegion } from './goals.js';
import type { SearchContext } from './search-context.js';

const { bitOf, DIRECTIONS, directionOf, gapBetweenBoxes, lowestBit } = geometry;

const NONE = -1;
/** Ways that are equally cheap differ in their last bits, which must not count as a gain. */
const LEAST_GAIN = 1 - 1e-12;

/**
 * Brings a live field to the present version. It drops the cells whose way has closed or grown dearer, with all that lead
 * through them, and then spreads from wherever a cell can do better. The search state holds only the cells that change.
 */
export class FieldRepairer {
  private readonly context: SearchContext;
  private readonly movement: Movement;
  private readonly query: FieldQuery;
  private readonly old: FieldArrays;
  private readonly region: GoalRegion;
  private readonly changed: number[] = [];
  private readonly lengths: number[];
  private readonly pace: Pace = new Pace();

  constructor(context: SearchContext, movement: Movement, query: FieldQuery, old: FieldArrays) {
    this.context = context;
    this.movement = movement;
    this.query = query;
    this.old = old;
    this.region = regionOf(context, query);
    this.lengths = Array.from({ length: DIRECTIONS }, (_, direction) =>
      direction % 2 && !context.layout.stagger ? Math.SQRT2 : 1,
    );
  }

  *run(since: number): Steps<FieldRepair> {
    const { context, region, changed, pace } = this;
    const { layout, state, view } = context;
    state.begin(4 * view.facts.usualCost);
    const edited = this.editedSince(since);
    const goals = Array.from({ length: region.count }, (_, goal) => goal);
    const near = goals.filter((goal) =>
      edited.some((box) => gapBetweenBoxes(box, region.boundsOf(goal), 0) <= view.facts.unitSize),
    );
    const boxes = this.query.inSight ? edited.concat(near.map((goal) => region.boundsOf(goal))) : edited;
    const suspects = yield* this.suspectsIn(boxes);
    for (const cell of suspects) if (this.isBroken(cell)) this.drop(cell);
    for (let index = 0; index < changed.length; index++) {
      this.dropFollowers(changed[index]);
      if (pace.isDue()) yield;
    }
    const dropped = changed.length;
    for (const goal of near) for (const cell of region.addCells(goal, [])) this.offer(cell, 0, NONE);
    for (let index = 0; index < dropped; index++) {
      this.relax(changed[index], false);
      if (pace.isDue()) yield;
    }
    for (const cell of suspects) {
      this.relax(cell, false);
      if (pace.isDue()) yield;
    }
    for (let cell = state.queue.pop(); cell !== NONE; cell = state.queue.pop()) {
      if (state.settle(cell)) this.relax(cell, true);
      if (pace.isDue()) yield;
    }
    const cells = Int32Array.from(changed);
    const [costs, nexts] = [new Float64Array(cells.length), new Int32Array(cells.length)];
    for (const [index, cell] of cells.entries()) {
      const next = state.parentOf(cell);
      costs[index] = state.costOf(cell);
      nexts[index] = next === NONE ? NONE : packPoint(layout.xOf(next), layout.yOf(next));
    }
    const isEmpty = goals.every((goal) => region.addCells(goal, []).length === 0);
    return {
      cells,
      costs,
      nexts,
      frame: Int32Array.of(-1, -1, layout.stride, statusOf(context, this.query, isEmpty)),
    };
  }

  /** With a margin, since a wall bears on the steps past it. */
  private editedSince(version: number): geometry.Box[] {
    const { layout, view } = this.context;
    const clustering = new Clustering(layout);
    const boxes: geometry.Box[] = [];
    for (const [cluster, editedAt] of view.arrays.editedAt.entries())
      if (editedAt > version) boxes.push(layout.around(clustering.boxOf(cluster), 1));
    return boxes;
  }

  private *suspectsIn(boxes: readonly geometry.Box[]): Steps<number[]> {
    const { layout } = this.context;
    const suspects: number[] = [];
    for (const { left, top, right, bottom } of boxes) {
      for (let y = top; y <= bottom; y++) {
        this.addSuspects(layout.cellAt(left, y), layout.cellAt(right, y), suspects);
        if (this.pace.isDue((right - left) >> 2)) yield;
      }
    }
    return suspects;
  }

  /** Passes over the cells whose old step is plainly still their best, as most near an edit are. */
  private addSuspects(first: number, last: number, suspects: number[]): void {
    const { movement, lengths } = this;
    const { layout, view } = this.context;
    const { costs } = view.arrays;
    const { costs: old, nexts } = this.old;
    const { backward } = this.query;
    for (let cell = first, mask = costMask(costs); cell <= last; cell++) {
      const next = layout.cellAt(pointX(nexts[cell]), pointY(nexts[cell]));
      let isKept = old[cell] === Infinity;
      let least = Infinity;
      let legal = !movement.fits(cell) ? 0 : backward ? movement.stepsFrom(cell) : movement.stepsInto(cell);
      for (; legal !== 0; legal &= legal - 1) {
        const other = cell + layout.offsets[lowestBit(legal)];
        const cost = old[other] + lengths[lowestBit(legal)] * costs[(backward ? other : cell) & mask];
        if (other === next) isKept = cost <= old[cell];
        least = Math.min(least, cost);
      }
      const isLinked = movement.hasLinks && movement.linksAt(cell, !backward).length > 0;
      if (!isKept || isLinked || least < old[cell] * LEAST_GAIN) suspects.push(cell);
    }
  }

  private isBroken(cell: number): boolean {
    const { movement, old } = this;
    const { layout, view } = this.context;
    if (old.costs[cell] === Infinity) return false;
    if (!movement.fits(cell)) return true;
    const point = old.nexts[cell];
    if (point === NONE) return this.region.arrivedAt(layout.xOf(cell), layout.yOf(cell)) < 0;
    const next = layout.cellAt(pointX(point), pointY(point));
    const [from, to] = this.query.backward ? [cell, next] : [next, cell];
    const direction = directionOf(layout.xOf(to) - layout.xOf(from), layout.yOf(to) - layout.yOf(from));
    const isStep =
      to - from === layout.offsets[direction] && (movement.stepsFrom(from) & bitOf(direction)) !== 0;
    const { costs } = view.arrays;
    const way = Math.min(
      isStep ? this.lengths[direction] * costs[to & costMask(costs)] : Infinity,
      movement.linkCost(from, to),
    );
    return old.costs[next] + way > old.costs[cell];
  }

  private drop(cell: number): void {
    if (this.context.state.improve(cell, Infinity, NONE)) this.changed.push(cell);
  }

  private dropFollowers(cell: number): void {
    const { layout, view } = this.context;
    const { nexts } = this.old;
    const point = packPoint(layout.xOf(cell), layout.yOf(cell));
    for (let direction = 0; direction < DIRECTIONS; direction++)
      if (nexts[cell + layout.offsets[direction]] === point) this.drop(cell + layout.offsets[direction]);
    if (!this.movement.hasLinks) return;
    const { from, into } = linkListsOf(view.arrays);
    for (const link of (this.query.backward ? into : from).get(cell) ?? [])
      if (nexts[link.cell] === point) this.drop(link.cell);
  }

  /** Offers a cell's cost to those that may lead through it, or with `isOutward` false, those of its neighbours to the cell. */
  private relax(cell: number, isOutward: boolean): void {
    const { movement, lengths } = this;
    const { layout, view } = this.context;
    const { costs } = view.arrays;
    if (!movement.fits(cell)) return;
    const isInto = isOutward === this.query.backward;
    const mask = costMask(costs);
    for (
      let legal = isInto ? movement.stepsInto(cell) : movement.stepsFrom(cell);
      legal !== 0;
      legal &= legal - 1
    ) {
      const other = cell + layout.offsets[lowestBit(legal)];
      const way = lengths[lowestBit(legal)] * costs[(isInto ? cell : other) & mask];
      if (isOutward) this.offer(other, this.costOf(cell) + way, cell);
      else this.offer(cell, this.costOf(other) + way, other);
    }
    if (!movement.hasLinks) return;
    for (const { cell: other, cost } of movement.linksAt(cell, isInto)) {
      if (isOutward) this.offer(other, this.costOf(cell) + cost, cell);
      else this.offer(cell, this.costOf(other) + cost, other);
    }
  }

  private costOf(cell: number): number {
    const { state } = this.context;
    return state.isReached(cell) ? state.costOf(cell) : this.old.costs[cell];
  }

  private offer(cell: number, cost: number, next: number): void {
    const { state } = this.context;
    if (!(cost < this.costOf(cell) * LEAST_GAIN) || cost > this.query.maxCost * MAX_COST_ROUNDING) return;
    if (!state.isReached(cell)) this.changed.push(cell);
    if (state.improve(cell, cost, next)) state.queue.push(cell, cost);
  }
}
