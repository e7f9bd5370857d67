// An index as the main thread knows it. Its builder is attached in the engine (see index-work.ts), so that no
// builder enters the main thread's bundle.
import type { Arrays } from '../core/arrays.js';

export interface IndexCost {
  /** What it takes while it is built. It may be a guess: a build that needs more says so. */
  readonly bytes: number;
  /** About how many trips it takes to win back the time of building it. */
  readonly paybackTrips: number;
  /**
   * For an index too large to build on the chance that it is used: how many expansions the searches that lack it take
   * before it is built.
   */
  readonly earnedAfter?: number;
}

export interface RepairRule<Name = string> {
  /** The arrays that a repair writes to. All repairs of one build share the others. */
  readonly rewrites: readonly Name[];
  /** Past this many changed cells or edges it waits to be built again, and a map that did not suit it is retried. */
  readonly mostChanges: number;
}

/** An index that holds `Data`, for the maps that `Subject` describes. */
export interface IndexDefinition<Data extends Arrays, Subject = never> {
  readonly name: string;
  cost(subject: Subject): IndexCost;
  /** Whether it is wrong once a cell or edge that cost `before` when it was made costs `after`. Missing if it never is. */
  readonly spoiledBy?: (before: number, after: number) => boolean;
  /** With this, a spoiled index is on offer as stale until it is repaired or built again. */
  readonly repair?: RepairRule<keyof Data & string>;
  /** Whether the trips that it serves need no other index, as with a hierarchy. */
  readonly answersAlone?: boolean;
  /** The name of a larger index, beside which this one is of no use. */
  readonly standsInFor?: string;
  /** Whether it only bounds costs from below, and so may be made for lower costs than the map's. */
  readonly isLowerBound?: boolean;
  /** Carries the type. It has no value at run time. */
  readonly '~data'?: Data;
}

/** A definition, applied to one map. */
export interface IndexPlan extends IndexCost, Omit<IndexDefinition<Arrays>, 'cost' | '~data'> {}

export function planOf<Data extends Arrays, Subject>(
  definition: IndexDefinition<Data, Subject>,
  subject: Subject,
): IndexPlan {
  return { ...definition, ...definition.cost(subject) };
}

/** A cell or edge whose cost is no longer the one that an index was made for. A wall costs `Infinity`. */
export interface CostChange {
  /** The number of the cell or edge. */
  readonly key: number;
  readonly before: number;
  readonly after: number;
}

/** Between threads, a change is its three numbers. */
export const CHANGE_NUMBERS = 3;

export function readChanges(values: Float64Array): CostChange[] {
  const changes: CostChange[] = [];
  for (let start = 0; start < values.length; start += CHANGE_NUMBERS)
    changes.push({ key: values[start] | 0, before: values[start + 1], after: values[start + 2] });
  return changes;
}

/** An index that was right before these changes. They are all there, whether or not they spoil it. */
export interface StaleIndex<Data = Arrays> {
  readonly data: Data;
  readonly changes: readonly CostChange[];
}

/** The indexes of one version of a map, by name. Read them with `indexIn` and `staleIndexIn`. */
export interface IndexView {
  /** Those that are right for it. */
  readonly indexes: Readonly<Record<string, Arrays | undefined>>;
  /** Those that await repair. */
  readonly staleIndexes?: Readonly<Record<string, StaleIndex | undefined>>;
}

/** False for the build of a map that turned out not to suit the index. */
export function hasData(arrays: Arrays | undefined): arrays is Arrays {
  return arrays !== undefined && Object.keys(arrays).length > 0;
}

export function indexIn<Data extends Arrays>(
  view: IndexView,
  { name }: IndexDefinition<Data>,
): Data | undefined {
  const data = view.indexes[name];
  return hasData(data) ? (data as Data) : undefined;
}

/** Where `indexIn` gives nothing, a searcher may use this for the trips that the changes cannot affect. */
export function staleIndexIn<Data extends Arrays>(
  view: IndexView,
  { name }: IndexDefinition<Data>,
): StaleIndex<Data> | undefined {
  const stale = view.staleIndexes?.[name];
  return hasData(stale?.data) ? (stale as StaleIndex<Data>) : undefined;
}
