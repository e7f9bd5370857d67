import { checkChoice } from '../../core/checks.js';
import { checking } from '../../core/errors.js';
import { checkMapFields } from '../map-file.js';
import { readCells } from './cells.js';
import { CORNERS, type Corners, MOVES, type Moves } from './geometry.js';
import { GridMap } from './grid-map.js';

/** One value for each cell, row by row: a flat list or a list of rows. */
export type CellValues<Value> = ArrayLike<Value> | readonly ArrayLike<Value>[];

export interface GridOptions {
  /** A drawing: `.` costs 1, a digit from 1 to 9 costs that much, and `#` is a wall. */
  rows?: readonly string[];
  /** The cost of any other mark in `rows`. */
  legend?: Readonly<Record<string, number | 'wall'>>;
  width?: number;
  height?: number;
  /** Any entry but 0 or `false` is a wall. */
  walls?: CellValues<number | boolean>;
  /** Positive numbers. `Infinity` is a wall. */
  costs?: CellValues<number>;
  /** 8 by default. */
  moves?: Moves;
  /** A diagonal step needs both side cells open (`avoid`, the default), one (`cut`) or none (`squeeze`). */
  corners?: Corners;
}

const FIELDS = ['rows', 'legend', 'width', 'height', 'walls', 'costs', 'moves', 'corners'];

/** Checks and copies a grid. A parsed map file is a valid argument. */
export function grid(options: GridOptions): GridMap {
  return checking('invalid-map', 'grid', () => {
    const fields = checkMapFields(options, 'grid', FIELDS);
    const moves = checkChoice(fields.moves ?? 8, 'moves', MOVES);
    const corners = checkChoice(fields.corners ?? 'avoid', 'corners', CORNERS);
    return new GridMap(readCells(fields), { moves, corners });
  });
}
