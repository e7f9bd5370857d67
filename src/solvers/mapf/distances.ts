import { shareableBuffer } from '../../core/arrays.js';
import type { Steps } from '../../core/steps.js';
import type { AgentGraph } from '../../core/structures/agent-graph.js';
import type { Budget } from '../budget.js';

/** For each node, one more than the steps to a goal, so that fresh memory reads as `OUT_OF_REACH`. */
export type DistanceTable = Uint16Array | Int32Array;
export const OUT_OF_REACH = 0;
export const AT_GOAL = 1;
const NODES_PER_STEP = 2048;

/** What every stage of the solver knows. */
export interface MovesTask {
  readonly graph: AgentGraph;
  readonly origins: readonly number[];
  readonly goals: readonly number[];
  readonly tables: readonly DistanceTable[];
}

export function tableTypeFor(graph: AgentGraph): Uint16ArrayConstructor | Int32ArrayConstructor {
  return graph.spots.length < 2 ** 16 ? Uint16Array : Int32Array;
}

/** The tables share one buffer. There are fewer of them than goals if time runs out. */
export function* buildTables(
  graph: AgentGraph,
  goals: readonly number[],
  budget: Budget,
): Steps<DistanceTable[]> {
  const type = tableTypeFor(graph);
  const nodes = graph.spots.length;
  const all = new type(shareableBuffer(goals.length * nodes * type.BYTES_PER_ELEMENT) as ArrayBuffer);
  const queue = new Int32Array(nodes);
  const tables: DistanceTable[] = [];
  for (const [index, goal] of goals.entries()) {
    if (budget.isLate) break;
    const table = all.subarray(index * nodes, (index + 1) * nodes);
    yield* fillTable(graph, goal, table, queue, budget);
    tables.push(table);
  }
  return tables;
}

/** The table must be empty. `queue` is scratch, with room for all nodes. */
export function* fillTable(
  graph: AgentGraph,
  goal: number,
  table: DistanceTable,
  queue: Int32Array,
  budget: Budget,
): Steps<void> {
  table[goal] = AT_GOAL;
  queue[0] = goal;
  for (let read = 0, written = 1; read < written; read += NODES_PER_STEP) {
    written = flood(graph, table, queue, read, written);
    if (budget.shouldPause()) yield;
  }
}

/** Goes on from one step's worth of the queue, and gives where that ends now. */
function flood(
  { backStarts, tails }: AgentGraph,
  table: DistanceTable,
  queue: Int32Array,
  first: number,
  queued: number,
): number {
  let written = queued;
  for (let read = first; read < written && read < first + NODES_PER_STEP; read++) {
    const node = queue[read];
    const distance = table[node] + 1;
    for (let arc = backStarts[node], end = backStarts[node + 1]; arc < end; arc++) {
      const tail = tails[arc];
      if (table[tail] !== OUT_OF_REACH) continue;
      table[tail] = distance;
      queue[written++] = tail;
    }
  }
  return written;
}

/** The steps that an agent would take alone. */
export function leastSteps({ tables, origins }: MovesTask, agent: number): number {
  return tables[agent][origins[agent]] - AT_GOAL;
}
