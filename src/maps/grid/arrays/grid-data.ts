import type { CostChange } from '../../index-definition.js';
import type { MapView } from '../../map-kind.js';
import type { Corners, Moves, Stagger } from '../types.js';
import type { Box } from './geometry.js';
import type { PassageArrays } from './links.js';

/** The arrays that edits change, indexed by the cell numbers of `Layout`. */
export type CellArrays = {
  /** 1 for an open cell. */
  open: Uint8Array;
  /** The cost of entering each cell, kept under walls too. Just `[1]` while every cell costs 1. */
  costs: Float64Array;
  /**
   * 0 for a non-uniform cell: an open one that a link leaves, or that has a barrier or an open cell of another cost
   * beside it. Jumps stop there. Just `[1]` while there are no costs, barriers or links.
   */
  uniform: Uint8Array;
  /** The set of directions in which a step from each cell is legal. */
  steps: Uint8Array;
  /** Where straight scans stop; see `ScanLines`. */
  stops: Int32Array;
  /** For each cluster, the last version that edited it. */
  editedAt: Int32Array;
  /** Costs that no edit of a layer goes below, on which landmarks are measured. Empty until a layer falls. */
  baseCosts: Float32Array;
  /** For large units, `open` and `barred` as they are for a single cell, which is what stops sight. Else empty. */
  singleOpen: Uint8Array;
  singleBarred: Uint8Array;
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
  /** Whether layers add to its costs, which may then be any fractions. */
  readonly hasLayers: boolean;
  /** No open cell costs less, or more. */
  readonly cheapest: number;
  readonly dearest: number;
  /** What every open cell costs, or 0 if they differ. */
  readonly uniformCost: number;
  /** What most open cells cost, if most agree. */
  readonly usualCost: number;
  /** These hold every open cell that costs less than usual. */
  readonly cheapBoxes: readonly Box[];
  /** How many cells are not `uniform`. */
  readonly nonUniformCells: number;
  /** Whether walls are so scattered that scanning for jumps is slower than A*. */
  readonly isCluttered: boolean;
  /** Whether it has square cells, and neither barriers nor links. */
  readonly isPlain: boolean;
  readonly openCells: number;
  readonly barredCells: number;
  /** Where walls have lately come and gone. A hierarchy is built with room for the walls there to open. */
  readonly doorways: readonly Box[];
}

export type GridView = MapView<GridFacts, GridArrays>;

/** The grid as its landmarks see it. */
export function withBaseCosts(view: GridView): GridView {
  const { arrays, facts } = view;
  if (arrays.baseCosts.length === 0) return view;
  // Landmarks only read them.
  const costs = arrays.baseCosts as unknown as Float64Array;
  return { ...view, arrays: { ...arrays, costs }, facts: { ...facts, uniformCost: 0 } };
}

/** Up to these shares of non-uniform cells, jump search beats the hierarchy, and A*. */
const MOST_NON_UNIFORM = { forJumpsAlone: 0.01, forJumps: 0.15 };

/** Whether jump search is the best method, so that no larger index is of use. */
export function isMostlyPlain({ stagger, nonUniformCells, openCells }: GridFacts): boolean {
  return !stagger && nonUniformCells <= MOST_NON_UNIFORM.forJumpsAlone * openCells;
}

/** Whether jump search is the best method while there is no hierarchy. */
export function suitsJumps({ stagger, nonUniformCells, openCells }: GridFacts): boolean {
  return !stagger && nonUniformCells <= MOST_NON_UNIFORM.forJumps * openCells;
}

/** `costs[cell & costMask(costs)]` is a cell's cost, whether or not the array is the short one. */
export function costMask(costs: Float64Array | Uint16Array | Uint8Array): number {
  return costs.length === 1 ? 0 : -1;
}

/** A change's key is a cell's number, or this for a step that a barrier forbids or no longer does. */
export function stepKey(cell: number, direction: number): number {
  return ~((cell << 3) | direction);
}

/** The cell that has changed, or whose step has. */
export function changedCell({ key }: CostChange): number {
  return key < 0 ? ~key >> 3 : key;
}
