import type { Id } from '../core/ids.js';
import type { CostUnit } from '../maps/cost-units.js';
import type { GraphMap } from '../maps/graph/model/graph-map.js';
import type { GridMap } from '../maps/grid/model/grid-map.js';
import type { Corners, Moves, Stagger } from '../maps/grid/types.js';
import type { PlaneMap } from '../maps/plane/model/plane-map.js';
import type { Profiles, Wall } from '../maps/profiles.js';
import type { GivenRound, TourProblem } from '../planner/tours/types.js';

/** A map of any kind. Check its `kind` to narrow it. */
export type AnyMap = GridMap | GraphMap | PlaneMap;

/** What a file holds: its text, its bytes (also as a `Blob` or a `Response`), or its parsed JSON. */
export type FileContent = string | ArrayBuffer | Uint8Array | object;

/** What `parseMap`, `parseTrips` and `parseProblems` take in place of a path. */
export interface ContentOptions {
  /** The file's name, path or address. It gives the ending, and names the file in messages. */
  name?: string | undefined;
  /** Fetches a file that the map refers to, such as a tileset. Its path starts from the folder in `name`. */
  load?: ((path: string) => FileContent | undefined | Promise<FileContent | undefined>) | undefined;
}

/** The options of `readMap`. */
export interface ReadMapOptions<Word extends string = 'wall'> {
  /** On a grid, how many neighbours a cell has, in place of what the file says. */
  moves?: Moves | undefined;
  /** On a grid, whether diagonal steps may pass walls, in place of what the file says. */
  corners?: Corners | undefined;
  /** On a grid of hexagons, their layout, in place of what the file says. */
  stagger?: Stagger | undefined;
  /** On a grid, walls grow by this much, in the world's units. */
  radius?: number | undefined;
  /** In Tiled, rules such as `layer:NAME`. In a matrix of cells, the values that are walls. */
  walls?: readonly string[] | undefined;
  /** In Tiled, `property:NAME`. */
  costs?: string | undefined;
  /** In Tiled, where tags come from: `class`, the default, or `property:NAME`. */
  tags?: string | undefined;
  /** In an OpenStreetMap extract, the profile of the map's own edges: `car` (the default), `truck`, `bike` or `foot`. Any other map must have this profile. */
  profile?: string | undefined;
  /** In an OpenStreetMap extract or GeoJSON lines, the side that traffic keeps to. `right` by default. */
  drivingSide?: 'right' | 'left' | undefined;
  /** On a grid or a graph, its profiles, in place of what the file says. */
  profiles?: Profiles<Word> | undefined;
  /** In Tiled, the object layer to read as a plane. */
  obstacles?: string | undefined;
  /** In a drawing or a matrix of cells, what each mark costs, and any tag that it has. */
  legend?: Readonly<Record<string, number | Wall<Word> | { tag: string; cost?: number }>> | undefined;
  /** On a graph, how far from an edge a point may be. */
  snapDistance?: number | undefined;
  /** On a graph, what the costs measure, where the file does not say. */
  costUnit?: CostUnit | undefined;
  /** In GeoJSON or an edge table, keeps the lines that a van may not take. */
  allLines?: boolean | undefined;
  /** On a plane, how far to keep from obstacles. */
  margin?: number | undefined;
  /** In an edge table, each row leads one way only. */
  directed?: boolean | undefined;
  /** GeoJSON coordinates are not degrees. */
  planar?: boolean | undefined;
  /** DIMACS positions are millionths of a degree. */
  microdegrees?: boolean | undefined;
  /** The GeoJSON property or table column that holds each edge's cost. */
  costProperty?: string | undefined;
  /** The GeoJSON property that holds each street's speed, in km/h if the positions are degrees. */
  speedProperty?: string | undefined;
  /** The unit of projected GeoJSON positions, which speeds need where the file does not give it. */
  positionUnit?: 'metres' | 'feet' | undefined;
  /** In an edge table, the headers of `from`, `to`, `id`, `cost`, `oneway` and `tag`, and those to `ignore`. */
  columns?: ColumnChoices | undefined;
  /** For a text file that is neither UTF-8 nor marked by a byte-order mark, such as `windows-1252`. */
  encoding?: string | undefined;
  /** Hears what a Tiled map holds, before it is read as a map. */
  onContents?: ((contents: Record<string, unknown>) => void) | undefined;
  /** Hears of each choice that the reader makes. */
  onNote?: ((note: string) => void) | undefined;
}

/** The header or headers of each field. Those under `ignore` are left out. A field may add a unit: `service (min)`. */
export type ColumnChoices = Readonly<Record<string, string | readonly string[]>>;

/** How a table is read. */
export interface TableOptions {
  /** Says which columns hold which fields, where their headers do not. */
  columns?: ColumnChoices | undefined;
  /** For a text file that is neither UTF-8 nor marked by a byte-order mark, such as `windows-1252`. */
  encoding?: string | undefined;
  /** Is told which columns were used as what. */
  onNote?: ((note: string) => void) | undefined;
}

/** The options of `readProblems`. */
export interface StopTableOptions extends TableOptions {
  /** The plan runs by the clock, as with a shift of 08:00-17:00, even if the table does not show it. */
  clockTimes?: boolean | undefined;
}

/** One problem of a file: a tour, a graph to find a Hamiltonian circuit in, or why it could not be read. */
export interface ProblemEntry<Place = unknown> {
  /** What the file calls it. */
  name: string;
  /** The tour, ready for `planner.tour`. */
  problem?: TourProblem<Place>;
  /** The `steps` of VROOM's vehicles, for `planner.evaluate` or as the rounds of `initial`. */
  rounds?: readonly GivenRound[] | undefined;
  /** The graph of a Hamiltonian problem. */
  graph?: GraphMap;
  /** Why it could not be read. */
  error?: unknown;
  /** The depot's number, in a format that numbers its nodes. */
  depotId?: number;
}

/** A route as plain data: one line of NDJSON. */
export interface RouteLine {
  /** The trip's position in its batch. */
  index: number;
  /** The trip's id, if it has one. */
  id?: unknown;
  /** How the search ended, or `failed`. */
  status: string;
  /** What the path costs, if there is one. */
  cost?: number;
  /** How long the path is, on a graph whose edges have lengths. */
  distance?: number;
  /** Whether the method guarantees the cheapest route. */
  exact?: boolean;
  /** The start, each turning point, and the end. */
  points?: number[][];
  /** On a graph, the ids of the nodes that it passes. */
  nodes?: Id[];
  /** On a graph, the ids of the edges that it takes. */
  edges?: Id[];
  /** How far the start and the goal lie from where they join a graph. */
  hops?: { from: number; to: number };
  /** With `toAny`, the index of the goal that it leads to. */
  goal?: number;
  /** With the setting `trace`, the places that were searched. */
  trace?: unknown[];
  /** The message of a route that failed. */
  error?: string;
}
