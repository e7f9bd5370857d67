import type { Searcher } from '../../map-kind.js';
import * as geometry from '../arrays/geometry.js';
import { costMask, type GridView } from '../arrays/grid-data.js';
import { Movement } from '../arrays/movement.js';

const { bitOf, directionOf, EAST, Layout, NORTH, SOUTH, WEST } = geometry;

/** A body keeps at least this far from walls, however small it is for its map. */
const LEAST_CLEARANCE = 0.02;
/** A move is made in pieces of at most this length, so that it skips no cell. */
const LONGEST_PIECE = 0.45;

/** The column or row that holds a coordinate. */
export function lineAt(coordinate: number): number {
  return Math.floor(coordinate + 0.5) | 0;
}

/**
 * One of a crowd's maps, as bodies meet it. A large agent walks on the map that is derived for its size, as a small disc
 * around the centre of its top left cell. So a body never reaches past the cells beside its own.
 */
export class Floor {
  readonly searcher: Searcher;
  readonly view: GridView;
  readonly layout: geometry.Layout;
  readonly movement: Movement;
  /** From the centre of an agent's top left cell to its own centre, in both directions. */
  readonly offset: number;
  /** The result of `move`. */
  x = 0.5;
  y = 0.5;
  /** The result of `findWalls`: for each, the unit vector away from it and the distance to it. */
  readonly walls: Float64Array = new Float64Array(6);
  private readonly steps: Uint8Array;
  private readonly costs: Float64Array;
  private readonly costMask: number;

  constructor(searcher: Searcher) {
    this.searcher = searcher;
    this.view = searcher.view as GridView;
    const { facts, arrays } = this.view;
    this.layout = new Layout(facts);
    this.movement = new Movement(this.layout, arrays, facts);
    this.offset = (facts.unitSize - 1) / 2;
    this.steps = arrays.steps;
    this.costs = arrays.costs;
    this.costMask = costMask(arrays.costs);
  }

  /** The cell of an agent whose centre is there. It must be on the grid. */
  cellAt(x: number, y: number): number {
    return this.layout.cellAt(lineAt(x - this.offset), lineAt(y - this.offset));
  }

  fitsAt(x: number, y: number): boolean {
    return this.movement.fitsAt(lineAt(x - this.offset), lineAt(y - this.offset));
  }

  costOf(cell: number): number {
    return this.costs[cell & this.costMask];
  }

  clearanceOf(radius: number): number {
    return Math.max(radius - this.offset, LEAST_CLEARANCE);
  }

  /** The sum of the costs of the cells that a line from an open cell enters, or `Infinity` if it is blocked. */
  lineCost(fromX: number, fromY: number, toX: number, toY: number): number {
    const { steps, offset } = this;
    const { offsets } = this.layout;
    const [x, y] = [fromX - offset, fromY - offset];
    const [across, down] = [Math.abs(toX - fromX), Math.abs(toY - fromY)];
    const sideways = toX < fromX ? WEST : EAST;
    const upright = toY < fromY ? NORTH : SOUTH;
    let columns = Math.abs(lineAt(toX - offset) - lineAt(x));
    let rows = Math.abs(lineAt(toY - offset) - lineAt(y));
    const toColumn = 0.5 + (toX < fromX ? x - lineAt(x) : lineAt(x) - x);
    const toRow = 0.5 + (toY < fromY ? y - lineAt(y) : lineAt(y) - y);
    // Below 0 the line meets the next column before the next row.
    let lead = toColumn * down - toRow * across;
    let cell = this.cellAt(fromX, fromY);
    let sum = 0;
    while (columns + rows > 0) {
      const isColumn = rows === 0 || (columns > 0 && lead <= 0);
      const isRow = columns === 0 || (rows > 0 && lead >= 0);
      const direction =
        isColumn && isRow ? directionOf(offsets[sideways], offsets[upright]) : isColumn ? sideways : upright;
      if (
        (steps[cell] & bitOf(direction)) === 0 &&
        !(isColumn && isRow && this.passesCorner(cell, sideways, upright))
      )
        return Infinity;
      cell += offsets[direction];
      sum += this.costOf(cell);
      if (isColumn) {
        lead += down;
        columns--;
      }
      if (isRow) {
        lead -= across;
        rows--;
      }
    }
    return sum;
  }

  /** Finds the walls and barriers on the nearer sides of an agent's cell, or else that corner's. Returns how many. */
  findWalls(centreX: number, centreY: number): number {
    const { steps } = this;
    const cell = this.cellAt(centreX, centreY);
    const legal = steps[cell];
    if (legal === 0xff) return 0;
    const x = centreX - this.offset - lineAt(centreX - this.offset);
    const y = centreY - this.offset - lineAt(centreY - this.offset);
    const [signX, signY] = [x < 0 ? 1 : -1, y < 0 ? 1 : -1];
    const sideways = x < 0 ? WEST : EAST;
    const upright = y < 0 ? NORTH : SOUTH;
    const [across, down] = [0.5 - Math.abs(x), 0.5 - Math.abs(y)];
    let count = 0;
    if (this.isShut(cell, sideways, x < 0 ? EAST : WEST)) this.setWall(count++, signX, 0, across);
    if (this.isShut(cell, upright, y < 0 ? SOUTH : NORTH)) this.setWall(count++, 0, signY, down);
    if (count > 0 || this.passesCorner(cell, sideways, upright)) return count;
    const { offsets } = this.layout;
    const [back, up] = [x < 0 ? EAST : WEST, y < 0 ? SOUTH : NORTH];
    if (
      !this.isShut(cell + offsets[sideways], upright, up) &&
      !this.isShut(cell + offsets[upright], sideways, back)
    )
      return 0;
    const distance = Math.sqrt(across * across + down * down);
    if (distance === 0) this.setWall(0, signX * Math.SQRT1_2, signY * Math.SQRT1_2, 0);
    else this.setWall(0, (signX * across) / distance, (signY * down) / distance, distance);
    return 1;
  }

  /** Moves a body from an open cell as far as the walls let it, and leaves it clear of them. */
  move(fromX: number, fromY: number, byX: number, byY: number, radius: number): void {
    const { steps, walls, offset } = this;
    const clearance = this.clearanceOf(radius);
    const pieces = Math.ceil(Math.max(Math.abs(byX), Math.abs(byY)) / LONGEST_PIECE) || 1;
    let [x, y] = [fromX, fromY];
    for (let piece = 0; piece < pieces; piece++) {
      const [column, row] = [lineAt(x - offset), lineAt(y - offset)];
      let cell = this.layout.cellAt(column, row);
      x += byX / pieces;
      const across = lineAt(x - offset) - column;
      if (across !== 0 && (steps[cell] & bitOf(across < 0 ? WEST : EAST)) === 0)
        x = column + offset + across * (0.5 - LEAST_CLEARANCE);
      else cell += across;
      y += byY / pieces;
      const down = lineAt(y - offset) - row;
      if (down !== 0 && (steps[cell] & bitOf(down < 0 ? NORTH : SOUTH)) === 0)
        y = row + offset + down * (0.5 - LEAST_CLEARANCE);
      for (let wall = this.findWalls(x, y) - 1; wall >= 0; wall--) {
        const depth = clearance - walls[3 * wall + 2];
        if (depth <= 0) continue;
        x += depth * walls[3 * wall];
        y += depth * walls[3 * wall + 1];
      }
    }
    this.x = x;
    this.y = y;
  }

  /** A one-way barrier only stops a centre. If it pushed bodies, it would throw those that have just come through. */
  private isShut(cell: number, outward: number, inward: number): boolean {
    const { steps } = this;
    const beside = cell + this.layout.offsets[outward];
    if (steps[cell] & bitOf(outward)) return false;
    return !this.movement.fits(beside) || (steps[beside] & bitOf(inward)) === 0;
  }

  private setWall(index: number, awayX: number, awayY: number, distance: number): void {
    this.walls[3 * index] = awayX;
    this.walls[3 * index + 1] = awayY;
    this.walls[3 * index + 2] = distance;
  }

  /** Whether both ways round a corner are free. */
  private passesCorner(cell: number, sideways: number, upright: number): boolean {
    const { steps } = this;
    const { offsets } = this.layout;
    const both = bitOf(sideways) | bitOf(upright);
    return (
      (steps[cell] & both) === both &&
      (steps[cell + offsets[sideways]] & bitOf(upright)) !== 0 &&
      (steps[cell + offsets[upright]] & bitOf(sideways)) !== 0
    );
  }
}
