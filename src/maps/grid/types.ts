import type { Profiles, Wall } from '../profiles.js';

/** A cell's column and row. */
export type Cell = [x: number, y: number];

/** 6 is a grid of hexagons. */
export type Moves = 4 | 6 | 8;

export const CORNERS = ['avoid', 'cut', 'squeeze'] as const;

/** Whether a diagonal step needs both side cells open (`avoid`), one (`cut`) or none (`squeeze`). */
export type Corners = (typeof CORNERS)[number];

/** Which rows (r) are pushed half a cell to the right, or which columns (q) half a cell down. */
export const STAGGERS = ['odd-r', 'even-r', 'odd-q', 'even-q'] as const;

/** Which rows (r) of hexagons are pushed half a cell to the right, or which columns (q) half a cell down. */
export type Stagger = (typeof STAGGERS)[number];

/** Forbids the step between two neighbouring cells. */
export interface Barrier {
  /** The cell that the step leaves. */
  readonly from: readonly number[];
  /** The cell that it enters. */
  readonly to: readonly number[];
  /** Whether the step back is forbidden too. */
  readonly bothWays?: boolean | undefined;
}

/** A jump between two cells. */
export interface Link {
  /** The cell that it leaves. */
  readonly from: readonly number[];
  /** The cell where it lands. */
  readonly to: readonly number[];
  /** What the jump costs. It may be 0. */
  readonly cost: number;
  /** Whether it also leads back, at the same cost. */
  readonly bothWays?: boolean | undefined;
}

/** Names a thing, for `remove`. */
export type ThingId = string | number;

/** What can be added to a grid and removed again: a building, or with a `tag` a door; a link; a barrier. */
export type Thing =
  | { readonly id: ThingId; readonly area: Area; readonly tag?: string }
  | { readonly id: ThingId; readonly link: Link }
  | { readonly id: ThingId; readonly barrier: Barrier };

/** What a mark in `rows` stands for: a cost, or a tag with a cost, which is 1 by default. */
export type LegendEntry<Word extends string = 'wall'> =
  number | Wall<Word> | { readonly tag?: string | null; readonly cost?: number | Wall<Word> };

/** Where a grid lies, among the places that trips name and in the world. */
export interface PlacementOptions {
  /** The place of the top left cell. `[0, 0]` by default. */
  firstCell?: readonly number[] | undefined;
  /** A cell's side in the world, or its `[width, height]`. 1 by default. */
  cellSize?: number | readonly number[] | undefined;
  /**
   * Cells are seen as diamonds of this `[width, height]`, which `toCell` and `toWorld` go by. The origin is the top
   * corner of the cell `[0, 0]`. With 6 moves they are staggered, and steps cross only their four sides.
   */
  diamond?: readonly number[] | undefined;
  /** Where the top left corner of the cell `[0, 0]` lies in the world. */
  origin?: readonly number[] | undefined;
  /** The world's y grows toward the top of the grid. */
  yUp?: boolean | undefined;
  /** Radians by which the grid is turned about its origin, from the world's x axis toward its y axis. */
  rotation?: number | undefined;
  /** With `metres`, the command line takes places in the world, and gives costs in metres. */
  units?: 'metres' | undefined;
  /** With 6 moves, how the hexagons are laid out. `odd-r` by default. */
  stagger?: Stagger | undefined;
}

/** One value for each cell, row by row: a flat list or a list of rows. */
export type CellValues<Value> = ArrayLike<Value> | readonly ArrayLike<Value>[];

/** Describes a grid, by a drawing in `rows` or by `walls` and `costs`. */
export interface GridOptions<Word extends string = 'wall'> extends PlacementOptions {
  /** A drawing: `.` costs 1, a digit from 1 to 9 costs that much, and `#` is a wall. */
  rows?: readonly string[] | undefined;
  /** The cost and tag of any other mark in `rows`. */
  legend?: Readonly<Record<string, LegendEntry<Word>>> | undefined;
  /** How many columns there are. It may be left out if the cells come as rows. */
  width?: number | undefined;
  /** How many rows there are. It may be left out if the cells come as rows. */
  height?: number | undefined;
  /** Any entry but 0 or `false` is a wall. */
  walls?: CellValues<number | boolean> | undefined;
  /** Positive numbers. `Infinity` is a wall. */
  costs?: CellValues<number> | undefined;
  /** 8 by default. 6 makes the cells hexagons. */
  moves?: Moves | undefined;
  /** A diagonal step needs both side cells open (`avoid`, the default), one (`cut`) or none (`squeeze`). */
  corners?: Corners | undefined;
  /** Steps between neighbours that are forbidden. */
  barriers?: readonly Barrier[] | undefined;
  /** Jumps between any two cells. */
  links?: readonly Link[] | undefined;
  /** Each cell's tag, as an index into `tagNames`. */
  tags?: CellValues<number> | undefined;
  /** The names that `tags` refers to, where `null` is no tag, and any others that edits will use. */
  tagNames?: readonly (string | null)[] | undefined;
  /** Ways of moving, by name. */
  profiles?: Profiles<Word> | undefined;
  /** What the layers that profiles name start with, if not 0: one number, or one for each cell. */
  layers?: Readonly<Record<string, number | CellValues<number>>> | undefined;
  /** The things that are there from the start, oldest first. */
  things?: readonly Thing[] | undefined;
}

/** A grid as a map file holds it. */
export type GridFile = GridOptions & { kind: 'grid'; format: number };

/** `[x, y]` or `[x, y, width, height]`. */
export type Area = readonly number[];

/** Makes an area a wall, opens it, gives it costs, a tag or values in a layer, or adds or removes a thing. */
export type GridEdit =
  | { block: Area }
  | { open: Area }
  | { paint: Area; cost: number; tag?: string | null }
  | { paint: Area; costs: CellValues<number>; tag?: string | null }
  | { paint: Area; tag: string | null }
  | { layer: string; area: Area; values: number | CellValues<number> }
  | { add: Thing }
  | { remove: ThingId };

/** What a ray meets first on a grid. */
export interface GridHit {
  /** The wall, or the cell beyond a barrier or beyond the grid's edge. */
  cell: Cell;
  /** Where the ray meets it, with cell centres at whole numbers. */
  point: [number, number];
  /** From the ray's start to `point`, in cells. */
  distance: number;
}
