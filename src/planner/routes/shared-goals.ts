import { readQuery, setSharing } from '../../jobs/trip.js';
import type { SharedGoalRule } from '../../maps/capabilities.js';
import type { LiveMap } from '../../maps/map-kind.js';
import { isPlainSearch, type Query } from '../../maps/query.js';

interface Group {
  /** What its trips would cost if each were searched alone. */
  area: number;
  /** Its trips all take this rank, so that they run together and one search serves them. */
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
  private readonly groups: Map<string, Group> = new Map();

  constructor(map: LiveMap, deterministic: boolean) {
    this.rule = map.capabilities.sharedGoals ?? NEVER_SHARED;
    this.mayJoinRunning = !deterministic;
  }

  /** Marks the records of a whole batch, and returns their numbers in an order that keeps those with one goal together. */
  gather(values: Float64Array, starts: readonly number[]): number[] {
    const order = starts.map((_, index) => index);
    let anyShares = false;
    for (const index of order) {
      const query = readQuery(values, starts[index]);
      const group = this.count(query, index, 0);
      anyShares ||= group !== undefined && this.shares(query, group);
    }
    if (!anyShares) return order;
    const ranks = starts.map((start, index) => {
      const query = readQuery(values, start);
      return this.place(query, start, this.groupOf(query, 0), index);
    });
    return order.sort((first, second) => ranks[first] - ranks[second]);
  }

  /** Marks the record of one more trip, and returns the rank to run it at. Only trips of one `tier` are put together. */
  admit(values: Float64Array, start: number, rank: number, tier: number): number {
    const query = readQuery(values, start);
    return this.place(query, start, this.count(query, rank, tier), rank);
  }

  private count(query: Query, rank: number, tier: number): Group | undefined {
    const group = this.groupOf(query, tier);
    if (!group) return undefined;
    group.area += this.rule.searchArea(query.values, query.from, query.goals);
    group.rank = Math.min(group.rank, rank);
    return group;
  }

  private place(query: Query, start: number, group: Group | undefined, rank: number): number {
    const shares = group !== undefined && this.shares(query, group);
    const { values, from, goals } = query;
    const isMany = shares && group.area > TRIPS_TO_BEAT_HIERARCHY * this.rule.searchArea(values, from, goals);
    setSharing(
      values,
      start,
      isMany ? 'always' : shares ? 'if-slow' : group && this.mayJoinRunning ? 'if-running' : undefined,
    );
    return group ? group.rank - (shares ? HEAD_START : 0) : rank;
  }

  /** A trip much longer than the others would drag the shared search far out, so it goes alone. */
  private shares({ settings, values, from, goals }: Query, group: Group): boolean {
    return group.area > this.rule.tripsToShare(settings) * this.rule.searchArea(values, from, goals);
  }

  private groupOf({ settings, values, goals, goalCount }: Query, tier: number): Group | undefined {
    // A start is moved before any search, so it makes no odds to a shared one.
    const isPlain = isPlainSearch(settings.snapStart ? { ...settings, snapStart: false } : settings);
    if (goalCount !== 1 || this.rule.tripsToShare(settings) === Infinity || !isPlain) return undefined;
    const key = `${values[goals]} ${values[goals + 1]} ${tier}`;
    if (!this.groups.has(key)) this.groups.set(key, { area: 0, rank: Infinity });
    return this.groups.get(key);
  }
}
