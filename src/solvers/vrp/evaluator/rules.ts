import { Distances } from '../../tsp/distances.js';
import { ABOARD, type Fleet, hasDeadlines, type TourModel, uses, withSlack } from '../model.js';
import { Driving } from './driving.js';

/** Turning to a round takes about as long as looking at so many of its positions. */
export const WORK_PER_ROUND = 8;

/** A fleet with its defaults filled in. */
export interface Vehicle extends Required<Omit<Fleet, 'skills' | 'reload' | 'underWay'>> {
  readonly fleet: number;
  readonly driving: Driving;
  /** A bit for each skill that it has. */
  readonly skills: Int32Array;
  readonly reload: Fleet['reload'];
  readonly underWay: Fleet['underWay'];
}

/** What the evaluator knows of single stops, and which sums a problem needs at all. */
export class Rules {
  readonly model: TourModel;
  /** Each table's. A vehicle's own are in its `driving`. */
  readonly costs: readonly Distances[];
  readonly places: number;
  readonly vehicles: readonly Vehicle[];
  readonly stops: number;
  /** These three also have entries for the places of reloads. */
  readonly earliest: Float64Array;
  readonly latest: Float64Array;
  readonly services: Float64Array;
  readonly setups: Float64Array | undefined;
  readonly windows: TourModel['windows'];
  readonly partners: Int32Array | undefined;
  readonly aboard: Uint8Array | undefined;
  /** The earlier round of each stop, or -1. A shipment's is with its pickup. */
  readonly homes: Int32Array | undefined;
  readonly isTimed: boolean;
  readonly mindsDuration: boolean;
  /** Whether loads only fall along a round, so that their sum is all that counts. */
  readonly hasPlainLoads: boolean;
  /** How many positions have been looked at: a measure of work that is the same on every machine. */
  work = 0;
  /** By table and speed factor. */
  private readonly drivings: Map<number, Driving>[] = [];
  private readonly skills: TourModel['skills'];

  /** With `isThorough`, rounds work out their times and loads even where no rule asks for them. */
  constructor(
    model: TourModel,
    isThorough = false,
    costs: readonly Distances[] = model.tables.map((table) => new Distances(table.costs)),
  ) {
    this.model = model;
    this.costs = costs;
    this.places = costs[0].places;
    this.vehicles = model.fleets.map((given, fleet) => this.vehicleOf(given, fleet));
    this.stops = model.stops;
    const padded = (values: Float64Array, filling: number): Float64Array => {
      if (!uses(model, 'reload')) return values;
      const all = new Float64Array(this.places).fill(filling);
      all.set(values);
      return all;
    };
    this.earliest = padded(model.earliest, -Infinity);
    this.latest = padded(model.latest, Infinity);
    this.services = padded(model.services, 0);
    this.setups = uses(model, 'setups') ? model.setups : undefined;
    this.windows = uses(model, 'windows') ? model.windows : undefined;
    this.partners = uses(model, 'partners') ? model.partners : undefined;
    this.aboard = uses(model, 'aboard') ? model.aboard : undefined;
    this.skills = uses(model, 'skills') ? model.skills : undefined;
    this.mindsDuration = isThorough || uses(model, 'maxDuration', 'costPerTime', 'balance');
    this.isTimed =
      this.mindsDuration || hasDeadlines(model) || uses(model, 'durations', 'breaks', 'maxTravelTime');
    this.hasPlainLoads = !isThorough && !uses(model, 'pickups', 'partners', 'reload', 'stowed');
    this.homes = model.earlier && new Int32Array(model.stops).fill(-1);
    for (const [index, { stops }] of model.earlier?.rounds.entries() ?? [])
      for (const stop of stops)
        if (this.homes && stop >= 0 && this.jobOf(stop) === stop) this.homes[stop] = index;
  }

  /** The fleet need not be one of the model's. */
  vehicleOf(given: Fleet, fleet: number): Vehicle {
    const { table = 0, speedFactor = 1 } = given;
    const { tables, speed } = this.model;
    this.drivings[table] ??= new Map();
    const driving =
      this.drivings[table].get(speedFactor) ??
      new Driving(tables[table], this.costs[table], speed, speedFactor);
    this.drivings[table].set(speedFactor, driving);
    return {
      fleet,
      start: given.start,
      end: given.end,
      count: given.count,
      capacity: given.capacity,
      from: given.from,
      until: given.until,
      skills: bitsOf(given.skills ?? []),
      maxStops: given.maxStops ?? Infinity,
      maxDistance: given.maxDistance ?? Infinity,
      maxDuration: given.maxDuration ?? Infinity,
      maxTravelTime: given.maxTravelTime ?? Infinity,
      fixedCost: given.fixedCost ?? 0,
      costPerDistance: given.costPerDistance ?? 1,
      costPerLength: given.costPerLength ?? 0,
      costPerTime: given.costPerTime ?? 0,
      breaks: given.breaks ?? [],
      reload: given.reload,
      stowed: given.stowed ?? [],
      underWay: given.underWay,
      speedFactor,
      table,
      driving,
    };
  }

  /** The other end of a stop's shipment, or -1. */
  partnerOf(stop: number): number {
    return this.partners ? this.partners[stop] : -1;
  }

  /** A job is what is served whole or not at all: a stop, or a shipment, which goes by its pickup. */
  jobOf(stop: number): number {
    const partner = this.partnerOf(stop);
    return partner >= 0 && partner < stop ? partner : stop;
  }

  /** Whether what a stop unloads stays on board through reloads. */
  isShipped(stop: number): boolean {
    return this.partnerOf(stop) >= 0 || this.aboard?.[stop] === ABOARD.shipment;
  }

  /** Whether a vehicle can serve a stop only after it has reloaded. */
  needsReload({ underWay }: Vehicle, stop: number): boolean {
    if (!underWay?.isLoaded) return false;
    return !this.aboard?.[stop] && this.partnerOf(stop) < 0 && hasAmount(this.model, 'demands', stop);
  }

  /** Whether a stop loads something that the next reload puts down. */
  collects(stop: number): boolean {
    return this.partnerOf(stop) < stop && hasAmount(this.model, 'pickups', stop);
  }

  prizeOf(job: number): number {
    return this.model.prizes ? this.model.prizes[job] : Infinity;
  }

  skillsLacking(vehicle: Vehicle, job: number): number {
    const needed = this.skills?.[job];
    if (!needed) return 0;
    let lacking = 0;
    const { skills } = vehicle;
    for (let index = 0; index < needed.length; index++) {
      const word = needed[index] >> 5;
      lacking += word < skills.length ? (~skills[word] >> needed[index]) & 1 : 1;
    }
    return lacking;
  }

  /** How long a vehicle that comes from another place stays at a stop or a reload, once it has begun. */
  stayAt({ reload }: Pick<Fleet, 'reload'>, from: number, place: number): number {
    if (place >= this.stops) return reload ? reload.service : 0;
    const { setups } = this;
    if (!setups) return this.services[place];
    const { addresses } = this.model;
    return this.services[place] + (addresses && addresses[from] === addresses[place] ? 0 : setups[place]);
  }

  /** What a vehicle pays for the length of a leg. */
  lengthPrice({ costPerLength, driving }: Vehicle, from: number, to: number): number {
    return costPerLength === 0 ? 0 : costPerLength * driving.lengthBetween(from, to);
  }

  /** When service begins after an arrival. It is past `latest` if every window has closed. */
  beginAt(stop: number, arrival: number): number {
    const times = this.windows?.[stop];
    if (!times) return Math.max(arrival, this.earliest[stop]);
    let index = 0;
    while (index + 2 < times.length && arrival > withSlack(times[index + 1])) index += 2;
    return Math.max(arrival, times[index]);
  }

  /** The same, but `Infinity` if that is too late. */
  beginInTime(stop: number, arrival: number): number {
    const begins = this.beginAt(stop, arrival);
    const latest = this.latest[stop];
    return begins > latest && begins > withSlack(latest) ? Infinity : begins;
  }

  /** The last moment, up to `time`, at which service may begin. */
  beginBy(stop: number, time: number): number {
    const times = this.windows?.[stop];
    if (!times) return Math.min(time, this.latest[stop]);
    let index = times.length - 2;
    while (index > 0 && times[index] > withSlack(time)) index -= 2;
    return Math.min(time, times[index + 1]);
  }
}

export function hasAmount(
  model: Omit<TourModel, 'tables'>,
  side: 'demands' | 'pickups',
  stop: number,
): boolean {
  const { dimensions, [side]: amounts } = model;
  for (let dimension = 0; amounts && dimension < dimensions; dimension++)
    if (amounts[dimensions * stop + dimension] > 0) return true;
  return false;
}

function bitsOf(numbers: readonly number[]): Int32Array {
  const bits = new Int32Array(1 + (numbers.reduce((most, number) => Math.max(most, number), 0) >> 5));
  for (const number of numbers) bits[number >> 5] |= 1 << number;
  return bits;
}
