import type { WayfleetError } from '../core/errors.js';
import type { Settings, Status } from '../maps/settings.js';
import type { MapTypes } from '../maps/types.js';

/** What every route has, whatever its status. */
export interface Answer<Spot> {
  /** The trip's position in its batch. */
  index: number;
  /** The version of the map that the trip was planned on. */
  version: number;
  /** How many places the search expanded. */
  expansions: number;
  /** With the setting `trace`, those places in order. */
  trace?: Spot[];
}

/** A route with a path. */
export interface FoundRoute<Path, Spot = unknown> extends Answer<Spot> {
  /** `partial` ends short of the goal, with the setting `nearest`. */
  status: 'found' | 'partial';
  /** What the path costs, in the map's units. */
  cost: number;
  /** On a graph whose edges have a `length`, how long the path is. On a street map it is in metres. */
  distance?: number;
  /** Whether the method guarantees the cheapest route, to one part in a million. */
  exact: boolean;
  /** The way to go. Its methods depend on the kind of map. */
  path: Path;
  /** With `toAny`, the goal that the route leads to: its index in a list, or its id in a goal set. */
  // biome-ignore lint/suspicious/noExplicitAny: which of the two it is depends on the trip, which a queue's route does not know.
  goal?: any;
}

/** The answer to a trip that has no path. */
export interface NoRoute<Spot = unknown> extends Answer<Spot> {
  /** Why there is no path. */
  status: Exclude<Status, 'found' | 'partial'>;
}

/** The search threw or killed two workers. The other trips are not affected. */
export interface FailedRoute extends Answer<never> {
  /** Tells this from the answers of searches that finished. */
  status: 'failed';
  /** What went wrong. */
  error: WayfleetError;
}

/** The answer to a trip. Check its `status` before reading its `path`. */
export type Route<Path, Spot = unknown> = FoundRoute<Path, Spot> | NoRoute<Spot> | FailedRoute;

/** A route on one kind of map, such as `RouteOn<GridTypes>`. */
export type RouteOn<Types extends MapTypes> = Route<Types['path'], Types['spot']>;

/** Each field may be missing or `undefined`, which mean the same. */
export type Optional<Fields> = { [Name in keyof Fields]?: Fields[Name] | undefined };

/** Goals that come and go, such as items to pick up. Make one with `planner.goals()`, and give it as `toAny`. */
export interface GoalSet<Place, Id = unknown> {
  /** How many goals it has. */
  readonly size: number;
  /** Adds a goal. An id that it already has is an error. */
  add(id: Id, place: Place): void;
  /** Takes a goal away. An id that it does not have is an error. */
  remove(id: Id): void;
  /** Whether it has a goal with that id. */
  has(id: Id): boolean;
  /** Frees its memory. Requests that have been made are still answered. */
  close(): void;
}

/** Every field that a trip, or the defaults of a call, may have. */
export interface TripFields<Place> extends Optional<Settings> {
  /** The start. */
  from?: Place | undefined;
  /** The goal. On a grid it may be an area, `[x, y, width, height]`. */
  to?: Place | undefined;
  /** Instead of `to`: the route goes to the cheapest of these, skipping blocked ones. */
  toAny?: readonly Place[] | GoalSet<Place> | undefined;
  /** Not read by the planner. It may name the trip in the caller's own records. */
  id?: unknown;
}

/** A trip's one goal, or its choice of goals. */
export type Goal<Place> = { to: Place } | { toAny: readonly Place[] | GoalSet<Place> };

/** A start, a goal and any settings. `Given` names the fields that the call's defaults supply. */
export type Trip<Place, Given extends PropertyKey = never> = TripFields<Place> &
  ('from' extends Given ? unknown : { from: Place }) &
  ('to' extends Given ? unknown : 'toAny' extends Given ? unknown : Goal<Place>);
