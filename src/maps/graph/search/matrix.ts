import { NODES_PER_STEP } from '../../../core/pace.js';
import type { Steps } from '../../../core/steps.js';
import { NumberList } from '../../../core/structures/number-list.js';
import { indexIn } from '../../index-definition.js';
import { costOfRoute, isPlainSearch, type Query } from '../../query.js';
import { otherEnd } from '../arrays/network.js';
import { IN_NETWORK } from '../arrays/small-components.js';
import { costAlongEdge, type Footing, type Gate, gatesOf } from '../arrays/snapping.js';
import { HIERARCHY_INDEX } from '../indexes/definitions.js';
import { Junctions } from '../indexes/junctions.js';
import type { GraphRouter } from '../router.js';
import { distanceAlongEdge, distanceOfCrossing, distanceOfGate } from './distances.js';
import { dijkstra, footingsInSteps } from './field.js';
import type { GraphContext } from './graph-search.js';
import { approachesOf } from './junction-gates.js';
import { TargetBuckets } from './target-buckets.js';

/** Each target takes some kilobytes in each worker, so more than this many get a flood for each row. */
const MOST_BUCKETED = 20_000;
const ROUTES_PER_STEP = 16;
const NO_GATES: readonly never[] = [];
/** A route through the hierarchy takes about as long as a flood of this many nodes. */
const NODES_PER_ROUTE = 400;

/** The rows of one table of costs, and perhaps of distances. What depends only on the targets is worked out once. */
export class CostTable {
  private readonly context: GraphContext;
  private readonly router: GraphRouter;
  private readonly footings: Footing[];
  private readonly gates: Gate[][] = [];
  private readonly gatesByNode: Map<number, { goal: number; gate: Gate }[]> = new Map();
  private buckets: { targets: TargetBuckets; junctions: Junctions } | undefined;
  /** The present row. Its distances are empty unless they are wanted. */
  private readonly costs: Float64Array;
  private readonly distances: Float64Array;
  /** The distance to each node that the present flood has settled. */
  private driven: Float64Array | undefined;

  static *of(context: GraphContext, router: GraphRouter, query: Query): Steps<CostTable> {
    const { settings, values, goals, goalCount, tableBytes = Infinity, wantsDistances = false } = query;
    const footings = yield* footingsInSteps(router.snapping, values, goals, goalCount);
    const table = new CostTable(context, router, footings, wantsDistances);
    for (const [goal, { joined }] of footings.entries()) {
      const gates = gatesOf(context.view.arrays, joined, true);
      for (const gate of gates) {
        const here = table.gatesByNode.get(gate.node) ?? [];
        here.push({ goal, gate });
        table.gatesByNode.set(gate.node, here);
      }
      if (table.gates.push(gates) % NODES_PER_STEP === 0) yield;
    }
    const hierarchy = indexIn(context.view, HIERARCHY_INDEX);
    if (hierarchy && isPlainSearch(settings) && goalCount <= MOST_BUCKETED && !wantsDistances) {
      const junctions = new Junctions(context.view, hierarchy);
      const entries = table.gates.map((gates) => approachesOf(context.view, junctions, gates, true));
      const targets = yield* TargetBuckets.of(hierarchy, entries, tableBytes);
      table.buckets = targets && { targets, junctions };
    }
    return table;
  }

  private constructor(
    context: GraphContext,
    router: GraphRouter,
    footings: Footing[],
    wantsDistances: boolean,
  ) {
    this.context = context;
    this.router = router;
    this.footings = footings;
    this.costs = new Float64Array(footings.length);
    this.distances = new Float64Array(wantsDistances ? footings.length : 0);
  }

  *writeRow(query: Query, output: NumberList): Steps<void> {
    const { router, costs, distances } = this;
    const { view } = this.context;
    costs.fill(Infinity);
    distances.fill(Infinity);
    const footing = router.snapping.startOf(query);
    const starts = gatesOf(view.arrays, footing.joined, false);
    const isSparse = distances.length > 0 && NODES_PER_ROUTE * costs.length < view.facts.nodes;
    if (!isPlainSearch(query.settings)) {
      for (const goal of costs.keys()) {
        this.route(query, goal);
        yield;
      }
    } else if (this.buckets) {
      const exits = approachesOf(view, this.buckets.junctions, starts, false, (node, cost) => {
        for (const { goal, gate } of this.gatesByNode.get(node) ?? NO_GATES)
          costs[goal] = Math.min(costs[goal], cost + gate.cost);
      });
      this.buckets.targets.fillRow(exits, costs);
    } else if (isSparse && indexIn(view, HIERARCHY_INDEX)) yield* this.unpackEach(query, starts);
    else yield* this.flood(starts);
    this.addLocalWays(query, footing);
    if (isPlainSearch(query.settings)) this.dropPenalties(query);
    output.append(costs, 0, costs.length);
    output.append(distances, 0, distances.length);
  }

  private enter(goal: number, cost: number, distance: number): void {
    this.costs[goal] = cost;
    if (this.distances.length > 0) this.distances[goal] = distance;
  }

  private route(query: Query, goal: number): void {
    const { cost, distance } = costOfRoute(this.router, query, goal);
    this.enter(goal, cost, distance);
  }

  /** No way costs as much as one penalty, unless edits have made edges very dear. */
  private dropPenalties(query: Query): void {
    const { costs } = this;
    const { arrays, facts } = this.context.view;
    const [penalty] = arrays.penalty;
    for (let goal = 0; penalty > 0 && goal < costs.length; goal++) {
      if (costs[goal] < penalty || costs[goal] === Infinity) continue;
      if (2 * facts.totalCost < penalty) costs[goal] -= penalty * Math.floor(costs[goal] / penalty);
      else this.route(query, goal);
    }
  }

  /** Ways that stay on the start's edge, or on its small component. */
  private addLocalWays(query: Query, { own, joined: starts, component }: Footing): void {
    const { arrays } = this.context.view;
    for (const start of starts.filter(({ node }) => node < 0)) {
      for (const [goal, { joined }] of this.footings.entries()) {
        for (const snap of joined) {
          if (snap.edge !== start.edge) continue;
          const cost = costAlongEdge(arrays, start, snap);
          if (cost < Infinity && cost <= this.costs[goal])
            this.enter(goal, cost, distanceAlongEdge(arrays, start, snap));
        }
      }
    }
    if (component !== IN_NETWORK) {
      for (const [goal, other] of this.footings.entries())
        if (other.component === component && (own !== starts || other.own !== other.joined))
          this.route(query, goal);
    }
  }

  /** Buckets know no edges, so distances through the hierarchy take a route each. */
  private *unpackEach(query: Query, starts: readonly Gate[]): Steps<void> {
    const { view, budget } = this.context;
    const edges = new NumberList();
    for (const [goal, gates] of this.gates.entries()) {
      edges.length = 0;
      budget.begin(Infinity, undefined);
      const crossing =
        starts.length > 0 && gates.length > 0 ? this.router.hierarchy?.findRoute(starts, gates, edges) : null;
      if (crossing) this.enter(goal, crossing.cost, distanceOfCrossing(view.arrays, crossing, edges));
      else if (crossing === undefined) this.route(query, goal);
      if (goal % ROUTES_PER_STEP === 0) yield;
    }
  }

  /** It does not wait for every gate, since some copies of a junction may be out of reach. */
  private flood(starts: readonly Gate[]): Steps<void> {
    const { state, view } = this.context;
    const { arrays } = view;
    const { costs, gatesByNode } = this;
    if (this.distances.length > 0) this.driven ??= new Float64Array(view.facts.nodes);
    const { driven } = this;
    let unreached = this.gates.filter((gates) => gates.length > 0).length;
    let dearest = 0;
    return dijkstra(this.context, starts, false).runInSteps((node) => {
      if (driven) {
        const arc = state.parentOf(node);
        if (arc < 0) driven[node] = distanceOfGate(arrays, starts[-1 - arc]);
        else
          driven[node] =
            driven[otherEnd(arrays, arrays.arcEdges[arc], node)] + arrays.lengths[arrays.arcEdges[arc]];
      }
      for (const { goal, gate } of gatesByNode.get(node) ?? NO_GATES) {
        const cost = state.costOf(node) + gate.cost;
        if (cost >= costs[goal]) continue;
        if (costs[goal] === Infinity) unreached--;
        dearest = Math.max(dearest, cost);
        this.enter(goal, cost, driven ? driven[node] + distanceOfGate(arrays, gate) : 0);
      }
      return unreached === 0 && state.costOf(node) >= dearest;
    });
  }
}
