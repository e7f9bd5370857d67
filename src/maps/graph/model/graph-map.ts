import type { Id } from '../../../core/ids.js';
import { MAP_FORMAT, STREETS_FORMAT } from '../../map-file.js';
import type { LiveMap } from '../../map-kind.js';
import type { Opener } from '../../opener.js';
import type { PlannerMap } from '../../types.js';
import type { GraphColumns, GraphRules } from './graph-parts.js';
import type { GraphPath } from './graph-path.js';
import type { GraphEdge, GraphEdit, GraphNode, GraphOptions } from './types.js';

const ACCESS_NAMES = [undefined, 'destination', 'private'] as const;

/** The types of a planner on a graph, as in `Planner<GraphTypes>`. */
export interface GraphTypes {
  /** A node's id, or a point, which joins the nearest edge. */
  place: Id | readonly number[];
  /** The path of a found route. */
  path: GraphPath;
  /** One change, for `planner.edit`. */
  edit: GraphEdit;
  /** What `planner.map` returns. */
  map: GraphMap;
  /** A place as traces, fields and moves give it. */
  spot: Id;
  /** A graph has no rays. */
  hit: never;
}

/** A checked graph. Make one with `graph()`. */
export class GraphMap implements PlannerMap<GraphTypes> {
  /** Tells this from a grid or a plane. */
  readonly kind = 'graph';
  /** How many nodes it has. */
  readonly nodeCount: number;
  /** How many edges it has, blocked ones included. */
  readonly edgeCount: number;
  /** @internal */
  readonly columns: GraphColumns;
  /** @internal */
  readonly rules: GraphRules;
  /** Carries the map's types to its planner. It has no value at run time. */
  declare readonly '~types': GraphTypes;
  readonly #open: Opener<GraphMap, GraphTypes>;

  /** @internal */
  constructor(columns: GraphColumns, rules: GraphRules, open: Opener<GraphMap, GraphTypes>) {
    this.#open = open;
    this.nodeCount = columns.nodeIds.list.length;
    this.edgeCount = columns.costs.length;
    this.columns = columns;
    this.rules = rules;
  }

  /** @internal */
  get isStreets(): boolean {
    return this.rules.streets ?? this.rules.geographic;
  }

  /** Whom the map's data is owed to, if anyone. */
  get credit(): string | undefined {
    return this.rules.credit;
  }

  /** A node with its position and the user's data. */
  node(id: Id): GraphNode | undefined {
    const index = this.columns.nodeIds.indexOf(id);
    return index < 0 ? undefined : this.nodeAt(index);
  }

  /** An edge with its ends and cost, or `undefined` for an unknown id. */
  edge(id: Id): GraphEdge | undefined {
    const index = this.columns.edgeIds.indexOf(id);
    return index < 0 ? undefined : this.edgeAt(index);
  }

  /** @internal A working copy for one planner. */
  open(memoryLimit?: number): LiveMap<GraphTypes> {
    return this.#open(this, memoryLimit);
  }

  /** The content of a map file, which `graph()` reads back. */
  toJSON(): GraphOptions & { kind: 'graph'; format: number; nodes: GraphNode[]; edges: GraphEdge[] } {
    const nodes = Array.from({ length: this.nodeCount }, (_, index) => this.nodeAt(index));
    const edges = Array.from({ length: this.edgeCount }, (_, index) => this.edgeAt(index));
    const { costUnit, streets, profiles, credit, drivingSide, ...rules } = this.rules;
    const { tagNames, bannedTurns, edgeIds, extract } = this.columns;
    const { nodeAccess, access, mainRoads, names } = this.columns;
    const hasStreetFields =
      extract ||
      drivingSide === 'left' ||
      [nodeAccess, access, mainRoads, names].some(({ length }) => length > 0);
    const optional = {
      ...(costUnit && { costUnit }),
      ...(this.isStreets !== rules.geographic && { streets }),
      ...(profiles?.all.length && { profiles: profiles.toJSON() }),
      ...(tagNames.length > 0 && { tagNames: [...tagNames] }),
      ...(credit && { credit }),
      ...(drivingSide === 'left' && { drivingSide }),
      ...(bannedTurns.length > 0 && {
        bannedTurns: bannedTurns.map((turn) => turn.map((edge) => edgeIds.list[edge])),
      }),
    };
    return {
      kind: 'graph',
      format: hasStreetFields ? STREETS_FORMAT : MAP_FORMAT,
      ...rules,
      ...optional,
      nodes,
      edges,
      ...(extract && { extract }),
    };
  }

  private nodeAt(index: number): GraphNode {
    const { nodeIds, positions, nodeAccess, data } = this.columns;
    const node: GraphNode = { id: nodeIds.list[index] };
    if (!Number.isNaN(positions[2 * index])) node.at = [positions[2 * index], positions[2 * index + 1]];
    if (nodeAccess[index]) node.access = ACCESS_NAMES[nodeAccess[index]];
    if (data.has(index)) node.data = data.get(index);
    return node;
  }

  private edgeAt(index: number): GraphEdge {
    const { nodeIds, edgeIds, ends, costs, lengths, oneWay, blocked, noStopping, tags, tagNames } =
      this.columns;
    const [from, to] = [nodeIds.list[ends[2 * index]], nodeIds.list[ends[2 * index + 1]]];
    const edge: GraphEdge = { id: edgeIds.list[index], from, to, cost: costs[index] };
    if (lengths.length > 0) edge.length = lengths[index];
    if (Boolean(oneWay[index]) !== this.rules.directed) edge.directed = !this.rules.directed;
    if (blocked[index]) edge.blocked = true;
    if (noStopping[index]) edge.noStopping = true;
    const { access, mainRoads, names } = this.columns;
    if (access[index]) edge.access = ACCESS_NAMES[access[index]];
    if (mainRoads[index]) edge.mainRoad = true;
    if (names[index] !== undefined) edge.name = names[index];
    if (tags[index]) edge.tag = tagNames[tags[index] - 1];
    return edge;
  }
}
