import { inputError } from '../../core/errors.js';
import { lineFeature, pointFeature } from '../../formats/output/geojson-output.js';
import { type Itinerary, withStreet } from '../../formats/output/itinerary.js';
import type { PlanLine } from '../../formats/output/plan-line.js';
import { placeRound, pointOf } from '../../formats/output/plan-places.js';
import { Roster } from '../../formats/output/roster.js';
import { roundText } from '../../formats/output/sheets.js';
import type { ParsedProblem } from '../../formats/problems/entries.js';
import { solutionLines } from '../../formats/problems/solutions.js';
import type { AnyMap } from '../../formats/types.js';
import { vroomAnswer } from '../../formats/vroom/output.js';
import type { Violation, Visit } from '../../planner/tours/types.js';
import { planCsvPrinter, type Solved } from './plan-csv.js';
import { geoJsonPrinter, type Printer } from './printers.js';
import { countOf, formatNumber, harmless, jsonLine } from './terminal.js';

const LISTED_PLANS = 10;
const LISTED_ROUNDS = 12;
const LISTED_STOPS = 12;

function listOf(items: readonly unknown[], most: number, separator: string): string {
  return [...items.slice(0, most), ...(items.length > most ? [`… ${items.length - most} more`] : [])].join(
    separator,
  );
}

function visitText({ id, kind, from }: Visit): string {
  if (from !== undefined) return `${kind} ${id} from ${from}`;
  return kind === 'break' || kind === 'reload' ? `(${kind})` : kind ? `${kind} ${id}` : String(id);
}

function violationText({ rule, vehicle, id, by }: Violation): string {
  const amount = Number.isFinite(by) ? ` by ${formatNumber(by, 2)}` : '';
  return `  vehicle ${vehicle} breaks the rule ${rule}${id === undefined ? '' : ` at ${id}`}${amount}`;
}

function describe({
  name,
  error,
  status,
  nodes = [],
  cost = 0,
  exact,
  rounds = [],
  unassigned = [],
  violations,
}: PlanLine): string[] {
  if (error) return [`${name}: not solved`];
  if (status) return [`${name}: ${status}  ${listOf(nodes, LISTED_STOPS, ' → ')}`];
  const lines = rounds.map(
    (round, index) =>
      `  round ${index + 1}, vehicle ${round.vehicle}${round.stopped ? ' (stopped)' : ''}, cost ${formatNumber(round.cost, 2)}${
        formatNumber(round.duration, 2) === formatNumber(round.cost, 2)
          ? ''
          : `, duration ${formatNumber(round.duration, 2)}`
      }: ${listOf(round.stops.map(visitText), LISTED_STOPS, ' → ')}`,
  );
  return [
    `${name}: cost ${formatNumber(cost, 2)}${exact ? ' (the best possible)' : ''} in ${countOf(rounds.length, 'round')}`,
    ...lines.slice(0, LISTED_ROUNDS),
    ...(lines.length > LISTED_ROUNDS
      ? [`  … and ${countOf(lines.length - LISTED_ROUNDS, 'more round')}`]
      : []),
    ...(unassigned.length > 0
      ? [
          `  not served: ${listOf(
            unassigned.map(({ id, reason }) => `${id} (${reason})`),
            LISTED_STOPS,
            ', ',
          )}`,
        ]
      : []),
    ...(violations?.length === 0 ? ['  it keeps every rule'] : (violations ?? []).map(violationText)),
  ];
}

/** For a plan whose times or distances have real units. */
function describeDay({ name, measures, rounds, unserved, violations }: Itinerary, line: PlanLine): string[] {
  const distance = rounds.reduce((sum, round) => sum + round.distance, 0);
  const total = measures.metres ? `, ${measures.distance(distance)}` : '';
  const some = <Item>(items: readonly Item[], noun: string, linesOf: (item: Item) => string[]): string[] => [
    ...items.slice(0, LISTED_ROUNDS).flatMap(linesOf),
    ...(items.length > LISTED_ROUNDS ? [`  … and ${countOf(items.length - LISTED_ROUNDS, noun)}`] : []),
  ];
  const timed = (stop: Visit): string =>
    `${measures.time(stop.arrival)} ${withStreet(visitText(stop), stop.street)}`.trim();
  return [
    `${name}: cost ${formatNumber(line.cost ?? 0, 2)}${line.exact ? ' (the best possible)' : ''} in ${countOf(rounds.length, 'round')}${total}`,
    ...some(rounds, 'more round', (round) => [
      `  ${round.name}: ${roundText(round, measures)}`,
      `    ${listOf(round.stops.map(timed), LISTED_STOPS, ' → ')}`,
      ...round.notes.map((note) => `    ${note}`),
    ]),
    ...some(unserved, 'more unserved order', ({ label, street, why }) => [
      `  not served: ${withStreet(label, street)}. ${why}`,
    ]),
    ...(line.violations?.length === 0 ? ['  it keeps every rule'] : []),
    ...violations.map(({ name, id, why }) => `  ${name}${id === undefined ? '' : ` at ${id}`}: ${why}`),
  ];
}

function summaryOf({ line, itinerary }: Solved): string[] {
  const day = itinerary?.();
  return day && (day.measures.byClock || day.measures.metres) ? describeDay(day, line) : describe(line);
}

function textOf(lines: readonly unknown[]): string {
  return lines.map((line) => `${harmless(String(line))}\n`).join('');
}

function textPrinter(): Printer<Solved> {
  let count = 0;
  return {
    line: (solved) => (++count > LISTED_PLANS ? '' : textOf(summaryOf(solved))),
    end: () =>
      count > LISTED_PLANS
        ? `… and ${countOf(count - LISTED_PLANS, 'more plan')}; --format ndjson prints all\n`
        : '',
  };
}

function featuresOf({ entry, line: { name, rounds = [], unassigned = [], violations } }: Solved): object[] {
  if (!entry.problem || rounds.length + unassigned.length === 0) return [];
  const roster = new Roster(entry.problem, rounds);
  const served = rounds.flatMap((round, index) => {
    const { stops, legs: _, ...totals } = round;
    const { line, points } = placeRound(roster, round);
    const about = { name, round: index + 1, vehicle: round.vehicle };
    return [
      lineFeature(line, {
        ...about,
        ...totals,
        violations: violations?.filter(({ vehicle }) => vehicle === round.vehicle),
      }),
      ...points.map((point, stop) => pointFeature(point, { ...about, sequence: stop + 1, ...stops[stop] })),
    ];
  });
  const unserved = unassigned.flatMap((order) =>
    roster
      .visitsOf(order)
      .map((visit) => pointFeature(pointOf(roster.callOf(visit)?.at), { name, ...order, ...visit })),
  );
  return [...served, ...unserved];
}

/** These two formats have no way to say that a stop is left out, unless it is optional, and number their stops. */
function numberedPrinter(format: string, print: (solved: Solved) => unknown[]): Printer<Solved> {
  return {
    line(solved) {
      const { name, error } = solved.line;
      const roster = solved.line.unassigned && new Roster(solved.entry.problem ?? {});
      const unassigned = (solved.line.unassigned ?? []).filter(
        ({ id, kind }) => kind || roster?.stops.get(id)?.prize === undefined,
      );
      if (unassigned.length > 0)
        throw inputError(
          `${name}: --format ${format} cannot list the ${countOf(unassigned.length, 'unserved stop')}`,
        );
      return error ? '' : textOf(print(solved));
    },
    end: () => '',
  };
}

function tsplibTour({ entry, line: { name, rounds = [], nodes, status = 'found' } }: Solved): unknown[] {
  if (rounds.length > 1 || status !== 'found')
    throw inputError(`${name}: --format tour needs exactly one round`);
  const kind = rounds[0]?.stops.find((visit) => visit.kind)?.kind;
  if (kind) throw inputError(`${name}: --format tour cannot list a ${kind}`);
  const order = nodes ?? [
    ...(entry.depotId === undefined ? [] : [entry.depotId]),
    ...(rounds[0]?.stops.map(({ id }) => id) ?? []),
  ];
  return [
    `NAME : ${name}`,
    'TYPE : TOUR',
    `DIMENSION : ${order.length}`,
    'TOUR_SECTION',
    ...order,
    -1,
    'EOF',
  ];
}

export const PLAN_PRINTERS: Record<
  string,
  (entries: readonly ParsedProblem[], map: AnyMap | undefined, hasEarlierPlan: boolean) => Printer<Solved>
> = {
  text: textPrinter,
  ndjson: () => ({ line: ({ line }) => jsonLine(line), end: () => '' }),
  csv: planCsvPrinter,
  geojson: () => geoJsonPrinter(featuresOf),
  tour: () => numberedPrinter('tour', tsplibTour),
  sol: () =>
    numberedPrinter('sol', ({ entry, line: { rounds = [], cost = 0 } }) =>
      solutionLines(entry, rounds, cost),
    ),
  vroom: () => ({ line: ({ entry, line }) => jsonLine(vroomAnswer(entry, line)), end: () => '' }),
};
