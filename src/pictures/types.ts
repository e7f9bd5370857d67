import type { Id } from '../core/ids.js';
import type { Itinerary } from '../formats/output/itinerary.js';
import type { Route } from '../jobs/types.js';
import type { GraphMap } from '../maps/graph/model/graph-map.js';
import type { GridMap } from '../maps/grid/model/grid-map.js';
import type { PlaneMap } from '../maps/plane/model/plane-map.js';
import type { FoundMoves } from '../planner/moves/types.js';
import type { Plan, TourProblem } from '../planner/tours/types.js';

/** A map of any kind. */
export type DrawableMap = GridMap | GraphMap | PlaneMap;

/** A route on any kind of map, as a picture reads it. */
export type DrawnRoute = Route<{ points(): number[][]; nodes?(): Id[]; edges?(): Id[] }>;

/** @internal How many steps robots waited on a place. */
export interface Wait {
  readonly at: unknown;
  readonly steps: number;
}

/** What `drawSvg` draws on a map. */
export interface Drawing {
  /** The picture's heading. */
  title?: string | undefined;
  /** Routes from the planner. */
  routes?: readonly DrawnRoute[] | undefined;
  /** Collision-free moves, drawn as one route for each agent. */
  moves?: FoundMoves<unknown> | undefined;
  /** What the legend calls the routes or agents. Their indexes by default. */
  names?: readonly unknown[] | undefined;
  /** A plan needs its problem, which says where the stops are. */
  plan?: Plan<DrawnRoute> | undefined;
  /** The problem that `plan` answers. */
  problem?: TourProblem | undefined;
  /** @internal The plan in words, where more is known of it than its problem says. */
  itinerary?: Itinerary | undefined;
  /** @internal Where robots waited. */
  waits?: readonly Wait[] | undefined;
}

/** A drawing that has a plan. */
export type PlanDrawing = Drawing & { plan: Plan<DrawnRoute>; problem: TourProblem };
