import type { CostSource } from '../tsp/distances.js';

/** It begins between `opens` and `closes`, anywhere on a leg. It is due if the round is under way at `closes`. */
export interface Break {
  readonly duration: number;
  readonly opens: number;
  readonly closes: number;
}

/** Like vehicles. `start` and `end` are places, or `NOWHERE`. A limit that is missing does not bind. */
export interface Fleet {
  readonly start: number;
  readonly end: number;
  readonly count: number;
  readonly capacity: readonly number[];
  readonly from: number;
  readonly until: number;
  /** Which of the model's tables it travels by. The first by default. */
  readonly table?: number;
  /** Divides its travel times. */
  readonly speedFactor?: number;
  readonly skills?: readonly number[];
  /** Each end of a shipment counts. Breaks and reloads do not. */
  readonly maxStops?: number;
  readonly maxDistance?: number;
  readonly maxDuration?: number;
  readonly maxTravelTime?: number;
  readonly fixedCost?: number;
  readonly costPerDistance?: number;
  readonly costPerLength?: number;
  readonly costPerTime?: number;
  /** By rising `closes`. */
  readonly breaks?: readonly Break[];
  readonly reload?: Reload;
  /** For each trip, what is on board beside the demands of its stops. A trip ends at a reload. */
  readonly stowed?: readonly (readonly number[] | undefined)[];
  /** For one vehicle that has left. `start` and `from` are then where and when it can go on. */
  readonly underWay?: UnderWay;
}

/** Its place is none of the stops. Shipments stay on board there. */
export interface Reload {
  readonly place: number;
  readonly service: number;
  /** Whether the vehicle must put its pickups down there before it ends. */
  readonly last: boolean;
}

export interface UnderWay {
  readonly departure: number;
  /** When its round ended, if it has. It is then idle, unless it gets more visits. */
  readonly finish?: number | undefined;
  /** Whether it has left the place where it loads, so that a new demand must wait for a reload. */
  readonly isLoaded: boolean;
  /** Whether it has collected any since its last reload. */
  readonly hasPickups?: boolean;
}

/** What a vehicle has on board for a stop. A demand is delivered before the next reload, and a shipment at any time. */
export const ABOARD = { nothing: 0, demand: 1, shipment: 2 } as const;

/** Among a round's stops, a visit to its vehicle's place of reloading. */
export const RELOAD = -2;

/** Among a round's stops, the vehicle's break of this index. Given that mark, it gives the index back. */
export function breakMark(index: number): number {
  return RELOAD - 1 - index;
}

export interface PlannedRound {
  readonly fleet: number;
  /** Stops, `RELOAD` and the marks of breaks. */
  readonly stops: readonly number[];
  /** Which of the earlier plan's rounds it carries on. */
  readonly earlier?: number;
}

/** The plan to start from. No fleet has more rounds in it than vehicles, and no stop is in it twice. */
export interface EarlierPlan {
  /** Each vehicle that has left has one. */
  readonly rounds: readonly PlannedRound[];
  /** For each stop or shipment that moves to another round. By default, twice the plan's cost for each stop. */
  readonly changeCost?: number | undefined;
}

/** The legs between all places, for the vehicles that may use the same ways. */
export interface Table {
  readonly costs: CostSource;
  /** Travel times, in place of cost ÷ speed. */
  readonly durations?: CostSource;
  /** What a round's distance, `maxDistance` and `costPerLength` measure, in place of the costs. */
  readonly lengths?: CostSource;
}

/** A problem as solvers see it. The stops are the first places, and each end of a shipment is a stop. */
export interface TourModel {
  /** Costs that come from points are the only table. */
  readonly tables: readonly Table[];
  readonly stops: number;
  readonly fleets: readonly Fleet[];
  readonly dimensions: number;
  /** What is unloaded: `dimensions` numbers for each stop. */
  readonly demands: Float64Array;
  readonly services: Float64Array;
  /** Added to a stop's service, unless the vehicle is at its address already. */
  readonly setups?: Float64Array;
  /** Where stops share their address with other places: a number for each place, which is the same for those. */
  readonly addresses?: Int32Array;
  /** Service begins between these times. */
  readonly earliest: Float64Array;
  readonly latest: Float64Array;
  readonly speed: number;
  /** What is loaded, laid out like `demands`. */
  readonly pickups?: Float64Array;
  /**
   * The other end of each stop's shipment, or -1. The pickup has the lower number, and holds the skills, priority
   * and prize. The amount is in its `pickups` and in the delivery's `demands`.
   */
  readonly partners?: Int32Array;
  /** For stops with several: opens, closes, opens, closes... rising and apart, from `earliest` to `latest`. */
  readonly windows?: readonly (readonly number[] | undefined)[];
  readonly skills?: readonly (readonly number[] | undefined)[];
  /** They rank the stops that have no prize. A shipment counts as one. */
  readonly priorities?: Float64Array;
  /** `Infinity` for a stop that is not optional. */
  readonly prizes?: Float64Array;
  readonly balance?: boolean;
  /** One of `ABOARD` for each stop. Skills say which vehicle has the goods. */
  readonly aboard?: Uint8Array;
  readonly earlier?: EarlierPlan;
}

export interface Solution {
  /** Of the rounds, the prizes forgone and the changes to an earlier plan. */
  readonly cost: number;
  readonly exact: boolean;
  readonly rounds: readonly PlannedRound[];
  /** What counts before cost: the number left out at each priority from the top, then any longest round to balance. */
  readonly shortfall?: readonly number[];
}

/** A limit with room for the rounding of the sums that are held against it. */
export function withSlack(limit: number): number {
  return limit + 1e-11 * Math.abs(limit);
}

export function hasDeadlines({ latest, fleets }: Omit<TourModel, 'tables'>): boolean {
  return latest.some(Number.isFinite) || fleets.some(({ until }) => until < Infinity);
}

export function hasOneVehicle({ fleets }: Pick<TourModel, 'fleets'>): boolean {
  return fleets.length === 1 && fleets[0].count === 1;
}

type Model = Omit<TourModel, 'tables'> & Partial<Pick<TourModel, 'tables'>>;
type OptionalKeys<Type> = { [Key in keyof Type]-?: undefined extends Type[Key] ? Key : never }[keyof Type];
export type Feature = OptionalKeys<TourModel> | OptionalKeys<Table> | OptionalKeys<Fleet>;

/** Whether a model makes use of each feature. The type asks for a line for every optional field. */
const USES: Record<Feature, (model: Model) => boolean | undefined> = {
  durations: ({ tables }) => tables?.some(({ durations }) => durations),
  setups: ({ setups }) => setups?.some(Boolean),
  addresses: ({ addresses }) => addresses !== undefined,
  lengths: ({ tables }) => tables?.some(({ lengths }) => lengths),
  pickups: ({ pickups }) => pickups?.some((amount) => amount > 0),
  partners: ({ partners }) => partners?.some((partner) => partner >= 0),
  windows: ({ windows }) => windows?.some((times) => times !== undefined),
  skills: ({ skills }) => skills?.some((needed) => needed?.length),
  priorities: ({ priorities }) => priorities?.some((priority) => priority !== priorities[0]),
  prizes: ({ prizes }) => prizes?.some(Number.isFinite),
  balance: ({ balance }) => balance,
  aboard: ({ aboard }) => aboard?.some(Boolean),
  earlier: ({ earlier }) => earlier !== undefined,
  table: ({ fleets }) => fleets.some(({ table }) => table),
  speedFactor: ({ fleets }) => fleets.some(({ speedFactor = 1 }) => speedFactor !== 1),
  maxStops: ({ fleets }) => fleets.some(({ maxStops }) => Number.isFinite(maxStops)),
  maxDistance: ({ fleets }) => fleets.some(({ maxDistance }) => Number.isFinite(maxDistance)),
  maxDuration: ({ fleets }) => fleets.some(({ maxDuration }) => Number.isFinite(maxDuration)),
  maxTravelTime: ({ fleets }) => fleets.some(({ maxTravelTime }) => Number.isFinite(maxTravelTime)),
  fixedCost: ({ fleets }) => fleets.some(({ fixedCost }) => fixedCost),
  costPerDistance: ({ fleets }) => fleets.some(({ costPerDistance = 1 }) => costPerDistance !== 1),
  costPerLength: ({ fleets }) => fleets.some(({ costPerLength }) => costPerLength),
  costPerTime: ({ fleets }) => fleets.some(({ costPerTime }) => costPerTime),
  breaks: ({ fleets }) => fleets.some(({ breaks }) => breaks?.length),
  reload: ({ fleets }) => fleets.some(({ reload }) => reload),
  stowed: ({ fleets }) => fleets.some(({ stowed }) => stowed?.some((load) => load?.some(Boolean))),
  underWay: ({ fleets }) => fleets.some(({ underWay }) => underWay),
};

export function uses(model: Model, ...features: Feature[]): boolean {
  return features.some((feature) => USES[feature](model));
}

/** A fast path lists what it supports, so that it steps aside for any feature that it has not heard of. */
export function usesOnly(model: Model, supported: readonly Feature[]): boolean {
  return !uses(model, ...(Object.keys(USES) as Feature[]).filter((feature) => !supported.includes(feature)));
}

/** With these, the cheapest order of all the stops is still one vehicle's best round. */
export const ORDER_FEATURES: readonly Feature[] = [
  'table',
  'speedFactor',
  'lengths',
  'addresses',
  'setups',
  'priorities',
  'fixedCost',
  'costPerDistance',
];

/** Whether one vehicle can take all the stops in any order. */
export function isOneRound(model: Model, stops: readonly number[]): boolean {
  const { fleets, demands, dimensions } = model;
  const loadOf = (dimension: number): number =>
    stops.reduce((sum, stop) => sum + demands[dimensions * stop + dimension], 0);
  return (
    hasOneVehicle(model) &&
    !hasDeadlines(model) &&
    usesOnly(model, ORDER_FEATURES) &&
    fleets[0].capacity.every((most, dimension) => loadOf(dimension) <= most)
  );
}

/** Negative if the first is better. Numbers that differ by rounding alone are equal. */
export function compareShortfalls(first: readonly number[] = [], second: readonly number[] = []): number {
  for (let index = 0; index < first.length; index++) {
    if (first[index] > withSlack(second[index])) return 1;
    if (second[index] > withSlack(first[index])) return -1;
  }
  return 0;
}

export function isBetter(solution: Solution, than: Solution | undefined): boolean {
  return !than || (compareShortfalls(solution.shortfall, than.shortfall) || solution.cost - than.cost) < 0;
}

/** Up to this many stops, the best plan is found outright. */
export const MOST_EXACT_STOPS: Readonly<Record<'round' | 'fleet', number>> = { round: 13, fleet: 8 };
