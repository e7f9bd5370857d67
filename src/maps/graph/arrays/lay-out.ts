import Flatbush from 'flatbush';
import { allocate, CAN_SHARE_MEMORY, shareableCopy } from '../../../core/arrays.js';
import { inSpace } from '../../../core/earth.js';
import type { Id } from '../../../core/ids.js';
import type { GraphMap } from '../model/graph-map.js';
import { midStreetUTurns, uTurnsAfter, walksAlong } from '../turns/banned-walks.js';
import { forAllEdges, originalEdge, originalNode } from '../turns/copies.js';
import { type SplitGraph, splitJunctions, unsplit } from '../turns/split-junctions.js';
import { type FixedArrays, type Network, nodeCountOf } from './network.js';
import { layOutPenalties } from './penalties.js';
import { labelSmallComponents } from './small-components.js';

/** Where the user's nodes go: `numbers[index]`, and back by `indexes[number]`. */
export interface Numbering {
  readonly numbers: Int32Array;
  readonly indexes: Int32Array;
}

export type Layout = { fixed: FixedArrays } & Numbering;

/** Where a vehicle may turn round, beside dead ends. Main roads are never such a place, but for `anywhere`. */
export type UTurns = 'anywhere' | 'off-main-roads' | 'at-junctions';

type Described = Pick<GraphMap, 'columns' | 'rules' | 'nodeCount' | 'isStreets'>;

/** A derived graph is given the `numbering` of its source, so that a written place means the same on both. */
export function layOutNetwork(
  map: Described,
  memoryLimit: number,
  numbering?: Numbering,
  uTurns: UTurns = 'anywhere',
): Layout {
  const { columns, rules, nodeCount, isStreets } = map;
  const edgeCount = columns.costs.length;
  const { numbers, indexes } =
    numbering ?? numberByDepth(nodeCount, listArcs(nodeCount, columns.ends, columns.oneWay));
  const { nodes, ends, oneWay, copies } = withoutBannedWalks(
    map,
    shareableCopy(columns.ends.map((index) => numbers[index])),
    memoryLimit,
    uTurns,
  );
  const positions = allocate(Float64Array, 2 * nodes);
  const isPlaced = !columns.positions.some(Number.isNaN);
  const space = allocate(Float64Array, isPlaced ? 3 * nodes : 0);
  for (let node = 0; node < nodes; node++) {
    const index = indexes[originalNode(copies, node)];
    const x = columns.positions[2 * index];
    const y = columns.positions[2 * index + 1];
    positions[2 * node] = x;
    positions[2 * node + 1] = y;
    if (isPlaced) space.set(rules.geographic ? inSpace(x, y) : [x, y], 3 * node);
  }
  const tree =
    isPlaced && edgeCount > 0 ? treeOf(ends.subarray(0, 2 * edgeCount), positions) : allocate(Uint8Array, 0);
  const lengths = shareableCopy(
    columns.lengths.length > 0 ? forAllEdges(copies, columns.lengths) : columns.lengths,
  );
  const streets = { ...listArcs(nodes, ends, oneWay), ...copies, ends, space };
  const smallComponents =
    isStreets && isPlaced ? labelSmallComponents(streets, nodes) : allocate(Int32Array, 0);
  // A map of motorways alone has nothing else to join.
  const noStopping = shareableCopy(columns.noStopping.includes(0) ? columns.noStopping : new Uint8Array(0));
  return {
    fixed: {
      ...streets,
      oneWay,
      lengths,
      positions,
      tree,
      noStopping,
      smallComponents,
      ...layOutPenalties(columns),
    },
    numbers,
    indexes,
  };
}

/** The id of each node of a layout, copies included. */
export function idsByNumber(ids: readonly Id[], fixed: FixedArrays, { indexes }: Numbering): Id[] {
  const list = new Array<Id>(nodeCountOf(fixed));
  for (let node = 0; node < list.length; node++) list[node] = ids[indexes[originalNode(fixed, node)]];
  return list;
}

/** The same layout, for a profile that may use only some of the original edges. */
export function withSmallComponents(fixed: FixedArrays, isAllowed: (edge: number) => boolean): FixedArrays {
  if (fixed.space.length === 0) return fixed;
  return {
    ...fixed,
    smallComponents: labelSmallComponents(fixed, nodeCountOf(fixed), (edge) =>
      isAllowed(originalEdge(fixed, edge)),
    ),
  };
}

function withoutBannedWalks(
  { columns, nodeCount, isStreets }: Described,
  ends: Int32Array,
  memoryLimit: number,
  uTurns: UTurns,
): SplitGraph {
  const oneWay = shareableCopy(columns.oneWay);
  if (columns.bannedTurns.length === 0 && uTurns === 'anywhere') return unsplit({ ends, oneWay }, nodeCount);
  const streets = { ...listArcs(nodeCount, ends, oneWay), ends, oneWay };
  const banned = columns.bannedTurns.flatMap((edges) => walksAlong(streets, edges));
  const { mainRoads, access } = columns;
  const isBanned = (edge: number, waysOn: number): boolean =>
    mainRoads[edge] === 1 || (uTurns === 'at-junctions' && waysOn === 1);
  if (uTurns !== 'anywhere')
    for (const uTurn of uTurnsAfter(streets, isBanned, (edge) => !access[edge])) banned.push(uTurn);
  return splitJunctions(
    streets,
    nodeCount,
    banned.concat(isStreets ? midStreetUTurns(streets, nodeCount, banned) : []),
    memoryLimit,
  );
}

type Arcs = Pick<FixedArrays, 'starts' | 'heads' | 'arcEdges'>;

function listArcs(nodes: number, ends: Int32Array, oneWay: Uint8Array): Arcs {
  function forEachArc(visit: (list: number, head: number, edge: number) => void): void {
    for (let end = 0; end < ends.length; end++) {
      if (end & 1 && oneWay[end >> 1]) continue;
      visit(ends[end], ends[end ^ 1], end >> 1);
      visit(nodes + ends[end ^ 1], ends[end], end >> 1);
    }
  }
  const starts = allocate(Int32Array, 2 * nodes + 1);
  forEachArc((list) => starts[list + 1]++);
  for (let list = 0; list < 2 * nodes; list++) starts[list + 1] += starts[list];
  const heads = allocate(Int32Array, starts[2 * nodes]);
  const arcEdges = allocate(Int32Array, heads.length);
  const cursors = Int32Array.from(starts);
  forEachArc((list, head, edge) => {
    heads[cursors[list]] = head;
    arcEdges[cursors[list]++] = edge;
  });
  return { starts, heads, arcEdges };
}

function numberByDepth(nodes: number, { starts, heads }: Arcs): Numbering {
  const numbers = new Int32Array(nodes).fill(-1);
  const indexes = new Int32Array(nodes);
  for (let root = 0, count = 0; root < nodes; root++) {
    for (const stack = [root]; stack.length > 0; ) {
      const index = stack.pop() as number;
      if (numbers[index] >= 0) continue;
      numbers[index] = count;
      indexes[count++] = index;
      for (let arc = starts[index]; arc < starts[index + 1]; arc++)
        if (numbers[heads[arc]] < 0) stack.push(heads[arc]);
    }
  }
  return { numbers, indexes };
}

function treeOf(ends: Int32Array, positions: Float64Array): Uint8Array {
  const tree = new Flatbush(
    ends.length / 2,
    undefined,
    undefined,
    CAN_SHARE_MEMORY ? SharedArrayBuffer : ArrayBuffer,
  );
  for (let end = 0; end < ends.length; end += 2) {
    const [x, y, toX, toY] = [
      positions[2 * ends[end]],
      positions[2 * ends[end] + 1],
      positions[2 * ends[end + 1]],
      positions[2 * ends[end + 1] + 1],
    ];
    tree.add(Math.min(x, toX), Math.min(y, toY), Math.max(x, toX), Math.max(y, toY));
  }
  tree.finish();
  return new Uint8Array(tree.data);
}

export function forEachOpenNeighbour(
  { starts, heads, arcCosts }: Network,
  node: number,
  visit: (next: number) => void,
): void {
  for (let arc = starts[node]; arc < starts[node + 1]; arc++) if (arcCosts[arc] < Infinity) visit(heads[arc]);
}
