import type { NumberList } from '../../../core/structures/number-list.js';
import { Fronts } from '../../network/hierarchy/fronts.js';
import { LowerTriangles } from '../../network/hierarchy/triangles.js';
import { Weights } from '../../network/hierarchy/weights.js';
import type { GraphView } from '../arrays/network.js';
import type { GraphHierarchy } from '../indexes/definitions.js';
import { weightBetween } from '../indexes/itineraries.js';
import type { Junctions } from '../indexes/junctions.js';

/** A weight and its itinerary add the same costs in another order. */
const ROUNDING = 1 + 1e-13;

/** Turns the arcs of a hierarchy into edges: by their itineraries, or where edits have outdated those, by triangles. */
export class Unpacking {
  private readonly view: GraphView;
  private readonly hierarchy: GraphHierarchy;
  private readonly junctions: Junctions;
  private readonly fronts: Fronts;
  private readonly weights: Weights;
  private readonly triangles: LowerTriangles;
  /** The second halves that `follow` has yet to do. */
  private readonly halves: number[] = [];

  constructor(view: GraphView, hierarchy: GraphHierarchy, junctions: Junctions) {
    this.junctions = junctions;
    this.view = view;
    this.hierarchy = hierarchy;
    this.fronts = new Fronts(hierarchy);
    this.weights = new Weights(hierarchy);
    this.triangles = new LowerTriangles(this.fronts, this.weights);
  }

  /** Adds the edges of the arc between two junctions. False if they have become dearer than a stale hierarchy has them. */
  add(tail: number, head: number, edges: NumberList): boolean {
    const { fronts } = this;
    const front = fronts.ownerOf(fronts.isBelow(tail, head) ? tail : head);
    return this.addArc(front, fronts.positionOf(front, tail), fronts.positionOf(front, head), edges);
  }

  private addArc(front: number, from: number, to: number, edges: NumberList): boolean {
    const { junctions, fronts, triangles, weights } = this;
    const arc = weightBetween(fronts, weights.downward, front, from, to);
    const weight = weights.values[arc];
    const { length } = edges;
    if (this.follow(arc, edges) <= weight * ROUNDING) return true;
    edges.length = length;
    const tail = fronts.nodeAtPosition(front, from);
    const chain = junctions.cheapestChain(tail, fronts.nodeAtPosition(front, to));
    if (junctions.costOf(chain) <= weight) {
      junctions.addEdges(chain, edges);
      return true;
    }
    if (!triangles.scan(front, from, to, weight, weight)) return false;
    const { front: below, from: start, row, to: end } = triangles;
    return this.addArc(below, start, row, edges) && this.addArc(below, row, end, edges);
  }

  /** Adds an arc's itinerary, and gives what that costs now. */
  private follow(whole: number, edges: NumberList): number {
    const { halves } = this;
    const { parts, runs } = this.hierarchy;
    const { edgeCosts } = this.view.arrays;
    let cost = 0;
    for (let arc = whole, top = 0; ; ) {
      const first = parts[2 * arc];
      const second = parts[2 * arc + 1];
      if (first === 0) return Infinity;
      if (first > 0) {
        halves[top++] = second;
        arc = first - 1;
        continue;
      }
      edges.reserve(second + 1 + first);
      const { values } = edges;
      let { length } = edges;
      for (let place = -1 - first; place < second; place++) {
        values[length++] = runs[place];
        cost += edgeCosts[runs[place]];
      }
      edges.length = length;
      if (top === 0) return cost;
      arc = halves[--top];
    }
  }
}
