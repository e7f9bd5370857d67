import { allocate } from '../../../core/arrays.js';
import { NODES_PER_STEP } from '../../../core/pace.js';
import type { Steps } from '../../../core/steps.js';
import { type AgentGraph, arcBetween, NONE, nodeAt } from '../../../core/structures/agent-graph.js';
import { strongParts } from '../../../core/structures/strong-parts.js';
import type { Budget } from '../../budget.js';
import { type DistanceTable, fillTable, tableTypeFor } from '../../mapf/distances.js';
import { type Floor, NO_HEADING } from './floor.js';
import { priceLanes, TOTALS } from './lanes.js';

const LANDMARKS = 8;

export interface FloorOrder {
  readonly rowStep: number | undefined;
  /** The spot of some robot, so that the landmarks lie where the robots are. */
  readonly inhabited: number;
  /** The floor before the edit, whose lanes carry over. */
  readonly previous: Floor | undefined;
  /** An earlier one, whose memory is free. */
  readonly spare: Floor | undefined;
}

export function* buildFloor(graph: AgentGraph, order: FloorOrder, budget: Budget): Steps<Floor> {
  const { rowStep, previous, spare } = order;
  const { starts, heads, backStarts, tails, spots } = graph;
  const arcs = heads.length;
  const floor: Floor = {
    graph,
    backArcs: allocate(Int32Array, arcs, spare?.backArcs),
    behind: allocate(Int32Array, 4 * spots.length, spare?.behind).fill(NONE),
    opposites: allocate(Int32Array, arcs, spare?.opposites),
    headings: allocate(Uint8Array, arcs, spare?.headings),
    exits: allocate(Uint8Array, arcs, spare?.exits),
    waysOut: allocate(Int32Array, spots.length, spare?.waysOut).fill(NONE),
    flows: allocate(Float32Array, arcs, spare?.flows),
    crowding: allocate(Float32Array, spots.length, spare?.crowding),
    costs: allocate(Uint8Array, arcs, spare?.costs),
    totals: allocate(Float64Array, TOTALS, spare?.totals),
    landmarks: yield* placeLandmarks(graph, order, budget),
  };
  const offsets = rowStep ? [1, rowStep, -1, -rowStep] : [];
  for (let node = 0; node < spots.length; node++) {
    for (let entry = backStarts[node]; entry < backStarts[node + 1]; entry++) {
      floor.backArcs[entry] = arcBetween(graph, tails[entry], node);
      const heading = offsets.indexOf(spots[node] - spots[tails[entry]]);
      if (heading >= 0) floor.behind[4 * node + heading] = entry;
    }
    for (let arc = starts[node]; arc < starts[node + 1]; arc++) {
      const heading = offsets.indexOf(spots[heads[arc]] - spots[node]);
      floor.headings[arc] = heading < 0 ? NO_HEADING : heading;
      floor.opposites[arc] = arcBetween(graph, heads[arc], node);
    }
    if (previous) carryFlows(previous, floor, node);
    if (node % NODES_PER_STEP === 0 && budget.shouldPause()) yield;
  }
  if (floor.opposites.includes(NONE)) markExits(floor);
  markDeadEnds(floor);
  if (previous) floor.totals.set(previous.totals);
  priceLanes(floor);
  return floor;
}

function carryFlows({ graph: old, flows: oldFlows }: Floor, { graph, flows }: Floor, node: number): void {
  const oldNode = nodeAt(old, graph.spots[node]);
  if (oldNode === NONE) return;
  for (let arc = graph.starts[node]; arc < graph.starts[node + 1]; arc++)
    for (let oldArc = old.starts[oldNode]; oldArc < old.starts[oldNode + 1]; oldArc++)
      if (old.spots[old.heads[oldArc]] === graph.spots[graph.heads[arc]]) flows[arc] = oldFlows[oldArc];
}

function markExits({ graph, exits }: Floor): void {
  const { starts, heads, spots } = graph;
  const parts = strongParts(graph, spots.length);
  for (let node = 0; node < spots.length; node++)
    for (let arc = starts[node]; arc < starts[node + 1]; arc++)
      exits[arc] = +(parts[heads[arc]] !== parts[node]);
}

/** Takes away nodes with one neighbour until none is left. */
function markDeadEnds({ graph, opposites, waysOut }: Floor): void {
  const { starts, heads, backStarts } = graph;
  const neighbours = waysOut.map((_, node) =>
    Math.max(starts[node + 1] - starts[node], backStarts[node + 1] - backStarts[node]),
  );
  const ends: number[] = [];
  for (let node = 0; node < neighbours.length; node++) if (neighbours[node] === 1) ends.push(node);
  for (const node of ends) {
    for (let arc = starts[node]; arc < starts[node + 1]; arc++) {
      if (waysOut[heads[arc]] === node || opposites[arc] === NONE) continue;
      waysOut[node] = heads[arc];
      if (--neighbours[heads[arc]] === 1) ends.push(heads[arc]);
    }
  }
}

/** Each lies as far as it can from those before it. The first table only serves to find the rim. */
function* placeLandmarks(
  graph: AgentGraph,
  { inhabited, spare }: FloorOrder,
  budget: Budget,
): Steps<DistanceTable[]> {
  const nodes = graph.spots.length;
  const queue = new Int32Array(nodes);
  const nearest = new Int32Array(nodes);
  const tables = Array.from({ length: LANDMARKS }, (_, index) =>
    allocate<DistanceTable>(tableTypeFor(graph), nodes, spare?.landmarks[index]),
  );
  yield* fillTable(graph, Math.max(nodeAt(graph, inhabited), 0), nearest, queue, budget);
  for (const [index, table] of tables.entries()) {
    let farthest = 0;
    for (let node = 0; node < nodes; node++) if (nearest[node] > nearest[farthest]) farthest = node;
    yield* fillTable(graph, farthest, table, queue, budget);
    for (let node = 0; node < nodes; node++)
      if (nearest[node] > 0 && table[node] > 0 && (index === 0 || table[node] < nearest[node]))
        nearest[node] = table[node];
  }
  return tables;
}
