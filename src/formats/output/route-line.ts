import type { Route } from '../../jobs/types.js';
import { GraphPath } from '../../maps/graph/model/graph-path.js';
import type { RouteLine } from '../types.js';

export interface AnyPath {
  points(): number[][];
}

export function toRouteLine(route: Route<AnyPath>): RouteLine {
  const { index, status, trace } = route;
  if (route.status === 'failed') return { index, status, error: route.error.message };
  if (!('path' in route)) return { index, status, trace };
  const { cost, exact, goal, path } = route;
  const line: RouteLine = { index, status, cost, exact, goal, points: path.points(), trace };
  if (!(path instanceof GraphPath)) return line;
  const { hops } = path;
  return {
    ...line,
    ...(route.distance !== undefined && { distance: route.distance }),
    nodes: path.nodes(),
    edges: path.edges(),
    hops: hops.from + hops.to > 0 ? hops : undefined,
  };
}

/** As much of a route as a picture needs. */
export function fromRouteLine({ points, nodes = [], edges = [], ...line }: RouteLine): Route<AnyPath> {
  const path = { points: () => points, nodes: () => nodes, edges: () => edges };
  return (points ? { ...line, path } : line) as Route<AnyPath>;
}
