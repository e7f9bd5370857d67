/** The types that differ between kinds of map. */
export interface MapTypes {
  /** A place as callers give it. */
  place: unknown;
  /** The path of a found route. */
  path: { points(): number[][] };
  /** One change, for `planner.edit`. */
  edit: unknown;
  /** What `planner.map` returns. */
  map: unknown;
  /** A place as traces and fields give it. */
  spot: unknown;
  /** What `planner.raycast` meets. */
  hit: unknown;
}

/** The types of a planner without a map, which solves tours between points or the rows of a matrix. */
export interface NoMapTypes {
  /** A point, or a row of the problem's `matrix`. */
  place: number | readonly number[];
  /** Rounds have no legs. */
  path: never;
  /** There is nothing to edit. */
  edit: never;
  /** There is no map. */
  map: never;
  /** There are no traces or fields. */
  spot: never;
  /** There are no rays. */
  hit: never;
}

/** A map as users hold it: checked, unchanging, and free of threads. */
export interface PlannerMap<Types extends MapTypes = MapTypes> {
  /** `grid`, `graph` or `plane`. */
  readonly kind: string;
  /** Carries the map's types to its planner. It has no value at run time. */
  readonly '~types': Types;
}

/** The cheapest way between every place and the nearest of some goals or starts. */
export interface Field<Place, Spot> {
  /** The version of the map that it was worked out on. */
  readonly version: number;
  /** `found`, or why the field is empty: all its goals or starts are in walls, or off the map. */
  readonly status: 'found' | 'blocked-goal' | 'blocked-start' | 'outside';
  /** `Infinity` where there is no route, or none within `maxCost`. */
  cost(place: Place): number;
  /** The next place toward the goal, or back toward the start. `null` at those, and where the cost is infinite. */
  next(place: Place): Spot | null;
  /** A unit vector from a position toward `next`. `null` where that is, and where the way goes on by a link. */
  direction(point: Place): [x: number, y: number] | null;
  /** Every place with a finite cost. */
  places(): Spot[];
}

/** A field that follows the map's edits. Its `next` never leads into a wall of the present map. */
export interface LiveField<Place, Spot> extends Field<Place, Spot> {
  /** Resolves when the field has seen the present version. */
  updated(): Promise<void>;
  /** Stops following edits. */
  close(): void;
}

/** Who is moving, for the questions that a planner answers at once. */
export interface UnitOptions {
  /** One of the map's profiles. Without it, tags and layers are ignored. */
  profile?: string | undefined;
  /** On a grid, the unit covers size × size cells. */
  size?: number | undefined;
}

/** The options of `planner.connected`. */
export interface ConnectedOptions extends UnitOptions {
  /** What to take for walls: areas of a grid, or the ids of a graph's edges. */
  ifBlocked?: readonly (readonly number[] | string | number)[] | undefined;
}

/** The options of `planner.isClear`. */
export interface ClearOptions {
  /** How far along its path the unit has come, as for `path.at`. What lies behind it is not looked at. */
  after?: number | undefined;
}

/** A plane's corners that can bend a path, and the pairs of them that a path can join. */
export interface SightLines {
  /** Each corner, as `[x, y]`. */
  corners: number[][];
  /** The two ends of each line. */
  lines: [number[], number[]][];
}

/** The types that follow from a map, from one of several, or from `null`. */
export type TypesOf<Model> = Model extends PlannerMap ? Model['~types'] : NoMapTypes;
