import {
  checkBoolean,
  checkChoice,
  checkFields,
  checkFinite,
  checkList,
  isObject,
} from '../../../core/checks.js';
import { checkPosition, distanceBetween } from '../../../core/earth.js';
import { expected, inputError, show } from '../../../core/errors.js';
import { checkId, Ids } from '../../../core/ids.js';
import { COST_UNIT_NAMES } from '../../cost-units.js';
import { checkEdgeCost } from '../../map-file.js';
import { checkName, MOST_TAGS, ProfileTable } from '../../profiles.js';
import { openGraph } from '../live/live-graph.js';
import { ACCESS, type Extract, STREET_PROFILES } from '../streets/extract.js';
import { GraphMap } from './graph-map.js';
import type { GraphRules } from './graph-parts.js';

export const MOST_NODES = 10_000_000;
export const MOST_EDGES = 16_000_000;

const NODE_FIELDS = ['id', 'at', 'access', 'data'];
const EDGE_FIELDS = [
  'id',
  'from',
  'to',
  'cost',
  'length',
  'directed',
  'blocked',
  'noStopping',
  'access',
  'mainRoad',
  'name',
  'tag',
];

function levelOf(access: unknown, entry: string): number {
  return ACCESS[checkChoice(access, `${entry}: access`, ['destination', 'private'])];
}

/** Sizes and layers are for cells. */
export function checkGraphProfiles(profiles: unknown): ProfileTable {
  return new ProfileTable(profiles, ['costs', 'others']);
}

/** The same graph with other profiles. */
export function withProfiles({ columns, rules }: GraphMap, given: unknown): GraphMap {
  const own = Object.fromEntries(columns.extract ? STREET_PROFILES.map((name) => [name, {}]) : []);
  const profiles = checkGraphProfiles({ ...own, ...checkGraphProfiles(given).toJSON() });
  const tagNames = [...new Set([...columns.tagNames, ...profiles.tags])];
  return new GraphMap({ ...columns, tagNames }, { ...rules, profiles }, openGraph);
}

/** Checks nodes and edges one at a time. `entry` is what a message calls each. */
export class GraphBuilder {
  readonly nodeIds: Ids = new Ids();
  private readonly rules: GraphRules;
  private readonly positions: number[] = [];
  private readonly data: Map<number, unknown> = new Map();
  private readonly edgeIds: Ids = new Ids();
  private readonly ends: number[] = [];
  private readonly costs: number[] = [];
  /** NaN for an edge that was given none. It ends with the last that was. */
  private readonly lengths: number[] = [];
  private readonly bannedTurns: number[][] = [];
  private readonly oneWay: number[] = [];
  private readonly blocked: number[] = [];
  private readonly noStopping: number[] = [];
  /** These have entries only for the nodes and edges that have the field. */
  private readonly nodeAccess: Map<number, number> = new Map();
  private readonly access: Map<number, number> = new Map();
  private readonly mainRoads: Map<number, number> = new Map();
  private readonly names: (string | undefined)[] = [];
  private readonly tags: number[] = [];
  private readonly tagNumbers: Map<string, number> = new Map();
  private takesNewNodes = true;

  constructor(rules: GraphRules) {
    if (rules.costUnit !== undefined) checkChoice(rules.costUnit, 'costUnit', COST_UNIT_NAMES);
    if (rules.credit !== undefined && typeof rules.credit !== 'string')
      throw expected('credit', 'text', rules.credit);
    if (rules.drivingSide !== undefined) checkChoice(rules.drivingSide, 'drivingSide', ['right', 'left']);
    this.rules = rules;
    for (const tag of rules.profiles?.tags ?? []) this.tagOf(tag, 'profiles');
  }

  addNode(node: unknown, entry: string): number {
    const { id, at, access, data } = isObject(node)
      ? checkFields(node, NODE_FIELDS, entry)
      : { id: node, at: undefined, access: undefined, data: undefined };
    if (this.nodeIds.list.length === MOST_NODES)
      throw inputError(`${entry}: a graph has at most ${MOST_NODES} nodes`);
    const index = this.nodeIds.add(checkId(id, `${entry}: id`), entry);
    this.positions.push(
      ...(at === undefined
        ? [Number.NaN, Number.NaN]
        : checkPosition(at, `${entry}: at`, this.rules.geographic)),
    );
    if (access !== undefined) this.nodeAccess.set(index, levelOf(access, entry));
    if (data !== undefined) this.data.set(index, data);
    return index;
  }

  /** From now on, an edge that names an unknown node is an error. */
  closeNodes(): void {
    this.takesNewNodes = false;
  }

  nodeOf(id: unknown, field: string): number {
    const index = this.nodeIds.indexOf(checkId(id, field));
    if (index < 0 && !this.takesNewNodes) throw inputError(`${field}: unknown node ${show(id)}`);
    return index < 0 ? this.addNode(id, field) : index;
  }

  /** A tag's number, which a new name is given. */
  tagOf(tag: unknown, field: string): number {
    const name = checkName(tag, field);
    const number = this.tagNumbers.get(name) ?? this.tagNumbers.size + 1;
    if (number > MOST_TAGS) throw inputError(`${field}: a map has at most ${MOST_TAGS} tags`);
    this.tagNumbers.set(name, number);
    return number;
  }

  addEdge(edge: unknown, entry: string): void {
    const fields = checkFields(edge, EDGE_FIELDS, entry);
    const {
      id = this.costs.length,
      length,
      cost = length,
      directed = this.rules.directed,
      blocked = false,
      noStopping = false,
      access,
      mainRoad = false,
      name,
      tag = null,
    } = fields;
    if (this.costs.length === MOST_EDGES)
      throw inputError(`${entry}: a graph has at most ${MOST_EDGES} edges`);
    const from = this.nodeOf(fields.from, `${entry}: from`);
    const to = this.nodeOf(fields.to, `${entry}: to`);
    this.edgeIds.add(checkId(id, `${entry}: id`), entry);
    this.ends.push(from, to);
    if (access !== undefined) this.access.set(this.costs.length, levelOf(access, entry));
    if (checkBoolean(mainRoad, `${entry}: mainRoad`)) this.mainRoads.set(this.costs.length, 1);
    if (name !== undefined) this.names[this.costs.length] = checkName(name, `${entry}: name`);
    if (length !== undefined) {
      while (this.lengths.length < this.costs.length) this.lengths.push(Number.NaN);
      this.lengths.push(checkFinite(length, `${entry}: length`, 0));
    }
    this.costs.push(checkEdgeCost(cost === undefined ? this.usualCost(from, to) : cost, `${entry}: cost`));
    this.oneWay.push(Number(checkBoolean(directed, `${entry}: directed`)));
    this.blocked.push(Number(checkBoolean(blocked, `${entry}: blocked`)));
    this.noStopping.push(Number(checkBoolean(noStopping, `${entry}: noStopping`)));
    this.tags.push(tag === null ? 0 : this.tagOf(tag, `${entry}: tag`));
  }

  /** `turn` lists the ids of edges that have been added. */
  banTurn(turn: unknown, entry: string): void {
    const ids = checkList(turn, entry, "a list of edges' ids");
    if (ids.length < 2) throw expected(entry, 'two or more edges', turn);
    const edges = Array.from(ids, (id, step) => {
      const edge = this.edgeIds.indexOf(checkId(id, `${entry}[${step}]`));
      if (edge < 0) throw inputError(`${entry}[${step}]: unknown edge ${show(id)}`);
      return edge;
    });
    const endsOf = (edge: number): number[] => this.ends.slice(2 * edge, 2 * edge + 2);
    for (let step = 1; step < edges.length; step++) {
      if (!endsOf(edges[step]).some((node) => endsOf(edges[step - 1]).includes(node)))
        throw inputError(`${entry}: edges ${show(ids[step - 1])} and ${show(ids[step])} do not meet`);
    }
    this.bannedTurns.push(edges);
  }

  finish(extract?: Extract): GraphMap {
    const { nodeIds, edgeIds, data, bannedTurns, names } = this;
    const column = (levels: ReadonlyMap<number, number>, { list }: Ids): Uint8Array =>
      new Uint8Array(levels.size > 0 ? list.length : 0).map((_, index) => levels.get(index) ?? 0);
    const numbers = {
      positions: Float64Array.from(this.positions),
      ends: Int32Array.from(this.ends),
      costs: Float64Array.from(this.costs),
      lengths: this.allLengths(),
    };
    const flags = {
      oneWay: Uint8Array.from(this.oneWay),
      blocked: Uint8Array.from(this.blocked),
      noStopping: Uint8Array.from(this.noStopping.includes(1) ? this.noStopping : []),
      nodeAccess: column(this.nodeAccess, nodeIds),
      access: column(this.access, edgeIds),
      mainRoads: column(this.mainRoads, edgeIds),
    };
    const tagging = { tags: Int32Array.from(this.tags), tagNames: [...this.tagNumbers.keys()] };
    return new GraphMap(
      { nodeIds, edgeIds, data, bannedTurns, names, extract, ...numbers, ...flags, ...tagging },
      this.rules,
      openGraph,
    );
  }

  private allLengths(): Float64Array {
    const { lengths, ends, costs, edgeIds } = this;
    return Float64Array.from(lengths.length > 0 ? costs : [], (_, edge) => {
      const length =
        lengths[edge] >= 0 ? lengths[edge] : this.straightLength(ends[2 * edge], ends[2 * edge + 1]);
      if (Number.isNaN(length))
        throw inputError(
          `edge ${show(edgeIds.list[edge])} needs a length, since other edges have one and its nodes have no positions`,
        );
      return length;
    });
  }

  private usualCost(from: number, to: number): number {
    const length = this.straightLength(from, to);
    return Number.isNaN(length) ? 1 : length;
  }

  /** NaN unless both nodes have positions. */
  private straightLength(from: number, to: number): number {
    const { positions } = this;
    return distanceBetween(
      positions[2 * from],
      positions[2 * from + 1],
      positions[2 * to],
      positions[2 * to + 1],
      this.rules.geographic,
    );
  }
}
