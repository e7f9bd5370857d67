import { type IndexDefinition, type IndexPlan, planOf } from '../../index-definition.js';
import { HIERARCHY_REWRITES, type Hierarchy } from '../../network/hierarchy/types.js';
import { isBlind } from '../../query.js';
import type { Settings } from '../../settings.js';
import { type FixedArrays, nodeCountOf } from '../arrays/network.js';
import type { Itineraries } from './itineraries.js';
import { countShapeNodes, type JunctionArrays } from './junctions.js';

export const LANDMARKS = 8;

/** Nodes with different labels have no route between them. A label is a node's number. */
export type Components = { labels: Int32Array };

export type Landmarks = { distances: Float64Array };

export type GraphHierarchy = Hierarchy & Itineraries & JunctionArrays;

interface GraphSize {
  readonly nodes: number;
  readonly arcs: number;
  readonly shapeNodes: number;
}

export const COMPONENT_INDEX: IndexDefinition<Components, GraphSize> = {
  name: 'components',
  cost: ({ nodes }) => ({ bytes: 4 * nodes, paybackTrips: 3 }),
  spoiledBy: (before, after) => before === Infinity && after !== Infinity,
  // A repair joins islands, but never parts them.
  repair: { rewrites: ['labels'], mostChanges: 1000 },
};

export const LANDMARK_INDEX: IndexDefinition<Landmarks, GraphSize> = {
  name: 'landmarks',
  cost: ({ nodes }) => ({ bytes: 8 * LANDMARKS * nodes, paybackTrips: 100 }),
  spoiledBy: (before, after) => after < before,
};

export const HIERARCHY_INDEX: IndexDefinition<GraphHierarchy, GraphSize> = {
  name: 'hierarchy',
  answersAlone: true,
  cost: ({ nodes, arcs, shapeNodes }) => ({
    bytes: 140 * (nodes - shapeNodes) + 60 * (arcs - shapeNodes) + 16 * nodes,
    paybackTrips: 1000,
  }),
  spoiledBy: () => true,
  repair: { rewrites: HIERARCHY_REWRITES, mostChanges: 100_000 },
};

/** Whether the hierarchy is the fastest method for a trip. */
export function takesHierarchy({ algorithm, heuristic, trace }: Readonly<Settings>): boolean {
  return algorithm === 'auto' && !heuristic && !trace;
}

/** The most useful first. Landmarks only stand in for the hierarchy, where that would serve. */
export function indexesFor(settings: Readonly<Settings>, isBuilt: (name: string) => boolean): string[] {
  const names = [COMPONENT_INDEX.name];
  if (takesHierarchy(settings)) names.push(HIERARCHY_INDEX.name);
  const isServed = takesHierarchy(settings) && isBuilt(HIERARCHY_INDEX.name);
  return isServed || settings.heuristic || isBlind(settings) ? names : [...names, LANDMARK_INDEX.name];
}

export function graphIndexes(network: FixedArrays): IndexPlan[] {
  const size = {
    nodes: nodeCountOf(network),
    arcs: network.heads.length / 2,
    shapeNodes: countShapeNodes(network),
  };
  return [planOf(COMPONENT_INDEX, size), planOf(LANDMARK_INDEX, size), planOf(HIERARCHY_INDEX, size)];
}
