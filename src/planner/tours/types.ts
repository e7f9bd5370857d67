import type { WayfleetError } from '../../core/errors.js';
import type { Id } from '../../core/ids.js';
import type { Metric, Reason, Rule } from '../../solvers/types.js';
import type { SolverOptions } from '../types.js';

/** A number, or a clock time such as `08:30`, which is seconds since midnight. */
export type Time = number | string;
/** One number, or one for each dimension, such as weight and volume. */
export type Amount = number | readonly number[];

/** `[earliest, latest]`. `null` leaves a side open. */
export type TimeWindow = readonly (Time | null)[];
/** Something that only some vehicles can do, such as `fridge`. Skills match by their text. */
export type Skill = string | number;

/** Where and when a vehicle calls: at a stop, or at one end of a shipment. */
export interface Call<Place> {
  /** Where it is. */
  at: Place;
  /** On a map: it may be served from within this straight-line distance, such as a rack from its aisle. */
  within?: number | undefined;
  /** On streets: it is reached on its own side, and the vehicle drives on. The problem's by default. */
  kerbside?: boolean | undefined;
  /** Time that comes before its service, unless the vehicle has just served another stop at the same place. */
  setup?: Time | undefined;
  /** How long a vehicle stays there. */
  service?: Time | undefined;
  /** Service begins between these times. */
  window?: TimeWindow | undefined;
  /** Instead of `window`: service begins in one of these. */
  windows?: readonly TimeWindow[] | undefined;
}

/** What stops and shipments have in common. */
export interface Order<Data = unknown> {
  /** Its index by default. */
  id?: Id | undefined;
  /** Its vehicle must have all of them. */
  skills?: readonly Skill[] | undefined;
  /** 0 by default. Where not all fit, any order of a higher priority outweighs all of a lower. */
  priority?: number | undefined;
  /** Anything. It comes back in the plan. */
  data?: Data | undefined;
}

/** A place to serve. */
export interface Stop<Place, Data = unknown> extends Call<Place>, Order<Data> {
  /** What is carried there from the round's start, or from the last reload. */
  demand?: Amount | undefined;
  /** What is collected there and carried to the round's end, or to the next reload. */
  pickup?: Amount | undefined;
  /** Makes it optional. Leaving it out adds this to the plan's cost. */
  prize?: number | undefined;
}

/** Something that one vehicle takes from one place to another. */
export interface Shipment<Place, Data = unknown> extends Order<Data> {
  /** How much of a vehicle's capacity it takes on the way. */
  amount?: Amount | undefined;
  /** Where it is collected. */
  pickup: Call<Place>;
  /** Where it is taken. */
  delivery: Call<Place>;
}

/** A driver's rest. */
export interface Break {
  /** What the plan calls it. Its index by default. */
  id?: Id | undefined;
  /** How long it lasts. */
  duration: Time;
  /** It begins between these times, unless the round is over or not yet begun by then. */
  window: TimeWindow;
}

/** Where a vehicle may refill and unload during its round. */
export interface Reload<Place> {
  /** The vehicle's start by default. */
  at?: Place | undefined;
  /** How long that takes. */
  service?: Time | undefined;
  /** Whether it must unload its pickups there before it ends. */
  last?: boolean | undefined;
}

/** A vehicle, or several that are alike. */
export interface Vehicle<Place> {
  /** What its rounds call it. */
  id?: Id | undefined;
  /** Where its round begins. With `null`, it begins at its first visit. */
  start: Place | null;
  /** The start by default. `null` is an open round. */
  end?: Place | null | undefined;
  /** The most that it can carry at once. Unlimited by default. */
  capacity?: Amount | undefined;
  /** Its round lies between these times. */
  shift?: TimeWindow | undefined;
  /** How many such vehicles there are. 1 by default; it may be `Infinity`. */
  count?: number | undefined;
  /** One of the map's profiles or of the problem's `matrices`, in place of the problem's `profile`. */
  profile?: string | undefined;
  /** In metres, against the limits of an extract's streets. */
  height?: number | undefined;
  /** In metres. */
  width?: number | undefined;
  /** In metres. */
  length?: number | undefined;
  /** In tonnes. */
  weight?: number | undefined;
  /** Multiplies its speed, so with 0.8 its driving takes a quarter longer. 1 by default. */
  speedFactor?: number | undefined;
  /** What it can do. */
  skills?: readonly Skill[] | undefined;
  /** The most stops in its round. Each end of a shipment is one; breaks and reloads are none. */
  maxStops?: number | undefined;
  /** The most that its round's `distance` may be. */
  maxDistance?: number | undefined;
  /** The most that its round's `duration` may be. */
  maxDuration?: Time | undefined;
  /** The most time that it may spend driving. */
  maxTravelTime?: Time | undefined;
  /** What using it at all costs. 0 by default. */
  fixedCost?: number | undefined;
  /** Multiplies its legs' costs. 1 by default. */
  costPerDistance?: number | undefined;
  /** Multiplies its round's `distance`, which on a street map is in metres. 0 by default. */
  costPerLength?: number | undefined;
  /** Multiplies its round's `duration`. 0 by default. */
  costPerTime?: number | undefined;
  /** Multiplies the time that it spends driving. 0 by default, and refused beside `durations`. */
  costPerTravelTime?: number | undefined;
  /** Its driver's rests. */
  breaks?: readonly Break[] | undefined;
  /** Lets it make several trips. */
  reload?: Reload<Place> | undefined;
}

/** Stops to serve, and the depot or vehicles that serve them. */
export interface TourProblem<Place = unknown, Data = unknown, ShipmentData = Data> {
  /** Passed on to the plan. */
  name?: string | undefined;
  /** Short for one vehicle that starts and ends there. */
  depot?: Place | undefined;
  /** Instead of `depot`: the fleet. */
  vehicles?: readonly Vehicle<Place>[] | undefined;
  /** The places to serve. They may be left out where there are `shipments`. */
  stops?: readonly Stop<Place, Data>[] | undefined;
  /** What is to be taken from one place to another. */
  shipments?: readonly Shipment<Place, ShipmentData>[] | undefined;
  /** Makes the longest round as short in time as it can be, before lowering the cost. */
  balance?: boolean | undefined;
  /** Cost for each unit of time, or a text such as `30km/h`. */
  speed?: number | string | undefined;
  /** One of the map's `profiles`, for the vehicles that have none of their own. */
  profile?: string | undefined;
  /** On streets: every stop is `kerbside`, unless it says otherwise. */
  kerbside?: boolean | undefined;
  /** Without a map: the costs from row to column, where a place is a row number and `null` is no way. */
  matrix?: readonly ArrayLike<number | null>[] | undefined;
  /** Beside `matrix`, and instead of `speed`: the travel times from row to column. */
  durations?: readonly ArrayLike<number | null>[] | undefined;
  /** Beside `matrix`: the lengths from row to column, which a round's `distance` then adds up. */
  distances?: readonly ArrayLike<number | null>[] | undefined;
  /** Without a map: a `matrix` and any `durations` and `distances` for each profile that a vehicle names. */
  matrices?: Readonly<Record<string, Pick<TourProblem, 'matrix' | 'durations' | 'distances'>>> | undefined;
  /** Without a map: places are `[longitude, latitude]`, and costs metres. */
  geographic?: boolean | undefined;
  /** Without a map: how distances are rounded, for the TSPLIB and VRPLIB formats. */
  metric?: Metric | undefined;
}

/** What a visit is, unless it is to an ordinary stop. */
export type VisitKind = 'pickup' | 'delivery' | 'break' | 'reload';

/** A stop, an end of a shipment, a break or a reload, as a round has it. */
export interface Visit<Data = unknown> {
  /** The id of the stop, shipment or break. A reload's is `reload`. */
  id: Id;
  /** Missing for an ordinary stop. */
  kind?: VisitKind;
  /** The name of the street that it is served from, where the map has one. */
  street?: string;
  /** When the vehicle gets there, before any wait. */
  arrival: number;
  /** Until the window opens. */
  wait: number;
  /** When the vehicle goes on. */
  departure: number;
  /** The `demand` served since the start or the last reload, this stop's included. */
  load: number | number[];
  /** Where there are pickups or shipments: what is on board when the vehicle goes on. */
  carrying?: number | number[];
  /** For a pickup from a vehicle that has stopped: that vehicle's id. */
  from?: Id;
  /** The stop's or shipment's own. */
  data?: Data | undefined;
}

/** Goods that a vehicle has loaded and does not deliver. They take up room until its trip ends. */
export interface Undelivered {
  /** The order's id. */
  id: Id;
  /** How much it is. */
  amount: number | number[];
  /** How many reloads come before the trip that carries it. */
  trip: number;
}

/** What one vehicle does. */
export interface TourRound<Leg = unknown, Data = unknown> {
  /** The vehicle's id. */
  vehicle: Id;
  /** Its `fixedCost`, and what its distance and duration cost. */
  cost: number;
  /** When it leaves its start: as late as it can without finishing later. */
  departure: number;
  /** When it reaches its end, or leaves the last stop of an open round. */
  finish: number;
  /** From `departure` to `finish`. */
  duration: number;
  /** Its legs' costs added up, or their distances on a graph with lengths. */
  distance: number;
  /** Its visits, in order. */
  stops: Visit<Data>[];
  /** On a map, the route to each visit, and then to the end unless the round is open. A break's goes nowhere. */
  legs?: Leg[];
  /** After planning again: what it carries for orders that are cancelled, out of reach or handed over. */
  undelivered?: Undelivered[];
  /** The vehicle has broken down, so the round ends at its last visit. */
  stopped?: true;
  /** The vehicle is out, and has no way to its end. */
  stranded?: true;
}

/** A stop or shipment that no round serves. */
export interface Unassigned<Data = unknown> {
  /** Its id. */
  id: Id;
  /** Marks a shipment whose id is also a stop's. */
  kind?: 'shipment';
  /** Why. */
  reason: Reason;
  /** The name of the street that it would be served from, where the map has one. */
  street?: string;
  /** Its own. */
  data?: Data | undefined;
}

/** The answer to a tour problem. */
export interface Plan<Leg = unknown, Data = unknown> {
  /** The problem's name. */
  name?: string;
  /** The rounds' costs and the prizes of the stops left out, added up. */
  cost: number;
  /** Whether it is proved that there is no better plan. */
  exact: boolean;
  /** One for each vehicle that is used. */
  rounds: TourRound<Leg, Data>[];
  /** The stops and shipments that no round serves, and why. */
  unassigned: Unassigned<Data>[];
  /** In a plan made with `now`: the rules that the past has broken, or that can no longer be kept. */
  violations?: Violation[];
}

/** A visit of a given round. Its times count only up to `now`, and those that it lacks are worked out. */
export interface GivenVisit {
  /** Only a break or a reload may lack it. */
  id?: Id | undefined;
  /** Missing for an ordinary stop. */
  kind?: VisitKind | undefined;
  /** When the vehicle got there. */
  arrival?: Time | undefined;
  /** How long it then waited. */
  wait?: Time | undefined;
  /** When it went on. */
  departure?: Time | undefined;
  /** For a pickup from a vehicle that has stopped: that vehicle's id. */
  from?: Id | undefined;
}

/** Who does what, in which order. A plan's own rounds have this shape. */
export interface GivenRound {
  /** The vehicle's id. */
  vehicle: Id;
  /** Its visits. */
  stops: readonly GivenVisit[];
  /** When it left its start. */
  departure?: Time | undefined;
  /** When it reached its end. */
  finish?: Time | undefined;
  /** As in a plan's round. */
  undelivered?: readonly Undelivered[] | undefined;
  /** As in a plan's round. */
  stopped?: boolean | undefined;
  /** As in a plan's round. */
  stranded?: boolean | undefined;
}

/** A rule that given rounds break. */
export interface Violation {
  /** Most are named after the field that sets them. */
  rule: Rule | 'count';
  /** The id of the round's vehicle. */
  vehicle: Id;
  /** The visit at fault, unless it is the whole round. */
  id?: Id;
  /** By how much, in the rule's own unit. It is 1 for a rule that has none. */
  by: number;
}

/** The answer of `planner.evaluate`. */
export interface EvaluatedPlan<Leg = unknown, Data = unknown> extends Plan<Leg, Data> {
  /** Empty if the rounds keep every rule. */
  violations: Violation[];
}

/** In a batch, a problem that could not be solved has an `error` in place of a plan. */
export type BatchPlan<Leg = unknown, Data = unknown> = { index: number } & (
  | (Plan<Leg, Data> & { error?: undefined })
  | { name?: string; error: WayfleetError }
);

/** The options of `planner.evaluate`: how far the day has got. */
export interface EvaluateOptions {
  /** Visits that are begun or being driven to by then stay as they are. Nothing else happens earlier. */
  now?: Time | undefined;
  /** The ids of vehicles that do no more from `now` on. Others may fetch their goods. */
  stopped?: readonly Id[] | undefined;
}

/** The options of `planner.tour`. */
export interface TourOptions<Data = unknown> extends SolverOptions, EvaluateOptions {
  /** Hears of better plans, without their legs, while the search runs. */
  onProgress?: ((plan: Plan<never, Data> & { index: number }) => void) | undefined;
  /** An earlier plan to start from. Its stops and vehicles may since have come and gone. */
  initial?: { readonly rounds: readonly GivenRound[] } | undefined;
  /** A stop of `initial` moves to another vehicle only where that saves more. The default keeps most where they are. */
  changeCost?: number | undefined;
}

/** The options of `planner.tours`. */
export interface ToursOptions<Data = unknown> extends TourOptions<Data> {
  /** Gives the plans in input order, not as they finish. */
  ordered?: boolean | undefined;
}

/** The options of `planner.hamiltonian`. */
export interface HamiltonianOptions extends SolverOptions {
  /** Whether it has to return to its first node. False by default. */
  circuit?: boolean | undefined;
  /** The node to start at. */
  from?: Id | undefined;
}

/** The nodes in order, or `none` if it is proved that there is no such way. */
export type HamiltonianResult =
  { status: 'found'; nodes: Id[]; cost: number; exact: boolean } | { status: 'none' | 'limit-reached' };
