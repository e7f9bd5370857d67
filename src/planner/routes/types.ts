import type { Optional, TripFields } from '../../jobs/types.js';
import type { Settings } from '../../maps/settings.js';

/** A signal, and defaults for any field of a trip. */
export interface BatchOptions<Place> extends TripFields<Place> {
  /** Aborting it rejects the call and stops the work. */
  signal?: AbortSignal | undefined;
}

/** The options of `planner.stream`, with defaults for any field of a trip. */
export interface StreamOptions<Place> extends BatchOptions<Place> {
  /** Gives the routes in input order, not as they finish. */
  ordered?: boolean | undefined;
}

/** Beside `ageingMs`, defaults for any field of a trip. */
export interface QueueOptions<Place> extends TripFields<Place> {
  /** Waiting this long is worth one point of priority. 25 by default. */
  ageingMs?: number | undefined;
}

/** The options of `planner.matrix`, with the settings for its searches. */
export interface MatrixOptions extends Optional<Omit<Settings, 'trace' | 'nearest'>> {
  /** On a graph whose edges have a `length`: the table also has the distance of each cheapest route. */
  distances?: boolean | undefined;
  /** Aborting it rejects the call and stops the work. */
  signal?: AbortSignal | undefined;
}

/** The options of `planner.field`, which needs `to` or `from`. */
export interface FieldOptions<Place> {
  /** The goals of a flow field. On a grid they may be areas. */
  to?: Place | readonly Place[] | undefined;
  /** Instead of `to`: the starts of a movement range. */
  from?: Place | readonly Place[] | undefined;
  /** Places that cost more are left out, and so is the work of searching them. */
  maxCost?: number | undefined;
  /** With `to`: it leads to the cheapest place within this straight-line distance of a goal, such as a building. */
  within?: number | undefined;
  /** On a grid, with `within`: the place must also have a clear line to the goal. */
  inSight?: boolean | undefined;
  /** The field follows the map's edits until it is closed. */
  live?: boolean | undefined;
  /** On a grid, the unit covers size × size cells. */
  size?: number | undefined;
  /** One of the map's `profiles`. */
  profile?: string | undefined;
  /** Aborting it rejects the call and stops the work. */
  signal?: AbortSignal | undefined;
}

/** Options from which `Given`, the names of the fields that they set, is inferred. */
export type Giving<Options, Given extends keyof Options> = Options & Pick<Options, Given>;
