import { distanceBetween } from '../../../core/earth.js';
import { inputError, show } from '../../../core/errors.js';
import type { SettledPlace, TourPlaces } from '../../capabilities.js';
import { PLACE_NUMBERS } from '../../query.js';
import type { Network } from '../arrays/network.js';
import { IN_NETWORK } from '../arrays/small-components.js';
import { AT_NODE, type Footing, HeadedPlace, type Snap, type Snapping } from '../arrays/snapping.js';
import type { GraphMap } from '../model/graph-map.js';
import type { GraphPath } from '../model/graph-path.js';
import { Footways } from '../streets/footways.js';
import { nodesLike, originalEdge } from '../turns/copies.js';
import type { Headings } from './headings.js';

/**
 * In metres. A stop is served from the nearest street if no other way is this much closer to it. Otherwise it is served
 * from where that way leads. If that leads nowhere, it is taken for a gap in the data, up to the second distance.
 */
const DETOURS = { besideStreet: 30, besideGap: 100 };

/** The ways of an extract are the same for all its graphs. */
const footwaysByNodes = new WeakMap<object, Footways>();

export interface TouredGraph {
  readonly map: GraphMap;
  readonly network: Network;
  readonly snapping: Snapping;
  /** The number in the network of each of the map's nodes. */
  readonly numbers: Int32Array;
  headings(): Headings;
}

export function tourPlacesOf(graph: TouredGraph): TourPlaces<GraphPath> {
  return {
    settle: (written, stops, fieldOf, isKerbside) => settle(graph, written, stops, fieldOf, isKerbside),
    withHops: (path, from, to) => path.withHops(from, to),
  };
}

/** Stops on a small component move to the network, or a round would jump between the two. */
function settle(
  graph: TouredGraph,
  written: Float64Array,
  stops: number,
  fieldOf: (place: number) => string | undefined,
  isKerbside: (stop: number) => boolean,
): SettledPlace[] {
  const { snapping, map } = graph;
  const footings = snapping.footingsAt(written, 0, written.length / PLACE_NUMBERS);
  const positionAt = (place: number): [number, number] => snapping.positionAt(written, PLACE_NUMBERS * place);
  const depots = footings.filter((_, place) => place >= stops && fieldOf(place) !== undefined);
  const lost = footings.findIndex((footing) => footing.own.length === 0 && depots.includes(footing));
  if (lost >= 0) throw offTheMap(snapping, positionAt(lost), fieldOf(lost) as string);
  const isOneComponent = [...footings.slice(0, stops), ...depots].every(
    ({ own, component }) => own.length === 0 || component === depots[0]?.component,
  );
  const stranded = new Set(
    depots.flatMap(({ own, joined, component }) => (isOneComponent || joined === own ? component : [])),
  );
  const isPlaced = graph.network.space.length > 0;
  return footings.map((footing, place): SettledPlace => {
    const isMoved = footing.joined !== footing.own && !stranded.has(footing.component);
    let snaps = isMoved ? footing.joined : footing.own;
    if (snaps.length === 0) return { hop: 0 };
    let spot: unknown = isMoved ? snapping.positionOf(snaps[0]) : undefined;
    const approach = place < stops ? approachTo(graph, positionAt(place), snaps[0].hop, footing) : undefined;
    if (approach) {
      const { nodeIds } = map.columns;
      spot = nodeIds.list[approach.node];
      snaps = [{ edge: AT_NODE, share: 0, node: graph.numbers[approach.node], hop: approach.hop }];
    }
    const headed =
      place < stops && isPlaced
        ? graph.headings().of(snaps, positionAt(place), isKerbside(place))
        : undefined;
    if (headed) spot = new HeadedPlace(headed);
    return { spot, hop: spot === undefined ? 0 : snaps[0].hop, street: streetOf(graph, headed ?? snaps[0]) };
  });
}

/** On an extract, the node from which a stop must be served, if that is not its nearest street. It may be out of reach. */
function approachTo(
  graph: TouredGraph,
  [x, y]: readonly [number, number],
  hop: number,
  { joined }: Footing,
): { node: number; hop: number } | undefined {
  const { columns } = graph.map;
  if (!columns.extract || hop <= DETOURS.besideStreet || joined.length === 0) return undefined;
  const footways = footwaysByNodes.get(columns.nodeIds) ?? new Footways(columns.extract, columns);
  footwaysByNodes.set(columns.nodeIds, footways);
  const nearest = footways.nearest(x, y, hop - DETOURS.besideStreet);
  if (!nearest) return undefined;
  const end = footways.walk(nearest.node, graph.snapping.facts.snapDistance, (node) =>
    mayStopAt(graph, graph.numbers[node]),
  );
  if (typeof end === 'number')
    return { node: end, hop: distanceBetween(x, y, ...footways.positionOf(end), true) };
  return end.isIsland || hop - nearest.hop > DETOURS.besideGap ? nearest : undefined;
}

export function edgesAt({ network, snapping }: TouredGraph, node: number): number[] {
  const { starts, arcEdges } = network;
  return nodesLike(network, node)
    .flatMap((copy) => [copy, snapping.facts.nodes + copy])
    .flatMap((list) =>
      Array.from(arcEdges.subarray(starts[list], starts[list + 1]), (edge) => originalEdge(network, edge)),
    );
}

function mayStopAt(graph: TouredGraph, node: number): boolean {
  const { smallComponents, noStopping, edgeCosts } = graph.network;
  const isInNetwork = (smallComponents[node] ?? IN_NETWORK) === IN_NETWORK;
  return isInNetwork && edgesAt(graph, node).some((edge) => !noStopping[edge] && edgeCosts[edge] < Infinity);
}

export function streetOf(graph: TouredGraph, { edge, node }: Snap): string | undefined {
  const { names } = graph.map.columns;
  if (names.length === 0) return undefined;
  return (edge === AT_NODE ? edgesAt(graph, node) : [edge]).map((own) => names[own]).find(Boolean);
}

function offTheMap(snapping: Snapping, [x, y]: [number, number], field: string): Error {
  const { geographic, snapDistance } = snapping.facts;
  const fitsSwapped =
    geographic && Math.abs(x) <= 90 && snapping.snapsAt(Float64Array.of(y, x), 0).length > 0;
  const advice = fitsSwapped
    ? `latitude and longitude seem to be swapped: longitude comes first, as in ${y},${x}`
    : 'move it, or raise snapDistance (--snap-distance)';
  const reach = `${Number(snapDistance.toFixed(2))}${geographic ? ' m' : ''}`;
  return inputError(`${field}: ${show([x, y])} is off the map, with no open edge within ${reach}; ${advice}`);
}
