import { readQuery, setCrowd } from '../../jobs/trip.js';
import type { CrowdRule } from '../../maps/capabilities.js';
import type { LiveMap } from '../../maps/map-kind.js';
import { isPlainSearch, type Query } from '../../maps/query.js';

interface Crowd {
  /** What its trips would cost if each were searched alone. */
  area: number;
  /** Its trips all take this rank, so that they run together and one search serves them. */
  rank: number;
}

const NO_CROWDS: CrowdRule = { crowdSize: () => Infinity, searchArea: () => 0 };

/** Members run just before the trips that came too early to be known as members. */
const HEAD_START = 1e-6;
/** About how many trips through a hierarchy take as long as one backward search. */
const THRONG_SIZE = 100;

/**
 * Finds the trips that are cheaper to answer from one backward search from their common goal. The choice
 * is made here, from the trips alone, so that it does not depend on timing.
 */
export class Crowds {
  private readonly rule: CrowdRule;
  private readonly allowsGuests: boolean;
  private readonly crowds: Map<string, Crowd> = new Map();

  constructor(map: LiveMap, deterministic: boolean) {
    this.rule = map.capabilities.crowds ?? NO_CROWDS;
    this.allowsGuests = !deterministic;
  }

  /** Marks the records of a whole batch, and returns their numbers in an order that keeps each crowd together. */
  gather(values: Float64Array, starts: readonly number[]): number[] {
    const order = starts.map((_, index) => index);
    let hasMembers = false;
    for (const index of order) {
      const query = readQuery(values, starts[index]);
      const crowd = this.count(query, index, 0);
      hasMembers ||= crowd !== undefined && this.isMember(query, crowd);
    }
    if (!hasMembers) return order;
    const ranks = starts.map((start, index) => {
      const query = readQuery(values, start);
      return this.place(query, start, this.crowdOf(query, 0), index);
    });
    return order.sort((first, second) => ranks[first] - ranks[second]);
  }

  /** Marks the record of one more trip, and returns the rank to run it at. Only trips of one `tier` are put together. */
  admit(values: Float64Array, start: number, rank: number, tier: number): number {
    const query = readQuery(values, start);
    return this.place(query, start, this.count(query, rank, tier), rank);
  }

  private count(query: Query, rank: number, tier: number): Crowd | undefined {
    const crowd = this.crowdOf(query, tier);
    if (!crowd) return undefined;
    crowd.area += this.rule.searchArea(query.values, query.from, query.goals);
    crowd.rank = Math.min(crowd.rank, rank);
    return crowd;
  }

  private place(query: Query, start: number, crowd: Crowd | undefined, rank: number): number {
    const isMember = crowd !== undefined && this.isMember(query, crowd);
    const { values, from, goals } = query;
    const isThrong = isMember && crowd.area > THRONG_SIZE * this.rule.searchArea(values, from, goals);
    setCrowd(
      values,
      start,
      isThrong ? 'throng' : isMember ? 'member' : crowd && this.allowsGuests ? 'guest' : undefined,
    );
    return crowd ? crowd.rank - (isMember ? HEAD_START : 0) : rank;
  }

  /** A trip much longer than the others would drag the shared search far out, so it goes alone. */
  private isMember({ settings, values, from, goals }: Query, crowd: Crowd): boolean {
    return crowd.area > this.rule.crowdSize(settings) * this.rule.searchArea(values, from, goals);
  }

  private crowdOf({ settings, values, goals, goalCount }: Query, tier: number): Crowd | undefined {
    // A start is moved before any search, so it makes no odds to a shared one.
    const isPlain = isPlainSearch(settings.snapStart ? { ...settings, snapStart: false } : settings);
    if (goalCount !== 1 || this.rule.crowdSize(settings) === Infinity || !isPlain) return undefined;
    const key = `${values[goals]} ${values[goals + 1]} ${tier}`;
    if (!this.crowds.has(key)) this.crowds.set(key, { area: 0, rank: Infinity });
    return this.crowds.get(key);
  }
}
