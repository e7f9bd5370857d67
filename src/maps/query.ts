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
}

export const DEFAULT_SETTINGS: Readonly<Settings> = {
  algorithm: 'auto',
  heuristic: undefined,
  maxExpansions: Infinity,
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
}

/** What a searcher fills in. One object serves every query of a job. */
export class Outcome {
  status: Status = 'unreachable';
  cost = 0;
  exact = false;
  expansions = 0;
  /** The path, in the map kind's own numbers. */
  readonly path: NumberList = new NumberList();

  clear(): void {
    this.status = 'unreachable';
    this.exact = false;
    this.cost = this.expansions = this.path.length = 0;
  }
}
