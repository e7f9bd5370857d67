import type { Trip } from '../jobs/types.js';
import { fileAt } from './files.js';
import { mapIn } from './maps/read-map.js';
import { problemsIn } from './problems/problems.js';
import { tripsIn } from './problems/trips.js';
import { checkOptions, PROBLEM_OPTIONS, TABLE_OPTIONS } from './tables/table-options.js';
import type { AnyMap, ProblemEntry, ReadMapOptions, StopTableOptions, TableOptions } from './types.js';

/** Reads a map in any of the known formats. Each format's code loads only when a file needs it. */
export async function readMap<Word extends string = 'wall'>(
  path: string,
  options?: ReadMapOptions<Word>,
): Promise<AnyMap> {
  return mapIn(fileAt(path), options as ReadMapOptions | undefined);
}

/** All the trips of a file, ready for `planner.routes`. */
export async function readTrips<Place = never>(
  path: string,
  options: TableOptions = {},
): Promise<Trip<Place>[]> {
  return tripsIn(fileAt(path), checkOptions('readTrips', options, TABLE_OPTIONS));
}

/** Reads TSPLIB, VRPLIB, Solomon's and Li and Lim's layouts, a table of stops, or JSON or NDJSON, ours or VROOM's. */
export async function readProblems<Place = never>(
  path: string,
  options: StopTableOptions = {},
): Promise<ProblemEntry<Place>[]> {
  checkOptions('readProblems', options, PROBLEM_OPTIONS);
  return problemsIn(fileAt(path), options) as Promise<ProblemEntry<Place>[]>;
}
