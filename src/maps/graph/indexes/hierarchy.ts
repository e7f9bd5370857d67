import type { Arrays } from '../../../core/arrays.js';
import type { Steps } from '../../../core/steps.js';
import type { CostChange } from '../../index-definition.js';
import type { IndexRepair } from '../../index-work.js';
import { buildHierarchy } from '../../network/hierarchy/build.js';
import { repairHierarchy } from '../../network/hierarchy/repair.js';
import type { Arc, Hierarchy, Network } from '../../network/hierarchy/types.js';
import { cheapestArc, type GraphView } from '../arrays/network.js';
import { CUTTER_BYTES_PER_NODE, InertialFlow } from '../cuts/inertial-flow.js';
import type { Neighbours } from '../cuts/node-flow.js';
import type { GraphHierarchy } from './definitions.js';
import { ItineraryWriter } from './itineraries.js';

const ARCS_PER_STEP = 5000;

/** Blocked edges are in it too, so no edit calls for a new order. */
function networkOf({ arrays, facts: { nodes } }: GraphView): Network {
  const { starts, heads, arcCosts } = arrays;
  return {
    nodes,
    neighbours(node, visit) {
      for (let list = node; list < 2 * nodes; list += nodes)
        for (let arc = starts[list]; arc < starts[list + 1]; arc++) visit(heads[arc]);
    },
    costBetween(from, to) {
      const arc = cheapestArc(arrays, nodes, from, to);
      return arc < 0 ? Infinity : arcCosts[arc];
    },
  };
}

export function arcsOf({ arrays: { ends, oneWay } }: GraphView, changes: readonly CostChange[]): Arc[] {
  const arcs: Arc[] = [];
  for (const { key: edge } of changes) {
    arcs.push({ from: ends[2 * edge], to: ends[2 * edge + 1] });
    if (!oneWay[edge]) arcs.push({ from: ends[2 * edge + 1], to: ends[2 * edge] });
  }
  return arcs;
}

export function* buildGraphHierarchy(view: GraphView, spare: Arrays): Steps<GraphHierarchy | undefined> {
  const hierarchy = yield* contract(view, spare);
  if (!hierarchy) return undefined;
  // Repairs need a second copy of the weights.
  const held = [...Object.values(hierarchy), hierarchy.weights].reduce(
    (sum, array) => sum + array.byteLength,
    ItineraryWriter.leastBytes(hierarchy),
  );
  yield held;
  return { ...hierarchy, ...(yield* new ItineraryWriter(view, hierarchy, spare).run(held)) };
}

function* contract(view: GraphView, spare: Arrays): Steps<Hierarchy | undefined> {
  const network = networkOf(view);
  const listed = view.arrays.heads.length;
  const cutterBytes = CUTTER_BYTES_PER_NODE * network.nodes + 4 * listed;
  yield cutterBytes;
  const neighbours = yield* listNeighbours(network, listed);
  const { starts, heads } = neighbours;
  const cutter = new InertialFlow(view, neighbours);
  const simplified: Network = {
    ...network,
    neighbours(node, visit) {
      for (let arc = starts[node]; arc < starts[node + 1]; arc++) visit(heads[arc]);
    },
  };
  return yield* buildHierarchy(simplified, (piece) => cutter.cut(piece), { spare, cutterBytes });
}

export function repairGraphHierarchy(
  view: GraphView,
  { data, changes, touch }: IndexRepair<Hierarchy>,
): Steps<boolean> {
  return repairHierarchy(data, networkOf(view), arcsOf(view, changes), touch);
}

/** Each neighbour once, of at `most` so many in all. */
function* listNeighbours({ nodes, neighbours }: Network, most: number): Steps<Neighbours> {
  const starts = new Int32Array(nodes + 1);
  const heads = new Int32Array(most);
  const listedBy = new Int32Array(nodes).fill(-1);
  let [node, count] = [0, 0];
  function list(next: number): void {
    if (listedBy[next] !== node && next !== node) heads[count++] = next;
    listedBy[next] = node;
  }
  for (let pausedAt = 0; node < nodes; node++) {
    neighbours(node, list);
    starts[node + 1] = count;
    if (node + count < pausedAt + ARCS_PER_STEP) continue;
    pausedAt = node + count;
    yield;
  }
  return { starts, heads };
}
