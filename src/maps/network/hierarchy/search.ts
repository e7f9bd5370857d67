import { Fronts } from './fronts.js';
import { Reach } from './reach.js';
import { LowerTriangles } from './triangles.js';
import type { Gate, Guide, Hierarchy, Network } from './types.js';
import { UpwardSearch } from './upward-search.js';
import { Weights } from './weights.js';

/** Covers the rounding of weights and bounds. */
const ROUNDING = 1 + 1e-6;
/** With fewer arcs to relax, a first pass takes more time than it saves. */
const LEAST_GUIDED_WORK = 200_000;

export interface QueryOptions {
  /** Routes that cost this much are not sought. */
  readonly limit?: number;
  /** Finds every way upward that could be part of a cheaper route, for `lastReach`. It takes a little longer. */
  readonly isThorough?: boolean;
  /** Toward the ends, and from the starts. They hold for the present network. */
  readonly guides?: () => readonly Guide[] | undefined;
}

export interface HierarchyPath {
  /** From the start's node to the end's, each joined to the next by an arc. Free arcs may make it loop. */
  readonly nodes: number[];
  /** Which of the gates it uses. */
  readonly start: number;
  readonly end: number;
}

/** Queries on a hierarchy. The network may be a later version than the hierarchy's: see `path` and `Shortenings`. */
export class HierarchySearch {
  readonly fronts: Fronts;
  private readonly network: Pick<Network, 'costBetween' | 'guessWay'>;
  private readonly weights: Weights;
  private readonly triangles: LowerTriangles;
  private readonly forward: UpwardSearch;
  private readonly backward: UpwardSearch;
  /** The cheapest meeting of the last query. */
  private best = Infinity;
  private bestFront = 0;
  private bestRow = 0;
  /** The second halves that `unpack` has yet to do: each a front, two positions and the node at its end. */
  private readonly halves: number[] = [];

  constructor(hierarchy: Hierarchy, network: Pick<Network, 'costBetween' | 'guessWay'>) {
    this.network = network;
    this.fronts = new Fronts(hierarchy);
    this.weights = new Weights(hierarchy);
    this.triangles = new LowerTriangles(this.fronts, this.weights);
    this.forward = new UpwardSearch(this.fronts, this.weights, false);
    this.backward = new UpwardSearch(this.fronts, this.weights, true);
  }

  /** How many nodes the last query went on from. */
  get expansions(): number {
    return this.forward.expansions + this.backward.expansions;
  }

  get scratchBytes(): number {
    return this.forward.labels.byteLength + this.backward.labels.byteLength;
  }

  /** The cost of the cheapest route from any start to any end, with those gates' own costs. */
  cost(
    starts: readonly Gate[],
    ends: readonly Gate[],
    { limit = Infinity, isThorough = false, guides }: QueryOptions = {},
  ): number {
    const { forward, backward } = this;
    forward.begin(starts);
    backward.begin(ends);
    this.best = limit;
    const guided = forward.work + backward.work >= LEAST_GUIDED_WORK ? guides?.() : undefined;
    if (guided) this.scout(guided);
    // The labels of a first pass may yet fall, so its route has to be found again.
    const bound = Math.min(limit, this.best * ROUNDING + Number.MIN_VALUE);
    this.best = bound;
    let ahead = 0;
    let behind = 0;
    while (ahead < forward.visited.length && behind < backward.visited.length) {
      const gap = forward.visited[ahead] - backward.visited[behind];
      if (gap < 0) forward.relax(ahead++, this.best * ROUNDING);
      else if (gap > 0) backward.relax(behind++, this.best * ROUNDING);
      else this.relaxBoth(ahead++, behind++, isThorough);
    }
    if (isThorough) {
      forward.finish(ahead, this.best * ROUNDING);
      backward.finish(behind, this.best * ROUNDING);
    }
    return this.best < bound ? this.best : Infinity;
  }

  /**
   * The route of the last `cost`, which must have been finite. Nothing if an arc on it has become dearer than the
   * hierarchy has it. So while arcs only get dearer, a path that a stale hierarchy gives is still the cheapest.
   */
  path(): HierarchyPath | undefined {
    const { fronts, bestFront, bestRow } = this;
    const up = this.forward.trace(bestFront, bestRow);
    const down = this.backward.trace(bestFront, bestRow);
    const first = up.hops.at(-1) ?? { front: bestFront, row: bestRow };
    const nodes = [fronts.nodeOf(first.front, first.row)];
    const isWhole =
      up.hops.reverse().every(({ front, row, column }) => this.unpack(front, row, column, nodes)) &&
      down.hops.every(({ front, row, column }) => this.unpack(front, column, row, nodes));
    return isWhole ? { nodes, start: up.gate, end: down.gate } : undefined;
  }

  /** The costs from some gates upward, or with `backward` to them. */
  reach(gates: readonly Gate[], backward: boolean): Reach {
    const search = backward ? this.backward : this.forward;
    search.begin(gates);
    search.finish(0, Infinity);
    return this.lastReach(backward);
  }

  /** One half of the last query, if that was thorough. */
  lastReach(backward: boolean): Reach {
    return new Reach(this.fronts, backward ? this.backward : this.forward);
  }

  /** Finds some route, by whose cost the guides rule out most rows. */
  private scout([onward, back]: readonly Guide[]): void {
    const { forward, backward } = this;
    for (let ahead = 0, behind = 0; ahead < forward.visited.length || behind < backward.visited.length; ) {
      const gap = (forward.visited[ahead] ?? Infinity) - (backward.visited[behind] ?? Infinity);
      if (gap === 0) this.meet(ahead, behind);
      if (gap <= 0) forward.scout(ahead++, onward, this.best);
      if (gap >= 0) backward.scout(behind++, back, this.best);
    }
  }

  /** The labels that came from below give a first bound, which spares most rows of most shared fronts. */
  private relaxBoth(ahead: number, behind: number, isThorough: boolean): void {
    const { forward, backward } = this;
    this.meet(ahead, behind);
    const prunes = !isThorough && this.best < Infinity;
    forward.relax(ahead, prunes ? this.best - backward.leastAt(behind) : this.best, this.best * ROUNDING);
    backward.relax(behind, prunes ? this.best - forward.leastAt(ahead) : this.best, this.best * ROUNDING);
    this.meet(ahead, behind);
  }

  private meet(ahead: number, behind: number): void {
    const { forward, backward } = this;
    const front = forward.visited[ahead];
    const [from, to] = [forward.offsets[ahead], backward.offsets[behind]];
    for (let row = 0, owned = this.fronts.owned(front); row < owned; row++) {
      const cost = forward.labels[from + row] + backward.labels[to + row];
      if (cost >= this.best) continue;
      this.best = cost;
      this.bestFront = front;
      this.bestRow = row;
    }
  }

  /** Adds the nodes of an arc that leaves the last of `nodes`. False if the network no longer has them at its cost. */
  private unpack(arcFront: number, arcFrom: number, arcTo: number, nodes: number[]): boolean {
    const { fronts, weights, triangles, network, halves } = this;
    let front = arcFront;
    let from = arcFrom;
    let to = arcTo;
    let end = fronts.nodeAtPosition(front, to);
    for (let top = 0; ; ) {
      const arc =
        from < to ? fronts.rowStart(front, from) + to : weights.downward + fronts.rowStart(front, to) + from;
      const most = weights.at(arc) * weights.tolerance;
      const start = nodes[nodes.length - 1];
      const isArc = network.costBetween(start, end) <= most;
      if (isArc) nodes.push(end);
      if (isArc || network.guessWay?.(start, end, most, nodes)) {
        if (top === 0) return true;
        end = halves[--top];
        to = halves[--top];
        from = halves[--top];
        front = halves[--top];
      } else {
        if (!triangles.scan(front, from, to, most, most)) return false;
        front = triangles.front;
        halves[top++] = front;
        halves[top++] = triangles.row;
        halves[top++] = triangles.to;
        halves[top++] = end;
        from = triangles.from;
        to = triangles.row;
        end = fronts.nodeOf(front, to);
      }
    }
  }
}
