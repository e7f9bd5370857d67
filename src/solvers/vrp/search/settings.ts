/** Temperatures, as shares of what a usual leg costs. */
export interface Cooling {
  readonly hottest: number;
  readonly coldest: number;
}

/** Everything that tunes the fleet search. */
export interface SearchSettings {
  /** With no limit given: the work for each stop, in positions looked at. Past `stops` it grows as their square root. */
  readonly work: { readonly perStop: number; readonly leastStops: number; readonly stops: number };
  /**
   * A run anneals from a fresh start. The first has `perCube` iterations for the cube of the jobs, but no fewer than
   * `perJob` for each, and each later one `growth` times as many. With no limit given, the search ends after `patience`
   * runs without a gain.
   */
  readonly runs: Readonly<Record<'perJob' | 'perCube' | 'growth' | 'patience', number>>;
  readonly cooling: Readonly<Record<'usual' | 'timed' | 'many' | 'manyTimed', Cooling>>;
  /** Above this many jobs the search cannot visit each often enough to anneal from a high temperature, or to mend overloads. */
  readonly manyJobs: number;
  /** With so few stops, every round is tried, and the search takes more chances. */
  readonly fewStops: number;
  /** While some of so few jobs are left out, the search wanders, as the way to more may lead through fewer. */
  readonly wanderingJobs: number;
  /** In a longer round, trying every position with a whole walk is too slow. */
  readonly mostWalkedStops: number;
  /** How many neighbours a stop has, give its usual cost, offer their rounds to it, and offer their tails. */
  readonly neighbours: Readonly<Record<'known' | 'near' | 'asked' | 'forTails', number>>;
  /** How much a wait and a delay that cannot be avoided set two stops apart, beside the drive (Vidal and others 2013). */
  readonly proximity: Readonly<Record<'wait' | 'delay', number>>;
  /**
   * A ruin removes `meanRemoved` stops. A string has at most `longest` of them and `longestShare` of a usual round,
   * though one of `short` may be a whole round.
   */
  readonly strings: Readonly<Record<'meanRemoved' | 'longest' | 'longestShare' | 'short', number>>;
  /** The most visits of a round that is emptied, and the most stops that do not suit a vehicle that takes it over. */
  readonly emptying: Readonly<Record<'mostVisits' | 'mostUnsuited', number>>;
  /** The most unserved jobs that an iteration tries singly, and as a cluster. */
  readonly retries: Readonly<Record<'single' | 'cluster', number>>;
  /** An insertion overlooks one good position in about this many, which varies the plans. */
  readonly blinks: { readonly usual: number; readonly forFew: readonly number[] };
  /** How often an iteration does each of these, where they apply. */
  readonly chances: Readonly<Record<Move, number>>;
  /** Opening and emptying rounds pays mostly where vehicles differ or times count. Otherwise it is this much rarer. */
  readonly plainBoldness: number;
  /** How often each order of insertion is drawn. */
  readonly orders: Readonly<
    Record<'heaviest' | 'farthest' | 'nearest' | 'tightestWindow' | 'shuffled', number>
  >;
  /**
   * Squeezing gives up after the share `patience` of the budget without a gain, and ends at `mostShare`. Rounds are
   * squeezed out where fixed costs are `fixedCostRatio` times the others.
   */
  readonly squeeze: Readonly<Record<'patience' | 'mostShare' | 'mostJobs' | 'fixedCostRatio', number>>;
  /** The price of overload moves by `step`, so that the plan is legal for about `legalShare` of the time. */
  readonly overload: Readonly<Record<'first' | 'step' | 'legalShare' | 'range', number>>;
  /** Prizes first count `extra` more, so that a round is improved before it is judged. That fades by `until`. */
  readonly prizeBonus: Readonly<Record<'extra' | 'until', number>>;
  /**
   * Balancing aims at the shares `targets` of the best longest round, and from `until` on only lowers the cost. Overtime
   * of the share `doubling` is twice as dear as the first, so that the longest round gives way first.
   */
  readonly balance: { readonly targets: readonly number[] } & Readonly<
    Record<'until' | 'firstWeight' | 'lastWeight' | 'doubling', number>
  >;
}

type Move =
  | 'splitString'
  | 'newReload'
  | 'dropReloads'
  | 'emptyRound'
  | 'openRound'
  | 'changeVehicle'
  | 'retry'
  | 'cluster'
  | 'dare'
  | 'overpay'
  | 'ignorePriority'
  | 'wander';

export const SEARCH: SearchSettings = {
  work: { perStop: 380_000, leastStops: 250, stops: 1000 },
  runs: { perJob: 50, perCube: 0.01, growth: 1.15, patience: 4 },
  cooling: {
    usual: { hottest: 1.8, coldest: 0.07 },
    timed: { hottest: 4, coldest: 0.08 },
    many: { hottest: 1.2, coldest: 0.05 },
    manyTimed: { hottest: 1, coldest: 0.04 },
  },
  manyJobs: 450,
  fewStops: 40,
  wanderingJobs: 20,
  mostWalkedStops: 16,
  neighbours: { known: 60, near: 8, asked: 20, forTails: 12 },
  proximity: { wait: 0.2, delay: 0.5 },
  strings: { meanRemoved: 10, longest: 8, longestShare: 0.5, short: 3 },
  emptying: { mostVisits: 100, mostUnsuited: 2 },
  retries: { single: 8, cluster: 100 },
  blinks: { usual: 100, forFew: [2, 5, 20, 100] },
  chances: {
    splitString: 0.5,
    newReload: 0.03,
    dropReloads: 0.7,
    emptyRound: 0.05,
    openRound: 0.08,
    changeVehicle: 0.3,
    retry: 0.6,
    cluster: 0.05,
    dare: 0.3,
    overpay: 0.3,
    ignorePriority: 0.2,
    wander: 0.1,
  },
  plainBoldness: 0.1,
  orders: { heaviest: 4, farthest: 2, nearest: 1, tightestWindow: 2, shuffled: 4 },
  squeeze: { patience: 0.3, mostShare: 0.5, mostJobs: 100, fixedCostRatio: 2 },
  overload: { first: 10, step: 1.06, legalShare: 0.3, range: 1000 },
  prizeBonus: { extra: 0.3, until: 0.6 },
  balance: {
    targets: [0.8, 0.95, 0.99, 0.999],
    until: 0.75,
    firstWeight: 2,
    lastWeight: 1000,
    doubling: 0.1,
  },
};
