import type { LiveMap } from '../../map-kind.js';
import type { Opener } from '../../opener.js';
import type { PlannerMap } from '../../types.js';
import type { Cell, GridEdit, GridFile, GridHit } from '../types.js';
import { toGridFile } from './grid-file.js';
import type { GridCells, GridParts, GridRules } from './grid-parts.js';
import type { GridPath } from './grid-path.js';
import type { Placement } from './placement.js';
import { withThings } from './things.js';

/** The types of a planner on a grid, as in `Planner<GridTypes>`. */
export interface GridTypes {
  /** A cell, `[x, y]`. */
  place: readonly number[];
  /** The path of a found route. */
  path: GridPath;
  /** One change, for `planner.edit`. */
  edit: GridEdit;
  /** What `planner.map` returns. */
  map: GridMap;
  /** A place as traces, fields and moves give it. */
  spot: Cell;
  /** What `planner.raycast` meets. */
  hit: GridHit;
}

/** A checked grid. Make one with `grid()`. */
export class GridMap implements PlannerMap<GridTypes> {
  /** Tells this from a graph or a plane. */
  readonly kind = 'grid';
  /** How many columns it has. */
  readonly width: number;
  /** How many rows it has. */
  readonly height: number;
  /** @internal Beneath its things, as the constructor takes them. */
  readonly own: GridParts;
  /** @internal With its buildings and doors. */
  readonly cells: GridCells;
  /** @internal With the barriers and links among its things. */
  readonly rules: GridRules;
  /** @internal */
  readonly placement: Placement;
  /** Carries the map's types to its planner. It has no value at run time. */
  declare readonly '~types': GridTypes;
  readonly #open: Opener<GridMap, GridTypes>;

  /** @internal */
  constructor(cells: GridCells, rules: GridRules, placement: Placement, open: Opener<GridMap, GridTypes>) {
    this.#open = open;
    this.placement = placement;
    this.width = cells.width;
    this.height = cells.height;
    this.own = { cells, rules };
    ({ cells: this.cells, rules: this.rules } = withThings(this.own, placement));
  }

  /** The cost of entering a cell: `Infinity` for a wall, a building or a place off the map. */
  costAt([x, y]: readonly number[]): number {
    const index = this.placement.indexOf(x, y);
    if (!this.placement.contains(x, y) || this.cells.walls[index] !== 0) return Infinity;
    return this.cells.costs?.[index] ?? 1;
  }

  /** A cell's tag, or that of the latest door on it. `null` if it has none, or is off the map. */
  tagAt([x, y]: readonly number[]): string | null {
    if (!this.placement.contains(x, y)) return null;
    return this.rules.tags.names[this.cells.tags?.[this.placement.indexOf(x, y)] ?? 0];
  }

  /** The cell that holds a position in the world. */
  toCell(position: readonly number[]): Cell {
    return this.placement.toCell(position);
  }

  /** The position of a cell's centre in the world. */
  toWorld(cell: readonly number[]): [number, number] {
    return this.placement.toWorld(cell);
  }

  /** @internal A working copy for one planner. */
  open(): LiveMap<GridTypes> {
    return this.#open(this);
  }

  /** The content of a map file, which `grid()` reads back. */
  toJSON(): GridFile {
    return toGridFile(this.own, this.placement);
  }
}
