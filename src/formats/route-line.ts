import type { Id } from '../core/ids.js';
import type { Route } from '../jobs/route.js';
import { GraphPath } from '../maps/graph/graph-path.js';

/** A route as plain data: one line of NDJSON. */
export interface RouteLine {
  index: number;
  id?: unknown;
  status: string;
  cost?: number;
  exact?: boolean;
  points?: number[][];
  nodes?: Id[];
  edges?: Id[];
  hops?: { from: number; to: number };
  goal?: number;
  trace?: unknown[];
  error?: string;
}

export interface AnyPath {
  points(): number[][];
}

export function toRouteLine(route: Route<AnyPath>, id: unknown): RouteLine {
  const { index, status, trace } = route;
  if (route.status === 'failed') return { index, id, status, error: route.error.message };
  if (!('path' in route)) return { index, id, status, trace };
  const { cost, exact, goal, path } = route;
  const line: RouteLine = { index, id, status, cost, exact, goal, points: path.points(), trace };
  if (!(path instanceof GraphPath)) return line;
  const { hops } = path;
  return {
    ...line,
    nodes: path.nodes(),
    edges: path.edges(),
    hops: hops.from + hops.to > 0 ? hops : undefined,
  };
}
