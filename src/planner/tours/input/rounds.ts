import {
  checkBoolean,
  checkChoice,
  checkFinite,
  checkList,
  checkWhole,
  type Fields,
  isObject,
} from '../../../core/checks.js';
import { expected, inputError, show } from '../../../core/errors.js';
import { checkId, type Id, type Ids } from '../../../core/ids.js';
import { parseTime } from '../../../core/units.js';
import { breakMark, RELOAD } from '../../../solvers/vrp/model.js';
import type { Undelivered } from '../types.js';
import type { Orders } from './orders.js';
import type { CheckedVehicle } from './vehicles.js';

const KINDS = ['stop', 'pickup', 'delivery', 'break', 'reload'] as const;

export interface ReadVisit {
  readonly kind: (typeof KINDS)[number];
  /** As in a solution. Missing if the problem has no such thing. */
  readonly stop: number | undefined;
  /** The call at which its order ends, whoever takes it there: the stop, or the shipment's delivery. */
  readonly goods?: number | undefined;
  /** For a pickup from a stopped vehicle, its fleet. */
  readonly from?: number | undefined;
  readonly arrival: number | undefined;
  readonly wait: number | undefined;
  readonly departure: number | undefined;
  readonly fields: Fields;
}

export interface ReadRound {
  /** -1 if the problem has no such vehicle. */
  readonly fleet: number;
  readonly visits: readonly ReadVisit[];
  readonly departure: number | undefined;
  readonly finish: number | undefined;
  readonly isStopped: boolean;
  readonly undelivered: readonly Undelivered[];
  readonly fields: Fields;
}

interface Known extends Orders {
  readonly vehicles: readonly CheckedVehicle[];
  readonly vehicleIds: Ids;
}

/** What to do about something that the problem does not have. */
export type Unknown = 'refuse' | 'skip';

/** A plan's rounds have many fields beside those that are read, so any are allowed. */
function checkObject(value: unknown, field: string): Fields {
  if (isObject(value)) return value;
  throw expected(field, 'an object', value);
}

function optionalTime(fields: Fields, name: string, place: string): number | undefined {
  const [value, field] = [fields[name], `${place}: ${name}`];
  if (value === undefined || value === null) return undefined;
  return checkFinite(typeof value === 'string' ? parseTime(value, field) : value, field);
}

function checkUndelivered(given: unknown, field: string): Undelivered[] {
  return checkList(given, field).map((entry, index) => {
    const place = `${field}[${index}]`;
    const { id, amount, trip } = checkObject(entry, place);
    const parts = [amount].flat().map((part) => checkFinite(part, `${place}: amount`, 0));
    return {
      id: checkId(id, `${place}: id`),
      amount: Array.isArray(amount) ? parts : parts[0],
      trip: checkWhole(trip, `${place}: trip`, 0),
    };
  });
}

export function isOrder({ kind }: Pick<ReadVisit, 'kind'>): boolean {
  return kind !== 'break' && kind !== 'reload';
}

/** Rounds in the solver's terms. */
export function readRounds(problem: Known, given: unknown, field: string, unknown: Unknown): ReadRound[] {
  const reader = new RoundReader(problem, unknown);
  return Array.from(checkList(given, field), (round, index) => reader.round(round, `${field}[${index}]`));
}

type Target = Pick<ReadVisit, 'stop' | 'goods' | 'from'>;

class RoundReader {
  private readonly problem: Known;
  private readonly unknown: Unknown;
  /** The pickups from stopped vehicles, by fleet and goods. */
  private readonly transfers: Map<string, number> = new Map();
  private readonly servedAt: Map<number, string> = new Map();
  /** These two are of the round that is being read: its breaks so far, and its pickups from stopped vehicles by id. */
  private readonly rested: Set<number> = new Set();
  private readonly fetched: Map<string, Target> = new Map();

  constructor(problem: Known, unknown: Unknown) {
    this.problem = problem;
    this.unknown = unknown;
    for (const [call, { transfer }] of problem.calls.entries())
      if (transfer) this.transfers.set(`${transfer.fleet} ${transfer.goods}`, call);
  }

  round(given: unknown, name: string): ReadRound {
    const fields = checkObject(given, name);
    const fleet = this.fleetOf(fields.vehicle, name, 'vehicle');
    this.rested.clear();
    this.fetched.clear();
    return {
      fleet,
      visits: Array.from(checkList(fields.stops, `${name}: stops`), (visit, position) =>
        this.visit(visit, `${name}.stops[${position}]`, this.problem.vehicles[fleet]),
      ),
      departure: optionalTime(fields, 'departure', name),
      finish: optionalTime(fields, 'finish', name),
      isStopped: checkBoolean(fields.stopped ?? false, `${name}: stopped`),
      undelivered: checkUndelivered(fields.undelivered ?? [], `${name}.undelivered`),
      fields,
    };
  }

  private lacks(place: string, what: string): Target {
    if (this.unknown === 'refuse') throw inputError(`${place}: ${what}`);
    return { stop: undefined };
  }

  private fleetOf(id: unknown, place: string, field: string): number {
    const fleet = this.problem.vehicleIds.indexOf(checkId(id, `${place}: ${field}`));
    if (fleet < 0) this.lacks(place, `the problem has no vehicle ${show(id)}`);
    return fleet;
  }

  private visit(given: unknown, place: string, vehicle: CheckedVehicle | undefined): ReadVisit {
    const fields = checkObject(given, place);
    const kind = checkChoice(fields.kind ?? 'stop', `${place}: kind`, KINDS);
    const [arrival, wait, departure] = ['arrival', 'wait', 'departure'].map((name) =>
      optionalTime(fields, name, place),
    );
    const read = (target: Target): ReadVisit => ({ ...target, kind, arrival, wait, departure, fields });
    if (kind === 'reload')
      return read(vehicle?.reload ? { stop: RELOAD } : this.lacks(place, 'the vehicle has no reload'));
    if (kind === 'break') return read(this.rest(fields.id, place, vehicle));
    const id = checkId(fields.id, `${place}: id`);
    const target = this.transfer(id, kind, fields.from, place) ?? this.call(id, kind, place);
    if (target.stop === undefined) return read(target);
    if (this.servedAt.has(target.stop))
      throw inputError(`${place}: the ${kind} ${show(id)} is also at ${this.servedAt.get(target.stop)}`);
    this.servedAt.set(target.stop, place);
    return read(target);
  }

  private rest(id: unknown, place: string, vehicle: CheckedVehicle | undefined): Target {
    const index = (vehicle?.breaks ?? []).findIndex(
      (rest, other) => !this.rested.has(other) && String(rest.id) === String(id ?? rest.id),
    );
    this.rested.add(index);
    return index >= 0
      ? { stop: breakMark(index) }
      : this.lacks(place, 'the vehicle has no such break left to take');
  }

  private deliveryOf(id: Id): number | undefined {
    const shipment = this.problem.shipmentIds.indexOf(id);
    return shipment < 0 ? undefined : this.problem.stopIds.list.length + 2 * shipment + 1;
  }

  private call(id: Id, kind: ReadVisit['kind'], place: string): Target {
    const [stop, delivery] = [this.problem.stopIds.indexOf(id), this.deliveryOf(id)];
    if (kind !== 'stop') {
      if (delivery === undefined) return this.lacks(place, `the problem has no shipment ${show(id)}`);
      return { stop: kind === 'pickup' ? delivery - 1 : delivery, goods: delivery };
    }
    if (stop >= 0) return { stop, goods: stop };
    if (delivery === undefined) return this.lacks(place, `the problem has no stop ${show(id)}`);
    return this.lacks(place, `${show(id)} is a shipment, so its kind must be "pickup" or "delivery"`);
  }

  /** Nothing unless it is a pickup from a stopped vehicle, or the delivery that follows one. */
  private transfer(id: Id, kind: ReadVisit['kind'], vehicle: unknown, place: string): Target | undefined {
    const pickup = kind === 'delivery' ? this.fetched.get(String(id)) : undefined;
    if (pickup) {
      this.fetched.delete(String(id));
      return { stop: pickup.stop === undefined ? undefined : pickup.stop + 1, goods: pickup.goods };
    }
    const from = kind === 'pickup' && vehicle !== undefined ? this.fleetOf(vehicle, place, 'from') : -1;
    if (from < 0) return undefined;
    // A stop and a shipment may have the same id.
    const orders = [this.problem.stopIds.indexOf(id), this.deliveryOf(id) ?? -1].filter((call) => call >= 0);
    const pickupOf = (goods: number | undefined): number | undefined =>
      this.transfers.get(`${from} ${goods}`);
    const goods =
      orders.find((call) => !this.servedAt.has(pickupOf(call) ?? NaN) && pickupOf(call)) ?? orders[0];
    const target = { stop: pickupOf(goods), goods, from };
    if (target.stop === undefined)
      this.lacks(place, `${show(vehicle)} has not stopped with ${show(id)} on board`);
    this.fetched.set(String(id), target);
    return target;
  }
}
