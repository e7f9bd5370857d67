import type { Searcher } from '../maps/map-kind.js';
import type { Resources, Runner } from '../pool/protocol.js';

/**
 * A worker's side of a job kind. It knows no map kind, only searchers. `searcher` is a function because
 * a job's version of the map may gain an index while the job runs.
 */
export type JobKind<Parameters = never> = (
  parameters: Parameters,
  searcher: (view?: number) => Searcher,
  resources: Resources,
) => Runner;

/** The parameters of every job. A job that needs no map has no `views`, and most have one. */
export interface JobParameters {
  views?: readonly number[];
}

/** The resource that stands for one planner's map. */
export interface SharedMap {
  kind: string;
  fixed: object;
  /** The resource of the map that it is derived from. */
  source?: number | undefined;
  /** What each worker may keep of things that it could work out again. */
  cacheBytes: number;
}

/** The resource that stands for one version of a map. Its parts are the numbers of other resources. */
export interface SharedView {
  map: number;
  snapshot: number;
  facts: unknown;
  /** One that awaits repair comes with the changes that it lacks. */
  indexes: Record<string, { resource: number; changes: Float64Array | undefined }>;
  repairs: readonly SharedRepair[];
}

/** A running repair of one of a view's stale indexes. */
export interface SharedRepair {
  name: string;
  /** The index with the copy that the repair writes to. Missing if that is for an earlier version, or is not shared. */
  resource: number | undefined;
  /** Holds one of `REPAIR`, so that workers learn of its end without the main thread. */
  progress: Int32Array;
}

/** Once a repair is `done`, searches may read its copy. */
export const REPAIR = { ordered: 0, running: 1, done: 2, failed: 3 } as const;
