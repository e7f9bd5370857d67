import { distanceBetween } from '../../../core/earth.js';
import type { Stretch, WantedPoint, Waypoint, Waypoints } from '../../capabilities.js';
import { penaltyOf } from '../arrays/penalties.js';
import { HeadedPlace, type Snap } from '../arrays/snapping.js';
import type { GraphPath } from '../model/graph-path.js';
import { originalEdge, originalNode } from '../turns/copies.js';
import { edgesAt, streetOf, type TouredGraph } from './tour-places.js';

/** Spots whose distances differ by less are one, such as those on the two directions of a street. */
const SAME_HOP = 1e-6;

export function waypointsOf(graph: TouredGraph): Waypoints<GraphPath> {
  return {
    join: (points) => join(graph, points),
    nearest: (point, count) => nearest(graph, point, count),
    stretchesOf: (path) => stretchesOf(graph, path),
  };
}

function waypointAt(graph: TouredGraph, snap: Snap, place?: unknown): Waypoint {
  const position = graph.snapping.positionOf(snap);
  return { place: place ?? position, position, hop: snap.hop, street: streetOf(graph, snap) };
}

/** Points on a small component move to the network unless all are there, or a journey would jump between the two. */
function join(graph: TouredGraph, points: readonly WantedPoint[]): (Waypoint | undefined)[] {
  const { snapping } = graph;
  const footings = points.map(({ at, radius }) => snapping.footingAt(Float64Array.from(at), 0, radius));
  const isOneComponent = footings.every(({ component }) => component === footings[0].component);
  return footings.map(({ own, joined }, index) => {
    const snaps = isOneComponent ? own : joined;
    if (snaps.length === 0) return undefined;
    const { at, side } = points[index];
    if (!side) return waypointAt(graph, snaps[0]);
    const [x, y] = snapping.positionOf(snaps[0]);
    const headed = graph.headings().of(snaps, side === 'kerb' ? at : [2 * x - at[0], 2 * y - at[1]], true);
    return waypointAt(graph, headed ?? snaps[0], headed && new HeadedPlace(headed));
  });
}

function nearest(graph: TouredGraph, { at, radius = Infinity }: WantedPoint, count: number): Waypoint[] {
  const { snapping } = graph;
  const found: Waypoint[] = [];
  while (found.length < count) {
    const passed = (found.at(-1)?.hop ?? -1) + SAME_HOP;
    const [snap] = snapping.nearest(...at, (edge) => snapping.closestOn(edge, ...at).hop > passed);
    if (!snap || snap.hop > radius) break;
    found.push(waypointAt(graph, snap));
  }
  return found;
}

function stretchesOf(graph: TouredGraph, path: GraphPath): Stretch[] {
  const { network, map } = graph;
  const { ends, positions, edgeCosts } = network;
  const { geographic } = map.rules;
  const points = path.points();
  const endsOf = (edge: number): number[] => [0, 1].map((end) => originalNode(network, ends[2 * edge + end]));
  const positionOf = (node: number): [number, number] => [positions[2 * node], positions[2 * node + 1]];
  return path.edgeNumbers.map((edge, index) => {
    const own = originalEdge(network, edge);
    const [first, second] = endsOf(own);
    const [x, y] = points[index];
    const whole = distanceBetween(...positionOf(first), ...positionOf(second), geographic);
    const share = whole > 0 ? distanceBetween(x, y, ...points[index + 1], geographic) / whole : 1;
    const start = positions[2 * first] === x && positions[2 * first + 1] === y ? first : second;
    // The set holds the node itself too.
    const neighbours = new Set(edgesAt(graph, start).flatMap(endsOf)).size - 1;
    return {
      cost: share * (edgeCosts[edge] - penaltyOf(network, edge)),
      length: share * (map.columns.lengths[own] ?? whole),
      street: map.columns.names[own],
      isFromJunction: index > 0 && neighbours > 2,
    };
  });
}
