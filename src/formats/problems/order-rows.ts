import { expected, inputError } from '../../core/errors.js';
import type { Call, Shipment, Stop, TourProblem } from '../../planner/tours/types.js';
import { ownCells } from '../tables/own-columns.js';
import type { Column } from '../tables/table-header.js';
import { optionalPlaceIn, PLACE_COLUMNS, placeColumns, placeIn } from '../tables/table-places.js';
import type { TableRow } from '../tables/table-row.js';
import { given, idReader, isYes, lengthIn, sizeIn, skillsIn } from '../tables/values.js';
import type { StopReading } from './entries.js';
import { amountIn, type Load } from './loads.js';
import { durationOf, type WindowFields, windowsOf } from './stop-times.js';

export interface OrderColumns extends StopReading {
  readonly demands: readonly Load[];
  /** In the order of the loads. */
  readonly pickups: readonly (Load | undefined)[];
  readonly own: readonly Column[];
}

interface CallFields {
  readonly setup: string;
  readonly service: string;
  readonly within: string;
  readonly kerbside: string;
  readonly windows: readonly WindowFields[];
}

const STOP: CallFields = {
  setup: 'setup',
  service: 'service',
  within: 'within',
  kerbside: 'kerbside',
  windows: [
    ['window', 'earliest', 'latest'],
    ['window_2', 'earliest_2', 'latest_2'],
  ],
};
const PICKUP: CallFields = {
  setup: 'pickup_setup',
  service: 'pickup_service',
  within: 'pickup_within',
  kerbside: 'pickup_kerbside',
  windows: [['pickup_window', 'pickup_earliest', 'pickup_latest']],
};
export const PICKUP_PLACES: readonly string[][] = placeColumns('pickup_', 'pickup_node');
export const TIME_FIELDS: readonly string[] = [STOP, PICKUP].flatMap(({ setup, service, windows }) => [
  setup,
  service,
  ...windows.flat(),
]);

const PRIORITIES: ReadonlyMap<string, number> = new Map(
  ['low', 'normal medium standard no', 'high yes', 'urgent'].flatMap((words, rank) =>
    words.split(' ').map((word) => [word, rank - 1] as const),
  ),
);

function priorityIn(row: TableRow): number | undefined {
  const text = row.filled('priority');
  if (text === undefined) return undefined;
  const priority = /\d/.test(text) ? row.number('priority') : PRIORITIES.get(text.toLowerCase());
  if (priority === undefined)
    throw expected(`${row.place}: priority`, 'a number, or low, normal, high or urgent', text);
  return priority;
}

/** A row that has a place of pickup is a shipment, whose delivery the usual columns describe. */
export function ordersIn(
  rows: readonly TableRow[],
  { byClock, ids, demands, pickups, own }: OrderColumns,
): Pick<TourProblem, 'stops' | 'shipments'> {
  let day: string | undefined;
  const termsOf = (row: TableRow, fields: CallFields): Omit<Call<unknown>, 'at'> => {
    const windows = fields.windows
      .flatMap((columns) => windowsOf(row, columns, byClock))
      .map(({ window, date }) => {
        day ??= date;
        if (date && date !== day)
          throw inputError(
            `${row.place}: this window is on ${date}, and another on ${day}; plan one day at a time`,
          );
        return window;
      });
    const within = lengthIn(row, fields.within);
    return {
      ...given({ setup: durationOf(row, fields.setup, byClock) }),
      service: durationOf(row, fields.service, byClock),
      ...(windows.length > 1 ? { windows } : { window: windows[0] }),
      ...(within && { within: within.amount * (within.metres ?? 1) }),
      ...(row.optionalText(fields.kerbside) && { kerbside: isYes(row, fields.kerbside) }),
    };
  };
  const idOf = idReader(ids);
  const stops: Stop<unknown>[] = [];
  const shipments: Shipment<unknown>[] = [];
  for (const row of rows) {
    const id = idOf(row);
    const call = { at: placeIn(row, PLACE_COLUMNS), ...termsOf(row, STOP) };
    const order = given({ skills: skillsIn(row), priority: priorityIn(row), data: ownCells(row, own) });
    const demand = amountIn(row, demands);
    const extras = given({ pickup: amountIn(row, pickups), prize: sizeIn(row, 'prize') });
    const [from, terms] = [optionalPlaceIn(row, PICKUP_PLACES), termsOf(row, PICKUP)];
    if (from === undefined) {
      if (Object.values(terms).some(Boolean))
        throw inputError(`${row.place}: it says when or how to pick up, but not where`);
      stops.push({ id, ...call, demand, ...extras, ...order });
    } else {
      if (extras.prize !== undefined || [extras.pickup].flat().some(Boolean))
        throw inputError(
          `${row.place}: a shipment has no prize and no pickup amount; give its size as the demand`,
        );
      shipments.push({ id, amount: demand, pickup: { at: from, ...terms }, delivery: call, ...order });
    }
  }
  return shipments.length > 0 ? { stops, shipments } : { stops };
}
