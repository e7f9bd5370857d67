import type { WayfleetError } from '../core/errors.js';
import type { RouteLine } from '../formats/types.js';
import type { Trip } from '../jobs/types.js';
import type { BatchOptions, Giving } from '../planner/routes/types.js';
import type { EvaluateOptions, GivenRound, Plan, TourOptions, TourProblem } from '../planner/tours/types.js';

/** What senders and servers both take. */
export interface LinkOptions {
  /** Hears what is worth telling a person, such as a lost connection. */
  onNote?: ((note: string) => void) | undefined;
}

/** A list, or anything that gives items one by one. */
export type Source<Item> = Iterable<Item> | AsyncIterable<Item>;

/** A plan as plain data, or the error in its place, with the problem's position in its batch. */
export type TourLine = { index: number } & (
  | (Plan<RouteLine> & { error?: undefined })
  | { name?: string; error: WayfleetError }
);

/** Batches on one map, answered as plain data and in input order, here or on other machines. */
export interface Batches<Place = unknown> {
  /** A line for each trip. `options` holds defaults for the trips' fields. */
  routes<Given extends keyof BatchOptions<Place> = never>(
    trips: Source<Trip<Place, NoInfer<Given>>>,
    options?: Giving<BatchOptions<Place>, Given>,
  ): AsyncGenerator<RouteLine>;
  /** A line for each problem. A bad problem gets an `error` in place of its plan. */
  tours(
    problems: Source<TourProblem<Place>>,
    options?: Omit<TourOptions, 'onProgress'>,
  ): AsyncGenerator<TourLine>;
  /** As `tours`, but each line is the plan that the given rounds make, with its `violations`. */
  evaluations(
    plans: Source<{ problem: TourProblem<Place>; rounds: readonly GivenRound[] }>,
    options?: EvaluateOptions,
  ): AsyncGenerator<TourLine>;
}

/** The options of `createCluster`. */
export interface ClusterOptions extends LinkOptions {
  /** The most jobs of one batch that are posted and not yet read. 128 by default. */
  jobsInFlight?: number | undefined;
  /** As for `createPlanner`. */
  expectedTrips?: number | undefined;
}

/** Sends batches on one map to the servers of a queue. Make one with `createCluster`. */
export interface Cluster<Place = unknown> extends Batches<Place> {
  /** Unfinished batches reject. Their jobs are withdrawn, unless begun or awaited by another sender. */
  close(): Promise<void>;
}

/** The options of `serve`. */
export interface ServeOptions extends LinkOptions {
  /** Every core by default. */
  workers?: number | undefined;
  /** Bytes for each prepared map, as for `createPlanner`. */
  memoryLimit?: number | undefined;
}

/** A process that works on a queue's jobs. Make one with `serve`. */
export interface Server {
  /** Takes no more jobs, and resolves when those in hand are finished. */
  close(): Promise<void>;
}
