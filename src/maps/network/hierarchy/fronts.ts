import type { Shape } from './types.js';

export const NONE = -1;

/** The fields of a front's record. */
const FIRST_RANK = 0;
const OWNED = 1;
const SIZE = 2;
const PARENT = 3;
const SIBLING = 4;
const FIRST_ARC = 5;
const TO_PARENT = 6;
const FROM_PARENT = 7;
export const RECORD_LENGTH = 8;

export interface FrontRecord {
  readonly firstRank: number;
  readonly owned: number;
  readonly size: number;
  readonly parent: number;
  readonly sibling: number;
  readonly firstArc: number;
  readonly toParent: number;
  readonly fromParent: number;
}

export function writeRecord(records: Int32Array, front: number, record: FrontRecord): void {
  const start = RECORD_LENGTH * front;
  records[start + FIRST_RANK] = record.firstRank;
  records[start + OWNED] = record.owned;
  records[start + SIZE] = record.size;
  records[start + PARENT] = record.parent;
  records[start + SIBLING] = record.sibling;
  records[start + FIRST_ARC] = record.firstArc;
  records[start + TO_PARENT] = record.toParent;
  records[start + FROM_PARENT] = record.fromParent;
}

export function arcsOfFront(owned: number, size: number): number {
  return (owned * (2 * size - owned - 1)) / 2;
}

/**
 * The tree of a nested dissection. A front lists by rank the nodes of one separator, which it owns, and then the
 * boundary of the piece that the separator cut, which its ancestors own. A node's place in that list is its position.
 * Each owned node has a row of arcs, one to every later position, so no arc needs to store its ends.
 */
export class Fronts {
  readonly count: number;
  readonly arcs: number;
  private readonly records: Int32Array;
  private readonly positions: Int16Array;
  private readonly rankOf: Int32Array;
  private readonly nodeAt: Int32Array;
  private readonly frontAt: Int32Array;

  constructor({ records, positions, rankOf, nodeAt, frontAt }: Shape) {
    this.records = records;
    this.positions = positions;
    this.rankOf = rankOf;
    this.nodeAt = nodeAt;
    this.frontAt = frontAt;
    this.count = records.length / RECORD_LENGTH;
    const last = this.count - 1;
    this.arcs = last < 0 ? 0 : this.rowStart(last, 0) + 1 + arcsOfFront(this.owned(last), this.size(last));
  }

  has(node: number): boolean {
    return this.rankOf[node] >= 0;
  }

  isBelow(node: number, other: number): boolean {
    return this.rankOf[node] < this.rankOf[other];
  }

  ownerOf(node: number): number {
    return this.frontAt[this.rankOf[node]];
  }

  nodeOf(front: number, row: number): number {
    return this.nodeAt[this.records[RECORD_LENGTH * front + FIRST_RANK] + row];
  }

  ownedNodes(front: number): Int32Array {
    const first = this.records[RECORD_LENGTH * front + FIRST_RANK];
    return this.nodeAt.subarray(first, first + this.owned(front));
  }

  /** As `nodeOf`, but also for the boundary. */
  nodeAtPosition(front: number, position: number): number {
    return position < this.owned(front)
      ? this.nodeOf(front, position)
      : this.nodeAtPosition(this.parent(front), this.toParent(front, position));
  }

  owned(front: number): number {
    return this.records[RECORD_LENGTH * front + OWNED];
  }

  size(front: number): number {
    return this.records[RECORD_LENGTH * front + SIZE];
  }

  parent(front: number): number {
    return this.records[RECORD_LENGTH * front + PARENT];
  }

  lastChild(front: number): number {
    return front > 0 && this.parent(front - 1) === front ? front - 1 : NONE;
  }

  previousSibling(front: number): number {
    return this.records[RECORD_LENGTH * front + SIBLING];
  }

  /** Add a later position to get the number of the row's arc to it. The next row starts `size - row - 2` on. */
  rowStart(front: number, row: number): number {
    const before = Math.imul(row, 2 * this.size(front) - row - 3) >> 1;
    return this.records[RECORD_LENGTH * front + FIRST_ARC] + before - 1;
  }

  /** Where the parent has a position of this front's boundary. */
  toParent(front: number, position: number): number {
    return this.positions[this.records[RECORD_LENGTH * front + TO_PARENT] + position];
  }

  /** Lowers the parent's labels, which start at `above`, to those of the front's boundary. */
  handUp(front: number, labels: Float64Array, offset: number, above: number): void {
    const { positions } = this;
    const start = this.records[RECORD_LENGTH * front + TO_PARENT];
    for (let position = this.owned(front), size = this.size(front); position < size; position++) {
      const target = (above + positions[(start + position) | 0]) | 0;
      labels[target] = Math.min(labels[target], labels[(offset + position) | 0]);
    }
  }

  /** Where this front has a position of its parent, or `NONE`. */
  fromParent(front: number, position: number): number {
    return this.positions[this.records[RECORD_LENGTH * front + FROM_PARENT] + position];
  }

  /** `NONE` if the front does not list the node. */
  positionOf(front: number, node: number): number {
    const row = this.rankOf[node] - this.records[RECORD_LENGTH * front + FIRST_RANK];
    if (row < this.owned(front)) return Math.max(row, NONE);
    const parent = this.parent(front);
    const above = parent === NONE ? NONE : this.positionOf(parent, node);
    return above === NONE ? NONE : this.fromParent(front, above);
  }

  /** These fronts and all above them, lowest first. */
  withAncestors(fronts: readonly number[]): number[] {
    if (fronts.length === 1) {
      const chain: number[] = [];
      for (let front = fronts[0]; front !== NONE; front = this.parent(front)) chain.push(front);
      return chain;
    }
    const found = new Set<number>();
    for (let front of fronts)
      for (; front !== NONE && !found.has(front); front = this.parent(front)) found.add(front);
    return [...found].sort((first, second) => first - second);
  }
}
