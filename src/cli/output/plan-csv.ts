import type { Fields } from '../../core/checks.js';
import { type Itinerary, type ItineraryRound, ownColumnsOf } from '../../formats/output/itinerary.js';
import { Measures } from '../../formats/output/measures.js';
import type { PlanLine } from '../../formats/output/plan-line.js';
import type { ParsedProblem } from '../../formats/problems/entries.js';
import type { AnyMap } from '../../formats/types.js';
import type { Amount } from '../../planner/tours/types.js';
import { csvPrinter, type Printer } from './printers.js';

export interface Solved {
  entry: ParsedProblem;
  line: PlanLine;
  /** Missing where the line is no plan. */
  itinerary?: (() => Itinerary) | undefined;
}

/** The plan's own numbers, for programs. */
const PLAN_COLUMNS = [
  ...['name', 'round', 'vehicle', 'sequence', 'id', 'arrival', 'wait', 'load', 'unassigned'],
  ...['kind', 'departure', 'carrying', 'violation', 'by'],
];
/** They follow where the plan comes from an earlier one, and let it be read back whole. */
const REPLANNING_COLUMNS = ['from', 'trip'];
/** For people. They follow where any problem has real units. */
const WORDED_COLUMNS = ['vehicle_name', 'arrives', 'leaves', 'km', 'reason'];

function amountText(amount: Amount | undefined): unknown {
  return Array.isArray(amount) ? amount.join(' ') : amount;
}

/** What a later plan must know of a round, beside its visits. */
function stateRowsOf(round: ItineraryRound, index: number): Fields[] {
  const { vehicle, stops, stopped, stranded, departure, finish, undelivered = [] } = round;
  const kind = stopped ? 'stopped' : stranded ? 'stranded' : stops.length === 0 && 'end';
  return [
    ...(kind ? [{ kind, departure, arrival: finish }] : []),
    ...undelivered.map(({ amount, ...goods }) => ({
      ...goods,
      kind: 'undelivered',
      load: amountText(amount),
    })),
  ].map((row) => ({ ...row, round: index + 1, vehicle }));
}

function rowsOf({ rounds, unserved, violations, measures }: Itinerary): Fields[] {
  return [
    ...rounds.flatMap(({ vehicle, name, stops }, round) =>
      stops.map((stop, index) => ({
        ...stop,
        round: round + 1,
        vehicle,
        sequence: index + 1,
        load: amountText(stop.load),
        carrying: amountText(stop.carrying),
        vehicle_name: name,
        arrives: measures.time(stop.arrival),
        leaves: measures.time(stop.departure),
        km: measures.kilometres(stop.distance),
      })),
    ),
    ...rounds.flatMap(stateRowsOf),
    ...unserved.map(({ id, kind, street, reason, why, own }) => ({
      id,
      kind,
      street,
      unassigned: reason,
      reason: why,
      own,
    })),
    ...violations.map(({ rule, why, ...rest }) => ({ ...rest, violation: rule, reason: why })),
  ];
}

export function planCsvPrinter(
  entries: readonly ParsedProblem[],
  map: AnyMap | undefined,
  hasEarlierPlan: boolean,
): Printer<Solved> {
  const problems = entries.flatMap(({ problem, reading }) => (problem ? { problem, reading } : []));
  const hasUnits = problems.some(({ problem, reading }) => {
    const { byClock, metres } = new Measures(problem, map, reading?.byClock);
    return byClock || metres !== undefined;
  });
  const columns = [
    ...PLAN_COLUMNS,
    ...(hasUnits ? WORDED_COLUMNS : []),
    ...(hasEarlierPlan ? REPLANNING_COLUMNS : []),
    ...(map?.kind === 'graph' && map.isStreets ? ['street'] : []),
  ];
  const own = [...new Set(problems.flatMap(({ problem, reading }) => ownColumnsOf(problem, reading)))];
  const headers = own.map((header) => (columns.includes(header) ? `data.${header}` : header));
  return csvPrinter([...columns, ...headers], ({ line: { name, nodes = [] }, itinerary }) => {
    const rows: Fields[] = itinerary
      ? rowsOf(itinerary())
      : nodes.map((id, index) => ({ round: 1, sequence: index + 1, id }));
    return rows.map((row) => [
      ...columns.map((column) => (column === 'name' ? name : (row[column] ?? ''))),
      ...own.map((header) => (row.own as Map<string, unknown> | undefined)?.get(header) ?? ''),
    ]);
  });
}
