import { inputError, show } from '../../core/errors.js';
import type { Id } from '../../core/ids.js';
import { DIMENSIONS } from '../../maps/graph/streets/extract.js';
import type { Vehicle } from '../../planner/tours/types.js';
import { amountIn, type Load, loadsOf, matchLoads } from '../problems/loads.js';
import { hasClockTimes } from '../problems/stop-times.js';
import { inFile, readingFile, type Source } from '../source.js';
import { VEHICLE_FIELDS, VEHICLE_LIMITS } from '../tables/fleet-vocabulary.js';
import { ownCells, ownColumns } from '../tables/own-columns.js';
import { openTable } from '../tables/table.js';
import {
  type Column,
  columnFlag,
  describeColumns,
  fieldNamed,
  type TableSpecification,
} from '../tables/table-header.js';
import { TableRow } from '../tables/table-row.js';
import { UnusableColumns } from '../tables/unusable-columns.js';
import { given, idReader } from '../tables/values.js';
import { DESCRIPTIONS, LIMITING_CELL } from '../tables/vocabulary.js';
import type { AnyMap, TableOptions } from '../types.js';
import { kindColumns, kindsIn } from './vehicle-kinds.js';
import { END_PLACES, type FleetUnits, START_PLACES, TIME_FIELDS, vehicleIn } from './vehicle-row.js';
import { dimensionIn, isWeightInDoubt, speedFactorIn } from './vehicle-sizes.js';

export const FLEET_TABLE: TableSpecification = {
  required: [[]],
  optional: Object.keys(VEHICLE_FIELDS),
  fewestFields: 2,
  prefix: 'fleet.',
  keepsOthers: true,
  vocabulary: VEHICLE_FIELDS,
  isLimit: (words, cell) =>
    !DESCRIPTIONS.test(words) && (VEHICLE_LIMITS.test(words) || LIMITING_CELL.test(cell)),
};

export interface FleetOptions extends TableOptions {
  /** The vehicles' start is given elsewhere. */
  readonly hasDepot?: boolean;
  /** So is their usual profile. */
  readonly hasProfile?: boolean;
  /** Its profiles are the kinds of vehicle that there may be. */
  readonly map?: AnyMap | undefined;
}

/** A table with a vehicle in each row. Its amounts and times take their units from the orders and the map. */
export class FleetTable {
  /** Whether it has clock times, or durations with units. */
  readonly byClock: boolean;
  /** Each vehicle's other columns, by its id. */
  readonly data: ReadonlyMap<Id, unknown>;
  private readonly name: string;
  private readonly rows: readonly TableRow[];
  private readonly ids: readonly (string | undefined)[];
  private readonly hasDepot: boolean;
  /** Each row's profile, size and speed. */
  private readonly builds: readonly Partial<Vehicle<unknown>>[];

  private constructor(
    name: string,
    written: readonly TableRow[],
    options: FleetOptions,
    unusable: UnusableColumns,
  ) {
    const { hasDepot = false, hasProfile, map, onNote } = options;
    if (written.length === 0) throw inputError('it lists no vehicle');
    const rows = withShiftColumns(written, hasDepot);
    const kinds = kindColumns(rows, map, !hasProfile);
    this.builds = buildsIn(rows, kinds, options, unusable);
    unusable.check();
    // A kind is shown as it is written, too.
    const own = ownColumns(
      rows,
      kinds.filter(({ field }) => field === 'profile'),
    );
    this.name = name;
    this.rows = rows;
    this.hasDepot = hasDepot;
    this.ids = rows.map(idReader(rows[0].hasColumn('id') ? 'id' : undefined));
    this.byClock = hasClockTimes(rows, TIME_FIELDS);
    this.data = new Map(rows.map((row, index) => [this.ids[index] ?? index, ownCells(row, own)]));
    const used = [...rows[0].shape.columns.values()].filter(({ field }) => field !== 'profile');
    const others = own.filter(({ index }) => !kinds.some((kind) => kind.index === index));
    onNote?.(
      describeColumns(
        [...used, ...kinds.map((kind) => ({ ...kind, field: 'profile' }))],
        others,
        'passed on',
      ),
    );
  }

  static read(source: Source, options: FleetOptions = {}): Promise<FleetTable> {
    return readingFile(source, async () => {
      const unusable = new UnusableColumns();
      const table = { ...FLEET_TABLE, columns: options.columns, onUnusable: unusable.add };
      const blocks: TableRow[][] = [];
      for await (const block of openTable(source, table)) blocks.push(block);
      return new FleetTable(source.name, blocks.flat(), options, unusable);
    });
  }

  /** `loads` are the orders' columns, if they are from a table. `depot` serves the rows that give no start. */
  vehicles(units: FleetUnits, loads: readonly Load[] | undefined, depot: unknown): Vehicle<unknown>[] {
    try {
      const capacities = this.capacitiesFor(loads);
      return this.rows.map((row, index) => {
        const { start = depot, ...vehicle } = vehicleIn(row, units);
        if (start === undefined && !this.hasDepot)
          throw inputError(
            `${row.place}: the vehicle has no start; give it start_lon and start_lat, or give all one with --depot`,
          );
        return {
          id: this.ids[index],
          start,
          capacity: amountIn(row, capacities, Infinity),
          ...vehicle,
          ...this.builds[index],
        };
      });
    } catch (error) {
      throw inFile(error, this.name);
    }
  }

  private capacitiesFor(loads: readonly Load[] | undefined): (Load | undefined)[] {
    const columns = loadsOf(this.rows, 'capacity');
    if (!loads || columns.length === 0) return columns;
    const matched = matchLoads(loads, columns);
    const unlimited = loads.find((_, index) => !matched[index]);
    if (unlimited)
      throw inputError(
        `no column is the capacity for the orders' ${show(unlimited.header)}; add one, or only pass that on with ${columnFlag('keep', unlimited.header)}`,
      );
    return matched;
  }
}

/** Column by column, so that every one that cannot be used is named. */
function buildsIn(
  rows: readonly TableRow[],
  kinds: readonly Column[],
  { map, columns = {} }: FleetOptions,
  unusable: UnusableColumns,
): Partial<Vehicle<unknown>>[] {
  const header = rows[0].shape.columns.get('weight')?.header;
  if (isWeightInDoubt(rows) && !Object.keys(columns).some((key) => fieldNamed(key, ['weight'])))
    unusable.add(
      `the column ${show(header)} could be what a vehicle carries or what it weighs; say which with ${columnFlag('capacity', header)} or ${columnFlag('weight', header)}`,
    );
  const parts = [
    () => kindsIn(rows, kinds, map),
    ...DIMENSIONS.map((name) => () => rows.map((row) => given({ [name]: dimensionIn(row, name) }))),
    () => rows.map((row) => given({ speedFactor: speedFactorIn(row) })),
  ].map((read) => unusable.attempt<object[]>(read));
  return rows.map((_, index) => Object.assign({}, ...parts.map((part) => part?.[index])));
}

/** "Start" and "End" may be places or times. They are times if they look so, or if the place is given otherwise. */
function withShiftColumns(rows: readonly TableRow[], hasDepot: boolean): TableRow[] {
  const [first] = rows;
  const has = (ways: readonly string[][]): boolean => ways.some(([column]) => first.hasColumn(column));
  const looksTimed = (key: string): boolean =>
    rows.some((row) => /^\d\d?(:\d\d|\s?[ap]\.?m)|\d \d\d?:\d\d/i.test(row.filled(key) ?? ''));
  const startsAtTime =
    first.hasColumn('start') &&
    !first.hasColumn('shift') &&
    (looksTimed('start') || hasDepot || has([...START_PLACES, ['depot']]));
  const isTime = { start: startsAtTime, end: startsAtTime || looksTimed('end') || has(END_PLACES) };
  const columns = new Map<string, Column>(first.shape.columns);
  for (const key of ['start', 'end'] as const) {
    const [column, field] = [columns.get(key), `shift_${key}`];
    if (!column || !isTime[key] || columns.has(field)) continue;
    columns.delete(key);
    columns.set(field, { ...column, field });
  }
  const shape = { ...first.shape, columns };
  return rows.map(({ cells, line }) => new TableRow(cells, line, shape));
}
