import type { Journal } from '../../map-kind.js';
import { type Box, boxAround } from '../arrays/geometry.js';
import { type CellArrays, costMask } from '../arrays/grid-data.js';
import { CostNotes } from '../live/cost-notes.js';
import type { PaddedGrid } from '../live/padded-grid.js';
import { sizeOf } from '../model/areas.js';
import type { ProfileLens } from './profile-lens.js';
import type { WorldChange } from './world.js';

/** A new box is compared with this many of the latest that wait. */
const MOST_COMPARED = 8;

/**
 * Keeps a derived grid in step with the planner's. It reads each changed box again, and the grid writes only what
 * differs, so a change that means nothing to the profile spoils none of its indexes.
 *
 * Landmarks stay right while costs rise, but layers rise and fall all the time. So once a layer has fallen,
 * landmarks are measured on `baseCosts`, which no cost is below. A layer that undercuts a cell's base cost lowers it to
 * the cost without layers, which no layer can undercut again.
 */
export class Follower {
  private readonly grid: PaddedGrid;
  private readonly lens: ProfileLens;
  /** Where layers have changed since the grid was last used. */
  private readonly waiting: Box[] = [];

  constructor(grid: PaddedGrid, lens: ProfileLens) {
    this.grid = grid;
    this.lens = lens;
    if (lens.size === 1) return;
    grid.arrays.singleOpen = new Uint8Array(grid.layout.cells);
    grid.arrays.singleBarred = lens.source.barred.slice();
    lens.readOpen(0, grid.layout.cells, grid.arrays.singleOpen);
  }

  get hasBaseCosts(): boolean {
    return this.grid.arrays.baseCosts.length > 0;
  }

  /** Leaves layers for `catchUp`. */
  follow(changes: readonly WorldChange[], journal: Journal): void {
    for (const change of changes)
      if (change.of === 'layer' && this.lens.weighs(change.layer))
        this.putOff(this.lens.placesOn(change.box));
    for (const change of changes) if (change.of !== 'layer') this.followOne(change, journal);
  }

  /** False if nothing was waiting. */
  catchUp(journal: Journal): boolean {
    const boxes = this.waiting.splice(0);
    if (!this.hasBaseCosts && boxes.some((box) => this.isCheaper(box))) this.copyBaseCosts(journal);
    for (const box of boxes) this.reprice(box, true, journal);
    return boxes.length > 0;
  }

  /** Joins boxes where that adds no work, as when a layer is cleared and written again a little farther on. */
  private putOff(box: Box): void {
    const { waiting } = this;
    for (let index = Math.max(waiting.length - MOST_COMPARED, 0); index < waiting.length; index++) {
      const joined = boxAround(waiting[index], box);
      if (cellsIn(joined) > cellsIn(waiting[index]) + cellsIn(box)) continue;
      waiting[index] = joined;
      return;
    }
    waiting.push(box);
  }

  private followOne(change: WorldChange, journal: Journal): void {
    const { grid, lens } = this;
    if (change.of === 'links') {
      grid.writeLinks(lens.source, journal);
      return;
    }
    const { of, box } = change;
    const places = lens.placesOn(box);
    if (lens.size > 1 && of !== 'costs') this.followSingleCells(box, journal);
    if (of === 'costs' || (of === 'tags' && lens.pricesTags)) this.reprice(places, false, journal);
    if (of === 'walls' || (of === 'tags' && lens.forbidsTags))
      grid.writeWalls(places, lens.wallsIn(places), this.hasBaseCosts ? this.forWalls(journal) : journal);
    if (of === 'barriers') grid.writeBarred(places, lens.barredIn(places), journal);
  }

  private followSingleCells(box: Box, journal: Journal): void {
    const { arrays, layout } = this.grid;
    const { barred } = this.lens.source;
    if (barred.length > arrays.singleBarred.length) journal.replace('singleBarred', barred.slice());
    for (let y = box.top; y <= box.bottom; y++) {
      const [first, end] = [layout.cellAt(box.left, y), layout.cellAt(box.right, y) + 1];
      journal.touch('singleOpen', first, end);
      this.lens.readOpen(first, end, arrays.singleOpen);
      if (barred.length === 0) continue;
      journal.touch('singleBarred', first, end);
      arrays.singleBarred.set(barred.subarray(first, end), first);
    }
    this.grid.noteSight(box, journal);
  }

  private isCheaper(box: Box): boolean {
    const { grid } = this;
    const [readRow, row] = [this.lens.costsIn(box), new Float64Array(sizeOf(box).width)];
    for (let y = box.top; y <= box.bottom; y++) {
      const first = grid.layout.cellAt(box.left, y);
      readRow(y, row);
      if (row.some((cost, column) => cost < grid.costOf(first + column))) return true;
    }
    return false;
  }

  private copyBaseCosts(journal: Journal): void {
    const baseCosts = new Float32Array(this.grid.layout.cells);
    for (let cell = 0; cell < baseCosts.length; cell++) baseCosts[cell] = roundedDown(this.grid.costOf(cell));
    journal.replace('baseCosts', baseCosts);
  }

  private reprice(box: Box, isLayer: boolean, journal: Journal): void {
    const { grid, lens, hasBaseCosts } = this;
    grid.writeCosts(box, lens.costsIn(box), journal, hasBaseCosts ? 'exact' : undefined);
    if (hasBaseCosts) this.updateBaseCosts(box, isLayer, journal);
  }

  /** Resets the base costs in the box. A layer's edit does so only where it undercuts them. */
  private updateBaseCosts(box: Box, isLayer: boolean, journal: Journal): void {
    const { grid, lens } = this;
    const notes = new CostNotes(journal, 'bounds');
    const { baseCosts, open } = grid.arrays;
    const [readWithoutLayers, withoutLayers] = [
      lens.costsIn(box, false),
      new Float64Array(sizeOf(box).width),
    ];
    for (let y = box.top; y <= box.bottom; y++) {
      const end = grid.layout.cellAt(box.right, y) + 1;
      const first = grid.layout.cellAt(box.left, y);
      if (isLayer && !undercuts(grid.arrays, first, end)) continue;
      readWithoutLayers(y, withoutLayers);
      let isTouched = false;
      for (let cell = first; cell < end; cell++) {
        const before = baseCosts[cell];
        if (isLayer ? grid.costOf(cell) >= before : roundedDown(withoutLayers[cell - first]) === before)
          continue;
        if (!isTouched) journal.touch('baseCosts', cell, end);
        isTouched = true;
        baseCosts[cell] = roundedDown(withoutLayers[cell - first]);
        if (open[cell] === 1) notes.add(cell, before, baseCosts[cell]);
      }
    }
    notes.report();
  }

  /** Tells landmarks of walls in terms of the base costs. */
  private forWalls(journal: Journal): Journal {
    const { baseCosts } = this.grid.arrays;
    return {
      ...journal,
      noteCost(cell, before, after): void {
        journal.noteCost(cell, before, after, 'exact');
        const isOpened = after < Infinity;
        journal.noteCost(
          cell,
          isOpened ? before : baseCosts[cell],
          isOpened ? baseCosts[cell] : after,
          'bounds',
        );
      },
    };
  }
}

/** To single precision. */
function roundedDown(cost: number): number {
  const nearest = Math.fround(cost);
  return nearest <= cost ? nearest : Math.fround(cost * (1 - 2 ** -23));
}

function undercuts({ costs, baseCosts }: CellArrays, first: number, end: number): boolean {
  const mask = costMask(costs);
  for (let cell = first; cell < end; cell++) if (costs[cell & mask] < baseCosts[cell]) return true;
  return false;
}

function cellsIn(box: Box): number {
  const { width, height } = sizeOf(box);
  return width * height;
}
