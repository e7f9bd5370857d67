import type { Route } from '../jobs/route.js';

/** A route as plain data: one line of NDJSON. */
export interface RouteLine {
  index: number;
  id?: unknown;
  status: string;
  cost?: number;
  exact?: boolean;
  points?: number[][];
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
  return {
    index,
    id,
    status,
    cost: route.cost,
    exact: route.exact,
    goal: route.goal,
    points: route.path.points(),
    trace,
  };
}
