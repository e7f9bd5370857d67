import type { Arrays, NumberArray } from '../core/arrays.js';
import type { NumberList } from '../core/structures/number-list.js';
import type { Capabilities, SearcherCapabilities, TourVehicle } from './capabilities.js';
import type { CostUnit } from './cost-units.js';
import type { IndexPlan, IndexView } from './index-definition.js';
import type { IndexWork } from './index-work.js';
import type { PackedMap, SavedIndexes } from './map-file.js';
import type { Region } from './network/region.js';
import type { Outcome, Query } from './query.js';
import type { Settings, Status } from './settings.js';
import type { MapTypes } from './types.js';

/** The main thread's side of a map kind. */
export interface LiveMap<Types extends MapTypes = MapTypes> {
  /** Arrays that no edit changes. Workers share one copy. */
  readonly fixed: Arrays;
  /** Arrays that edits change. Workers see snapshots of them. */
  readonly arrays: Arrays;
  /** Whether one of `arrays` is only for deriving maps, so that workers need no copy. */
  isPrivate?(name: string): boolean;
  /** What one worker needs for its searches. */
  readonly scratchBytes: number;
  /** What its costs measure, where that is known. */
  readonly costUnit?: CostUnit | undefined;
  /** Whether its routes have a distance beside their cost. */
  readonly hasLengths?: boolean;
  /** Why this map cannot offer some capabilities of its kind, by their names. */
  readonly refusals?: Readonly<Record<string, string>>;
  /** Whether a table of costs need only be half worked out, since every route costs the same backward. */
  readonly isReversible?: boolean;
  readonly capabilities: Readonly<Partial<Capabilities<Types>>>;
  /** Missing if no setting calls for a derived map. */
  readonly derivation?: Derivation<Types>;
  /** The few plain values that describe the present version. */
  facts(): unknown;
  /** Does what edits have put off, as part of the latest one. Its costs and facts are right only after this. */
  catchUp?(journal: Journal): void;
  /** Makes the facts those of a newly opened copy. Missing where edits keep them so. */
  remeasure?(): void;
  /** The indexes that suit the present version, the smallest first. */
  indexes(): IndexPlan[];
  /** The names of those that trips with these settings would use, the most useful first. */
  indexesFor(settings: Readonly<Settings>, isBuilt: (name: string) => boolean): readonly string[];
  /** Tells one place from a list of places. */
  isOnePlace(value: unknown): boolean;
  /** Checks a place and adds its `PLACE_NUMBERS` numbers. */
  writePlace(place: unknown, field: string, output: NumberList): void;
  /** Throws if the settings do not fit this map. */
  admit(settings: Readonly<Settings>): void;
  readTrace(values: Float64Array): Types['spot'][];
  readPath(values: Float64Array, start: number, end: number): Types['path'];
  /** Checks each edit inside `check`, and returns what applies them all. That step cannot fail. */
  checkEdits(edits: readonly unknown[], check: EditCheck): (journal: Journal) => void;
  /** `clearAt` is a version in which the path is known to have been clear. */
  isClear(path: unknown, clearAt?: number): boolean;
  /** False if an answer given on an earlier version is wrong now, or if that is hard to tell. */
  stillRefuses(refusal: Refusal): boolean;
  toMap(): Types['map'];
  /** The present map for a saved file. Missing where its JSON is small enough. */
  pack?(): PackedMap;
  /** What opening the map has worked out, where that is slow. It is saved with the indexes. */
  savedLayout?(): Arrays;
}

/** Gives the indexes that were saved for a newly opened or derived map, if any were. */
export type IndexFinder = (map: LiveMap, isDerived: boolean) => SavedIndexes;

export function sharedArraysOf({ arrays, isPrivate }: LiveMap): Arrays {
  return Object.fromEntries(Object.entries(arrays).filter(([name]) => !isPrivate?.(name)));
}

/** How a kind of map derives others: see `derivation.ts`. */
export interface Derivation<Types extends MapTypes> {
  /** What one worker keeps for each derived map, beside the scratch that they all share. */
  readonly scratchBytes: number;
  /** The cache that a worker needs for each, if a small one would be emptied again and again. */
  readonly cacheBytes?: number;
  /** The map that such trips take, or `BASE_KEY`. */
  keyOf(settings: Readonly<Settings>): number;
  /** Likewise for a tour's vehicle. Throws for what the map cannot heed. Missing where only the profile counts. */
  keyOfVehicle?(vehicle: TourVehicle): number;
  /** The units that a derived map is for. */
  unitOf(key: number): { profile: string | undefined; size: number };
  /** The map that a path was planned on. */
  keyOfPath(path: unknown): number;
  /** From the present version, or from the `arrays` of an earlier one. */
  derive(key: number, arrays?: Arrays): DerivedMap<Types>;
}

export interface DerivedMap<Types extends MapTypes> {
  readonly map: LiveMap<Types>;
  /** Applies what the latest edits of its source mean to it. Only for a map that has followed all before them. */
  readonly follow: (journal: Journal) => void;
  /** Whether edits have left it unlike a newly derived map, in a way that `remeasure` does not undo. */
  readonly hasHistory?: () => boolean;
}

/** Runs the check of one edit, and names the edit in any complaint. */
export type EditCheck = <Checked>(index: number, check: () => Checked) => Checked;

/** An answer that did not reach the goal. */
export interface Refusal {
  readonly query: Query;
  readonly status: Status;
  readonly version: number;
  /** The path of a partial route. */
  readonly path: unknown;
  /** What could be reached from the start, if the query asked for it. */
  readonly reached: Region | undefined;
}

/** What an edit reports, before it writes. */
export interface Journal extends ChangeNotes {
  /** The version that the edits make. */
  readonly version: number;
  touch(name: string, start: number, end: number): void;
  replace(name: string, array: NumberArray): void;
}

/** What an edit tells the indexes. A wall or a blocked edge costs `Infinity`. */
export interface ChangeNotes {
  /** How many changes of one edit some index could be repaired for. */
  mostListed(affected?: Affected): number;
  noteCost(key: number, before: number, after: number, affected?: Affected): void;
  /** For changes that are too large to repair. */
  noteUnlisted(ways: 'dearer' | 'cheaper', affected?: Affected): void;
}

/** Which indexes a change affects, if not all: those that are `isLowerBound`, or the others. */
export type Affected = 'bounds' | 'exact';

/** One version of a map, as a worker sees it. */
export interface MapView<Facts = unknown, MapArrays = Arrays> extends IndexView {
  readonly facts: Facts;
  /** The fixed arrays and the snapshot's. */
  readonly arrays: MapArrays;
}

/** A worker's side of a map kind. There is one for each map, and it owns the scratch. */
export interface Engine {
  readonly scratchBytes: number;
  attach(view: MapView): Searcher;
  /** An engine with this one's scratch, and caches of its own. */
  forDerivedMap?(cacheBytes: number): Engine;
}

export interface Searcher extends IndexWork, Partial<SearcherCapabilities> {
  /** What it holds for its own version, beside the engine's scratch. */
  readonly scratchBytes?: number;
  /** On a map that has crowds, whose bodies meet its walls. */
  readonly view?: MapView;
  route(query: Query, outcome: Outcome): void;
  /** What can be reached from the query's start. */
  regionOf(query: Query): Region | undefined;
  /** Adds the cost from the query's start to each of its goals. The `rows` queries of a table share their `values`. */
  costs(query: Query, output: NumberList, rows: number): void;
}
