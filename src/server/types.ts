import type { Stats } from '../planner/types.js';

/** The options of `createHandler`. */
export interface HandlerOptions {
  /** How many worker threads it starts. */
  workers?: number | undefined;
  /** Bytes for the map, its indexes and the workers' scratch. */
  memoryLimit?: number | undefined;
  /** Such as `30km/h`. It gives times where there is no map, or where the map's costs are lengths. */
  speed?: string | undefined;
  /** The other origins whose pages may call it, such as `https://example.com`, or `*` for all. None by default. */
  origins?: readonly string[] | undefined;
  /** The largest body of a request. 10 MiB by default. */
  maxBodyBytes?: number | undefined;
  /** The most places in a request. 1,000 by default. */
  maxPlaces?: number | undefined;
  /** A tour's search ends after this long with its best plan. 30,000 by default. */
  maxSearchMs?: number | undefined;
  /** The most requests in hand at once. 256 by default. */
  maxRequests?: number | undefined;
  /** How many of those may be trips or VROOM's requests. 4 by default. */
  maxTours?: number | undefined;
  /** Hears of failures that are not the client's fault, whose answers give no details. `console.error` by default. */
  onError?: ((error: unknown) => void) | undefined;
}

/** Answers the requests of OSRM's and VROOM's clients. */
export interface Handler {
  /** The answer to one request. Aborting the request's signal cancels its work. */
  (request: Request): Promise<Response>;
  /** Resolves when the indexes of the map's default profile are built. Answers are right before, too. */
  prepared(): Promise<void>;
  /** A snapshot of its planner's work, indexes and memory. */
  stats(): Stats;
  /** Frees the threads. Unfinished and later requests get the status 503. */
  close(): Promise<void>;
}
