import type { Id } from '../../../core/ids.js';
import type { CostUnit } from '../../cost-units.js';
import type { Profile } from '../../profiles.js';

/** Who may pass. No route takes a `destination` street as a short cut, nor a `private` one even between those. */
export type GraphAccess = 'destination' | 'private';

/** A node of a graph. */
export interface GraphNode {
  /** What edges and trips call it. */
  id: Id;
  /** Its position, `[x, y]` or `[longitude, latitude]`. */
  at?: readonly number[] | undefined;
  /** A gate, which routes pass only to reach or leave an end. */
  access?: GraphAccess | undefined;
  /** Anything of the user's. It never goes to the workers. */
  data?: unknown;
}

/** An edge of a graph. */
export interface GraphEdge {
  /** Its index by default. */
  id?: Id | undefined;
  /** The id of the node where it starts. */
  from: Id;
  /** The id of the node where it ends. */
  to: Id;
  /** By default its `length`, or the distance between its nodes if both have positions, else 1. */
  cost?: number | undefined;
  /** What it adds to a route's `distance`. If only other edges have one, the distance between its nodes. */
  length?: number | undefined;
  /** For an edge that differs from the graph's `directed`. */
  directed?: boolean | undefined;
  /** Closed until an edit opens it. */
  blocked?: boolean | undefined;
  /** Routes may take it, but points beside it join another edge, as with a motorway. */
  noStopping?: boolean | undefined;
  /** Routes take it only to reach or leave an end. */
  access?: GraphAccess | undefined;
  /** A tour's vehicles do not turn round on it, and serve its stops on their own side. */
  mainRoad?: boolean | undefined;
  /** The name of its street. */
  name?: string | undefined;
  /** What profiles know it by. */
  tag?: string | null | undefined;
}

/** Describes a graph, by one of `edges`, `matrix` and `adjacency`. */
export interface GraphOptions<Word extends string = 'wall'> {
  /** If given, edges may name no other nodes. */
  nodes?: readonly (GraphNode | Id)[] | undefined;
  /** The edges, each with its two nodes. */
  edges?: readonly GraphEdge[] | undefined;
  /** From row to column, where 0 or `null` is no edge. */
  matrix?: readonly ArrayLike<number | null>[] | undefined;
  /** For each node, a list of its neighbours, or their costs. */
  adjacency?: Readonly<Record<string, readonly Id[] | Readonly<Record<string, number>>>> | undefined;
  /** False by default for `edges`. The other two forms are directed as written. */
  directed?: boolean | undefined;
  /** Positions are `[longitude, latitude]`, and lengths metres. */
  geographic?: boolean | undefined;
  /** A point farther than this from every edge is `outside`. By default 1,000 metres, or the longest edge. */
  snapDistance?: number | undefined;
  /** What the costs measure. Geographic costs that equal their edges' lengths are known to be metres. */
  costUnit?: CostUnit | undefined;
  /** Points avoid small components that lead nowhere. By default true if the graph is `geographic`. */
  streets?: boolean | undefined;
  /** Lists of two or more edges' ids. No route takes the edges of a list one after another. */
  bannedTurns?: readonly (readonly Id[])[] | undefined;
  /** The side of the street on which vehicles drive: `right` by default. */
  drivingSide?: 'right' | 'left' | undefined;
  /** In a saved OpenStreetMap extract, its ways for all profiles. It is not meant to be written by hand. */
  extract?: unknown;
  /** Whom the map's data is owed to, for outputs to show. */
  credit?: string | undefined;
  /** Ways of moving, by name. */
  profiles?: Readonly<Record<string, Pick<Profile<Word>, 'costs' | 'others'>>> | undefined;
  /** Tags that edits may use, beside those that edges and profiles name. */
  tagNames?: readonly string[] | undefined;
}

/** Closes an edge, opens it, or gives it a new cost or tag. The id of a way, or the name of a street, stands for all its edges. */
export type GraphEdit =
  | { block: Id }
  | { open: Id }
  | { paint: Id; cost: number; tag?: string | null }
  | { paint: Id; tag: string | null };
