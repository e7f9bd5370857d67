import type { Journal } from '../../map-kind.js';
import { type Box, boxAround } from '../layers/geometry.js';
import { type CellArrays, costMask } from '../layers/grid-data.js';
import { CostNotes } from '../live/cost-notes.js';
import { MOST_LISTED, type PaddedGrid } from '../live/padded-grid.js';
import { sizeOf } from '../model/areas.js';
import type { ProfileLens } from './profile-lens.js';
import type { WorldChange } from './world.js';

/** A new box is compared with this many of the latest that wait. */
const MOST_COMPARED = 8;

/**
 * Keeps a derived grid in step with the planner's. It reads each changed box again, and the grid writes only what
 * differs, so a change that means nothing to the profile spoils none of its indexes.
 *
 * Landmarks stay right while costs rise, but layers rise and fall all the time. So from the first edit of a layer on,
 * landmarks are measured on a `floor` that no cost is below. A cell whose cost falls through it has it lowered at once
 * to the cost without layers, where no layer can disturb it again.
 */
export class Follower {
  private readonly grid: PaddedGrid;
  private readonly lens: ProfileLens;
  /** Whether the floor is the cost without layers everywhere, as it is if they began at 0. */
  private readonly isFloorBare: boolean;
  /** Where layers have changed since the grid was last used. */
  private readonly waiting: Box[] = [];

  constructor(grid: PaddedGrid, lens: ProfileLens) {
    this.grid = grid;
    this.lens = lens;
    this.isFloorBare = !lens.seesLayers;
  }

  get hasFloor(): boolean {
    return this.grid.arrays.floor.length > 0;
  }

  /** Leaves layers for `catchUp`. */
  follow(changes: readonly WorldChange[], journal: Journal): void {
    for (const change of changes)
      if (change.of === 'layer' && this.lens.weighs(change.layer))
        this.putOff(this.lens.placesOn(change.box));
    if (this.waiting.length > 0 && !this.hasFloor) this.layFloor(journal);
    for (const change of changes) if (change.of !== 'layer') this.followOne(change, journal);
  }

  /** False if nothing was waiting. */
  catchUp(journal: Journal): boolean {
    const boxes = this.waiting.splice(0);
    for (const box of boxes) this.reprice(box, MOST_LISTED.byCell, true, journal);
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
    if (of === 'costs' || of === 'cost list' || (of === 'tags' && lens.pricesTags))
      this.reprice(places, of === 'cost list' ? MOST_LISTED.byCell : MOST_LISTED.evenly, false, journal);
    if (of === 'walls' || (of === 'tags' && lens.forbidsTags))
      grid.writeWalls(places, lens.wallsIn(places), this.hasFloor ? this.forWalls(journal) : journal);
    if (of === 'barriers') grid.writeBarred(places, lens.barredIn(places), journal);
  }

  private layFloor(journal: Journal): void {
    const { costs } = this.grid.arrays;
    journal.replace(
      'floor',
      costs.length > 1 ? costs.slice() : new Float64Array(this.grid.layout.cells).fill(1),
    );
  }

  private reprice(box: Box, mostListed: number, isLayer: boolean, journal: Journal): void {
    const { grid, lens, hasFloor } = this;
    grid.writeCosts(box, lens.costsIn(box), mostListed, journal, hasFloor ? 'exact' : undefined);
    if (hasFloor && !(isLayer && this.isFloorBare))
      this.moveFloor(box, isLayer, new CostNotes(mostListed), journal);
  }

  /** An edit of the ground lays the floor bare in its box. A layer does so only where it falls through. */
  private moveFloor(box: Box, isLayer: boolean, notes: CostNotes, journal: Journal): void {
    const { grid, lens } = this;
    const { floor, open } = grid.arrays;
    const [readBare, bare] = [lens.costsIn(box, false), new Float64Array(sizeOf(box).width)];
    for (let y = box.top; y <= box.bottom; y++) {
      const end = grid.layout.cellAt(box.right, y) + 1;
      const first = grid.layout.cellAt(box.left, y);
      if (isLayer && !fallsThrough(grid.arrays, first, end)) continue;
      readBare(y, bare);
      let isTouched = false;
      for (let cell = first; cell < end; cell++) {
        const before = floor[cell];
        if (isLayer ? grid.costOf(cell) >= before : bare[cell - first] === before) continue;
        if (!isTouched) journal.touch('floor', cell, end);
        isTouched = true;
        floor[cell] = bare[cell - first];
        if (open[cell] === 1) notes.add(cell, before, floor[cell]);
      }
    }
    notes.report(journal, 'bounds');
  }

  /** Tells landmarks of walls in terms of the floor. */
  private forWalls(journal: Journal): Journal {
    const { floor } = this.grid.arrays;
    return {
      ...journal,
      noteCost(cell, before, after): void {
        journal.noteCost(cell, before, after, 'exact');
        const isOpened = after < Infinity;
        journal.noteCost(cell, isOpened ? before : floor[cell], isOpened ? floor[cell] : after, 'bounds');
      },
    };
  }
}

function fallsThrough({ costs, floor }: CellArrays, first: number, end: number): boolean {
  const mask = costMask(costs);
  for (let cell = first; cell < end; cell++) if (costs[cell & mask] < floor[cell]) return true;
  return false;
}

function cellsIn(box: Box): number {
  const { width, height } = sizeOf(box);
  return width * height;
}
