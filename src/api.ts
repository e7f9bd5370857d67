// What the Node and browser entries have in common. A type in a `types.ts` that is listed here is public.
export { type ErrorCode, WayfleetError } from './core/errors.js';
export type { Id } from './core/ids.js';
export type * from './jobs/types.js';
export type { CostUnit } from './maps/cost-units.js';
export { graph } from './maps/graph/model/graph.js';
export type { GraphMap, GraphTypes } from './maps/graph/model/graph-map.js';
export type { GraphPath } from './maps/graph/model/graph-path.js';
export type * from './maps/graph/model/types.js';
export { grid } from './maps/grid/making/grid.js';
export type { GridMap, GridTypes } from './maps/grid/model/grid-map.js';
export type { GridPath } from './maps/grid/model/grid-path.js';
export type {
  Area,
  Barrier,
  Cell,
  CellValues,
  Corners,
  GridEdit,
  GridFile,
  GridHit,
  GridOptions,
  LegendEntry,
  Link,
  Moves,
  PlacementOptions,
  Stagger,
  Thing,
  ThingId,
} from './maps/grid/types.js';
export { plane } from './maps/plane/model/plane.js';
export type { PlaneMap, PlaneTypes } from './maps/plane/model/plane-map.js';
export type { PlanePath } from './maps/plane/model/plane-path.js';
export type * from './maps/plane/model/types.js';
export type { Profile, Profiles, Wall } from './maps/profiles.js';
export type { Algorithm, Heuristic, Settings, Status } from './maps/settings.js';
export type * from './maps/types.js';
export type { PlannerOptions } from './planner/create-planner.js';
export type { Crowd } from './planner/crowds/crowd.js';
export type * from './planner/crowds/types.js';
export type * from './planner/moves/types.js';
export type { Planner } from './planner/planner.js';
export type { Pool, PoolOptions } from './planner/pool.js';
export type { Matrix } from './planner/queries/cost-matrix.js';
export type { RouteQueue } from './planner/routes/queue.js';
export type * from './planner/routes/types.js';
export type * from './planner/tours/types.js';
export type { Traffic } from './planner/traffic/traffic.js';
export type * from './planner/traffic/types.js';
export type * from './planner/types.js';
export type { Metric, Reason, Rule } from './solvers/types.js';
