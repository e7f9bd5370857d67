export const ALGORITHMS = [
  'auto',
  'astar',
  'dijkstra',
  'bfs',
  'dfs',
  'greedy',
  'jps',
  'visibility',
  'corners',
] as const;

/** A method of search. `auto` is the fastest exact one that is ready. */
export type Algorithm = (typeof ALGORITHMS)[number];

export const HEURISTICS = ['octile', 'manhattan', 'euclidean', 'squared', 'zero'] as const;

/** An estimate of the cost that remains, which guides a search. */
export type Heuristic = (typeof HEURISTICS)[number];

export const STATUSES = [
  'found',
  'partial',
  'unreachable',
  'blocked-start',
  'blocked-goal',
  'outside',
  'limit-reached',
] as const;

/** How a search ended. */
export type Status = (typeof STATUSES)[number];

/** How a trip is to be planned. */
export interface Settings {
  /** `auto` is the fastest exact method that is ready. */
  algorithm: Algorithm;
  /** The estimate that guides `astar`, `greedy` and `jps`. Naming one turns landmarks off. */
  heuristic: Heuristic | undefined;
  /** The search gives up after this many steps of work, with the status `limit-reached`. */
  maxExpansions: number;
  /** A dearer route is not sought, and the status is then `limit-reached`. */
  maxCost: number;
  /** Trades a few percent of cost for speed, where exact search is slow. */
  approximate: boolean;
  /** With no route to the goal, or none within the limits, go to the place that is closest to it. */
  nearest: boolean;
  /** Stop at the cheapest place within this straight-line distance of the goal. */
  within: number | undefined;
  /** On a grid, with `within`: the place must also have a clear line to the goal, which may itself be a wall. */
  inSight: boolean;
  /** A trip that starts in a wall starts from the nearest open place instead. */
  snapStart: boolean;
  /** One of the map's `profiles`. Without it, tags and layers are ignored. */
  profile: string | undefined;
  /** On a grid, the unit covers size × size cells, and its place is its top left cell. */
  size: number;
  /** On a grid, what each change of direction costs. */
  turnCost: number;
  /** On a grid, use straight segments at any angle where they are no dearer. */
  smooth: boolean;
  /** List the places that were searched, as the route's `trace`. */
  trace: boolean;
}
