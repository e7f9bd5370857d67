import type { Arrays } from '../../../core/arrays.js';
import { type Fields, isList } from '../../../core/checks.js';
import { checkPosition } from '../../../core/earth.js';
import { expected, inputError, show } from '../../../core/errors.js';
import type { Id } from '../../../core/ids.js';
import { NumberList } from '../../../core/structures/number-list.js';
import { BYTES_PER_NODE } from '../../../core/structures/search-state.js';
import type { Capabilities } from '../../capabilities.js';
import type { CostUnit } from '../../cost-units.js';
import { BASE_KEY } from '../../derivation.js';
import { EditLog } from '../../edit-log.js';
import type { IndexPlan } from '../../index-definition.js';
import type { PackedMap } from '../../map-file.js';
import type { Derivation, DerivedMap, EditCheck, Journal, LiveMap, Refusal } from '../../map-kind.js';
import { checkSupport, PLACE_NUMBERS } from '../../query.js';
import type { Settings } from '../../settings.js';
import { idsByNumber, type Layout, layOutNetwork, type Numbering } from '../arrays/lay-out.js';
import {
  type CostArrays,
  type FixedArrays,
  type GraphFacts,
  hasOpenArc,
  type Network,
  nodeCountOf,
} from '../arrays/network.js';
import { penaltyOf, quantised } from '../arrays/penalties.js';
import { type Footing, gatesOf, HeadedPlace, Snapping } from '../arrays/snapping.js';
import { graphIndexes, indexesFor } from '../indexes/definitions.js';
import { type FieldArrays, GraphField } from '../model/graph-field.js';
import { GraphMap, type GraphTypes } from '../model/graph-map.js';
import { GraphPath, type Names } from '../model/graph-path.js';
import { packGraph } from '../model/packed-graph.js';
import { Segments } from '../streets/segments.js';
import { originalEdge } from '../turns/copies.js';
import { deriveGraph } from './derived-graphs.js';
import { EdgeCosts } from './edge-costs.js';
import { checkGraphEdit, checkStretch, type EdgeEdit } from './graph-edits.js';
import { Headings } from './headings.js';
import { cheapestNodes, isConnected } from './reach.js';
import { stillRefuses } from './refusals.js';
import { type TouredGraph, tourPlacesOf } from './tour-places.js';
import { type Variant, Variants } from './variants.js';
import { waypointsOf } from './waypoints.js';

const IGNORES_BANS = 'it cannot keep to bannedTurns, and this graph has some';

/** The main thread's side of a graph. */
class LiveGraph implements LiveMap<GraphTypes> {
  readonly fixed: FixedArrays;
  readonly arrays: CostArrays & Arrays;
  readonly scratchBytes: number;
  readonly costUnit: CostUnit | undefined;
  readonly hasLengths: boolean;
  readonly refusals: Readonly<Record<string, string>>;
  readonly capabilities: Partial<Capabilities<GraphTypes>> = {
    fields: {
      read: (arrays, version) => this.readField(arrays, version),
      leadsOn: (place, next, backward) => this.leadsOn(place, next, backward),
    },
    agentGraph: {
      spotOf: (place, field) => {
        if (typeof place === 'object') throw expected(field, "a node's id", place);
        return this.written({ [field]: place })[0];
      },
      isOpen: () => true,
      rowStep: undefined,
    },
    adjacency: true,
    reach: {
      connected: (from, to, ifBlocked) => {
        const closed = Array.from(ifBlocked).flatMap((id, index) =>
          this.edgesNamed(id, `ifBlocked[${index}]`),
        );
        return isConnected(this.network, this.facts(), this.written({ from, to }), closed);
      },
      spread: (goal, count) => {
        const { joined } = this.snapping.footingAt(this.written({ goal }), 0);
        const nodes = cheapestNodes(this.network, gatesOf(this.network, joined, false), count);
        return nodes.map((node) => this.names.nodeIds[node]);
      },
    },
    progress: { isClear: (path, after) => this.isClear(path, undefined, after) },
  };
  readonly derivation: Derivation<GraphTypes>;
  private readonly map: GraphMap;
  private readonly numbers: Int32Array;
  private readonly numbering: Numbering;
  /** Only the planner's own graph has these, and only for an extract. */
  private readonly segments: Segments | undefined;
  /** For the present version. */
  private headings: Headings | undefined;
  /** The edges that an edge's id, a way's or a street's name stands for. */
  private edgesNamed: (id: unknown, field: string) => readonly number[];
  private readonly names: Names;
  private plans: IndexPlan[] | undefined;
  private readonly costs: EdgeCosts;
  private readonly network: Network;
  private readonly snapping: Snapping;
  /** Edges that were blocked or opened. */
  private readonly switched: EditLog<number> = new EditLog();
  private readonly tags: Int32Array;
  private latestEdits: readonly EdgeEdit[] = [];

  constructor(map: GraphMap, fixed: FixedArrays, numbering: Numbering, key: number = BASE_KEY) {
    const { nodeIds, edgeIds, names, extract } = map.columns;
    const variants = new Variants(map);
    this.map = map;
    this.fixed = fixed;
    this.numbering = numbering;
    this.numbers = numbering.numbers;
    this.names = {
      fixed,
      nodeIds: idsByNumber(nodeIds.list, fixed, numbering),
      edgeId: (edge) => edgeIds.list[originalEdge(fixed, edge)],
      streetOf: (edge) => names[originalEdge(fixed, edge)],
      geographic: map.rules.geographic,
      key,
    };
    this.tags = map.columns.tags.slice();
    this.costs = new EdgeCosts(map, fixed);
    this.segments = extract && key === BASE_KEY ? new Segments(extract) : undefined;
    this.edgesNamed = (id, field) => checkStretch(id, field, map.columns, this.segments).edges;
    // No worker reads the last two, but a profile's map may have to be derived from an earlier version.
    this.arrays = {
      ...this.costs.arrays,
      ...(map.rules.profiles?.all.length && { edgeTags: this.tags }),
      ...(this.segments && { floors: this.segments.floors }),
    };
    this.network = { ...fixed, ...this.costs.arrays };
    this.derivation = {
      scratchBytes: 0,
      keyOf: ({ profile }) => variants.keyOfProfile(profile),
      keyOfVehicle: (vehicle) => variants.keyOfVehicle(vehicle),
      unitOf: (own) => ({
        profile: variants.at(own).profile?.name ?? variants.at(own).street?.profile,
        size: 1,
      }),
      keyOfPath: (path) => (path instanceof GraphPath ? path.key : BASE_KEY),
      derive: (own, arrays = this.arrays) => this.derive(own, variants.at(own), arrays),
    };
    this.snapping = new Snapping(this.network, this.facts());
    const toured: TouredGraph = {
      map,
      network: this.network,
      snapping: this.snapping,
      numbers: this.numbers,
      headings: () => (this.headings ??= new Headings(map, this.network, this.snapping)),
    };
    this.capabilities.tourPlaces = tourPlacesOf(toured);
    this.capabilities.waypoints = waypointsOf(toured);
    // Costs that are lengths over ground are never below the straight distance, and hardly above it.
    const isInMetres = map.rules.geographic && Math.abs(this.facts().leastRate - 1) < 0.01;
    this.costUnit = map.rules.costUnit ?? (isInMetres ? 'metres' : undefined);
    this.scratchBytes = BYTES_PER_NODE * nodeCountOf(fixed);
    this.hasLengths = fixed.lengths.length > 0;
    this.refusals =
      map.columns.bannedTurns.length > 0 ? { agentGraph: IGNORES_BANS, adjacency: IGNORES_BANS } : {};
  }

  isPrivate(name: string): boolean {
    return name === 'floors';
  }

  facts(): GraphFacts {
    return this.costs.facts;
  }

  remeasure(): void {
    this.costs.facts = { ...this.costs.facts, ...this.costs.measure() };
  }

  indexes(): IndexPlan[] {
    this.plans ??= graphIndexes(this.fixed);
    return this.plans;
  }

  readonly indexesFor: LiveMap['indexesFor'] = indexesFor;

  /** Two numbers are two ids here, so a point has to be given in a list. */
  isOnePlace(value: unknown): boolean {
    return !isList(value);
  }

  writePlace(place: unknown, field: string, output: NumberList): void {
    if (place instanceof HeadedPlace) {
      for (const value of place.written) output.push(value);
      return;
    }
    if (isList(place)) {
      this.requirePositions(`${field}: a point`);
      for (const value of checkPosition(place, field, this.map.rules.geographic)) output.push(value);
      return;
    }
    if (typeof place !== 'string' && typeof place !== 'number')
      throw expected(field, "a node's id or a point [x, y]", place);
    const index = this.map.columns.nodeIds.indexOf(place);
    if (index < 0) throw inputError(`${field}: unknown node ${show(place)}`);
    output.push(this.numbers[index]);
    output.push(Number.NaN);
  }

  admit(settings: Readonly<Settings>): void {
    checkSupport(
      settings,
      'a graph',
      ['auto', 'astar', 'dijkstra', 'bfs', 'dfs', 'greedy'],
      ['size', 'turnCost', 'smooth', 'inSight'],
    );
    if (settings.nearest) this.requirePositions('nearest');
    if (settings.snapStart) this.requirePositions('snapStart');
    if (settings.within !== undefined) this.requirePositions('within');
    if (settings.heuristic && settings.heuristic !== 'zero')
      this.requirePositions(`heuristic "${settings.heuristic}"`);
  }

  readPath(values: Float64Array, start: number, end: number): GraphPath {
    return new GraphPath(values, start, end, this.names);
  }

  readTrace(values: Float64Array): Id[] {
    return Array.from(values, (node) => this.names.nodeIds[node]);
  }

  private readField(fieldArrays: Arrays, version: number): GraphField {
    const arrays = fieldArrays as FieldArrays;
    const network = { ...this.network, edgeCosts: arrays.edgeCosts };
    const snapping = new Snapping(network, this.facts());
    const seeds = snapping.footingsAt(arrays.places, 0, arrays.places.length / PLACE_NUMBERS);
    const footingOf = (place: unknown): Footing => snapping.footingAt(this.written({ place }), 0);
    const positionOf = (place: unknown): readonly number[] => {
      this.requirePositions('direction');
      return snapping.positionAt(this.written({ place }), 0);
    };
    return new GraphField(arrays, version, { names: this.names, network, seeds, footingOf, positionOf });
  }

  private leadsOn(place: unknown, next: Id, backward: boolean): boolean {
    const { network } = this;
    const written = this.written({ place, next });
    const node = written[PLACE_NUMBERS];
    return gatesOf(network, this.snapping.snapsAt(written, 0), !backward).some((gate) => {
      if (gate.snap.node < 0) return gate.node === node && gate.cost < Infinity;
      const [from, to] = backward ? [gate.node, node] : [node, gate.node];
      return hasOpenArc(network, nodeCountOf(this.fixed), from, to);
    });
  }

  checkEdits(edits: readonly unknown[], check: EditCheck): (journal: Journal) => void {
    const checked = edits.map((edit, index) =>
      check(index, () => checkGraphEdit(edit, this.map.columns, this.segments)),
    );
    return (journal) => {
      for (const edit of checked) this.apply(edit, journal);
      this.latestEdits = checked;
    };
  }

  isClear(path: unknown, clearAt?: number, after = 0): boolean {
    if (!(path instanceof GraphPath)) throw expected('route', 'a route on a graph', path);
    const isOpen = (edge: number): boolean => this.arrays.edgeCosts[edge] < Infinity;
    if (after > 0) {
      this.requirePositions('isClear: after');
      return path.edgeNumbers.slice(path.polyline.locate(after).point).every(isOpen);
    }
    return (
      (clearAt !== undefined && this.switched.since(clearAt)?.every(isOpen)) || path.edgeNumbers.every(isOpen)
    );
  }

  stillRefuses(refusal: Refusal): boolean {
    const switched = this.switched.since(refusal.version);
    return switched !== undefined && stillRefuses(this.network, this.snapping, switched, refusal);
  }

  toMap(): GraphMap {
    const columns = {
      ...this.map.columns,
      ...this.costs.toColumns(),
      tags: this.tags.slice(),
      extract: this.segments?.toExtract(),
    };
    return new GraphMap(columns, this.map.rules, openGraph);
  }

  readonly pack = (): PackedMap => packGraph(this.toMap());
  readonly savedLayout = (): Arrays => ({ ...this.fixed, ...this.numbering });

  private apply({ edges, directions, isBlocked, cost, tag }: EdgeEdit, journal: Journal): void {
    this.headings = undefined;
    for (const direction of directions) this.segments?.edit(direction, isBlocked, cost, journal);
    for (const edge of edges) {
      if (cost !== undefined) this.costs.paint(edge, cost, journal);
      if (isBlocked !== undefined) {
        this.costs.setBlocked(edge, isBlocked, journal);
        this.switched.add(journal.version, edge);
      }
      if (tag === undefined) continue;
      if ('edgeTags' in this.arrays) journal.touch('edgeTags', edge, edge + 1);
      this.tags[edge] = tag;
    }
  }

  private derive(key: number, variant: Variant, source: Arrays): DerivedMap<GraphTypes> {
    const { columns, fixed, costOf, edgesOf } = deriveGraph(
      this.map,
      this.fixed,
      this.numbering,
      variant,
      source,
    );
    const model = new GraphMap(columns, { ...this.map.rules, profiles: undefined }, openGraph);
    const map = new LiveGraph(model, fixed, this.numbering, key);
    map.edgesNamed = (id, field) => edgesOf(checkStretch(id, field, this.map.columns, this.segments));
    const follow = (journal: Journal): void => {
      for (const edge of this.latestEdits.flatMap(edgesOf))
        map.setCost(edge, costOf(this.arrays, edge), journal);
    };
    return { map, follow };
  }

  private setCost(edge: number, cost: number, journal: Journal): void {
    const before = this.network.edgeCosts[edge];
    if (quantised(this.fixed, cost) + penaltyOf(this.fixed, edge) === before) return;
    this.headings = undefined;
    this.costs.paint(edge, cost, journal, false);
    if (cost === Infinity || before === Infinity) this.switched.add(journal.version, edge);
  }

  /** The places, by the names of their fields. */
  private written(places: Fields): Float64Array {
    const output = new NumberList(2 * PLACE_NUMBERS);
    for (const field in places) this.writePlace(places[field], field, output);
    return output.values;
  }

  private requirePositions(subject: string): void {
    if (this.fixed.space.length === 0)
      throw inputError(`${subject} needs a graph in which every node has a position`);
  }
}

export function openGraph(map: GraphMap, memoryLimit = Infinity, saved?: Layout): LiveGraph {
  const { fixed, ...numbering } = saved ?? layOutNetwork(map, memoryLimit);
  return new LiveGraph(map, fixed, numbering);
}
