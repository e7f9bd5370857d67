// What the drivers' workbook says. How it looks is in workbook-writer.ts.
import type { Itinerary, ItineraryRound, ItineraryStop, OwnCells, Task } from './itinerary.js';
import type { Measures } from './measures.js';
import { pointOf } from './plan-places.js';

export type SheetCell = string | number | { readonly value: number; readonly format: string } | undefined;

export interface Sheet {
  readonly name: string;
  /** Lines above the table. The first is the title. */
  readonly heading: readonly string[];
  readonly headers: readonly string[];
  readonly rows: readonly (readonly SheetCell[])[];
  /** Lines below the table. */
  readonly notes: readonly string[];
}

type SheetColumn<Row> = readonly [header: string, cellOf: (row: Row) => SheetCell];

const MINUTES_A_DAY = 1440;
const LONGEST_NAME = 31;

/** Spreadsheets count time in days. */
function timeCell(measures: Measures, time: number | undefined, isDuration = false): SheetCell {
  if (time === undefined || !measures.hasTimes) return undefined;
  if (!measures.byClock) return { value: time, format: '0.0' };
  const value = Math.round(time / 60) / MINUTES_A_DAY;
  const days = Math.floor(value);
  return { value, format: isDuration ? '[h]:mm' : days > 0 ? `hh:mm" +${days}"` : 'hh:mm' };
}

function distanceColumn<Row>(measures: Measures, of: (row: Row) => number | undefined): SheetColumn<Row> {
  return [
    measures.metres ? 'Distance (km)' : 'Distance',
    (row) => {
      const value = measures.kilometres(of(row)) ?? of(row);
      return value === undefined ? undefined : { value, format: '0.00' };
    },
  ];
}

function ownColumns<Row extends { own?: OwnCells }>(headers: Iterable<string>): SheetColumn<Row>[] {
  return Array.from(headers, (header) => [header, ({ own }) => own?.get(header)]);
}

function taskColumns<Row extends Partial<Task>>({ columns, isGeographic }: Itinerary): SheetColumn<Row>[] {
  return [
    ['Window', ({ window }) => window],
    ['Deliver', ({ delivers }) => delivers],
    ['Collect', ({ collects }) => collects],
    ...ownColumns<Row>(columns),
    [
      isGeographic ? 'Place (lon, lat)' : 'Place',
      ({ at }) => pointOf(at)?.join(', ') ?? (at === undefined ? at : String(at)),
    ],
  ];
}

/** Without the columns that have nothing to say. */
function tableOf<Row>(
  rows: readonly Row[],
  all: readonly SheetColumn<Row>[],
): Pick<Sheet, 'headers' | 'rows'> {
  const columns = all.filter(([, cellOf]) => rows.some((row) => (cellOf(row) ?? '') !== ''));
  return {
    headers: columns.map(([header]) => header),
    rows: rows.map((row) => columns.map(([, cellOf]) => cellOf(row))),
  };
}

function countOf(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Such as `12 stops, 08:00–11:20 (3 h 20 min), 24.1 km`. */
export function roundText(round: ItineraryRound, measures: Measures): string {
  const { stopCount, departure, finish, duration, distance } = round;
  const times = `${measures.time(departure)}–${measures.time(finish)} (${measures.duration(duration)})`;
  const length = `${measures.metres ? '' : 'distance '}${measures.distance(distance)}`;
  return [countOf(stopCount, 'stop'), ...(measures.hasTimes ? [times] : []), length].join(', ');
}

function summarySheet({ name, measures, rounds, unserved, violations, isPriced }: Itinerary): Sheet {
  const sum = (field: 'stopCount' | 'distance' | 'duration' | 'cost'): number =>
    rounds.reduce((total, round) => total + round[field], 0);
  const total = {
    name: 'Total',
    stopCount: sum('stopCount'),
    distance: sum('distance'),
    duration: sum('duration'),
    cost: sum('cost'),
  };
  const table = tableOf<Partial<ItineraryRound>>(
    [...rounds, total],
    [
      ['Vehicle', (round) => round.name],
      ['Stops', ({ stopCount }) => stopCount],
      ['Leaves', ({ departure }) => timeCell(measures, departure)],
      ['Finishes', ({ finish }) => timeCell(measures, finish)],
      ['Duration', ({ duration }) => timeCell(measures, duration, true)],
      distanceColumn(measures, ({ distance }) => distance),
      ['Cost', ({ cost = 0 }) => (isPriced ? { value: cost, format: '#,##0.00' } : undefined)],
      ['Load', ({ totalLoad }) => totalLoad],
      ...ownColumns(new Set(rounds.flatMap(({ own }) => [...own.keys()]))),
    ],
  );
  const state =
    unserved.length > 0 ? `${countOf(unserved.length, 'order')} not served` : 'every order is served';
  return {
    name: 'Summary',
    heading: [name, `${countOf(rounds.length, 'round')}, ${state}`],
    ...table,
    notes: violations.map(({ name, id, why }) => `${name}${id === undefined ? '' : ` at ${id}`}: ${why}`),
  };
}

function roundSheet(itinerary: Itinerary, round: ItineraryRound): Sheet {
  const { measures } = itinerary;
  const { name, departure, finish, lastDistance, loaded, own } = round;
  const end = round.isOpen ? [] : [{ label: 'End', arrival: finish, distance: lastDistance }];
  const table = tableOf<Partial<ItineraryStop>>(
    [{ label: 'Start', departure }, ...round.stops, ...end],
    [
      ['No.', ({ number }) => number],
      ['Stop', ({ label }) => label],
      ['On street', ({ street }) => street],
      ['Arrive', ({ arrival }) => timeCell(measures, arrival)],
      [
        'Wait',
        ({ wait = 0 }) => (wait >= (measures.byClock ? 30 : 0.05) ? timeCell(measures, wait, true) : ''),
      ],
      ['Leave', (stop) => timeCell(measures, stop.departure)],
      distanceColumn(measures, ({ distance }) => distance),
      ...taskColumns(itinerary),
    ],
  );
  const broken = itinerary.violations
    .filter(
      ({ vehicle, id }) =>
        vehicle === round.vehicle && (id === undefined || round.stops.some((stop) => stop.id === id)),
    )
    .map(({ id, why }) => (id === undefined ? why : `At ${id}: ${why}`));
  const facts = [...(loaded ? [['Load', loaded]] : []), ...own].map((pair) => pair.join(': ')).join(' · ');
  return {
    name,
    heading: [name, roundText(round, measures), ...(facts ? [facts] : [])],
    ...table,
    notes: [...round.notes, ...broken],
  };
}

function unservedSheet(itinerary: Itinerary): Sheet {
  const { unserved } = itinerary;
  return {
    name: 'Unserved',
    heading: ['Unserved orders', ...(unserved.length > 0 ? [] : ['None: every order is served.'])],
    ...tableOf(unserved, [
      ['Order', ({ label }) => label],
      ['On street', ({ street }) => street],
      ['Reason', ({ why }) => why],
      ...taskColumns(itinerary),
    ]),
    notes: [],
  };
}

/** Excel's rules: 31 characters, none of `\/?*[]:`, no apostrophe at an end, not History, and unique in any case. */
function legalName(wanted: string, taken: Set<string>): string {
  const clean = wanted.replace(/[\\/?*[\]:\p{Cc}\p{Noncharacter_Code_Point}\ufffd\s]+/gu, ' ');
  for (let copy = 1; ; copy++) {
    const suffix = copy > 1 ? ` (${copy})` : '';
    const stem = clean
      .slice(0, LONGEST_NAME - suffix.length)
      .replace(/\p{Cs}/gu, '')
      .replace(/^[' ]+|[' ]+$/g, '');
    const name = (stem || 'Vehicle').slice(0, LONGEST_NAME - suffix.length) + suffix;
    if (taken.has(name.toUpperCase())) continue;
    taken.add(name.toUpperCase());
    return name;
  }
}

/** A summary, a sheet for each round, and the orders that are not served. */
export function sheetsOf(itinerary: Itinerary): Sheet[] {
  const taken = new Set(['SUMMARY', 'UNSERVED', 'HISTORY']);
  const rounds = itinerary.rounds.map((round) => ({
    ...roundSheet(itinerary, round),
    name: legalName(round.name, taken),
  }));
  const credit = itinerary.credit ? [`Map: ${itinerary.credit}`] : [];
  return [summarySheet(itinerary), ...rounds, unservedSheet(itinerary)].map((sheet) => ({
    ...sheet,
    notes: [...sheet.notes, ...credit],
  }));
}
