import type { Steps } from '../../../core/steps.js';
import { type FieldQuery, MAX_COST_ROUNDING, PLACE_NUMBERS } from '../../query.js';
import type { GraphView } from '../arrays/network.js';
import { penaltyOf } from '../arrays/penalties.js';
import { type Footing, type Gate, gatesOf, nodeSnap, type Snap, type Snapping } from '../arrays/snapping.js';
import type { FieldArrays } from '../model/graph-field.js';
import type { GraphRouter } from '../router.js';
import { type GraphContext, GraphSearch } from './graph-search.js';

const PLACES_PER_STEP = 64;

export function* footingsInSteps(
  snapping: Snapping,
  values: Float64Array,
  start: number,
  count: number,
): Steps<Footing[]> {
  const footings: Footing[] = [];
  for (let index = 0; index < count; index++) {
    if (footings.push(snapping.footingAt(values, start + PLACE_NUMBERS * index)) % PLACES_PER_STEP === 0)
      yield;
  }
  return footings;
}

export function dijkstra(context: GraphContext, gates: readonly Gate[], backward: boolean): GraphSearch {
  context.budget.begin(Infinity, undefined);
  context.heuristic.aim([], 'zero');
  return new GraphSearch(context, 'dijkstra', gates, backward);
}

/** The nodes within `radius` of any of the written places. */
function* nodesWithin(
  { arrays: { starts, ends }, facts }: GraphView,
  snapping: Snapping,
  places: Float64Array,
  radius: number,
): Steps<Snap[]> {
  // The tree knows only edges.
  const edgeless: number[] = [];
  for (let node = 0, entering = facts.nodes; node < facts.nodes; node++, entering++)
    if (starts[node] === starts[node + 1] && starts[entering] === starts[entering + 1]) edgeless.push(node);
  const nodes = new Set<number>();
  for (let place = 0; place < places.length; place += PLACE_NUMBERS) {
    const [x, y] = snapping.positionAt(places, place);
    const around = snapping.edgesAround(x, y, radius).flatMap((edge) => [ends[2 * edge], ends[2 * edge + 1]]);
    for (const node of around.concat(edgeless)) if (snapping.isWithin(x, y, node, radius)) nodes.add(node);
    yield;
  }
  return Array.from(nodes, (node) => nodeSnap(node));
}

export function* spreadField(
  context: GraphContext,
  router: GraphRouter,
  { places, backward, maxCost, within }: FieldQuery,
): Steps<FieldArrays> {
  const { arrays, facts } = context.view;
  const costs = new Float64Array(facts.nodes).fill(Infinity);
  yield;
  const nexts = new Int32Array(facts.nodes).fill(-1);
  const limit = maxCost * MAX_COST_ROUNDING;
  const penalties = new Float64Array(arrays.penalties.length > 0 ? facts.nodes : 0);
  const near = within === undefined ? [] : yield* nodesWithin(context.view, router.snapping, places, within);
  const spread = (
    seeds: readonly Snap[],
    covers: (node: number) => boolean,
    all?: Float64Array,
  ): Steps<void> => {
    const gates = gatesOf(arrays, seeds.concat(near), backward);
    const search = dijkstra(context, gates, backward);
    const sums = new Float64Array(penalties.length);
    return search.runInSteps((node) => {
      if (sums.length > 0) {
        const arc = context.state.parentOf(node);
        sums[node] =
          arc < 0
            ? (gates[-1 - arc].penalty ?? 0)
            : sums[search.parentOf(node)] + penaltyOf(arrays, arrays.arcEdges[arc]);
      }
      // Behind a penalty there may be more places in range.
      if (context.state.costOf(node) - (sums[node] ?? 0) > limit) return sums.length === 0;
      if (all) all[node] = context.state.costOf(node);
      if (!covers(node)) return false;
      costs[node] = context.state.costOf(node);
      nexts[node] = search.parentOf(node);
      if (sums.length > 0) penalties[node] = sums[node];
      return false;
    });
  };
  const footings = yield* footingsInSteps(router.snapping, places, 0, places.length / PLACE_NUMBERS);
  // For the nodes of its own small component, a place stays where it is.
  const left = new Set(footings.flatMap(({ own, joined, component }) => (own === joined ? [] : component)));
  const isLeft = (node: number): boolean => left.size > 0 && left.has(arrays.smallComponents[node]);
  yield* spread(
    footings.flatMap(({ joined }) => joined),
    (node) => !isLeft(node),
  );
  const ownCosts = new Float64Array(left.size > 0 ? facts.nodes : 0).fill(Infinity);
  if (left.size > 0)
    yield* spread(
      footings.flatMap(({ own }) => own),
      isLeft,
      ownCosts,
    );
  const isOnMap = near.length > 0 || footings.some(({ own }) => own.length > 0);
  yield;
  // A copy, since the snapshot's array will be reused for later versions.
  return {
    costs,
    nexts,
    penalties,
    ownCosts,
    places,
    terms: Float64Array.of(Number(backward), limit, Number(isOnMap)),
    edgeCosts: new Float64Array(arrays.edgeCosts),
  };
}
