import { NumberList } from '../core/number-list.js';

export const ALGORITHMS = ['auto', 'astar', 'dijkstra', 'bfs', 'dfs', 'greedy', 'jps'] as const;
export type Algorithm = (typeof ALGORITHMS)[number];

export const HEURISTICS = ['octile', 'manhattan', 'euclidean', 'squared', 'zero'] as const;
export type Heuristic = (typeof HEURISTICS)[number];

export const STATUSES = [
  'found',
  'partial',
  'unreachable',
  'blocked-start',
  'blocked-goal',
  'outside',
  'limit-reached',
] as const;
export type Status = (typeof STATUSES)[number];

/** How a trip is to be planned. */
export interface Settings {
  /** `auto` is the fastest exact method that is ready. */
  algorithm: Algorithm;
  /** The estimate that guides `astar`, `greedy` and `jps`. Naming one turns landmarks off. */
  heuristic: Heuristic | undefined;
  /** The search gives up after this many steps of work, with the status `limit-reached`. */
  maxExpansions: number;
  /** Trades a few percent of cost for speed, where exact search is slow. */
  approximate: boolean;
  /** With no route to the goal, go to the reachable place that is closest to it. */
  nearest: boolean;
  /** Stop at the cheapest place within this straight-line distance of the goal. */
  within: number | undefined;
  /** On a grid, the unit covers size × size cells, and its place is its top left cell. */
  size: number;
  /** On a grid, what each change of direction costs. */
  turnCost: number;
  /** On a grid, use straight segments at any angle where they are no dearer. */
  smooth: boolean;
  /** List the places that were searched, as the route's `trace`. */
  trace: boolean;
}

export const DEFAULT_SETTINGS: Readonly<Settings> = {
  algorithm: 'auto',
  heuristic: undefined,
  maxExpansions: Infinity,
  approximate: false,
  nearest: false,
  within: undefined,
  size: 1,
  turnCost: 0,
  smooth: false,
  trace: false,
};

/** Between threads, every place is this many numbers. What they mean is up to the map kind. */
export const PLACE_NUMBERS = 2;

/** A trip as a searcher reads it. The places are at `from` and `goals` in `values`. */
export interface Query {
  settings: Readonly<Settings>;
  values: Float64Array;
  from: number;
  goals: number;
  goalCount: number;
  /** Whether an answer that falls short of the goal is to come with its `Region`. */
  wantsRegion: boolean;
  /** A `member` shares a backward search from its goal. A `guest` may use one that is already there. */
  crowd: 'member' | 'guest' | undefined;
}

export function queryOf(
  settings: Readonly<Settings>,
  values: Float64Array,
  from: number,
  goals: number,
  goalCount = 1,
): Query {
  return { settings, values, from, goals, goalCount, wantsRegion: false, crowd: undefined };
}

/** The query with only one of its goals. */
export function singleQuery({ settings, values, from, goals }: Query, goal: number): Query {
  return queryOf(settings, values, from, goals + PLACE_NUMBERS * goal);
}

export interface FieldQuery {
  readonly places: Float64Array;
  /** Whether the places are goals, not starts. */
  readonly backward: boolean;
  readonly maxCost: number;
  readonly size: number;
}

/** What a searcher fills in. One object serves every query of a job. */
export class Outcome {
  status: Status = 'unreachable';
  cost = 0;
  exact = false;
  expansions = 0;
  /** Which of the query's goals was reached. */
  goal = 0;
  /** The path, in the map kind's own numbers. */
  readonly path: NumberList = new NumberList();
  readonly trace: NumberList = new NumberList();

  clear(): void {
    this.status = 'unreachable';
    this.exact = false;
    this.cost = this.expansions = this.goal = this.path.length = this.trace.length = 0;
  }
}
