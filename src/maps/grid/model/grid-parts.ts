import type { ProfileTable } from '../../profiles.js';
import type { Barrier, Corners, Link, Moves, Thing } from '../types.js';
import type { TagTable } from './tags.js';

/** The arrays run row by row, with no border. */
export interface GridCells {
  readonly width: number;
  readonly height: number;
  /** 1 for a wall. */
  readonly walls: Uint8Array;
  /** Missing if every cell costs 1. Under a wall, the cost that the cell has when opened. */
  readonly costs: Float64Array | undefined;
  /** Numbers in the grid's `TagTable`. Missing if no cell has a tag. */
  readonly tags?: Uint16Array | undefined;
  /** A layer that is missing is 0 everywhere. */
  readonly layers?: ReadonlyMap<string, Float64Array> | undefined;
}

export interface GridRules {
  readonly moves: Moves;
  readonly corners: Corners;
  readonly barriers: readonly Barrier[];
  readonly links: readonly Link[];
  readonly tags: TagTable;
  readonly profiles: ProfileTable;
  /** Oldest first. */
  readonly things: readonly Thing[];
}

export interface GridParts {
  readonly cells: GridCells;
  readonly rules: GridRules;
}
