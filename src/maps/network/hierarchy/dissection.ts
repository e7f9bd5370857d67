import { allocate, doubled } from '../../../core/arrays.js';
import type { Steps } from '../../../core/steps.js';
import { arcsOfFront, NONE, RECORD_LENGTH, writeRecord } from './fronts.js';
import type { Cutter, Network, Shape } from './types.js';

/** A piece this small is not cut: more fronts would take more bytes than they save. */
const LEAF_NODES = 3;
const WORK_PER_STEP = 5000;
/** Past any of these, the map has no good cuts. An open square has fronts of 1.5 √n nodes, and 50 arcs a node. */
const MOST_SIZE_PER_ROOT = 4;
const MOST_ARCS_PER_NODE = 120;
const MOST_DEPTH = 200;
/** Fronts of this size are fine on any map. */
const SMALL_SIZE = 48;
/** What positions and the numbers of arcs can hold. */
const MOST_SIZE = 2 ** 15 - 1;
const MOST_ARCS = 2 ** 29;
/** The working arrays and the shape, without the neighbours and the fronts. */
const BYTES_PER_NODE = 36;
const BYTES_PER_FRONT = 160;

/** A connected part of the map, which will have the ranks from `start` up to `end`. */
interface Piece {
  readonly start: number;
  readonly end: number;
  readonly parent: Cut | undefined;
  readonly depth: number;
  /** The positions in the parent's front of the nodes around it, rising. */
  readonly boundary: readonly number[];
  /** The nodes of the parent's front. */
  readonly above: readonly number[];
}

/** A front in the making. They are made from the highest rank down, and numbered once all are there. */
interface Cut {
  readonly order: number;
  readonly firstRank: number;
  readonly owned: number;
  readonly size: number;
  readonly parent: Cut | undefined;
  readonly firstPosition: number;
}

/** Orders nodes by nested dissection (George 1973): a separator ranks above the pieces that it leaves. */
export class Dissection {
  private readonly network: Network;
  private readonly cutter: Cutter;
  private readonly bytesPerArc: number;
  private readonly fixedBytes: number;
  /** The members, each piece in its own range. In the end, they are in order of rank. */
  private readonly order: Int32Array;
  private readonly flooded: Int32Array;
  /** `-1 - position` for a node of the front that is being split, else the last split that reached the node. */
  private readonly marks: Int32Array;
  private readonly starts: Int32Array;
  private heads: Int32Array = new Int32Array(0);
  private positions: Int16Array = new Int16Array(1024);
  private positionCount = 0;
  private readonly pieces: Piece[] = [];
  private readonly cuts: Cut[] = [];
  private arcs = 0;
  private work = 0;

  static leastBytes({ nodes }: Network): number {
    return BYTES_PER_NODE * nodes;
  }

  constructor(
    network: Network,
    cutter: Cutter,
    members: Int32Array,
    bytesPerArc: number,
    cutterBytes: number,
  ) {
    this.network = network;
    this.cutter = cutter;
    this.bytesPerArc = bytesPerArc;
    this.fixedBytes = Dissection.leastBytes(network) + cutterBytes;
    this.order = members.slice();
    this.flooded = new Int32Array(members.length);
    this.marks = new Int32Array(network.nodes);
    this.starts = new Int32Array(network.nodes + 1);
  }

  /** Yields the bytes that the index is known to need so far. Gives nothing for a map with no good cuts. */
  *run(spare: Partial<Shape>): Steps<Shape | undefined> {
    const { order, pieces } = this;
    const mostSize = Math.min(SMALL_SIZE + MOST_SIZE_PER_ROOT * Math.sqrt(order.length), MOST_SIZE);
    const mostArcs = Math.min(MOST_ARCS_PER_NODE * order.length, MOST_ARCS);
    yield* this.listNeighbours();
    yield* this.split(0, order.length, undefined, [], 0);
    for (let piece = pieces.pop(); piece; piece = pieces.pop()) {
      const { start, end, boundary, above, depth } = piece;
      const nodes = order.subarray(start, end);
      const separator = nodes.length > LEAF_NODES ? yield* this.cutter(nodes) : nodes;
      const front: number[] = separator.length > 0 ? [] : [nodes[0]];
      for (let index = 0; index < separator.length; index++) front.push(separator[index]);
      const owned = front.length;
      for (const position of boundary) front.push(above[position]);
      this.arcs += arcsOfFront(owned, front.length);
      if (front.length > mostSize || this.arcs > mostArcs || depth > MOST_DEPTH) return undefined;
      const cut = this.addCut(piece, owned);
      if (owned < nodes.length) yield* this.split(start, end, cut, front, depth + 1);
      for (let row = 0; row < owned; row++) order[cut.firstRank + row] = front[row];
      // Most pieces are tiny, and cost more than their nodes do.
      this.work += 200 + 10 * nodes.length;
      if (!this.isDue()) continue;
      yield this.bytes;
      // Pieces are cut from the highest ranks down.
      yield { share: 1 - end / order.length };
    }
    yield this.bytes;
    return yield* this.toShape(spare);
  }

  private get bytes(): number {
    const { heads, positions, cuts, arcs } = this;
    const fronts = BYTES_PER_FRONT * cuts.length + 2 * positions.byteLength;
    // The working arrays are gone before the weights are made.
    return Math.max(this.fixedBytes + heads.byteLength + fronts, this.bytesPerArc * arcs);
  }

  private isDue(): boolean {
    if (this.work < WORK_PER_STEP) return false;
    this.work = 0;
    return true;
  }

  /** Every level floods the whole map, which repays a flat list. */
  private *listNeighbours(): Steps<void> {
    const { network, starts } = this;
    let count = 0;
    const tally = (): void => void count++;
    const note = (next: number): void => {
      this.heads[count++] = next;
    };
    for (const visit of [tally, note]) {
      count = 0;
      for (let node = 0; node < network.nodes; node++) {
        network.neighbours(node, visit);
        starts[node + 1] = count;
        this.work += 2 + 2 * (count - starts[node]);
        if (this.isDue()) yield;
      }
      if (visit === note) return;
      yield this.bytes + 4 * count;
      this.heads = new Int32Array(count);
    }
  }

  private addCut({ end, parent, boundary, above }: Piece, owned: number): Cut {
    const firstPosition = this.positionCount;
    const fromParent = firstPosition + boundary.length;
    this.positionCount = fromParent + above.length;
    while (this.positionCount > this.positions.length) this.positions = doubled(this.positions);
    const { positions, cuts } = this;
    positions.fill(NONE, fromParent, this.positionCount);
    for (let index = 0; index < boundary.length; index++) {
      positions[firstPosition + index] = boundary[index];
      positions[fromParent + boundary[index]] = owned + index;
    }
    const size = owned + boundary.length;
    const cut = { order: cuts.length, firstRank: end - owned, owned, size, parent, firstPosition };
    cuts.push(cut);
    return cut;
  }

  /** Finds the pieces that a range of nodes falls into without those of `front`, and packs them at its start. */
  private *split(
    start: number,
    end: number,
    parent: Cut | undefined,
    front: number[],
    depth: number,
  ): Steps<void> {
    const { order, flooded, marks } = this;
    const stamp = this.cuts.length + 1;
    for (let position = 0; position < front.length; position++) marks[front[position]] = -1 - position;
    let tail = start;
    for (let seed = start; seed < end; seed++) {
      if (marks[order[seed]] < 0 || marks[order[seed]] === stamp) continue;
      const first = tail;
      const touches: boolean[] = new Array(front.length).fill(false);
      marks[order[seed]] = stamp;
      flooded[tail++] = order[seed];
      for (let head = first; head < tail; head++) {
        tail = this.spread(flooded[head], tail, stamp, touches);
        if (this.isDue()) yield;
      }
      const boundary: number[] = [];
      for (let position = 0; position < front.length; position++)
        if (touches[position]) boundary.push(position);
      this.work += front.length;
      this.pieces.push({ start: first, end: tail, parent, depth, boundary, above: front });
    }
    // A loop here would run uncompiled on the first and largest pieces.
    if (tail > start) order.set(flooded.subarray(start, tail), start);
  }

  /** Adds a node's new neighbours to the flood, and returns where that now ends. */
  private spread(node: number, tail: number, stamp: number, touches: boolean[]): number {
    const { starts, heads, marks, flooded } = this;
    const end = starts[node + 1];
    let length = tail;
    for (let arc = starts[node]; arc < end; arc++) {
      const next = heads[arc];
      const mark = marks[next];
      if (mark === stamp) continue;
      if (mark < 0) touches[-1 - mark] = true;
      else {
        marks[next] = stamp;
        flooded[length++] = next;
      }
    }
    this.work += 1 + end - starts[node];
    return length;
  }

  private *toShape(spare: Partial<Shape>): Steps<Shape> {
    const { order, cuts } = this;
    const rankOf = allocate(Int32Array, this.network.nodes, spare.rankOf).fill(NONE);
    yield;
    const nodeAt = allocate(Int32Array, order.length, spare.nodeAt);
    const frontAt = allocate(Int32Array, order.length, spare.frontAt);
    yield;
    const records = allocate(Int32Array, RECORD_LENGTH * cuts.length, spare.records);
    const positions = allocate(Int16Array, this.positionCount, spare.positions);
    yield;
    nodeAt.set(order);
    positions.set(this.positions.subarray(0, this.positionCount));
    yield;
    const latestChild = new Int32Array(cuts.length).fill(NONE);
    for (let front = 0, firstArc = 0; front < cuts.length; front++) {
      const { firstRank, owned, size, parent: above, firstPosition } = cuts[cuts.length - 1 - front];
      const parent = above ? cuts.length - 1 - above.order : NONE;
      const sibling = above ? latestChild[parent] : NONE;
      if (above) latestChild[parent] = front;
      const toParent = firstPosition - owned;
      const fromParent = toParent + size;
      writeRecord(records, front, {
        firstRank,
        owned,
        size,
        parent,
        sibling,
        firstArc,
        toParent,
        fromParent,
      });
      firstArc += arcsOfFront(owned, size);
      for (let rank = firstRank; rank < firstRank + owned; rank++) {
        rankOf[order[rank]] = rank;
        frontAt[rank] = front;
      }
      this.work += 10 + owned;
      if (this.isDue()) yield;
    }
    return { rankOf, nodeAt, frontAt, records, positions };
  }
}
