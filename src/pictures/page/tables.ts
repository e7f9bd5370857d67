import type { Itinerary, ItineraryStop, Task, UnservedOrder } from '../../formats/output/itinerary.js';
import { element, escapeText } from '../svg.js';

type Column<Row> = readonly [header: string, cellOf: (row: Row) => string | number | undefined];

/** A table with more columns than this is printed smaller, to fit the paper. */
const MOST_COLUMNS = 13;
/** In print, a short text or a phone number stays on one line. */
const UNBROKEN = /^(.{0,8}|[+\d ()/-]{0,17})$/;

/** A cell of a spreadsheet may have several lines. */
export function escapeLines(text: string): string {
  return text
    .replaceAll('\t', ' ')
    .split(/\r\n?|\n/)
    .map(escapeText)
    .join('\n');
}

function taskColumns({ columns }: Itinerary): Column<Task>[] {
  return [
    ...columns.map((header): Column<Task> => [header, ({ own }) => own.get(header)]),
    ['Window', ({ window }) => window],
    ['Deliver', ({ delivers }) => delivers],
    ['Collect', ({ collects }) => collects],
  ];
}

function cell(text: string): string {
  return element('td', { class: UNBROKEN.test(text) ? 'short' : undefined }, escapeLines(text));
}

/** Empty columns are left out. The page's script reads a stop's details from its row. */
function tableOf<Row extends Task>(
  rows: readonly Row[],
  columns: readonly Column<Row>[],
  prefix: string,
  owner: string,
): string {
  const used = columns.filter(([, cellOf]) => rows.some((row) => (cellOf(row) ?? '') !== ''));
  const head = used.map(([header]) => element('th', {}, escapeLines(header)));
  const body = rows.map((row, index) =>
    element(
      'tr',
      { 'data-stop': `${prefix}${index}`, 'data-title': `${row.label} · ${owner}`, tabindex: 0 },
      ...used.map(([, cellOf]) => cell(String(cellOf(row) ?? ''))),
    ),
  );
  const table = element(
    'table',
    { class: used.length > MOST_COLUMNS ? 'wide' : undefined },
    `<thead><tr>${head.join('')}</tr></thead><tbody>${body.join('\n')}</tbody>`,
  );
  return element('div', { class: 'rows' }, table);
}

export function roundTable(itinerary: Itinerary, round: number): string {
  const { measures } = itinerary;
  const { stops, name } = itinerary.rounds[round];
  const columns: Column<ItineraryStop>[] = [
    ['No.', ({ number }) => number],
    ['Stop', ({ label }) => label],
    ['On street', ({ street }) => street],
    ['Arrive', ({ arrival }) => measures.time(arrival)],
    ['Leave', ({ departure }) => measures.time(departure)],
    ...taskColumns(itinerary),
    ['Wait', ({ wait }) => (wait > 0 ? measures.duration(wait) : '')],
    ['Drive', ({ distance }) => (distance === undefined ? '' : measures.distance(distance))],
  ];
  return tableOf(stops, columns, `${round}.`, name);
}

export function unservedTable(itinerary: Itinerary): string {
  const columns: Column<UnservedOrder>[] = [
    ['Order', ({ label }) => label],
    ['On street', ({ street }) => street],
    ['Why', ({ why }) => why],
    ...taskColumns(itinerary),
  ];
  return tableOf(itinerary.unserved, columns, 'u', 'not served');
}
