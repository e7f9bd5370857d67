// What `wayfleet/grid` offers in both Node and browsers. The main entries offer it too.
export { type ErrorCode, WayfleetError } from './core/errors.js';
export type * from './jobs/types.js';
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
export type { Profile, Profiles, Wall } from './maps/profiles.js';
export type { Algorithm, Heuristic, Settings, Status } from './maps/settings.js';
export type {
  ClearOptions,
  ConnectedOptions,
  Field,
  LiveField,
  MapTypes,
  PlannerMap,
  UnitOptions,
} from './maps/types.js';
export type { PlannerOptions } from './planner/create-planner.js';
export type { Crowd } from './planner/crowds/crowd.js';
export type * from './planner/crowds/types.js';
export type { Pool, PoolOptions } from './planner/pool.js';
export type { RoutePlanner } from './planner/route-planner.js';
export type { RouteQueue } from './planner/routes/queue.js';
export type {
  BatchOptions,
  FieldOptions,
  Giving,
  QueueOptions,
  StreamOptions,
} from './planner/routes/types.js';
export type { IndexState, IndexStats, Latency, PrepareOptions, Stats } from './planner/types.js';
