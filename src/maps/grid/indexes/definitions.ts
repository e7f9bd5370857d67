import { type IndexDefinition, type IndexPlan, planOf } from '../../index-definition.js';
import { HIERARCHY_REWRITES, type Hierarchy } from '../../network/hierarchy/types.js';
import { CLUSTER_STEP } from '../arrays/clusters.js';
import { type GridFacts, isMostlyPlain, suitsJumps } from '../arrays/grid-data.js';

/**
 * A jump for each cell and direction. Above 0, it is the number of steps to the next cell where a path
 * may turn. Otherwise there is no such cell, and it is minus the number of steps up to the wall.
 */
export type JumpTable = { jumps: Int16Array };

/** One cluster's portals, and the cheapest ways from them inside it. */
export interface Cluster {
  readonly portals: Int32Array;
  readonly cells: Int32Array;
  /** A row for each portal, to all of them. Until its tree is grown, a portal is not at 0 from itself. */
  readonly distances: Float64Array;
  /** A tree for each portal: see `ClusterSweep`. */
  readonly trees: Uint8Array;
}

/** Every cluster's arrays, end to end. `twoWay` is 1 for a cluster whose trees can be walked toward their roots. */
export type PortalGraph = Record<'portalStarts' | 'distanceStarts' | 'editedAt' | 'twoWay', Int32Array> & {
  [Name in keyof Cluster]: Cluster[Name];
};

export const LANDMARKS = 8;

export type Landmarks = {
  /** For each cell and each landmark of its own island, `NEAREST` less their distance in whole `unit`s. */
  nearness: Int32Array;
  /** The cost of one unit, then the units in a usual step. */
  unit: Float64Array;
};

const UNIT_BYTES = 2 * Float64Array.BYTES_PER_ELEMENT;

/** `cells` counts the border too. */
type Grid = GridFacts & { readonly cells: number };

export const JUMP_INDEX: IndexDefinition<JumpTable, Grid> = {
  name: 'jumps',
  cost: ({ cells, moves }) => ({ bytes: 2 * moves * cells, paybackTrips: 300 }),
  spoiledBy: (before, after) => before !== after,
  repair: { rewrites: ['jumps'], mostChanges: 10_000 },
};

export const LANDMARK_INDEX: IndexDefinition<Landmarks, Grid> = {
  name: 'landmarks',
  isLowerBound: true,
  cost: ({ cells, uniformCost, isPlain, isCluttered }) => ({
    bytes: 4 * LANDMARKS * cells + UNIT_BYTES,
    paybackTrips: uniformCost === 0 || !isPlain ? 30 : isCluttered ? 300 : 1500,
  }),
  spoiledBy: (before, after) => after < before,
  repair: { rewrites: ['nearness'], mostChanges: 20_000 },
};

/** For approximate routes where landmarks have no room: the rows of the cells on clusters' borders, then of links' ends. */
export const BORDER_LANDMARK_INDEX: IndexDefinition<Landmarks, Grid> = {
  name: 'border-landmarks',
  isLowerBound: true,
  standsInFor: LANDMARK_INDEX.name,
  cost: ({ width, height }) => ({
    bytes:
      4 * LANDMARKS * (Math.ceil(height / CLUSTER_STEP) * width + Math.ceil(width / CLUSTER_STEP) * height) +
      UNIT_BYTES,
    paybackTrips: 300,
  }),
  spoiledBy: (before, after) => after < before,
};

/** For each cell, on open ground. */
export const PORTAL_BYTES = 9;

/** No edit spoils it, since each worker measures the edited clusters again for itself. */
export const PORTAL_INDEX: IndexDefinition<PortalGraph, Grid> = {
  name: 'portals',
  cost: ({ cells }) => ({ bytes: PORTAL_BYTES * cells, paybackTrips: 300 }),
};

export const HIERARCHY_INDEX: IndexDefinition<Hierarchy, Grid> = {
  name: 'hierarchy',
  answersAlone: true,
  cost: ({ cells, openCells }) => ({
    // A low guess: the build finds out.
    bytes: 54 * cells + 200 * openCells,
    paybackTrips: 1000,
    // About a fifth of the time that the build takes.
    earnedAfter: 100_000 + 8 * openCells,
  }),
  spoiledBy: (before, after) => before !== after,
  repair: { rewrites: HIERARCHY_REWRITES, mostChanges: 20_000 },
};

export function gridIndexes(cells: number, facts: GridFacts): IndexPlan[] {
  const grid = { ...facts, cells };
  const plans = [planOf(LANDMARK_INDEX, grid)];
  if (suitsJumps(facts)) plans.unshift(planOf(JUMP_INDEX, grid));
  if (!isMostlyPlain(facts))
    plans.push(
      planOf(BORDER_LANDMARK_INDEX, grid),
      planOf(PORTAL_INDEX, grid),
      planOf(HIERARCHY_INDEX, grid),
    );
  return plans;
}
