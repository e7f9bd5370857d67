import { isInputError, problem, show } from '../core/errors.js';
import { parseTime } from '../core/units.js';
import type { Stop, Time } from '../planner/tours/types.js';
import type { ProblemEntry } from './problems.js';
import { openTable } from './table.js';
import { PLACE_COLUMNS, placeIn } from './table-places.js';
import type { TableRow } from './table-row.js';

const OPTIONAL = ['id', 'order', 'demand', 'service', 'earliest', 'latest'];

/** A table with a stop in each row. An `order` column makes a problem of each order. The problems lack vehicles. */
export async function readStopTable(path: string, usualName: string, text?: string): Promise<ProblemEntry[]> {
  const orders = new Map<string, { stops: Stop<unknown>[]; ids: Set<unknown>; error?: unknown }>();
  let geographic: true | undefined;
  for await (const rows of openTable(path, { required: PLACE_COLUMNS, optional: OPTIONAL }, text)) {
    for (const row of rows) {
      const name = row.hasColumn('order') ? row.text('order') : usualName;
      const order = orders.get(name) ?? { stops: [], ids: new Set() };
      orders.set(name, order);
      if (row.hasColumn('lon')) geographic = true;
      try {
        const stop = stopOf(row);
        if (stop.id !== undefined && order.ids.has(stop.id))
          throw problem(`${row.place}: the id ${show(stop.id)} is used twice`);
        order.ids.add(stop.id);
        order.stops.push(stop);
      } catch (error) {
        if (!isInputError(error)) throw error;
        order.error ??= error;
      }
    }
  }
  if (orders.size === 0) return [{ name: usualName, problem: { stops: [] } }];
  return Array.from(orders, ([name, { stops, error }]) =>
    error ? { name, error } : { name, problem: { stops, geographic } },
  );
}

function stopOf(row: TableRow): Stop<unknown> {
  const timeIn = (column: string): Time | undefined =>
    row.optionalText(column)?.includes(':') ? row.text(column) : row.optionalNumber(column);
  const [service, earliest, latest] = ['service', 'earliest', 'latest'].map(timeIn);
  const [, opens, closes] = [service ?? 0, earliest ?? 0, latest ?? Infinity].map((time, index) =>
    parseTime(time, `${row.place}: ${OPTIONAL[3 + index]}`),
  );
  if (closes < opens)
    throw problem(`${row.place}: the window closes at ${latest}, before it opens at ${earliest}`);
  const demand = row.optionalNumber('demand');
  if (demand !== undefined && demand < 0) throw problem(`${row.place}: the demand ${demand} is negative`);
  const window =
    earliest === undefined && latest === undefined
      ? undefined
      : ([earliest ?? null, latest ?? null] as const);
  return {
    id: row.hasColumn('id') ? row.text('id') : undefined,
    at: placeIn(row, PLACE_COLUMNS),
    demand,
    service,
    window,
  };
}
