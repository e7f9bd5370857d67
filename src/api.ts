// What the Node and browser entries have in common.
export { type ErrorCode, WayfleetError } from './core/errors.js';
export type { FailedRoute, FoundRoute, NoRoute, Route } from './jobs/route.js';
export type { Trip } from './jobs/trip.js';
export type { Cell, Corners, Moves } from './maps/grid/geometry.js';
export { type GridOptions, grid } from './maps/grid/grid.js';
export type { Area, GridEdit } from './maps/grid/grid-edits.js';
export type { GridMap, GridTypes } from './maps/grid/grid-map.js';
export type { GridPath } from './maps/grid/grid-path.js';
export type { MapTypes, PlannerMap } from './maps/map-kind.js';
export type { Algorithm, Heuristic, Status } from './maps/query.js';
export type { PlannerOptions } from './planner/create-planner.js';
export type { Planner } from './planner/planner.js';
export type { Pool, PoolOptions } from './planner/pool.js';
export type { QueueOptions, RouteQueue } from './planner/queue.js';
export type { Stats } from './planner/stats.js';
export type { StreamOptions } from './planner/stream.js';
export type { BatchOptions } from './planner/trips.js';
