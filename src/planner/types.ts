import type { TripFields } from '../jobs/types.js';

// The DOM's and Node's types fill these in. Without either, the package's types still compile.
declare global {
  interface AbortSignal {}
  interface URL {}
}

/** Percentiles of a time. */
export interface Latency {
  /** The median. */
  p50: number;
  /** 95 in 100 take no longer than this. */
  p95: number;
  /** 99 in 100 take no longer than this. */
  p99: number;
}

/**
 * An index is `absent` until trips call for it, and `stale` from an edit until its repair. `no-room` means that it does
 * not fit in `memoryLimit`, and `unsuitable` that it cannot be built for this map.
 */
export type IndexState = 'absent' | 'building' | 'ready' | 'stale' | 'no-room' | 'unsuitable';

/** One index, for one kind of unit. */
export interface IndexStats {
  /** Such as `landmarks`, `portals` or `hierarchy`. */
  name: string;
  /** The profile that it serves, if any. */
  profile: string | undefined;
  /** The size of the units that it serves. */
  size: number;
  /** Whether trips can use it. */
  state: IndexState;
  /** What it holds, with its copies for repairs. */
  bytes: number;
}

/** The options of `planner.prepared`. */
export interface PrepareOptions<Place = unknown> {
  /** The kinds of trip to make fast, each by its fields, such as `[{ profile: 'tank', approximate: true }, {}]`. */
  for?: readonly TripFields<Place>[] | undefined;
  /** Hears the share that is done, from 0 to 1. */
  onProgress?: ((share: number) => void) | undefined;
  /** Aborting it rejects the call, and stops the builds that only it has asked for. */
  signal?: AbortSignal | undefined;
}

/** What `planner.stats` reports. */
export interface Stats {
  /** False on a page without the COOP and COEP headers, where each worker holds its own copy. */
  sharedMemory: boolean;
  /** How many threads the planner uses. */
  workers: number;
  /** How many workers have died and been replaced. */
  replacedWorkers: number;
  /** For each worker, the share of its time since the pool began that it spent working. */
  workerUse: number[];
  /** The requests that workers have yet to answer. */
  queueDepth: number;
  /** Totals since the planner began. */
  routes: number;
  /** The places that searches have expanded since the planner began. */
  expansions: number;
  /** From request to answer, over the latest 8,192 routes. It leaves out `routeSync`. */
  latencyMs: Latency;
  /** The indexes of the map, and of each profile and size in use. */
  indexes: IndexStats[];
  /** Every copy of the map and its indexes; the pool's buffers for requests; all threads' scratch and caches. */
  memory: { sharedBytes: number; requestBytes: number; scratchBytes: number };
}

/** When a search for a good plan stops, and how it is seeded. */
export interface SolverOptions {
  /** Stop after this long, with the best result so far. */
  timeLimitMs?: number | undefined;
  /** Stop after this much work instead. The result then depends only on the input and the seed. */
  iterations?: number | undefined;
  /** 1 by default. */
  seed?: number | undefined;
  /** Aborting it rejects the call and stops the work. */
  signal?: AbortSignal | undefined;
}
