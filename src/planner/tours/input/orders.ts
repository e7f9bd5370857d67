import { checkBoolean, checkFields, checkFinite, checkList, type Fields } from '../../../core/checks.js';
import { checking, conflict, expected, inputError, show } from '../../../core/errors.js';
import { type Id, Ids } from '../../../core/ids.js';
import {
  checkCost,
  checkEntries,
  checkSkills,
  type EntryList,
  type GivenPlace,
  type Reading,
  type Span,
} from './reading.js';

const MOST_CALLS = 100_000;
const MOST_WINDOWS = 100;
const CALL_FIELDS = ['at', 'setup', 'service', 'window', 'windows', 'within', 'kerbside'];
const ORDER_FIELDS = ['skills', 'priority', 'data'];
const STOPS: EntryList = {
  field: 'stops',
  most: MOST_CALLS,
  known: ['id', ...CALL_FIELDS, 'demand', 'pickup', 'prize', ...ORDER_FIELDS],
};
const SHIPMENTS: EntryList = {
  field: 'shipments',
  most: MOST_CALLS / 2,
  known: ['id', 'amount', 'pickup', 'delivery', ...ORDER_FIELDS],
};

/** A stop, or one end of a shipment. */
export interface CheckedCall extends GivenPlace {
  /** Of its stop or shipment. */
  readonly id: Id;
  /** For the pickup of goods from a stopped vehicle: its fleet, and the call that the goods were loaded for. */
  readonly transfer?: { readonly fleet: number; readonly goods: number };
  /** Missing for a stop. */
  readonly kind: 'pickup' | 'delivery' | undefined;
  readonly isKerbside: boolean;
  readonly setup: number;
  readonly service: number;
  /** In order, and apart from each other. */
  readonly windows: readonly Span[];
  /** What leaves the vehicle there, and what comes on board. */
  readonly unloaded: number[] | undefined;
  readonly loaded: number[] | undefined;
  readonly skills: readonly string[];
  readonly priority: number;
  readonly prize: number | undefined;
  readonly data: unknown;
}

export interface Orders {
  /** The stops, then each shipment's pickup and delivery, then those of any transfers. */
  readonly calls: readonly CheckedCall[];
  readonly stopIds: Ids;
  readonly shipmentIds: Ids;
}

export function checkOrders(problem: Fields, reading: Reading): Orders {
  const { shipments = [], stops = problem.shipments && [] } = problem;
  const [stopIds, shipmentIds] = [new Ids(), new Ids()];
  const calls = checkEntries(stops, STOPS, stopIds, (stop, entry, id) =>
    checkCall(reading, stop, entry, id),
  ).concat(
    checkEntries(shipments, SHIPMENTS, shipmentIds, (shipment, entry, id) =>
      checkShipment(reading, shipment, entry, id),
    ).flat(),
  );
  if (calls.length > MOST_CALLS)
    throw inputError(`there are ${calls.length} stops and ends of shipments, and the most is ${MOST_CALLS}`);
  return { calls, stopIds, shipmentIds };
}

function checkShipment(reading: Reading, shipment: Fields, entry: string, id: Id): CheckedCall[] {
  const amount = reading.amount(shipment.amount, 'amount');
  const [pickup, delivery] = (['pickup', 'delivery'] as const).map((kind) => {
    const end = checkFields(shipment[kind], CALL_FIELDS, kind);
    const call = checking('invalid-problem', kind, () => checkCall(reading, end, `${entry}: ${kind}`, id));
    const { skills, priority = 0, data } = shipment;
    return { ...call, kind, skills: checkSkills(skills), priority: checkFinite(priority, 'priority'), data };
  });
  const [opens, closes] = [pickup.windows[0][0], delivery.windows[delivery.windows.length - 1][1]];
  if (closes < opens)
    throw inputError(
      `the delivery's window closes at ${show(closes)}, before the pickup's opens at ${show(opens)}`,
    );
  return [
    { ...pickup, loaded: amount },
    { ...delivery, unloaded: amount },
  ];
}

function checkCall(reading: Reading, call: Fields, entry: string, id: Id): CheckedCall {
  const { at, within, demand, pickup, prize, setup = 0, service = 0, skills, priority = 0, data } = call;
  return {
    id,
    at,
    field: `${entry}: at`,
    within: within === undefined ? undefined : checkFinite(within, 'within', 0),
    kind: undefined,
    isKerbside: checkBoolean(call.kerbside ?? reading.isKerbside, 'kerbside'),
    unloaded: reading.amount(demand, 'demand'),
    loaded: reading.amount(pickup, 'pickup'),
    setup: reading.duration(setup, 'setup'),
    service: reading.duration(service, 'service'),
    windows: checkWindows(reading, call),
    skills: checkSkills(skills),
    priority: checkFinite(priority, 'priority'),
    prize: prize === undefined ? undefined : checkCost(prize, 'prize'),
    data,
  };
}

function checkWindows(reading: Reading, { window, windows }: Fields): Span[] {
  if (windows === undefined) return [reading.span(window, 'window')];
  if (window !== undefined) throw conflict('window', 'windows');
  const given = checkList(windows, 'windows');
  if (given.length === 0 || given.length > MOST_WINDOWS)
    throw expected('windows', `from 1 to ${MOST_WINDOWS} windows`, windows);
  const spans = Array.from(given, (span, index) => reading.span(span ?? null, `windows[${index}]`));
  const merged: [number, number][] = [];
  for (const [opens, closes] of spans.sort(([first], [second]) => first - second)) {
    const last = merged.at(-1);
    if (last && opens <= last[1]) last[1] = Math.max(last[1], closes);
    else merged.push([opens, closes]);
  }
  return merged;
}
