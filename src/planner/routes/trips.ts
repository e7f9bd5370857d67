import { checkSignal, type Fields, isObject } from '../../core/checks.js';
import { checking, expected, locateEntry } from '../../core/errors.js';
import { NumberList } from '../../core/structures/number-list.js';
import type { GoalTable } from '../../jobs/goal-table.js';
import { TripWriter } from '../../jobs/trip.js';
import type { LiveMap } from '../../maps/map-kind.js';
import type { Settings } from '../../maps/settings.js';

/** Checks a batch's trips, and names the one at fault. */
export class BatchWriter {
  readonly signal: AbortSignal | undefined;
  readonly records: NumberList = new NumberList();
  /** For each trip to a goal set, by its number. */
  readonly tables: Map<number, GoalTable> = new Map();
  count = 0;
  private readonly writer: TripWriter;

  constructor(map: LiveMap, options: unknown) {
    if (!isObject(options)) throw expected('options', 'an object', options);
    const { signal, ...defaults }: Fields = options;
    this.signal = checkSignal(signal);
    this.writer = checking('invalid-option', 'options', () => new TripWriter(map, defaults));
  }

  get settings(): Readonly<Settings> {
    return this.writer.settings;
  }

  add(trip: unknown): void {
    try {
      const table = this.writer.write(trip, this.records);
      if (table) this.tables.set(this.count, table);
    } catch (error) {
      throw locateEntry(error, 'invalid-trip', 'trip', this.count);
    }
    this.count++;
  }

  addAll(trips: Iterable<unknown>): this {
    for (const trip of trips) this.add(trip);
    return this;
  }
}

export function checkIterable(value: unknown, field: string, mayBeAsync: boolean): void {
  const isIterable =
    typeof value === 'object' &&
    value &&
    (Symbol.iterator in value || (mayBeAsync && Symbol.asyncIterator in value));
  if (!isIterable) throw expected(field, 'a list', value);
}
