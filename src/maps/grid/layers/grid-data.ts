import type { MapView } from '../../map-kind.js';
import type { Corners, Moves, Stagger } from '../model/types.js';
import type { Box } from './geometry.js';
import type { PassageArrays } from './passages.js';

/** The arrays that edits change, indexed by the cell numbers of `Layout`. */
export type CellArrays = {
  /** 1 for an open cell. */
  open: Uint8Array;
  /** The cost of entering each cell, kept under walls too. Just `[1]` while every cell costs 1. */
  costs: Float64Array;
  /**
   * 0 for an odd cell: an open one that a link leaves, or that has a barrier or an open cell of another cost
   * beside it. Jumps stop there. Just `[1]` while there are no costs, barriers or links.
   */
  level: Uint8Array;
  /** The set of directions in which a step from each cell is legal. */
  steps: Uint8Array;
  /** Where straight scans stop; see `ScanLines`. */
  stops: Int32Array;
  /** For each cluster, the last version that edited it. */
  editedAt: Int32Array;
  /** Costs that no edit of a layer goes below, on which landmarks are measured. Empty until there is such an edit. */
  floor: Float64Array;
};

export type GridArrays = CellArrays & PassageArrays;

/** What the planner's own grid holds for its profiles. Searches read none of it. */
export type WorldArrays = { tags: Uint16Array; [layer: `layer ${string}`]: Float64Array };

export function layerName(layer: string): `layer ${string}` {
  return `layer ${layer}`;
}

export interface GridFacts {
  readonly width: number;
  readonly height: number;
  readonly moves: Moves;
  /** For cells counted from 0. */
  readonly stagger: Stagger | undefined;
  readonly corners: Corners;
  /** Of the units that it is derived for. Only distances to goals depend on it. */
  readonly unitSize: number;
  /** No open cell costs less, or more. */
  readonly cheapest: number;
  readonly dearest: number;
  /** What every open cell costs, or 0 if they differ. */
  readonly uniformCost: number;
  /** What most open cells cost, if most agree. */
  readonly usualCost: number;
  /** These hold every open cell that costs less than usual. */
  readonly cheapBoxes: readonly Box[];
  /** How many cells are not `level`. */
  readonly oddCells: number;
  /** Whether walls are so scattered that scanning for jumps is slower than A*. */
  readonly isCluttered: boolean;
  /** Whether it has square cells, and neither barriers nor links. */
  readonly isPlain: boolean;
  readonly openCells: number;
  /** Where walls have lately come and gone. A hierarchy is built with room for the walls there to open. */
  readonly doorways: readonly Box[];
}

export type GridView = MapView<GridFacts, GridArrays>;

/** The grid as its landmarks see it. */
export function floorOf(view: GridView): GridView {
  const { arrays, facts } = view;
  if (arrays.floor.length === 0) return view;
  return { ...view, arrays: { ...arrays, costs: arrays.floor }, facts: { ...facts, uniformCost: 0 } };
}

/** Up to these shares of odd cells, jump search beats the hierarchy, and A*. */
const MOST_ODD = { forJumpsAlone: 0.01, forJumps: 0.15 };

/** Whether jump search is the best method, so that no larger index is of use. */
export function isMostlyPlain({ stagger, oddCells, openCells }: GridFacts): boolean {
  return !stagger && oddCells <= MOST_ODD.forJumpsAlone * openCells;
}

/** Whether jump search is the best method while there is no hierarchy. */
export function suitsJumps({ stagger, oddCells, openCells }: GridFacts): boolean {
  return !stagger && oddCells <= MOST_ODD.forJumps * openCells;
}

/** `costs[cell & costMask(costs)]` is a cell's cost, whether or not the array is the short one. */
export function costMask(costs: Float64Array | Uint16Array | Uint8Array): number {
  return costs.length === 1 ? 0 : -1;
}
