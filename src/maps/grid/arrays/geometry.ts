import { squared } from '../../exact-math.js';
import type { Corners, Moves, Stagger } from '../types.js';
import { hexagonDirections, stepsToRectangle } from './hexagons.js';

export const MOVES: readonly Moves[] = [4, 6, 8];

/** Directions are numbered clockwise from east, so the odd ones are diagonal. */
export const DIRECTIONS = 8;
export const DELTA_X: Int32Array = Int32Array.of(1, 1, 0, -1, -1, -1, 0, 1);
export const DELTA_Y: Int32Array = Int32Array.of(0, 1, 1, 1, 0, -1, -1, -1);
export const EAST = 0;
export const SOUTH = 2;
export const WEST = 4;
export const NORTH = 6;

/** Whole step lengths keep sums exact, so equal routes tie. Their ratio is within 5e-8 of 1 : √2. */
export const STRAIGHT = 2378;
export const DIAGONAL = 3363;
export const STEP_LENGTHS: Int32Array = Int32Array.from(DELTA_X, (_, direction) =>
  direction & 1 ? DIAGONAL : STRAIGHT,
);

const DIRECTION_OF_SIGNS = Int32Array.of(5, 6, 7, 4, -1, 0, 3, 2, 1);

export function directionOf(deltaX: number, deltaY: number): number {
  return DIRECTION_OF_SIGNS[3 * Math.sign(deltaY) + Math.sign(deltaX) + 4];
}

/** The bit of a direction in a set of directions. Any whole number is taken round the compass. */
export function bitOf(direction: number): number {
  return 1 << (direction & 7);
}

/** `Math.abs` for whole numbers, without the branch that a winding path would mispredict. */
export function magnitude(value: number): number {
  return ((value ^ (value >> 31)) - (value >> 31)) | 0;
}

export function lesser(first: number, second: number): number {
  return (second + ((first - second) & ((first - second) >> 31))) | 0;
}

export function greater(first: number, second: number): number {
  return (first - ((first - second) & ((first - second) >> 31))) | 0;
}

/** Likewise for `Math.sign`. */
export function signOf(value: number): number {
  return (value >> 31) - ((0 - value) >> 31);
}

export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** A rectangle of cells, with both ends included. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export function boxAround(first: Box, second: Box): Box {
  return {
    left: Math.min(first.left, second.left),
    top: Math.min(first.top, second.top),
    right: Math.max(first.right, second.right),
    bottom: Math.max(first.bottom, second.bottom),
  };
}

export function covers(outer: Box, { left, top, right, bottom }: Box): boolean {
  return outer.left <= left && outer.top <= top && outer.right >= right && outer.bottom >= bottom;
}

/** The longer side of the gap between two boxes, plus a share of its shorter side. */
export function gapBetweenBoxes(first: Box, second: Box, shortShare: number): number {
  const across = Math.max(first.left - second.right, second.left - first.right, 0);
  const down = Math.max(first.top - second.bottom, second.top - first.bottom, 0);
  return Math.max(across, down) + shortShare * Math.min(across, down);
}

type Values = Uint8Array | Uint16Array | Float64Array;

/** Numbers the cells row by row, inside a border of walls that spares searches any bounds check. */
export class Layout {
  readonly width: number;
  readonly height: number;
  readonly stride: number;
  readonly cells: number;
  /** What a step in each direction adds to a cell's number. */
  readonly offsets: Int32Array;

  readonly stagger: Stagger | undefined;
  /** The length of a step in each direction. All six of a hexagon's are straight. */
  readonly lengths: Int32Array;

  constructor({ width, height, stagger }: { width: number; height: number; stagger?: Stagger | undefined }) {
    this.stagger = stagger;
    this.lengths = stagger ? STEP_LENGTHS.map(() => STRAIGHT) : STEP_LENGTHS;
    this.width = width;
    this.height = height;
    this.stride = width + 2;
    this.cells = this.stride * (height + 2);
    this.offsets = DELTA_X.map((deltaX, direction) => deltaX + DELTA_Y[direction] * this.stride);
  }

  get whole(): Box {
    return { left: 0, top: 0, right: this.width - 1, bottom: this.height - 1 };
  }

  /** The box with a margin, as far as it lies on the grid. */
  around({ left, top, right, bottom }: Box, margin: number): Box {
    return {
      left: Math.max(left - margin, 0),
      top: Math.max(top - margin, 0),
      right: Math.min(right + margin, this.width - 1),
      bottom: Math.min(bottom + margin, this.height - 1),
    };
  }

  /** Puts a border around values that run row by row. */
  pad<Kind extends Values>(values: Kind, type: new (length: number) => Kind): Kind {
    const padded = new type(this.cells);
    for (let y = 0; y < this.height; y++)
      padded.set(values.subarray(y * this.width, (y + 1) * this.width), this.cellAt(0, y));
    return padded;
  }

  unpad<Kind extends Values>(padded: Kind, type: new (length: number) => Kind): Kind {
    const values = new type(this.width * this.height);
    for (let y = 0; y < this.height; y++)
      values.set(padded.subarray(this.cellAt(0, y), this.cellAt(this.width, y)), y * this.width);
    return values;
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** The squared distance from a cell to the nearest cell of a box. Hexagons count their steps. */
  gapTo({ left, top, right, bottom }: Box, x: number, y: number): number {
    if (this.stagger) return squared(stepsToRectangle(this.stagger, x, y, left, top, right, bottom));
    const across = Math.max(left - x, x - right, 0);
    const down = Math.max(top - y, y - bottom, 0);
    return across * across + down * down;
  }

  /** The directions in which a cell has neighbours. */
  directionsAt(cell: number): number {
    return this.stagger ? hexagonDirections(this.stagger, this.xOf(cell), this.yOf(cell)) : 0xff;
  }

  cellAt(x: number, y: number): number {
    return ((y + 1) * this.stride + x + 1) | 0;
  }

  xOf(cell: number): number {
    return (cell % this.stride) - 1;
  }

  yOf(cell: number): number {
    return ((cell / this.stride) | 0) - 1;
  }
}

const OPEN_SIDES_NEEDED: Record<Corners, number> = { avoid: 2, cut: 1, squeeze: 0 };

const legalStepTables = new Map<string, Uint8Array>();

/** For each set of open neighbours, the set of legal steps. On hexagons, `Layout` narrows it down. */
export function legalStepTable(moves: Moves, corners: Corners): Uint8Array {
  const table =
    legalStepTables.get(moves + corners) ??
    Uint8Array.from({ length: 256 }, (_, neighbours) => {
      const isOpen = (direction: number): number => (neighbours & bitOf(direction) ? 1 : 0);
      let steps = 0;
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const openSides = isOpen(direction - 1) + isOpen(direction + 1);
        const allowed =
          direction % 2 === 0 || moves === 6 || (moves === 8 && openSides >= OPEN_SIDES_NEEDED[corners]);
        if (allowed && isOpen(direction)) steps |= bitOf(direction);
      }
      return steps;
    });
  legalStepTables.set(moves + corners, table);
  return table;
}
