import { checkPair, type Fields, isList } from '../../core/checks.js';
import { expected, problem, show } from '../../core/errors.js';
import type { Cell } from './geometry.js';

export interface PlacementOptions {
  /** The place of the top left cell. `[0, 0]` by default. */
  firstCell?: readonly number[];
  /** A cell's side in the world, or its `[width, height]`. 1 by default. */
  cellSize?: number | readonly number[];
  /** Where the top left corner of the cell `[0, 0]` lies in the world. */
  origin?: readonly number[];
}

export const PLACEMENT_FIELDS: readonly string[] = ['firstCell', 'cellSize', 'origin'];

/** Keeps a position such as 0.3, with cells of 0.1, from falling into the cell before. */
const ROUNDING = 1e-9;

export function checkCell(place: unknown, field: string): Readonly<Cell> {
  if (isList(place) && place.length === 2 && Number.isInteger(place[0]) && Number.isInteger(place[1])) {
    return place as Cell;
  }
  throw expected(field, 'a cell [x, y] of whole numbers', place);
}

/** Where a grid lies: among the places that users name, and in their world. Searches count cells from 0. */
export class Placement {
  readonly width: number;
  readonly height: number;
  readonly firstX: number;
  readonly firstY: number;
  readonly cellSize: readonly [number, number];
  readonly origin: readonly [number, number];

  constructor(width: number, height: number, { firstCell = [0, 0], cellSize = 1, origin = [0, 0] }: Fields) {
    this.width = width;
    this.height = height;
    [this.firstX, this.firstY] = checkCell(firstCell, 'firstCell');
    this.origin = checkPair(origin, 'origin');
    this.cellSize = checkPair(typeof cellSize === 'number' ? [cellSize, cellSize] : cellSize, 'cellSize');
    if (this.cellSize.some((side) => side <= 0)) throw expected('cellSize', 'a size above 0', cellSize);
  }

  contains(x: number, y: number): boolean {
    return (
      x >= this.firstX && y >= this.firstY && x < this.firstX + this.width && y < this.firstY + this.height
    );
  }

  checkInside(place: unknown, field: string): Cell {
    const [x, y] = checkCell(place, field);
    if (!this.contains(x, y))
      throw problem(`${field}: ${show(place)} is outside the ${this.width} × ${this.height} grid`);
    return [x, y];
  }

  toCell(position: readonly number[]): Cell {
    const [x, y] = checkPair(position, 'position');
    const { origin, cellSize } = this;
    return [
      Math.floor((x - origin[0]) / cellSize[0] + ROUNDING),
      Math.floor((y - origin[1]) / cellSize[1] + ROUNDING),
    ];
  }

  toWorld(cell: readonly number[]): [number, number] {
    const [x, y] = checkPair(cell, 'cell');
    const { origin, cellSize } = this;
    return [origin[0] + (x + 0.5) * cellSize[0], origin[1] + (y + 0.5) * cellSize[1]];
  }

  /** The fields that differ from their defaults. */
  toJSON(): PlacementOptions {
    const { firstX, firstY, cellSize, origin } = this;
    return {
      ...((firstX !== 0 || firstY !== 0) && { firstCell: [firstX, firstY] }),
      ...(cellSize.some((side) => side !== 1) && {
        cellSize: cellSize[0] === cellSize[1] ? cellSize[0] : cellSize,
      }),
      ...(origin.some((value) => value !== 0) && { origin }),
    };
  }
}
