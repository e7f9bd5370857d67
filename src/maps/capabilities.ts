// What only some kinds of map can do. Code above the maps asks for a capability, never for a kind.
import type { Arrays } from '../core/arrays.js';
import { inputError } from '../core/errors.js';
import type { Steps } from '../core/steps.js';
import type { Adjacency } from '../core/structures/adjacency.js';
import type { AgentGraph } from '../core/structures/agent-graph.js';
import type { NumberList } from '../core/structures/number-list.js';
import type { FieldQuery } from './query.js';
import type { Settings } from './settings.js';
import type { Field, MapTypes, SightLines } from './types.js';

/** The main thread's side of each capability. It is `true` where all the work is the searcher's. */
export interface Capabilities<Types extends MapTypes> {
  fields: {
    read(arrays: Arrays, version: number): Field<Types['place'], Types['spot']>;
    /** Whether the present map has a way between a place and a field's `next` for it, in the field's direction. */
    leadsOn(place: unknown, next: Types['spot'], backward: boolean): boolean;
    /** For a map that repairs its live fields: writes what a searcher has given into their arrays so far, or into new ones. */
    update?(result: Arrays, arrays: Arrays | undefined): Arrays;
  };
  /** For a map on which a trip's ends may be more than places. */
  areas: {
    /** Like `writePlace`, but it also takes a position within a place. */
    writePosition(position: unknown, field: string, output: NumberList): void;
    /** Likewise for a goal. If that is an area, it gives the width and height. */
    writeGoal(goal: unknown, field: string, output: NumberList): readonly number[] | undefined;
  };
  rays: { cast(from: unknown, to: unknown): Types['hit'] | null };
  /** Both check their places. Each is asked of the map that is derived for the unit. */
  reach: {
    /** Whether there would be a route if the areas were walls. It leaves the map as it was. */
    connected(from: unknown, to: unknown, ifBlocked: readonly unknown[]): boolean;
    /** Up to `count` places that do not overlap, the cheapest to reach from the goal first. */
    spread(goal: unknown, count: number): Types['spot'][];
  };
  /** Whether a path can be walked from that distance on. The distance is above 0, and may be past its end. */
  progress: { isClear(path: unknown, after: number): boolean };
  agentGraph: {
    /** The spot of a place, or `NONE` off the map. Throws for a place that trips may have, but that no agent can stand on. */
    spotOf(place: unknown, field: string): number;
    isOpen(spot: number): boolean;
    /** Where robots may have headings, what a step south adds to a spot. A step east adds 1. */
    rowStep: number | undefined;
  };
  crowds: CrowdGround;
  adjacency: true;
  sightLines: true;
  lowerBounds: true;
  sharedGoals: SharedGoalRule;
  tourPlaces: TourPlaces<Types['path']>;
  waypoints: Waypoints<Types['path']>;
}

/** A searcher has each of these if its map has the capability of that name. */
export interface SearcherCapabilities {
  /** No other search may use the engine until its steps are over. Each array has a buffer of its own. */
  field(query: FieldQuery): Steps<Arrays>;
  /** The map as agents that move in turns see it, in the memory of `spare`. Nothing if it is too large. */
  agentGraph(spare?: AgentGraph): AgentGraph | undefined;
  /** The map as nodes and arcs. Nodes are numbered as in traces. */
  adjacency(): Adjacency;
  sightLines(): Steps<SightLines>;
  /** Row by row, what a route between each two of the written places costs at least. It takes no search. */
  lowerBounds(places: Float64Array): Float64Array;
}

/** The capabilities that a request cannot do without, and where a user finds each. */
const FOUND_ON = {
  fields: 'a grid or a graph',
  rays: 'a grid or a plane',
  reach: 'a grid or a graph',
  progress: 'a grid, a graph or a plane',
  agentGraph: 'a grid or a graph',
  crowds: 'a grid of squares',
  adjacency: 'a graph',
  sightLines: 'a plane',
  waypoints: 'a graph',
};

/** A capability of a planner's map, or an error that says which maps have it. It begins with `request`. */
export function requireCapability<
  Offered extends { [Key in Name]?: unknown },
  Name extends keyof typeof FOUND_ON,
>(
  {
    map,
    kind,
  }: {
    readonly map: { readonly capabilities: Offered; readonly refusals?: Readonly<Record<string, string>> };
    readonly kind: string;
  },
  name: Name,
  request?: string,
): NonNullable<Offered[Name]> {
  const capability = map.capabilities[name];
  const refusal = map.refusals?.[name];
  if (capability && !refusal) return capability;
  const reason = refusal ?? `it needs ${FOUND_ON[name]}, and this map is a ${kind}`;
  throw inputError(`${request ? `${request}: ` : ''}${reason}`);
}

/** For a map that agents can walk on freely. */
export interface CrowdGround {
  readonly width: number;
  readonly height: number;
  readonly firstCell: readonly [x: number, y: number];
  /** Begins to note new walls as of the present version, or with `notes` adds those of the latest edit. */
  noteWalls(version: number, notes?: WallNotes): WallNotes;
}

export interface WallNotes {
  /** Each cell that has become a wall since the last call, then the version in which it did. */
  take(): Int32Array;
}

/** For a map on which a tour cannot serve every place from where it lies. */
export interface TourPlaces<Path> {
  /**
   * Says how a tour serves each of the written places: the stops, then the depots. Throws for a depot that is off the map.
   * `fieldOf` gives nothing for a depot that no vehicle on this map uses.
   */
  settle(
    written: Float64Array,
    stops: number,
    fieldOf: (place: number) => string | undefined,
    isKerbside: (stop: number) => boolean,
  ): SettledPlace[];
  /** The same path, for ends that lie so much farther from it. */
  withHops(path: Path, from: number, to: number): Path;
}

export interface SettledPlace {
  /** What to write and route to in its place, on this map alone. Missing if it stays as it is. */
  readonly spot?: unknown;
  /** How far it has moved. */
  readonly hop: number;
  readonly street?: string | undefined;
}

/** For a map of streets: where points join it, and what a path passes. */
export interface Waypoints<Path> {
  /** Where the points of one journey join the streets. Nothing for one that has none within its radius. */
  join(points: readonly WantedPoint[]): (Waypoint | undefined)[];
  /** The closest spots on up to `count` edges, the nearest first. */
  nearest(point: WantedPoint, count: number): Waypoint[];
  /** One for each two points of the path that follow each other. */
  stretchesOf(path: Path): Stretch[];
}

export interface WantedPoint {
  readonly at: readonly [number, number];
  /** The map's `snapDistance` by default. */
  readonly radius: number | undefined;
  /** The side of the vehicle on which the point must lie. */
  readonly side: 'kerb' | 'opposite' | undefined;
}

export interface Waypoint {
  /** What to route to. */
  readonly place: unknown;
  readonly position: readonly number[];
  readonly hop: number;
  readonly street: string | undefined;
}

export interface Stretch {
  readonly cost: number;
  readonly length: number;
  readonly street: string | undefined;
  /** Whether more than two streets meet where it begins. */
  readonly isFromJunction: boolean;
}

/** What decides the map that a tour's vehicle drives on. */
export interface TourVehicle {
  readonly profile: string | undefined;
  /** In metres and tonnes. */
  readonly size: { readonly [Name in 'height' | 'width' | 'length' | 'weight']?: number | undefined };
  /** Whether any stop of its problem is. */
  readonly isKerbside: boolean;
}

/** For a map on which trips to one goal can share a search. */
export interface SharedGoalRule {
  /** How many equally long trips to one goal repay a backward search from it. */
  tripsToShare(settings: Readonly<Settings>): number;
  /** Grows as the work of a search between two written places does. */
  searchArea(values: Float64Array, from: number, to: number): number;
}
