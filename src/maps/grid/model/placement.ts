import {
  checkBoolean,
  checkChoice,
  checkFinite,
  checkPair,
  type Fields,
  isList,
} from '../../../core/checks.js';
import { conflict, expected, inputError, show } from '../../../core/errors.js';
import { cosineOfDegrees, RADIANS, sineOfDegrees } from '../../../core/trigonometry.js';
import { squared } from '../../exact-math.js';
import { HEXAGON_PITCH, isPushed } from '../arrays/hexagons.js';
import type { Cell } from '../types.js';
import { type PlacementOptions, STAGGERS, type Stagger } from '../types.js';

export const PLACEMENT_FIELDS: readonly string[] = [
  'firstCell',
  'cellSize',
  'diamond',
  'origin',
  'yUp',
  'rotation',
  'units',
  'stagger',
];

/** Keeps a position such as 0.3, with cells of 0.1, from falling into the cell before. */
const ROUNDING = 1e-9;

export function checkCell(place: unknown, field: string): Readonly<Cell> {
  if (isList(place) && place.length === 2 && Number.isInteger(place[0]) && Number.isInteger(place[1])) {
    return place as Cell;
  }
  throw expected(field, 'a cell [x, y] of whole numbers', place);
}

/** The cell that holds a position. A cell's centre is at whole numbers. */
export function cellHolding(place: unknown, field: string): Readonly<Cell> {
  if (isList(place) && place.length === 2 && Number.isFinite(place[0]) && Number.isFinite(place[1]))
    return [Math.floor((place[0] as number) + 0.5), Math.floor((place[1] as number) + 0.5)];
  throw expected(field, 'a cell or a position [x, y]', place);
}

/** Where a grid lies: among the places that users name, and in their world. Searches count cells from 0. */
export class Placement {
  readonly width: number;
  readonly height: number;
  readonly firstX: number;
  readonly firstY: number;
  readonly cellSize: readonly [number, number];
  readonly diamond: readonly [number, number] | undefined;
  readonly origin: readonly [number, number];

  readonly yUp: boolean;
  readonly rotation: number;
  readonly units: 'metres' | undefined;
  readonly stagger: Stagger | undefined;

  constructor(width: number, height: number, fields: Fields) {
    const {
      firstCell = [0, 0],
      cellSize = 1,
      origin = [0, 0],
      yUp = false,
      rotation = 0,
      stagger = 'odd-r',
    } = fields;
    this.yUp = checkBoolean(yUp, 'yUp');
    this.rotation = checkFinite(rotation, 'rotation');
    this.units =
      fields.units === undefined ? undefined : checkChoice(fields.units, 'units', ['metres'] as const);
    this.stagger = fields.moves === 6 ? checkChoice(stagger, 'stagger', STAGGERS) : undefined;
    this.width = width;
    this.height = height;
    [this.firstX, this.firstY] = checkCell(firstCell, 'firstCell');
    this.origin = checkPair(origin, 'origin');
    this.cellSize = checkPair(typeof cellSize === 'number' ? [cellSize, cellSize] : cellSize, 'cellSize');
    if (this.cellSize.some((side) => side <= 0)) throw expected('cellSize', 'a size above 0', cellSize);
    this.diamond = fields.diamond === undefined ? undefined : checkPair(fields.diamond, 'diamond');
    if (this.diamond?.some((side) => side <= 0)) throw expected('diamond', 'a size above 0', fields.diamond);
    if (this.units && this.diamond) throw conflict('units', 'diamond');
    if (this.units && this.cellSize[0] !== this.cellSize[1])
      throw conflict('units', 'a cellSize with unequal sides');
  }

  contains(x: number, y: number): boolean {
    return (
      x >= this.firstX && y >= this.firstY && x < this.firstX + this.width && y < this.firstY + this.height
    );
  }

  checkInside(place: unknown, field: string): Cell {
    const [x, y] = checkCell(place, field);
    if (!this.contains(x, y))
      throw inputError(`${field}: ${show(place)} is outside the ${this.width} × ${this.height} grid`);
    return [x, y];
  }

  /** The position of a cell in the grid's row-by-row arrays. */
  indexOf(x: number, y: number): number {
    return (y - this.firstY) * this.width + x - this.firstX;
  }

  toCell(position: readonly number[]): Cell {
    const { origin, diamond, rotation, stagger } = this;
    const cellSize = diamond ?? this.cellSize;
    const [x, y] = checkPair(position, 'position').map((value, axis) => value - origin[axis]);
    const [cosine, sine] = [cosineOfDegrees(rotation / RADIANS), sineOfDegrees(rotation / RADIANS)];
    const along = [
      (x * cosine + y * sine) / cellSize[0],
      ((this.yUp ? -1 : 1) * (y * cosine - x * sine)) / cellSize[1],
    ];
    if (diamond && !stagger)
      return [Math.floor(along[1] + along[0] + ROUNDING), Math.floor(along[1] - along[0] + ROUNDING)];
    if (!stagger) return [Math.floor(along[0] + ROUNDING), Math.floor(along[1] + ROUNDING)];
    // A regular hexagon holds the points that are nearest to its centre, and so does a diamond, by city blocks.
    const axis = stagger.endsWith('r') ? 1 : 0;
    const [column, row] = along.map((value, index) => Math.floor(value / (index === axis ? this.pitch : 1)));
    const gapTo = (cell: Cell): number =>
      this.centreOf(...cell).reduce(
        (sum, value, index) =>
          sum +
          (diamond
            ? Math.abs(value - along[index])
            : (index === axis ? 4 : 3) * squared(value - along[index])),
        0,
      );
    const near: Cell[] = [
      [column, row],
      [column - 1, row],
      [column, row - 1],
      [column - 1, row - 1],
    ];
    return near.reduce((best, cell) => (gapTo(cell) < gapTo(best) ? cell : best));
  }

  toWorld(cell: readonly number[]): [number, number] {
    const { origin, rotation } = this;
    const cellSize = this.diamond ?? this.cellSize;
    const centre = this.centreOf(...checkPair(cell, 'cell'));
    const [x, y] = [centre[0] * cellSize[0], (this.yUp ? -1 : 1) * centre[1] * cellSize[1]];
    const [cosine, sine] = [cosineOfDegrees(rotation / RADIANS), sineOfDegrees(rotation / RADIANS)];
    return [origin[0] + x * cosine - y * sine, origin[1] + x * sine + y * cosine];
  }

  /** How far apart staggered rows or columns lie, in cell sides. */
  private get pitch(): number {
    return this.diamond ? 0.5 : HEXAGON_PITCH;
  }

  /** In cell sides, from the origin. */
  centreOf(x: number, y: number): [number, number] {
    const { stagger, pitch } = this;
    if (!stagger) return this.diamond ? [(x - y) / 2, (x + y + 1) / 2] : [x + 0.5, y + 0.5];
    const push = isPushed(stagger, x, y) ? 1 : 0.5;
    return stagger.endsWith('r') ? [x + push, pitch * y + 0.5] : [pitch * x + 0.5, y + push];
  }

  /** The fields that differ from their defaults. */
  toJSON(): PlacementOptions {
    const { firstX, firstY, cellSize, origin, yUp, rotation, units, stagger } = this;
    return {
      ...(stagger && { stagger }),
      ...((firstX !== 0 || firstY !== 0) && { firstCell: [firstX, firstY] }),
      ...(cellSize.some((side) => side !== 1) && {
        cellSize: cellSize[0] === cellSize[1] ? cellSize[0] : cellSize,
      }),
      ...(this.diamond && { diamond: this.diamond }),
      ...(origin.some((value) => value !== 0) && { origin }),
      ...(yUp && { yUp }),
      ...(rotation !== 0 && { rotation }),
      ...(units && { units }),
    };
  }
}
