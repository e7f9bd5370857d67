import type { PlannerMap } from '../map-kind.js';
import type { Corners, Moves } from './geometry.js';
import type { GridEdit } from './grid-edits.js';
import { type GridFile, toGridFile } from './grid-file.js';
import type { GridPath } from './grid-path.js';
import { LiveGrid } from './live-grid.js';

export interface GridTypes {
  place: readonly number[];
  path: GridPath;
  edit: GridEdit;
  map: GridMap;
}

/** Both arrays run row by row, with no border. */
export interface GridCells {
  readonly width: number;
  readonly height: number;
  /** 1 for a wall. */
  readonly walls: Uint8Array;
  /** Missing if every cell costs 1. Under a wall, the cost that the cell has when opened. */
  readonly costs: Float64Array | undefined;
}

export interface GridRules {
  readonly moves: Moves;
  readonly corners: Corners;
}

/** A checked grid. Make one with `grid()`. */
export class GridMap implements PlannerMap<GridTypes> {
  readonly kind = 'grid';
  readonly width: number;
  readonly height: number;
  readonly cells: GridCells;
  readonly rules: GridRules;

  constructor(cells: GridCells, rules: GridRules) {
    this.width = cells.width;
    this.height = cells.height;
    this.cells = cells;
    this.rules = rules;
  }

  /** The cost of entering a cell: `Infinity` for a wall or a place off the map. */
  costAt([x, y]: readonly number[]): number {
    const index = y * this.width + x;
    if (x < 0 || x >= this.width || this.cells.walls[index] !== 0) return Infinity;
    return this.cells.costs?.[index] ?? 1;
  }

  open(): LiveGrid {
    return new LiveGrid(this);
  }

  toJSON(): GridFile {
    return toGridFile(this.cells, this.rules);
  }
}
