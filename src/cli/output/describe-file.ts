import type { Fields } from '../../core/checks.js';
import { isInputError, messageOf } from '../../core/errors.js';
import { readMap, readProblems } from '../../formats/by-path.js';
import { fileAt } from '../../formats/files.js';
import { holdsProblems } from '../../formats/problems/problems.js';
import { STOP_TABLE } from '../../formats/problems/stop-table.js';
import { TRIP_TABLE, TripFile } from '../../formats/problems/trips.js';
import { endingOf, readingFile, readText, withEncoding } from '../../formats/source.js';
import { findHeader, isTable } from '../../formats/tables/table.js';
import type { TableSpecification } from '../../formats/tables/table-header.js';
import type { ColumnChoices, ReadMapOptions, TableOptions } from '../../formats/types.js';
import { describeMap } from './describe-map.js';

const PROBLEM_ENDINGS = ['.tsp', '.atsp', '.hcp', '.vrp'];
const TRIP_ENDINGS = ['.scen', '.ndjson', '.jsonl'];
const TRIP_LIST = /^\s*\[\s*\{[^{}]*"from"\s*:/;

async function describeTrips(path: string, options?: TableOptions): Promise<Fields> {
  let trips = 0;
  for await (const entries of new TripFile(fileAt(path), options)) trips += entries.length;
  return { kind: 'trips', trips };
}

async function describeProblems(path: string, options?: TableOptions): Promise<Fields> {
  const entries = await readProblems(path, options);
  const stops = entries.reduce(
    (sum, { problem, graph }) => sum + (problem?.stops?.length ?? graph?.nodeCount ?? 0),
    0,
  );
  const shipments = entries.reduce((sum, { problem }) => sum + (problem?.shipments?.length ?? 0), 0);
  return {
    kind: 'tour problems',
    problems: entries.length,
    stops,
    ...(shipments > 0 && { shipments }),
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

/** Endings such as .json and .txt say little. Maps are tried first, since they are too large to parse twice. */
async function describeByContent(path: string, options: ReadMapOptions): Promise<Fields> {
  try {
    return await describeAsMap(path, options);
  } catch (error) {
    // A pipe cannot be read again.
    if (
      !isInputError(error) ||
      !(await fileAt(path)
        .size?.()
        .catch(() => 0))
    )
      throw error;
    const text = await readText(withEncoding(fileAt(path), options)).catch(() => '');
    if (holdsProblems(text)) return describeProblems(path, { encoding: options.encoding });
    if (TRIP_LIST.test(text)) return describeTrips(path, { encoding: options.encoding });
    throw error;
  }
}

/** What a file holds, and how the commands would read it. */
export async function describeFile(
  path: string,
  options: ReadMapOptions,
  choices: ColumnChoices = {},
): Promise<Fields> {
  const { encoding } = options;
  if (PROBLEM_ENDINGS.includes(endingOf(path))) return describeProblems(path, { encoding });
  if (TRIP_ENDINGS.includes(endingOf(path))) return describeTrips(path, { encoding });
  if (!isTable(fileAt(path))) return describeByContent(path, options);
  const headerOf = (table: TableSpecification, required = table.required): Promise<string[] | undefined> => {
    // A choice that is meant for another kind of table does not rule this kind out.
    const own = Object.entries(choices).filter(([field]) => ['ignore', ...required.flat()].includes(field));
    return readingFile(fileAt(path), () =>
      findHeader(withEncoding(fileAt(path), options), {
        ...table,
        required,
        optional: [],
        columns: Object.fromEntries(own),
      }),
    );
  };
  const notes: string[] = [];
  const reading: TableOptions = { columns: choices, encoding, onNote: (note) => notes.push(note) };
  const tripColumns = await headerOf(TRIP_TABLE, TRIP_TABLE.required.slice(0, -1));
  if (tripColumns) return { ...(await describeTrips(path, reading)), columns: tripColumns, notes };
  const stopColumns = await headerOf(STOP_TABLE);
  if (stopColumns) {
    const facts = await describeProblems(path, reading).catch((error) => {
      if (!isInputError(error)) throw error;
      return { cannotBeRead: messageOf(error) };
    });
    return { ...facts, columns: stopColumns, notes: [...notes, 'the matrix command reads it as places'] };
  }
  const columns = await headerOf(TRIP_TABLE, [
    ['from', 'to'],
    ['source', 'target'],
  ]);
  if (!columns) return describeByContent(path, options);
  return { ...(await describeAsMap(path, options)), columns, also: 'given as trips, each row is a trip' };
}
