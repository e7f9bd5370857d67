import { inputError, isInputError, show } from '../../core/errors.js';
import type { Source } from '../source.js';
import { textOf } from '../tables/cell.js';
import { ownColumns } from '../tables/own-columns.js';
import { openTable } from '../tables/table.js';
import { type Column, columnFlag, describeColumns, type TableSpecification } from '../tables/table-header.js';
import { PLACE_COLUMNS } from '../tables/table-places.js';
import type { TableRow } from '../tables/table-row.js';
import { UnusableColumns } from '../tables/unusable-columns.js';
import {
  DESCRIPTIONS,
  LIMITING_CELL,
  STOP_DIVISIONS,
  STOP_FIELDS,
  STOP_LIMITS,
} from '../tables/vocabulary.js';
import type { StopTableOptions } from '../types.js';
import type { ParsedProblem, StopReading } from './entries.js';
import { type Load, loadsOf, matchLoads } from './loads.js';
import { type OrderColumns, ordersIn, PICKUP_PLACES, TIME_FIELDS } from './order-rows.js';
import { hasClockTimes } from './stop-times.js';

export const STOP_TABLE: TableSpecification = {
  required: PLACE_COLUMNS,
  optional: Object.keys(STOP_FIELDS).filter((field) => !PLACE_COLUMNS.flat().includes(field)),
  vocabulary: STOP_FIELDS,
  summed: ['demand', 'pickup', 'amount'],
  keepsOthers: true,
  isLimit: (words, cell) =>
    !DESCRIPTIONS.test(words) && (STOP_LIMITS.test(words) || LIMITING_CELL.test(cell)),
};

/** A table with a stop or shipment in each row. An `order` column that repeats makes a problem of each order. They lack vehicles. */
export async function readStopTable(
  source: Source,
  usualName: string,
  { columns, onNote, clockTimes }: StopTableOptions,
  text?: string,
): Promise<ParsedProblem[]> {
  const onLeftOut = (note: string): void => onNote?.(note);
  const unusable = new UnusableColumns();
  const table = { ...STOP_TABLE, columns, onLeftOut, onUnusable: unusable.add };
  const blocks: TableRow[][] = [];
  for await (const block of openTable(source, table, text)) blocks.push(block);
  const rows = blocks.flat();
  if (rows.length === 0) return [{ name: usualName, problem: { stops: [] } }];
  unusable.attempt(() => checkOneMeasure(rows));
  const orders = unusable.attempt(() => ordersOf(rows, columns?.order !== undefined));
  // Otherwise differing dates fail only their own problem, below.
  if (!unusable.isEmpty && !orders) unusable.attempt(() => checkOneDay(rows));
  unusable.check();
  const ids = rows[0].hasColumn('id')
    ? 'id'
    : (orders ? ['name'] : ['order', 'name']).find((field) => isUnique(rows, field));
  const [demands, pickups] = [demandsOf(rows), loadsOf(rows, 'pickup')];
  const loads = demands.length > 0 ? demands : pickups;
  const { shape } = rows[0];
  const isIdle = (key: string): boolean =>
    key !== ids &&
    (key === 'name' || (key === 'order' && !orders) || (key === 'amount' && demands[0]?.key !== key));
  const idle = [...shape.columns].flatMap(([key, column]) => (isIdle(key) ? column : []));
  const own = ownColumns(rows, idle);
  const reading: StopReading = {
    byClock: clockTimes || hasClockTimes(rows, TIME_FIELDS),
    loads,
    ids,
    ownColumns: own.map(({ header }) => header),
  };
  const layout: OrderColumns = {
    ...reading,
    demands,
    pickups: pickups.length > 0 ? matchLoads(loads, pickups) : [],
    own,
  };
  const used = [...shape.columns].flatMap(([key, column]): Column | [] => {
    if (key === ids) return { ...column, field: 'id' };
    if (key === 'priority') return { ...column, field: 'priority (the higher, the more important)' };
    return isIdle(key) ? [] : (loads.find((load) => load.key === key) ?? column);
  });
  onNote?.(describeColumns(used, own, 'passed on'));
  const geographic = rows[0].hasColumn('lon') || undefined;
  return Array.from(orders ?? [[usualName, rows] as const], ([name, members]) => {
    try {
      checkOneDay(members);
      return { name, problem: { ...ordersIn(members, layout), geographic }, reading };
    } catch (error) {
      if (!isInputError(error)) throw error;
      return { name, error };
    }
  });
}

function isUnique(rows: readonly TableRow[], field: string): boolean {
  const column = rows[0].shape.columns.get(field);
  if (!column) return false;
  const texts = new Set(rows.map(({ cells }) => textOf(cells[column.index])));
  return texts.size === rows.length && !texts.has('');
}

/** The rows of each order, or nothing if the table is one problem. */
function ordersOf(rows: readonly TableRow[], isChosen: boolean): Map<string, TableRow[]> | undefined {
  const column = rows[0].shape.columns.get('order');
  if (!column || (!isChosen && isUnique(rows, 'order'))) return undefined;
  const orders = new Map<string, TableRow[]>();
  for (const row of rows) {
    const members = orders.get(row.text('order')) ?? [];
    members.push(row);
    orders.set(row.text('order'), members);
  }
  if (!isChosen && orders.size > (2 / 3) * rows.length)
    throw inputError(
      `${show(column.header)} differs in most rows, but not in all; make a problem of each order with ${columnFlag('order', column.header)}, or one of them all with ${columnFlag('ignore', column.header)}`,
    );
  return orders;
}

/** An "Amount" is as likely to be money, unless it is all that a table of shipments says of their size. */
function demandsOf(rows: readonly TableRow[]): Load[] {
  const demands = loadsOf(rows, 'demand');
  const hasShipments = PICKUP_PLACES.some(([column]) => rows[0].hasColumn(column));
  return demands.length === 0 && hasShipments ? loadsOf(rows, 'amount') : demands;
}

/** Places are given in one way, and no column beside the amounts changes their unit from row to row. */
function checkOneMeasure(rows: readonly TableRow[]): void {
  const { unused } = rows[0].shape;
  const [lon, lat] = [/^(lon|long|lng|longitude)$/, /^(lat|latitude)$/].map((names) =>
    unused.find(({ words }) => names.test(words)),
  );
  if (lon && lat && rows[0].hasColumn('x'))
    throw inputError(
      `both x, y and ${lon.header}, ${lat.header} give the places; take the degrees with ${columnFlag('lon', lon.header)}, or leave them out with ${columnFlag('ignore', lon.header)}`,
    );
  for (const { index, header, words } of rows[0].hasColumn('demand') ? unused : []) {
    if (!/\b(uom|unit)\b/.test(words) || DESCRIPTIONS.test(words)) continue;
    const [first, second] = new Set(
      rows.flatMap(({ cells }) => /^[a-z]{2,}3?$|^[tgl]$/.exec(textOf(cells[index]).toLowerCase()) ?? []),
    );
    if (second)
      throw inputError(
        `the column ${show(header)} has both ${show(first)} and ${show(second)}; write each unit beside its amount, as in "2 t", or add the amounts as they are with ${columnFlag('keep', header)}`,
      );
  }
}

function checkOneDay(rows: readonly TableRow[]): void {
  for (const { index, header, words } of rows[0].shape.unused) {
    if (!STOP_DIVISIONS.test(words) || DESCRIPTIONS.test(words)) continue;
    const [first, second] = new Set(rows.flatMap(({ cells }) => textOf(cells[index]) || []));
    if (second)
      throw inputError(
        `the column ${show(header)} has both ${show(first)} and ${show(second)}; plan each apart with ${columnFlag('order', header)}, or all together with ${columnFlag('ignore', header)}`,
      );
  }
}
