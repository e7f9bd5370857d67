import Flatbush from 'flatbush';
import { distanceBetween, METRES_PER_DEGREE } from '../../../core/earth.js';
import { Heap } from '../../../core/structures/heap.js';
import { cosineOfDegrees } from '../../../core/trigonometry.js';
import type { GraphColumns } from '../model/graph-parts.js';
import type { Extract } from './extract.js';

/** All of an extract's ways over land, whoever may use them. It tells which street leads to a place. Nodes are as in the map's columns. */
export class Footways {
  private readonly positions: Float64Array;
  private readonly ends: number[] = [];
  private readonly neighbours: Map<number, number[]> = new Map();
  private readonly ferryNodes: Set<number> = new Set();
  private readonly tree: Flatbush;

  constructor({ ways, kinds }: Extract, { nodeIds, positions }: GraphColumns) {
    const { ends, neighbours } = this;
    this.positions = positions;
    for (const { nodes, kind } of ways) {
      const indexes = nodes.map((node) => nodeIds.indexOf(node));
      for (const [step, node] of indexes.entries()) {
        if (kinds[kind].isFerry) this.ferryNodes.add(node);
        else if (node >= 0 && indexes[step + 1] >= 0) ends.push(node, indexes[step + 1]);
      }
    }
    this.tree = new Flatbush(Math.max(ends.length / 2, 1));
    if (ends.length === 0) this.tree.add(Infinity, Infinity, Infinity, Infinity);
    for (let end = 0; end < ends.length; end++) {
      if (!neighbours.get(ends[end])?.push(ends[end ^ 1])) neighbours.set(ends[end], [ends[end ^ 1]]);
      if (end & 1) continue;
      const [x, y, toX, toY] = [...this.positionOf(ends[end]), ...this.positionOf(ends[end + 1])];
      this.tree.add(Math.min(x, toX), Math.min(y, toY), Math.max(x, toX), Math.max(y, toY));
    }
    this.tree.finish();
  }

  /** The distance to the nearest way within `reach` metres, and the nearer end of its segment. */
  nearest(x: number, y: number, reach: number): { hop: number; node: number } | undefined {
    const squeeze = Math.max(cosineOfDegrees(y), Number.EPSILON);
    const down = reach / METRES_PER_DEGREE;
    let best: { hop: number; node: number } | undefined;
    for (const segment of this.tree.search(x - down / squeeze, y - down, x + down / squeeze, y + down)) {
      const [from, to] = this.ends.slice(2 * segment, 2 * segment + 2);
      const [[fromX, fromY], [toX, toY]] = [this.positionOf(from), this.positionOf(to)];
      const [across, along] = [squeeze * (toX - fromX), toY - fromY];
      const exact =
        (squeeze * (x - fromX) * across + (y - fromY) * along) / (across * across + along * along);
      const share = Math.min(Math.max(exact || 0, 0), 1);
      const hop = distanceBetween(x, y, fromX + share * (toX - fromX), fromY + share * along, true);
      if (hop < (best?.hop ?? reach)) best = { hop, node: share < 0.5 ? from : to };
    }
    return best;
  }

  /** The first node that passes `test` on a walk of at most `reach` metres. Failing that, whether the walk met a ferry. */
  walk(start: number, reach: number, test: (node: number) => boolean): number | { isIsland: boolean } {
    const walked = new Map([[start, 0]]);
    const queue = new Heap();
    for (queue.push(start, 0); queue.size > 0 && queue.leastKey <= reach; ) {
      const metres = queue.leastKey;
      const node = queue.pop();
      if (test(node)) return node;
      for (const next of this.neighbours.get(node) ?? []) {
        const further = metres + distanceBetween(...this.positionOf(node), ...this.positionOf(next), true);
        if (further >= (walked.get(next) ?? Infinity)) continue;
        walked.set(next, further);
        queue.push(next, further);
      }
    }
    return { isIsland: [...walked.keys()].some((node) => this.ferryNodes.has(node)) };
  }

  positionOf(node: number): [number, number] {
    return [this.positions[2 * node], this.positions[2 * node + 1]];
  }
}
