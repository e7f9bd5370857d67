// However many columns the orders have, a table has only a few. The rest flow under a stop's name, so it fits any width.
import type { Itinerary, ItineraryStop, Task } from '../../formats/output/itinerary.js';
import { element, escapeText } from '../svg.js';
import type { RoundStreets } from './streets.js';

type Fact = readonly [header: string, value: string | number | undefined];
type Row = Partial<ItineraryStop> & { readonly label: string };
type Column = readonly [header: string, markupOf: (row: Row) => string];

/** A cell of a spreadsheet may have several lines. */
export function escapeLines(text: string): string {
  return text
    .replaceAll('\t', ' ')
    .split(/\r\n?|\n/)
    .map(escapeText)
    .join('\n');
}

function factsOf({ street, own, window, delivers, collects }: Partial<Task>, { columns }: Itinerary): Fact[] {
  return [
    ['On street', street],
    ...columns.map((header): Fact => [header, own?.get(header)]),
    ['Window', window],
    ['Deliver', delivers],
    ['Collect', collects],
  ];
}

function described(label: string, facts: readonly Fact[]): string {
  const pairs = facts
    .filter(([, value = '']) => value !== '')
    .map(
      ([header, value]) => `<div><dt>${escapeLines(header)}</dt> <dd>${escapeLines(`${value}`)}</dd></div>`,
    );
  return `<b>${escapeLines(label)}</b> <dl>${pairs.join(' ')}</dl>`;
}

/** The page's script reads a stop's details from its row. */
function rowOf(cells: readonly string[], stop?: { id: string; title: string }): string {
  const attributes = stop ? { 'data-stop': stop.id, 'data-title': stop.title, tabindex: 0 } : {};
  return element('tr', attributes, ...cells.map((cell) => element('td', {}, cell)));
}

/** Print keeps the rows of a group on one page. */
function tableOf(headers: readonly string[], groups: readonly string[]): string {
  const head = element('tr', {}, ...headers.map((header) => element('th', {}, header)));
  return element(
    'table',
    {},
    element('thead', {}, head),
    ...groups.map((rows) => `<tbody>${rows}</tbody>\n`),
  );
}

export function roundTable(itinerary: Itinerary, round: number, { legs }: RoundStreets): string {
  const { measures } = itinerary;
  const { stops, name, departure, finish, loaded, isOpen, returns, lastDistance } = itinerary.rounds[round];
  const start: Row = { label: 'Leave the depot', departure };
  const end: Row = {
    label: returns ? 'Return to the depot' : 'End of the round',
    arrival: finish,
    distance: lastDistance,
  };
  const rows: Row[] = [start, ...stops, ...(isOpen ? [] : [end])];
  const timeText = (time: number | undefined): string => (time === undefined ? '' : measures.time(time));
  const stopText = (row: Row): string =>
    described(row.label, [
      ...factsOf(row, itinerary),
      ['Load', row === start ? loaded : ''],
      ['Wait', row.wait ? measures.duration(row.wait) : ''],
    ]);
  const times: Column[] = [
    ['Arrive', (row) => timeText(row.arrival)],
    ['Leave', (row) => timeText(row.departure)],
  ];
  const columns: Column[] = [
    ['No.', ({ number = '' }) => String(number)],
    ['Stop', stopText],
    ...(measures.hasTimes ? times : []),
  ];
  const driveTo = ({ distance }: Row, streets: readonly string[] = []): string => {
    if (!distance) return '';
    const text = `Drive ${measures.distance(distance)}${streets.length > 0 ? `: ${streets.join(' › ')}` : ''}`;
    return `<tr class="drive"><td>↓</td><td colspan="${columns.length - 1}">${escapeText(text)}</td></tr>`;
  };
  const groups = rows.map((row, index) => {
    const visit = index - 1;
    const stop = stops[visit] && { id: `${round}.${visit}`, title: `${row.label} · ${name}` };
    const cells = columns.map(([, markupOf]) => markupOf(row));
    return driveTo(row, legs[visit]) + rowOf(cells, stop);
  });
  const headers = columns.map(([header]) => header);
  return tableOf(headers, groups);
}

export function unservedTable(itinerary: Itinerary): string {
  const groups = itinerary.unserved.map((order, index) =>
    rowOf([described(order.label, factsOf(order, itinerary)), escapeLines(order.why)], {
      id: `u${index}`,
      title: `${order.label} · not served`,
    }),
  );
  return tableOf(['Order', 'Why'], groups);
}
