import type { Fields } from '../core/checks.js';
import { isInputError, messageOf } from '../core/errors.js';
import { endingOf, readingFile } from '../formats/files.js';
import type { ReadMapOptions } from '../formats/map-options.js';
import { readProblems } from '../formats/problems.js';
import { readMap } from '../formats/read-map.js';
import { findHeader, isTable } from '../formats/table.js';
import { PLACE_COLUMNS } from '../formats/table-places.js';
import { TRIP_TABLE, TripFile } from '../formats/trips.js';
import { describeMap } from './describe-map.js';

const PROBLEM_ENDINGS = ['.tsp', '.atsp', '.hcp', '.vrp'];
const TRIP_ENDINGS = ['.scen', '.ndjson', '.jsonl'];

async function describeTrips(path: string): Promise<Fields> {
  let trips = 0;
  for await (const entries of new TripFile(path)) trips += entries.length;
  return { kind: 'trips', trips };
}

async function describeProblems(path: string): Promise<Fields> {
  const entries = await readProblems(path);
  const stops = entries.reduce(
    (sum, { problem, graph }) => sum + (problem?.stops?.length ?? graph?.nodeCount ?? 0),
    0,
  );
  return {
    kind: 'tour problems',
    problems: entries.length,
    stops,
    errors: entries.flatMap(({ error }) => (error ? [messageOf(error)] : [])),
  };
}

async function describeAsMap(path: string, options: ReadMapOptions): Promise<Fields> {
  const notes: string[] = [];
  let contents: Fields | undefined;
  try {
    const map = await readMap(path, {
      ...options,
      onNote: (note) => notes.push(note),
      onContents: (found) => (contents = found),
    });
    return { ...describeMap(map), ...contents, notes };
  } catch (error) {
    // A level whose walls are in doubt is just what someone asks about.
    if (!contents || !isInputError(error)) throw error;
    return { ...contents, cannotBeRead: messageOf(error) };
  }
}

/** What a file holds, and how the commands would read it. */
export async function describeFile(path: string, options: ReadMapOptions): Promise<Fields> {
  if (PROBLEM_ENDINGS.includes(endingOf(path))) return describeProblems(path);
  if (TRIP_ENDINGS.includes(endingOf(path))) return describeTrips(path);
  if (!isTable(path)) return describeAsMap(path, options);
  const headerOf = (required: readonly (readonly string[])[]): Promise<string[] | undefined> =>
    readingFile(path, () => findHeader(path, { required, optional: [] }));
  const ends = await headerOf([...TRIP_TABLE.required, ['source', 'target']]);
  const columns = ends ?? (await headerOf(PLACE_COLUMNS));
  if (!columns) return describeAsMap(path, options);
  if (!ends)
    return { ...(await describeProblems(path)), columns, notes: ['the matrix command reads it as places'] };
  if (await headerOf(TRIP_TABLE.required.slice(0, -1))) return { ...(await describeTrips(path)), columns };
  return { ...(await describeAsMap(path, options)), columns, also: 'given as trips, each row is a trip' };
}
