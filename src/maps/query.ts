import type { Arrays } from '../core/arrays.js';
import { inputError } from '../core/errors.js';
import { giveWay } from '../core/give-way.js';
import { NumberList } from '../core/structures/number-list.js';
import type { Algorithm, Settings, Status } from './settings.js';

export const DEFAULT_SETTINGS: Readonly<Settings> = {
  algorithm: 'auto',
  heuristic: undefined,
  maxExpansions: Infinity,
  maxCost: Infinity,
  approximate: false,
  nearest: false,
  within: undefined,
  inSight: false,
  snapStart: false,
  profile: undefined,
  size: 1,
  turnCost: 0,
  smooth: false,
  trace: false,
};

/** Between threads, every place is this many numbers. What they mean is up to the map kind. */
export const PLACE_NUMBERS = 2;

/** Some goals, whose places begin at `goals` in `values`. With `hasAreas`, the width and height of each follow those. */
export interface GoalList {
  values: Float64Array;
  goals: number;
  goalCount: number;
  hasAreas: boolean;
}

/** A trip as a searcher reads it. Its start is at `from` in `values`. */
export interface Query extends GoalList {
  settings: Readonly<Settings>;
  from: number;
  /** Whether an answer that falls short of the goal is to come with its `Region`. */
  wantsRegion: boolean;
  /**
   * When it takes one backward search from its goal, which other trips share: `always`, only where it would be slow
   * without, or only where that search is already running.
   */
  sharing: 'always' | 'if-slow' | 'if-running' | undefined;
  /** For a row of a table: what a searcher may keep for the later rows. */
  tableBytes?: number;
  /** For a row of a table on a map with lengths: whether the routes' distances are to follow their costs. */
  wantsDistances?: boolean;
}

export function queryOf(
  settings: Readonly<Settings>,
  values: Float64Array,
  from: number,
  goals: number,
  goalCount = 1,
): Query {
  return {
    settings,
    values,
    from,
    goals,
    goalCount,
    hasAreas: false,
    wantsRegion: false,
    sharing: undefined,
  };
}

export interface FieldQuery {
  /** As in a `GoalList`, from 0 on. */
  readonly places: Float64Array;
  readonly hasAreas: boolean;
  /** Whether the places are goals, not starts. */
  readonly backward: boolean;
  readonly maxCost: number;
  /** With goals: every place within this straight-line distance of one is a goal too. */
  readonly within: number | undefined;
  readonly inSight: boolean;
  /** For a field that follows edits: its arrays so far, if they are to be repaired, and their version. */
  readonly live?: { readonly arrays: Arrays | undefined; readonly version: number };
}

/** What a searcher fills in. One object serves every query of a job. */
export class Outcome {
  status: Status = 'unreachable';
  cost = 0;
  /** NaN unless the map has lengths. */
  distance: number = Number.NaN;
  exact = false;
  expansions = 0;
  /** Whether an index that the map lacks would have served the trip. */
  lackedIndex = false;
  /** Which of the query's goals was reached. */
  goal = 0;
  /** The path, in the map kind's own numbers. */
  readonly path: NumberList = new NumberList();
  readonly trace: NumberList = new NumberList();

  clear(): void {
    this.status = 'unreachable';
    this.exact = this.lackedIndex = false;
    this.distance = Number.NaN;
    this.cost = this.expansions = this.goal = this.path.length = this.trace.length = 0;
  }
}

/** A place at exactly `maxCost` stays in range although sums round. */
export const MAX_COST_ROUNDING: number = 1 + 1e-9;

/** Whether the settings ask only for the cheapest way between two places, so that any exact search serves. */
export function isPlainSearch({
  algorithm,
  heuristic,
  maxExpansions,
  maxCost,
  turnCost,
  nearest,
  within,
  snapStart,
  trace,
}: Readonly<Settings>): boolean {
  return (
    algorithm === 'auto' &&
    !heuristic &&
    maxExpansions === Infinity &&
    maxCost === Infinity &&
    turnCost === 0 &&
    !nearest &&
    within === undefined &&
    !snapStart &&
    !trace
  );
}

export function hasLimits({ maxExpansions, maxCost }: Readonly<Settings>): boolean {
  return maxExpansions < Infinity || maxCost < Infinity;
}

/** Whether its search uses no estimate. */
export function isBlind({ algorithm }: Readonly<Settings>): boolean {
  return algorithm === 'dijkstra' || algorithm === 'bfs' || algorithm === 'dfs';
}

/** Throws for an algorithm that a kind of map does not have, or a setting that it cannot take. */
export function checkSupport(
  settings: Readonly<Settings>,
  map: string,
  algorithms: readonly Algorithm[],
  unsupported: readonly (keyof Settings)[],
): void {
  if (!algorithms.includes(settings.algorithm)) {
    throw inputError(
      `algorithm: "${settings.algorithm}" does not fit ${map}; expected one of ${algorithms.join(', ')}`,
    );
  }
  const name = unsupported.find((candidate) => settings[candidate] !== DEFAULT_SETTINGS[candidate]);
  if (name) throw inputError(`${name} does not apply to ${map}`);
}

const scratchOutcome = new Outcome();

/** The cost from the query's start to one of its goals, and the work that it took. */
export function costOfRoute(
  router: { route(query: Query, outcome: Outcome): void },
  query: Query,
  goal: number,
): { cost: number; distance: number; expansions: number } {
  // Short routes never reach a checkpoint of their budgets, however many there are.
  giveWay();
  const outcome = scratchOutcome;
  outcome.clear();
  router.route(
    queryOf(query.settings, query.values, query.from, query.goals + PLACE_NUMBERS * goal),
    outcome,
  );
  const { status, cost, distance, expansions } = outcome;
  return status === 'found'
    ? { cost, distance, expansions }
    : { cost: Infinity, distance: Infinity, expansions };
}
