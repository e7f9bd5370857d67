import { runToEnd } from '../../core/steps.js';
import type { AnyMap } from '../../formats/types.js';
import { buildComponents as labelNodes } from '../../maps/graph/indexes/components.js';
import { openGraph } from '../../maps/graph/live/live-graph.js';
import { GraphMap } from '../../maps/graph/model/graph-map.js';
import { Layout } from '../../maps/grid/arrays/geometry.js';
import type { GridArrays } from '../../maps/grid/arrays/grid-data.js';
import { buildComponents as labelCells } from '../../maps/grid/indexes/components.js';
import { openGrid } from '../../maps/grid/live-grid.js';
import type { GridMap } from '../../maps/grid/model/grid-map.js';
import { islandSizes } from '../../maps/network/islands.js';
import { openPlane } from '../../maps/plane/live/live-plane.js';
import { buildMesh } from '../../maps/plane/mesh/build-mesh.js';
import type { PlaneMap } from '../../maps/plane/model/plane-map.js';
import type { ProfileTable } from '../../maps/profiles.js';

const LISTED_ISLANDS = 10;

export interface MapDescription {
  kind: string;
  /** Groups of places with no way between them, in either direction. */
  islands?: number;
  [fact: string]: unknown;
}

function islandFacts(sizes: number[]): object {
  return { islands: sizes.length, largestIslands: sizes.slice(0, LISTED_ISLANDS) };
}

function profileFacts(tagNames: readonly (string | null)[], profiles: ProfileTable | undefined): object {
  const lists = {
    tags: tagNames.filter((name) => name !== null),
    profiles: profiles?.all.map(({ name }) => name) ?? [],
    costLayers: profiles?.layers ?? [],
  };
  return Object.fromEntries(Object.entries(lists).filter(([, names]) => names.length > 0));
}

function describeGrid(map: GridMap): MapDescription {
  const live = openGrid(map);
  const arrays = { ...live.fixed, ...live.arrays } as GridArrays;
  const facts = live.facts();
  const { labels } = runToEnd(labelCells(new Layout(facts), { arrays, facts, indexes: {} }, {}));
  const { moves, corners, barriers, links } = map.rules;
  const walls = map.cells.walls.reduce((sum, wall) => sum + wall, 0);
  return {
    kind: 'grid',
    width: map.width,
    height: map.height,
    ...map.placement.toJSON(),
    moves,
    corners,
    walls,
    openCells: map.width * map.height - walls,
    costs: [facts.cheapest, facts.dearest],
    barriers: barriers.length,
    links: links.length,
    things: map.rules.things.length || undefined,
    ...profileFacts(map.rules.tags.names, map.rules.profiles),
    ...islandFacts(islandSizes(labels, (cell) => arrays.open[cell] === 1)),
  };
}

function describeGraph(map: GraphMap): MapDescription {
  // Banned turns would add copies of their junctions to the counts.
  const live = openGraph(new GraphMap({ ...map.columns, bannedTurns: [] }, map.rules, openGraph));
  const facts = live.facts();
  const { labels } = runToEnd(
    labelNodes({ arrays: { ...live.fixed, ...live.arrays }, facts, indexes: {} }, {}),
  );
  const isPlaced = live.fixed.space.length > 0;
  return {
    kind: 'graph',
    nodes: map.nodeCount,
    edges: map.edgeCount,
    oneWayEdges: map.columns.oneWay.reduce((sum, oneWay) => sum + oneWay, 0),
    positions: isPlaced ? (facts.geographic ? 'degrees' : 'planar') : 'none',
    bannedTurns: map.columns.bannedTurns.length || undefined,
    credit: map.credit,
    costUnit: live.costUnit,
    snapDistance: isPlaced ? facts.snapDistance : undefined,
    ...profileFacts(map.columns.tagNames, map.rules.profiles),
    ...islandFacts(islandSizes(labels)),
  };
}

function describePlane(map: PlaneMap): MapDescription {
  const live = openPlane(map);
  const { regions, wallEdges } = buildMesh({ arrays: live.arrays, facts: live.facts(), indexes: {} });
  const { bounds, margin, obstacles } = map;
  const islands = regions.reduce((most, region) => Math.max(most, region + 1), 0);
  return {
    kind: 'plane',
    bounds,
    margin,
    obstacles: obstacles.length,
    corners: wallEdges.filter((edge) => edge >= 0).length,
    islands,
  };
}

export function describeMap(map: AnyMap): MapDescription {
  if (map.kind === 'plane') return describePlane(map);
  return map.kind === 'grid' ? describeGrid(map) : describeGraph(map);
}
