import { type Arrays, bytesOf } from '../../../core/arrays.js';
import type { Steps } from '../../../core/steps.js';
import type { IndexRepair } from '../../index-work.js';
import { buildHierarchy } from '../../network/hierarchy/build.js';
import { repairHierarchy } from '../../network/hierarchy/repair.js';
import type { Hierarchy, Network } from '../../network/hierarchy/types.js';
import type { GraphView } from '../arrays/network.js';
import { CUTTER_BYTES_PER_NODE, InertialFlow } from '../cuts/inertial-flow.js';
import type { Neighbours } from '../cuts/node-flow.js';
import type { GraphHierarchy } from './definitions.js';
import { ItineraryWriter } from './itineraries.js';
import { findJunctions, Junctions } from './junctions.js';

const ARCS_PER_STEP = 5000;

export function* buildGraphHierarchy(view: GraphView, spare: Arrays): Steps<GraphHierarchy | undefined> {
  const chains = yield* findJunctions(view, spare);
  const junctions = new Junctions(view, chains);
  const hierarchy = yield* contract(view, junctions, spare);
  if (!hierarchy) return undefined;
  // Repairs need a second copy of the weights.
  const held = [...Object.values(hierarchy), ...Object.values(chains), hierarchy.weights].reduce(
    (sum, array) => sum + array.byteLength,
    ItineraryWriter.leastBytes(hierarchy),
  );
  yield held;
  return { ...hierarchy, ...chains, ...(yield* new ItineraryWriter(junctions, hierarchy, spare).run(held)) };
}

function* contract(view: GraphView, network: Junctions, spare: Arrays): Steps<Hierarchy | undefined> {
  const { arrays, facts } = view;
  // A shape node has at least two of the listed arcs.
  const listed = arrays.heads.length - 2 * (facts.nodes - network.nodes);
  const cutterBytes = CUTTER_BYTES_PER_NODE * network.nodes + 4 * listed + bytesOf(network.data);
  yield cutterBytes;
  const neighbours = yield* listNeighbours(network, listed);
  const { starts, heads } = neighbours;
  const cutter = new InertialFlow(
    neighbours,
    network.data.junctionNodes,
    arrays.space.length > 0 ? arrays.positions : undefined,
  );
  const simplified: Network = {
    nodes: network.nodes,
    costBetween: (from, to) => network.costBetween(from, to),
    neighbours(node, visit) {
      for (let arc = starts[node]; arc < starts[node + 1]; arc++) visit(heads[arc]);
    },
  };
  return yield* buildHierarchy(simplified, (piece) => cutter.cut(piece), { spare, cutterBytes });
}

export function repairGraphHierarchy(
  view: GraphView,
  { data, changes, touch }: IndexRepair<GraphHierarchy>,
): Steps<boolean> {
  const junctions = new Junctions(view, data);
  return repairHierarchy(data, junctions, junctions.arcsOf(changes), touch);
}

/** Each neighbour once, of at `most` so many in all. */
function* listNeighbours(network: Network, most: number): Steps<Neighbours> {
  const { nodes } = network;
  const starts = new Int32Array(nodes + 1);
  const heads = new Int32Array(most);
  const listedBy = new Int32Array(nodes).fill(-1);
  let [node, count] = [0, 0];
  function list(next: number): void {
    if (listedBy[next] !== node && next !== node) heads[count++] = next;
    listedBy[next] = node;
  }
  for (let pausedAt = 0; node < nodes; node++) {
    network.neighbours(node, list);
    starts[node + 1] = count;
    if (node + count < pausedAt + ARCS_PER_STEP) continue;
    pausedAt = node + count;
    yield;
  }
  return { starts, heads };
}
