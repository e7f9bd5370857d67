import { endsOf, setSharing, settingsOf } from '../../jobs/trip.js';
import type { SharedGoalRule } from '../../maps/capabilities.js';
import type { LiveMap } from '../../maps/map-kind.js';
import { isPlainSearch, PLACE_NUMBERS } from '../../maps/query.js';
import type { Settings } from '../../maps/settings.js';

/** The trips to one goal. */
interface Group {
  readonly x: number;
  readonly y: number;
  readonly tier: number;
  /** What they would cost if each were searched alone. */
  area: number;
  /** They all take this rank, so that they run together and one search serves them. */
  rank: number;
}

const NEVER_SHARED: SharedGoalRule = { tripsToShare: () => Infinity, searchArea: () => 0 };

/** Trips that share a search run just before those that came too early to be known to share it. */
const HEAD_START = 1e-6;
/** About how many trips through a hierarchy take as long as one backward search. */
const TRIPS_TO_BEAT_HIERARCHY = 100;

/**
 * Finds the trips that are cheaper to answer from one backward search from their common goal. The choice
 * is made here, from the trips alone, so that it does not depend on timing.
 */
export class SharedGoals {
  private readonly rule: SharedGoalRule;
  private readonly mayJoinRunning: boolean;
  /** By a hash of the goal. One that finds its place taken goes to the next. */
  private readonly groups: Map<number, Group> = new Map();
  /** The latest trip's settings, and how many such trips repay a shared search. */
  private settings: Readonly<Settings> | undefined;
  private tripsToShare = Infinity;

  constructor(map: LiveMap, deterministic: boolean) {
    this.rule = map.capabilities.sharedGoals ?? NEVER_SHARED;
    this.mayJoinRunning = !deterministic;
  }

  /** Marks the records of a whole batch. If any share a search, it gives their numbers in an order that keeps those together. */
  gather(values: Float64Array, starts: readonly number[]): number[] | undefined {
    let anyShares = false;
    for (let index = 0; index < starts.length; index++) {
      const group = this.count(values, starts[index], index, 0);
      anyShares ||=
        group !== undefined &&
        group.area > this.tripsToShare * this.areaOf(values, starts[index]) &&
        group.rank < index;
    }
    if (!anyShares) return undefined;
    const ranks = starts.map((start, index) =>
      this.place(values, start, this.groupOf(values, start, 0), index),
    );
    return [...starts.keys()].sort((first, second) => ranks[first] - ranks[second]);
  }

  /** Marks the record of one more trip, and returns the rank to run it at. Only trips of one `tier` are put together. */
  admit(values: Float64Array, start: number, rank: number, tier: number): number {
    return this.place(values, start, this.count(values, start, rank, tier), rank);
  }

  private count(values: Float64Array, start: number, rank: number, tier: number): Group | undefined {
    const group = this.groupOf(values, start, tier);
    if (!group) return undefined;
    group.area += this.areaOf(values, start);
    group.rank = Math.min(group.rank, rank);
    return group;
  }

  /** A trip much longer than the others would drag the shared search far out, so it goes alone. */
  private place(values: Float64Array, start: number, group: Group | undefined, rank: number): number {
    const others = group ? group.area / this.areaOf(values, start) : 0;
    const shares = others > this.tripsToShare;
    const unshared = group && this.mayJoinRunning ? 'if-running' : undefined;
    setSharing(values, start, !shares ? unshared : others > TRIPS_TO_BEAT_HIERARCHY ? 'always' : 'if-slow');
    return group ? group.rank - (shares ? HEAD_START : 0) : rank;
  }

  private areaOf(values: Float64Array, start: number): number {
    const from = endsOf(values, start);
    return this.rule.searchArea(values, from, from + PLACE_NUMBERS);
  }

  private groupOf(values: Float64Array, start: number, tier: number): Group | undefined {
    const settings = settingsOf(values, start);
    // A start is moved before any search, so it makes no odds to a shared one.
    if (settings !== this.settings)
      this.tripsToShare = isPlainSearch({ ...settings, snapStart: false })
        ? this.rule.tripsToShare(settings)
        : Infinity;
    this.settings = settings;
    const from = endsOf(values, start);
    if (this.tripsToShare === Infinity || from < 0) return undefined;
    const [x, y] = [values[from + PLACE_NUMBERS], values[from + PLACE_NUMBERS + 1]];
    for (let hash = ((x << 15) ^ y ^ (tier * 7919)) & 0x3fffffff; ; hash++) {
      const group = this.groups.get(hash) ?? { x, y, tier, area: 0, rank: Infinity };
      if (group.rank === Infinity) this.groups.set(hash, group);
      if (group.x === x && group.y === y && group.tier === tier) return group;
    }
  }
}
