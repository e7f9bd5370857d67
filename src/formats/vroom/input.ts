// The input of VROOM, as its API.md describes it.
import { checkFinite, checkList, checkWhole, type Fields, isObject } from '../../core/checks.js';
import { checking, expected, inputError } from '../../core/errors.js';
import type { Break, Call, GivenVisit, Shipment, Stop, Vehicle } from '../../planner/tours/types.js';
import type { ForcedTime, ParsedProblem, VroomLabel } from '../problems/entries.js';
import { Travel, unsupported } from './costs.js';
import { checkObject, entriesOf, idOf, numbersOf, windowOf, windowsOf } from './fields.js';
import { type Bounds, boundsOf, givenRounds, narrowed } from './given-steps.js';
import { optionsOf } from './request.js';

const ALWAYS = [0, Infinity];

export function isVroom(json: unknown): json is Fields {
  if (!isObject(json) || 'stops' in json) return false;
  const pickup = Array.isArray(json.shipments) ? json.shipments[0]?.pickup : undefined;
  if (isObject(pickup) && 'at' in pickup) return false;
  return (
    'jobs' in json ||
    'matrices' in json ||
    (isObject(pickup) && ('location' in pickup || 'location_index' in pickup))
  );
}

function orderOf({ skills, priority = 0 }: Fields): {
  skills: number[] | undefined;
  priority: number | undefined;
} {
  return {
    skills: numbersOf(skills, 'skills'),
    priority: checkWhole(priority, 'priority', 0, 100) || undefined,
  };
}

/** JSON, in which a problem may go to a cluster, has no infinity. */
function openEnded([opens, closes]: readonly number[]): (number | null)[] {
  return [opens, closes === Infinity ? null : closes];
}

class VroomReader {
  readonly labels: Map<string, VroomLabel> = new Map();
  readonly forced: Map<string, ForcedTime> = new Map();
  readonly lastBreaks: Map<unknown, { id: number; duration: number }[]> = new Map();
  /** What a plan calls each task and break, by VROOM's type and id. */
  readonly visits: Map<string, GivenVisit | undefined> = new Map();
  private readonly travel: Travel;
  private readonly types: readonly unknown[];
  /** Only where the steps are to be checked. */
  private readonly bounds: ReadonlyMap<string, Bounds> | undefined;

  constructor(travel: Travel, fleet: readonly Fields[], isCheck: boolean) {
    this.travel = travel;
    this.types = [...new Set(fleet.map(({ type }) => type))];
    this.bounds = isCheck ? boundsOf(fleet) : undefined;
  }

  job(job: Fields): Stop<unknown> {
    // `amount` is the older name, which VROOM reads only where the newer two are missing.
    const delivery = 'delivery' in job || 'pickup' in job ? job.delivery : job.amount;
    return {
      id: job.id as number,
      ...this.call(job, { id: job.id as number }),
      demand: numbersOf(delivery, 'delivery'),
      pickup: numbersOf(job.pickup, 'pickup'),
      ...orderOf(job),
    };
  }

  shipment(shipment: Fields): Shipment<unknown> {
    const [pickup, delivery] = ['pickup', 'delivery'].map((key) => checkObject(shipment[key], key));
    const id = `${pickup.id}-${delivery.id}`;
    return {
      id,
      pickup: checking('invalid-file', 'pickup', () => this.call(pickup, { id, kind: 'pickup' })),
      delivery: checking('invalid-file', 'delivery', () => this.call(delivery, { id, kind: 'delivery' })),
      amount: numbersOf(shipment.amount, 'amount'),
      ...orderOf(shipment),
    };
  }

  vehicle(vehicle: Fields): Vehicle<unknown> {
    const id = idOf(vehicle);
    this.labels.set(`vehicle ${id}`, { description: vehicle.description });
    const [start, end] = ['start', 'end'].map((key) => {
      if (!(key in vehicle || `${key}_index` in vehicle)) return null;
      this.labels.set(`${key} ${id}`, {
        location: vehicle[key],
        location_index: vehicle[`${key}_index`] as number,
      });
      return this.placeOf(vehicle, key);
    });
    if (start === null && end === null) throw inputError('expected a start or an end');
    this.lastBreaks.set(id, []);
    const breaks = entriesOf(vehicle.breaks, 'breaks', (fields) => this.rest(fields, id)).flat();
    return {
      id,
      start,
      end,
      capacity: numbersOf(vehicle.capacity, 'capacity'),
      skills: numbersOf(vehicle.skills, 'skills'),
      shift: this.shiftOf(vehicle, id),
      maxStops: 'max_tasks' in vehicle ? checkWhole(vehicle.max_tasks, 'max_tasks', 0) : undefined,
      breaks: breaks.length > 0 ? breaks : undefined,
      ...this.travel.vehicleFields(vehicle),
    };
  }

  private shiftOf({ time_window }: Fields, id: number): (number | null)[] | undefined {
    const own = numbersOf(time_window, 'time_window') ? windowOf(time_window, 'time_window') : ALWAYS;
    const [[from]] = this.within(`start ${id}`, `start ${id}`, [own]);
    const [[, closes]] = this.within(`end ${id}`, `end ${id}`, [own]);
    const resting = this.lastBreaks.get(id)?.reduce((sum, { duration }) => sum + duration, 0) ?? 0;
    if (resting > own[1] - own[0]) throw inputError('its breaks are longer than its time_window');
    const until = Math.max(from, closes - resting);
    return from === 0 && until === Infinity ? undefined : openEnded([from, until]);
  }

  private rest(fields: Fields, vehicle: number): Break[] {
    if (numbersOf(fields.max_load, 'max_load')) throw unsupported('max_load');
    const id = idOf(fields);
    const key = `break ${vehicle} ${id}`;
    if (this.visits.has(key)) throw inputError(`id: another break has the id ${id}`);
    const duration = checkFinite(fields.service ?? 0, 'service', 0);
    const windows = windowsOf(fields);
    if (windows.length > 1) throw unsupported(`a break with ${windows.length} time_windows`);
    this.labels.set(key, { id, description: fields.description });
    // A window that never closes would never make the break due.
    const isLast = windows.length === 0 && !this.bounds;
    this.visits.set(key, isLast ? undefined : { id, kind: 'break' });
    if (isLast) this.lastBreaks.get(vehicle)?.push({ id, duration });
    return isLast ? [] : [{ id, duration, window: openEnded(this.within(key, key, windows)[0] ?? ALWAYS) }];
  }

  private call(task: Fields, visit: GivenVisit): Call<unknown> {
    const { description, location, location_index } = task;
    const [type, id] = [visit.kind ?? 'job', idOf(task)];
    if (this.visits.has(`${type} ${id}`)) throw inputError(`id: another ${type} has the id ${id}`);
    this.visits.set(`${type} ${id}`, visit);
    const key = `${type} ${visit.id}`;
    this.labels.set(key, { id, description, location, location_index: location_index as number });
    const windows = this.within(`${type} ${id}`, key, windowsOf(task)).map(openEnded);
    return {
      at: this.placeOf(task, 'location'),
      setup: this.stayOf(task, 'setup') || undefined,
      service: this.stayOf(task, 'service'),
      ...(windows.length > 1 ? { windows } : { window: windows[0] }),
    };
  }

  private stayOf(task: Fields, key: string): number {
    const byType = new Map<unknown, unknown>(
      Object.entries(checkObject(task[`${key}_per_type`] ?? {}, `${key}_per_type`)),
    );
    const stays = new Set(this.types.map((type) => checkFinite(byType.get(type) ?? task[key] ?? 0, key, 0)));
    if (stays.size > 1) throw unsupported(`${key}_per_type`, 'where it differs between the vehicles');
    return [...stays][0];
  }

  /** A step's windows, given any times that are forced on it. `label` is its key in the answer. */
  private within(step: string, label: string, own: number[][]): number[][] {
    const bounds = this.bounds?.get(step);
    if (!bounds) return own;
    const windows = own.length > 0 ? own : [ALWAYS];
    this.forced.set(label, { after: bounds[0], before: bounds[1], windows });
    return narrowed(windows, bounds);
  }

  private placeOf(fields: Fields, key: string): unknown {
    const { size } = this.travel;
    if (size !== undefined) return checkWhole(fields[`${key}_index`], `${key}_index`, 0, size - 1);
    if (!Array.isArray(fields[key]))
      throw expected(key, '[longitude, latitude], as there are no matrices', fields[key]);
    return fields[key];
  }
}

export function parseVroom(json: Fields, name: string): ParsedProblem {
  const options = optionsOf(json);
  const fleet = entriesOf(checkList(json.vehicles, 'vehicles'), 'vehicles', (vehicle) => vehicle);
  if (fleet.length === 0) throw inputError('vehicles: expected at least one');
  const travel = new Travel(json, fleet);
  if (options.wantsGeometry && travel.size !== undefined) throw unsupported('options: g', 'beside matrices');
  const reader = new VroomReader(travel, fleet, options.isCheck);
  const vehicles = entriesOf(fleet, 'vehicles', (vehicle) => reader.vehicle(vehicle));
  const stops = entriesOf(json.jobs, 'jobs', (job) => reader.job(job));
  const shipments = entriesOf(json.shipments, 'shipments', (shipment) => reader.shipment(shipment));
  const rounds = givenRounds(fleet, reader.visits);
  const { labels, forced, lastBreaks } = reader;
  return {
    name,
    problem: { vehicles, stops, shipments, ...travel.problemFields() },
    ...((rounds.length > 0 || options.isCheck) && { rounds }),
    vroom: { labels, forced, lastBreaks, ...options },
  };
}
