import { distanceBetween } from '../../core/earth.js';
import { runToEnd } from '../../core/steps.js';
import { NumberList } from '../../core/structures/number-list.js';
import type { Region } from '../network/region.js';
import { hasLimits, isBlind, MAX_COST_ROUNDING, type Outcome, PLACE_NUMBERS, type Query } from '../query.js';
import type { Settings } from '../settings.js';
import { costAlongEdge, gatesOf, nodeSnap, type Snap, Snapping, snapsFacing } from './arrays/snapping.js';
import { labelsIn } from './indexes/components.js';
import { takesHierarchy } from './indexes/definitions.js';
import { writePathHeader } from './model/graph-path.js';
import { distanceAlongEdge, distanceOfCrossing, penaltyOfCrossing } from './search/distances.js';
import { type GraphContext, GraphSearch } from './search/graph-search.js';
import { HierarchyRoutes } from './search/hierarchy-routes.js';
import { NEGLIGIBLE_SHARE, withoutLoops } from './search/loops.js';
import { Nearby } from './search/nearby.js';
import { edgesLike } from './turns/copies.js';

/** A snap where a route may end, and the index of the goal that it stands for. */
type Target = Snap & { readonly goal: number };

/** Answers trips on a graph: it joins their places to it, and chooses the method. */
export class GraphRouter {
  readonly snapping: Snapping;
  readonly hierarchy: HierarchyRoutes | undefined;
  private readonly nearby: Nearby;
  private readonly context: GraphContext;
  private readonly labels: Int32Array | undefined;
  private readonly edges: NumberList = new NumberList();
  private leastEdgeCost: number | undefined;

  constructor(context: GraphContext) {
    const { arrays, facts } = context.view;
    this.context = context;
    this.snapping = new Snapping(arrays, facts);
    this.hierarchy = HierarchyRoutes.of(context);
    this.nearby = new Nearby(context.view, this.snapping, this.hierarchy);
    this.labels = labelsIn(context.view);
  }

  regionAround(starts: readonly Snap[]): Region {
    return this.nearby.regionAround(gatesOf(this.context.view.arrays, starts, false));
  }

  route(query: Query, outcome: Outcome): void {
    const { settings, values, goalCount } = query;
    const { budget } = this.context;
    const start = this.snapping.startOf(query);
    const goals = this.snapping.footingsAt(values, query.goals, goalCount);
    const starts = snapsFacing(start, goals);
    const targets = this.targetsOf(query, (place, goal) =>
      this.arrivalsAt(snapsFacing(goals[goal], [start]), starts, values, place, settings.within),
    );
    const needsGoal = goalCount > 0 && !settings.nearest && settings.within === undefined;
    const mayFallShort = settings.nearest && hasLimits(settings);
    const expanded = settings.trace ? outcome.trace : mayFallShort ? new NumberList() : undefined;
    budget.begin(settings.maxExpansions, expanded);
    if (starts.length === 0 || (needsGoal && targets.length === 0)) outcome.status = 'outside';
    else if (this.search(starts, targets, settings, outcome)) outcome.status = 'found';
    else if (
      settings.nearest &&
      !budget.isSpent &&
      this.search(starts, this.closest(starts, query), settings, outcome)
    )
      outcome.status = 'partial';
    if (budget.isSpent || outcome.cost > settings.maxCost * MAX_COST_ROUNDING)
      outcome.status = 'limit-reached';
    outcome.expansions = budget.expansions;
    if (outcome.status === 'limit-reached' && mayFallShort)
      this.fallShort(starts, query, expanded as NumberList, outcome);
  }

  /** Goes to the node that is closest to a goal, of those that searches reach within the limits. */
  private fallShort(starts: readonly Snap[], query: Query, expanded: NumberList, outcome: Outcome): void {
    const { context, snapping } = this;
    const { state, budget, heuristic } = context;
    const most = query.settings.maxCost * MAX_COST_ROUNDING;
    const [penalty] = context.view.arrays.penalty;
    if (!budget.isSpent) {
      heuristic.aim([], 'zero');
      const flood = new GraphSearch(context, 'dijkstra', gatesOf(context.view.arrays, starts, false));
      runToEnd(flood.runInSteps((node) => penalty === 0 && state.costOf(node) > most));
      outcome.expansions = budget.expansions;
    }
    const nodes = Array.from(expanded.values.subarray(0, expanded.length)).filter(
      (node) => state.isSettled(node) && state.costOf(node) % (penalty || Infinity) <= most,
    );
    const targets = this.targetsOf(query, (place) => {
      const [x, y] = snapping.positionAt(query.values, place);
      const [startX, startY] = snapping.positionOf(starts[0]);
      const stay = { ...starts[0], hop: distanceBetween(x, y, startX, startY, snapping.facts.geographic) };
      const near = [stay, ...nodes.map((node) => nodeSnap(node, snapping.distanceToNode(x, y, node)))];
      return [near.reduce((best, snap) => (snap.hop < best.hop ? snap : best))];
    });
    budget.begin(Infinity, undefined);
    outcome.path.length = 0;
    const closest = targets.reduce((best, target) => (target.hop < best.hop ? target : best));
    if (this.search(starts, [closest], query.settings, outcome)) outcome.status = 'partial';
  }

  private targetsOf({ goals, goalCount }: Query, snapsAt: (place: number, goal: number) => Snap[]): Target[] {
    const targets: Target[] = [];
    for (let goal = 0; goal < goalCount; goal++) {
      for (const { edge, share, node, hop, course } of snapsAt(goals + PLACE_NUMBERS * goal, goal))
        targets.push({ edge, share, node, hop, course, goal });
    }
    return targets;
  }

  private arrivalsAt(
    snaps: Snap[],
    starts: readonly Snap[],
    values: Float64Array,
    place: number,
    within: number | undefined,
  ): Snap[] {
    if (within === undefined) return snaps;
    const gates = gatesOf(this.context.view.arrays, starts, false);
    return snaps.concat(this.nearby.entrances(gates, ...this.snapping.positionAt(values, place), within));
  }

  /** The reachable nodes closest to a goal, and for a goal that is a point, the closest points on edges too. */
  private closest(starts: readonly Snap[], query: Query): Target[] {
    const { values } = query;
    const { arrays } = this.context.view;
    const gates = gatesOf(arrays, starts, false);
    const region = this.nearby.regionAround(gates);
    const canEnter = (edge: number): boolean =>
      edgesLike(arrays, edge).some((copy) => region.has(arrays.ends[2 * copy]));
    const targets = this.targetsOf(query, (place) => {
      const [x, y] = this.snapping.positionAt(values, place);
      const isPoint = !Number.isNaN(values[place + 1]);
      const onEdges = isPoint ? this.snapping.nearest(x, y, canEnter) : [];
      return onEdges.concat(this.nearby.closestNodes(gates, region, x, y));
    });
    const least = targets.reduce((closest, { hop }) => Math.min(closest, hop), Infinity);
    return targets.filter(({ hop }) => hop <= least * (1 + 1e-9));
  }

  private hasFreeEdges(routeCost: number): boolean {
    this.leastEdgeCost ??= this.context.view.arrays.edgeCosts.reduce(
      (least, cost) => Math.min(least, cost),
      Infinity,
    );
    return this.leastEdgeCost <= NEGLIGIBLE_SHARE * routeCost;
  }

  /** Fills in the outcome's path and cost, or returns false. */
  private search(
    starts: readonly Snap[],
    targets: readonly Target[],
    settings: Readonly<Settings>,
    outcome: Outcome,
  ): boolean {
    const { context, edges, labels } = this;
    const { arrays, facts } = context.view;
    const { algorithm, heuristic } = settings;
    const from = gatesOf(arrays, starts, false);
    const to = gatesOf(arrays, targets, true).filter(
      ({ node }) => !labels || from.some((gate) => labels[gate.node] === labels[node]),
    );
    const hierarchy = takesHierarchy(settings) ? this.hierarchy : undefined;
    edges.length = 0;
    let crossing = to.length > 0 ? hierarchy?.findRoute(from, to, edges) : undefined;
    const isByHierarchy = crossing !== undefined;
    if (!isByHierarchy) {
      context.heuristic.aim(to, isBlind(settings) ? 'zero' : heuristic);
      if (to.length > 0) crossing = new GraphSearch(context, algorithm, from).findRoute(to, edges);
    }
    // Other searches follow a tree, but the depth-first one may reach one of its starts from another.
    if (crossing && (isByHierarchy ? this.hasFreeEdges(crossing.cost) : algorithm === 'dfs'))
      crossing = withoutLoops(arrays, crossing, edges, from, to);
    let cost = crossing?.cost ?? Infinity;
    let ends = crossing && {
      from: crossing.from.snap,
      to: crossing.to.snap as Target,
      firstNode: crossing.from.node,
    };
    for (const start of starts) {
      for (const target of targets) {
        const direct = costAlongEdge(arrays, start, target);
        // Staying on the edge wins a tie, or a free one would be left and entered again.
        if (direct === Infinity || direct > cost || (direct === cost && ends?.firstNode === -1)) continue;
        cost = direct;
        ends = { from: start, to: target, firstNode: -1 };
        edges.length = 0;
      }
    }
    if (!ends || context.budget.isSpent) return false;
    const isBetweenNodes = (): boolean => [...starts, ...targets].every(({ node }) => node >= 0);
    const isGuidedWell =
      algorithm !== 'dfs' && algorithm !== 'greedy' && (isByHierarchy || context.heuristic.isAdmissible);
    outcome.exact =
      !settings.approximate && (algorithm === 'bfs' ? facts.hasEqualCosts && isBetweenNodes() : isGuidedWell);
    outcome.cost = crossing && ends.firstNode >= 0 ? cost - penaltyOfCrossing(arrays, crossing, edges) : cost;
    if (arrays.lengths.length > 0)
      outcome.distance =
        crossing && ends.firstNode >= 0
          ? distanceOfCrossing(arrays, crossing, edges)
          : distanceAlongEdge(arrays, ends.from, ends.to);
    outcome.goal = ends.to.goal;
    writePathHeader(outcome.path, ends.from, ends.to, ends.firstNode);
    outcome.path.append(edges.values, 0, edges.length);
    return true;
  }
}
