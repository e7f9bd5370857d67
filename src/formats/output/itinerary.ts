// A plan in a dispatcher's terms. The workbook, the CSV, the summary and the page all show this.
import { isObject } from '../../core/checks.js';
import type { Id } from '../../core/ids.js';
import { parseTime } from '../../core/units.js';
import type {
  Amount,
  Call,
  Plan,
  TourProblem,
  TourRound,
  Unassigned,
  Violation,
  Visit,
} from '../../planner/tours/types.js';
import type { StopReading } from '../problems/entries.js';
import type { AnyMap } from '../types.js';
import { Measures, numberText } from './measures.js';
import { offMapCauses } from './off-map.js';
import { REASONS, violationText } from './reasons.js';
import { Roster } from './roster.js';

/** The user's own columns, by header. */
export type OwnCells = ReadonlyMap<string, string | number>;

/** What is to be done at a place. */
export interface Task {
  /** Such as `A-17`, `Pick up A-17` or `Break`. */
  readonly label: string;
  /** The one that it is served from, where the map names it. */
  readonly street?: string;
  /** As the problem gives it. */
  readonly at: unknown;
  /** Such as `08:00–12:00`, or empty. */
  readonly window: string;
  /** Such as `40 kg`, or empty. */
  readonly delivers: string;
  readonly collects: string;
  readonly own: OwnCells;
}

export interface ItineraryStop extends Task, Omit<Visit, 'street'> {
  /** From 1 in each round. A break or a reload has none. */
  readonly number: number | undefined;
  /** Of the leg that leads there, on a map. */
  readonly distance: number | undefined;
}

export interface ItineraryRound extends Omit<TourRound<never>, 'stops' | 'legs'> {
  /** The vehicle's, with a number where several are alike. */
  readonly name: string;
  readonly stops: readonly ItineraryStop[];
  /** Without breaks and reloads. */
  readonly stopCount: number;
  /** It ends at its last stop. */
  readonly isOpen: boolean;
  /** It ends where it started. */
  readonly returns: boolean;
  /** Of the leg to its end, on a map. */
  readonly lastDistance: number | undefined;
  /** What it takes on at its start. */
  readonly loaded: string;
  /** What it takes on for all its trips. */
  readonly totalLoad: string;
  /** That it has stopped, and what it carries without delivering it. */
  readonly notes: readonly string[];
  /** The vehicle's other columns. */
  readonly own: OwnCells;
}

export interface UnservedOrder extends Task, Omit<Unassigned, 'street'> {
  readonly isOffMap: boolean;
  /** The reason as a sentence. */
  readonly why: string;
}

/** Times and distances are the plan's own numbers, which `measures` puts in words. Lists keep the plan's order. */
export interface Itinerary {
  readonly name: string;
  readonly measures: Measures;
  readonly rounds: readonly ItineraryRound[];
  readonly unserved: readonly UnservedOrder[];
  readonly violations: readonly (Violation & { readonly name: string; readonly why: string })[];
  /** The headers of the orders' own columns. */
  readonly columns: readonly string[];
  /** Points are longitude and latitude. */
  readonly isGeographic: boolean;
  /** A vehicle has prices, so costs say more than distances and times do. */
  readonly isPriced: boolean;
  /** Whom the map is owed to. */
  readonly credit: string | undefined;
}

export interface ItineraryContext {
  readonly name?: string | undefined;
  readonly map?: AnyMap | null | undefined;
  /** How the table of orders was read. It gives the loads their units. */
  readonly reading?: StopReading | undefined;
  /** The other columns of the table of vehicles. */
  readonly vehicleData?: ReadonlyMap<Id, unknown> | undefined;
}

/** A leg as a route or as a line of NDJSON. */
type Leg = { readonly status: string; readonly cost?: number; readonly distance?: number };

const LABELS = { pickup: 'Pick up', delivery: 'Deliver', break: 'Break', reload: 'Reload' };
const PRICES = ['fixedCost', 'costPerDistance', 'costPerLength', 'costPerTime'] as const;
const ADDRESS = /addr|street|house|city|town|post(al)?[ _-]?code|zip/i;
const OF_PICKUP = /pick|collect|from|origin|sender/i;

/** A table's plain address is the delivery's. Beside the pickup, it would send the driver to the wrong door. */
function cellsAtPickup(own: OwnCells): OwnCells {
  return new Map([...own].filter(([header]) => !ADDRESS.test(header) || OF_PICKUP.test(header)));
}

function ownCellsOf(data: unknown): OwnCells {
  const entries = isObject(data) ? Object.entries(data) : [['data', data] as const];
  return new Map(
    entries.flatMap(([header, value]) => {
      if (value === undefined || value === null) return [];
      return [
        [header, typeof value === 'string' || typeof value === 'number' ? value : JSON.stringify(value)],
      ];
    }),
  );
}

/** The headers of the orders' own columns, in the order of their table. */
export function ownColumnsOf({ stops, shipments }: TourProblem, reading?: StopReading): string[] {
  const orders = [stops, shipments].flat();
  const found = new Set(orders.flatMap((order) => [...ownCellsOf(order?.data).keys()]));
  return [...new Set([...(reading?.ownColumns ?? []), ...found])];
}

function windowText(call: Pick<Call<unknown>, 'window' | 'windows'> | undefined, measures: Measures): string {
  const texts = (call?.windows ?? [call?.window ?? []]).map((window) => {
    const [opens, closes] = window.map((time) =>
      time === null || time === Infinity ? '' : measures.time(parseTime(time, 'window')),
    );
    if (opens && closes) return `${opens}–${closes}`;
    return closes ? `by ${closes}` : opens ? `from ${opens}` : '';
  });
  return texts.join(', ');
}

function amountText(amount: Amount | undefined, reading: StopReading | undefined): string {
  const parts = [amount ?? []].flat();
  if (!parts.some(Boolean)) return '';
  const texts = parts.flatMap((part, index) => {
    const load = reading?.loads[index];
    if (load && part === 0) return [];
    const isNamed = load && (parts.length > 1 || !/^(demand|load|pickup|amount)$/.test(load.words));
    return `${numberText(part, 3)} ${load?.unit?.name ?? (isNamed ? load.header : '')}`.trim();
  });
  return texts.join(', ');
}

/** A visit's load counts from the last reload, so each trip's last visit has that trip's. */
function totalLoadOf(visits: readonly Visit[]): number[] {
  const total: number[] = [];
  for (const [index, { kind, load }] of visits.entries()) {
    const endsTrip = index === visits.length - 1 || visits[index + 1].kind === 'reload';
    if (kind === 'reload' || !endsTrip) continue;
    for (const [part, amount] of [load].flat().entries()) total[part] = (total[part] ?? 0) + amount;
  }
  return total;
}

/** Such as `A-17 (Quay Road)`. */
export function withStreet(label: string, street: string | undefined): string {
  return street ? `${label} (${street})` : label;
}

function notesOf({ stopped, undelivered = [] }: TourRound<Leg>, reading: StopReading | undefined): string[] {
  const goods = undelivered.map(({ id, amount }) => `${id} (${amountText(amount, reading)})`).join(', ');
  return [
    ...(stopped ? ['It has stopped.'] : []),
    ...(goods ? [`${stopped ? 'Left on board' : 'To bring back'}: ${goods}.`] : []),
  ];
}

function namesOf(rounds: readonly { vehicle: Id }[], roster: Roster): string[] {
  const counts = new Map<Id, number>();
  return rounds.map(({ vehicle }, index) => {
    const { id, count = 1 } = roster.vehicleOf(vehicle);
    counts.set(vehicle, (counts.get(vehicle) ?? 0) + 1);
    if (id === undefined) return `Vehicle ${index + 1}`;
    const name = typeof id === 'number' ? `Vehicle ${id}` : id;
    return count > 1 ? `${name} #${counts.get(vehicle)}` : name;
  });
}

export function itineraryOf(
  plan: Plan<Leg>,
  problem: TourProblem,
  { name = plan.name ?? 'Plan', map, reading, vehicleData }: ItineraryContext = {},
): Itinerary {
  const roster = new Roster(problem, plan.rounds);
  const measures = new Measures(problem, map, reading?.byClock);
  const taskOf = (visit: Pick<Visit, 'id' | 'kind' | 'from'>, at: unknown): Task => {
    const { id, kind, from } = visit;
    const order = roster.orderOf(visit);
    const own = ownCellsOf(order?.data);
    const source = from === undefined ? '' : ` from ${nameOf(from)}`;
    return {
      label: kind ? `${LABELS[kind]}${order ? ` ${id}` : ''}${source}` : String(id),
      at,
      window: windowText(roster.callOf(visit), measures),
      delivers: kind === 'pickup' ? '' : amountText(order?.amount ?? order?.demand, reading),
      collects: amountText(kind === 'pickup' ? order?.amount : order?.pickup, reading),
      own: kind === 'pickup' && reading ? cellsAtPickup(own) : own,
    };
  };
  const names = namesOf(plan.rounds, roster);
  const rounds = plan.rounds.map((round, index): ItineraryRound => {
    const { legs, stops: visits, ...totals } = round;
    const places = roster.placesOf(round);
    const distanceOf = (leg: number): number | undefined => legs?.[leg]?.distance ?? legs?.[leg]?.cost;
    let stopCount = 0;
    const stops = visits.map((visit, leg) => ({
      ...visit,
      ...taskOf(visit, places[leg]),
      number: roster.callOf(visit) && ++stopCount,
      distance: visit.kind === 'break' ? undefined : distanceOf(leg),
    }));
    const reload = visits.findIndex(({ kind }) => kind === 'reload');
    return {
      ...totals,
      name: names[index],
      stops,
      stopCount,
      isOpen: roster.endOf(round) === null,
      returns: String(roster.endOf(round)) === String(roster.vehicleOf(round.vehicle).start),
      notes: notesOf(round, reading),
      lastDistance: distanceOf(visits.length),
      loaded: amountText(visits[(reload < 0 ? visits.length : reload) - 1]?.load, reading),
      totalLoad: amountText(totalLoadOf(visits), reading),
      own: ownCellsOf(vehicleData?.get(round.vehicle)),
    };
  });
  const offMapCause = offMapCauses(map);
  const unserved = plan.unassigned.map((order): UnservedOrder => {
    const tasks = roster.visitsOf(order).map((visit) => taskOf(visit, roster.callOf(visit)?.at));
    const cause =
      order.reason === 'unreachable' ? tasks.map(({ at }) => offMapCause(at)).find(Boolean) : undefined;
    const { skills = [] } = (tasks.length > 1 ? roster.shipments : roster.stops).get(order.id) ?? {};
    const needs = order.reason === 'skills' ? ` It needs: ${skills.join(', ')}.` : '';
    const why = cause ?? REASONS[order.reason] + needs;
    return { ...order, ...tasks[tasks.length - 1], label: String(order.id), why, isOffMap: Boolean(cause) };
  });
  const violations = (plan.violations ?? []).map((violation) => ({
    ...violation,
    name: roster.vehicleOf(violation.vehicle).count ? String(violation.vehicle) : nameOf(violation.vehicle),
    why: violationText(violation, measures),
  }));
  function nameOf(vehicle: Id): string {
    return names[plan.rounds.findIndex((round) => round.vehicle === vehicle)] ?? String(vehicle);
  }
  const credit = map?.kind === 'graph' ? map.credit : undefined;
  const isGeographic = map ? map.kind === 'graph' && map.rules.geographic : problem.geographic === true;
  return {
    name,
    isGeographic,
    isPriced: rounds.some(({ vehicle }) => PRICES.some((price) => roster.vehicleOf(vehicle)[price])),
    measures,
    rounds,
    unserved,
    violations,
    columns: ownColumnsOf(problem, reading),
    credit,
  };
}
