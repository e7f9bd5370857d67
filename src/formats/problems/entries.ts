import type { TripFields } from '../../jobs/types.js';
import type { ProblemEntry } from '../types.js';
import type { Load } from './loads.js';

/** A trip with what its file says beside it. The planner checks the trip itself. */
export interface TripEntry {
  trip: TripFields<unknown>;
  /** Where it stands in the file, such as `line 7`. */
  place: string;
  /** The best known cost. `Infinity` says that there is no route. */
  best?: number | undefined;
  /** How far `best` may be off through rounding. */
  tolerance?: number;
  /** The width and height of the map that a scenario was made for. */
  mapSize?: readonly number[];
}

/** How all the rows of a table are read. */
export interface StopReading {
  readonly byClock: boolean;
  readonly loads: readonly Load[];
  /** The field that holds the ids. */
  readonly ids: string | undefined;
  /** The headers of the columns that come back as each order's `data`. */
  readonly ownColumns: readonly string[];
}

/** What VROOM's output repeats of a task, a break, a vehicle, or its start or end. */
export interface VroomLabel {
  id?: unknown;
  description?: unknown;
  location?: unknown;
  location_index?: number;
}

/** A step that must begin between two times, whatever its own windows say. */
export interface ForcedTime {
  readonly after: number;
  readonly before: number;
  readonly windows: readonly (readonly number[])[];
}

/** What VROOM's input says beyond the problem, for answering in its terms. */
export interface VroomRequest {
  /** By type and the problem's ids, as in `job 7`, `pickup 4-3`, `start 1` and `break 1 2`. */
  readonly labels: ReadonlyMap<string, VroomLabel>;
  /** By the same keys. */
  readonly forced: ReadonlyMap<string, ForcedTime>;
  /** By vehicle, the breaks that have no window. Its shift is shorter by them, and they follow its last task. */
  readonly lastBreaks: ReadonlyMap<unknown, readonly { id: number; duration: number }[]>;
  readonly wantsGeometry: boolean;
  /** Whether the entry's `rounds` are to be checked as they are, with no search. */
  readonly isCheck: boolean;
  readonly timeLimitMs: number | undefined;
}

export interface ParsedProblem extends ProblemEntry {
  /** How the cells were read, if it is from a table. */
  reading?: StopReading;
  vroom?: VroomRequest;
}
