import { checkFinite, isObject } from '../../core/checks.js';
import { expected } from '../../core/errors.js';
import type { Trip } from '../../jobs/types.js';
import { type LineBlock, LineReader } from '../lines.js';
import { parseScenarioLines, SCENARIO_HEADER } from '../maps/moving-ai.js';
import { endingOf, inFile, type Source, withEncoding } from '../source.js';
import { openTable } from '../tables/table.js';
import type { TableSpecification } from '../tables/table-header.js';
import { placeColumns, placeIn } from '../tables/table-places.js';
import type { TableRow } from '../tables/table-row.js';
import { TRIP_FIELDS, TRIP_LIMITS } from '../tables/vocabulary.js';
import { parseJson } from '../text.js';
import type { TableOptions } from '../types.js';
import type { TripEntry } from './entries.js';

const FROM = placeColumns('from_', 'from');
const TO = placeColumns('to_', 'to');
export const TRIP_TABLE: TableSpecification = {
  required: FROM.map((columns, way) => [...columns, ...TO[way]]),
  optional: ['id', 'best', 'profile'],
  vocabulary: TRIP_FIELDS,
  isLimit: (words) => TRIP_LIMITS.test(words),
};
/** How many rows of a file may wait for a later one to show the decimal mark. */
const MOST_HELD_ROWS = 50_000;

/** Reads a .scen file, JSON, NDJSON or a table. All but JSON are read piece by piece. */
export class TripFile implements AsyncIterable<TripEntry[]> {
  private readonly source: Source;
  private readonly reader: LineReader;
  private readonly table: TableSpecification;

  constructor(source: Source, { columns, encoding, onNote }: TableOptions = {}) {
    this.table = { ...TRIP_TABLE, columns, onNote };
    this.source = withEncoding(source, { encoding });
    this.reader = new LineReader(this.source);
  }

  get bytesRead(): number {
    return this.reader.bytesRead;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<TripEntry[]> {
    try {
      yield* this.read();
    } catch (error) {
      throw inFile(error, this.source.name);
    }
  }

  private async *read(): AsyncGenerator<TripEntry[]> {
    const { reader } = this;
    const ending = endingOf(this.source.name);
    if (ending === '.xlsx') {
      for await (const rows of openTable(this.source, this.table)) yield rows.map(entryOfRow);
      return;
    }
    const firstLine = await reader.firstLine();
    const isJson = /json/.test(ending) || (!/^\.[ct]sv$/.test(ending) && /^[[{]/.test(firstLine));
    if (ending === '.scen' || SCENARIO_HEADER.test(firstLine)) {
      for await (const block of reader) yield parseScenarioLines(block);
    } else if (!isJson) {
      // A program that feeds trips one by one may be waiting for an answer.
      const mostHeld = this.source.isInteractive ? 0 : MOST_HELD_ROWS;
      const { readTextTable } = await import('../tables/sources/text-table.js');
      for await (const rows of readTextTable(reader.pieces(), this.table, mostHeld))
        yield rows.map(entryOfRow);
    } else if (/^\{.*\}$/.test(firstLine) || (firstLine.startsWith('{') && ending !== '.json')) {
      for await (const block of reader) yield parseJsonLines(block);
    } else {
      const trips = parseJson(await reader.text());
      if (!Array.isArray(trips)) throw expected('the file', 'a list of trips', trips);
      yield trips.map((trip, index) => entryOfObject(trip, `trip ${index}`));
    }
  }
}

export async function tripsIn<Place = never>(source: Source, options?: TableOptions): Promise<Trip<Place>[]> {
  const trips: Trip<Place>[] = [];
  for await (const entries of new TripFile(source, options))
    for (const { trip } of entries) trips.push(trip as Trip<Place>);
  return trips;
}

function parseJsonLines({ first, lines }: LineBlock): TripEntry[] {
  return lines.flatMap((line, index) =>
    line.trim() ? entryOfObject(parseJson(line, first + index), `line ${first + index}`) : [],
  );
}

function entryOfObject(value: unknown, place: string): TripEntry {
  if (!isObject(value)) throw expected(place, 'a trip such as {"from": [0, 0], "to": [3, 4]}', value);
  if (!('best' in value)) return { trip: value, place };
  const { best, ...trip } = value;
  return { trip, place, best: best === null ? Infinity : checkFinite(best, `${place}: best`) };
}

function entryOfRow(row: TableRow): TripEntry {
  const id = row.optionalText('id');
  const profile = row.optionalText('profile');
  const entry = {
    trip: {
      from: placeIn(row, FROM),
      to: placeIn(row, TO),
      ...(id && { id }),
      ...(profile && { profile }),
    },
    place: row.place,
  };
  if (!row.hasColumn('best')) return entry;
  const decimals = /[.,](\d+)$/.exec(row.optionalText('best') ?? '')?.[1].length;
  return {
    ...entry,
    best: row.optionalNumber('best') ?? Infinity,
    tolerance: decimals ? 0.6 * 10 ** -decimals : 0,
  };
}
