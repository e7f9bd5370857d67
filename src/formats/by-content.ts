import { checkFields } from '../core/checks.js';
import { checking, expected } from '../core/errors.js';
import type { Trip } from '../jobs/types.js';
import { sourceOf } from './content.js';
import { MAP_OPTIONS } from './maps/map-options.js';
import { mapIn } from './maps/read-map.js';
import { problemsIn } from './problems/problems.js';
import { tripsIn } from './problems/trips.js';
import type { Source } from './source.js';
import { PROBLEM_OPTIONS, TABLE_OPTIONS } from './tables/table-options.js';
import type {
  AnyMap,
  ContentOptions,
  FileContent,
  ProblemEntry,
  ReadMapOptions,
  StopTableOptions,
  TableOptions,
} from './types.js';

/** The source, and the options that are left for its reader. */
function open<Options>(
  request: string,
  content: unknown,
  options: Options & ContentOptions,
  known: readonly string[],
): [Source, Options] {
  return checking('invalid-option', request, () => {
    checkFields(options, ['name', 'load', ...known]);
    const { name, load, ...others } = options;
    if (name !== undefined && typeof name !== 'string') throw expected('name', "a file's name", name);
    if (load !== undefined && typeof load !== 'function') throw expected('load', 'a function', load);
    return [sourceOf(content, { name, load }), others as Options];
  });
}

/** Like `readMap`, for a file's bytes, text or parsed JSON. It works in browsers too. */
export async function parseMap<Word extends string = 'wall'>(
  content: FileContent,
  options: ReadMapOptions<Word> & ContentOptions = {},
): Promise<AnyMap> {
  return mapIn(
    ...open<ReadMapOptions>('parseMap', content, options as ReadMapOptions, MAP_OPTIONS),
    'parseMap',
  );
}

/** Like `readTrips`, for a file's bytes, text or parsed JSON. It works in browsers too. */
export async function parseTrips<Place = never>(
  content: FileContent,
  options: TableOptions & ContentOptions = {},
): Promise<Trip<Place>[]> {
  return tripsIn(...open<TableOptions>('parseTrips', content, options, TABLE_OPTIONS));
}

/** Like `readProblems`, for a file's bytes, text or parsed JSON. It works in browsers too. */
export async function parseProblems<Place = never>(
  content: FileContent,
  options: StopTableOptions & ContentOptions = {},
): Promise<ProblemEntry<Place>[]> {
  return problemsIn(...open<StopTableOptions>('parseProblems', content, options, PROBLEM_OPTIONS)) as Promise<
    ProblemEntry<Place>[]
  >;
}
