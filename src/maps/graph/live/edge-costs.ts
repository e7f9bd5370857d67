import type { Journal } from '../../map-kind.js';
import {
  type CostArrays,
  distanceInSpace,
  type FixedArrays,
  type GraphFacts,
  nodeCountOf,
} from '../arrays/network.js';
import { penaltyOf, quantised } from '../arrays/penalties.js';
import type { GraphMap } from '../model/graph-map.js';
import type { GraphColumns } from '../model/graph-parts.js';
import { edgesLike, forAllEdges } from '../turns/copies.js';

const GEOGRAPHIC_SNAP_METRES = 1000;
/** Keeps rounding from lifting an estimate above a true cost. */
const CAUTION = 1 - 1e-12;

/** The costs of a graph's edges and arcs, and the facts that follow from them, kept up through edits. */
export class EdgeCosts {
  readonly arrays: CostArrays;
  facts: GraphFacts;
  private readonly fixed: FixedArrays;
  /** What each edge costs while it is open. On a profile's map, `Infinity` while it is not. */
  private readonly costs: Float64Array;

  constructor({ columns, rules }: GraphMap, fixed: FixedArrays) {
    const { costs, blocked } = columns;
    // Plain loops, since these are much of the time that a saved region takes to open.
    const ownCosts = new Float64Array(costs.length);
    for (let edge = 0; edge < costs.length; edge++)
      ownCosts[edge] = blocked[edge] ? Infinity : quantised(fixed, costs[edge]) + penaltyOf(fixed, edge);
    const edgeCosts = forAllEdges(fixed, ownCosts);
    const { arcEdges } = fixed;
    const arcCosts = new Float64Array(arcEdges.length);
    for (let arc = 0; arc < arcEdges.length; arc++) arcCosts[arc] = edgeCosts[arcEdges[arc]];
    this.fixed = fixed;
    this.costs = costs.slice();
    this.arrays = { edgeCosts, arcCosts };
    const snapDistance =
      rules.snapDistance ?? (rules.geographic ? GEOGRAPHIC_SNAP_METRES : longestEdge(fixed));
    this.facts = { nodes: nodeCountOf(fixed), geographic: rules.geographic, snapDistance, ...this.measure() };
  }

  /** The facts that follow from the costs. Edits leave them true, but not as tight. */
  measure(): Pick<GraphFacts, 'leastRate' | 'meanCost' | 'hasEqualCosts' | 'totalCost'> {
    const { costs } = this;
    let leastRate = Infinity;
    let totalCost = 0;
    let open = 0;
    let first = 0;
    let hasEqualCosts = this.fixed.penalties.length === 0;
    for (let edge = 0; edge < costs.length; edge++) {
      const cost = costs[edge];
      if (cost === Infinity) continue;
      if (open++ === 0) first = cost;
      leastRate = Math.min(leastRate, this.rateOf(edge, cost));
      totalCost += cost;
      hasEqualCosts &&= cost === first;
    }
    return {
      totalCost,
      leastRate: leastRate === Infinity ? 0 : leastRate,
      meanCost: totalCost / open || 1,
      hasEqualCosts,
    };
  }

  paint(
    edge: number,
    cost: number,
    journal: Journal,
    isBlocked: boolean = this.arrays.edgeCosts[edge] === Infinity,
  ): void {
    const { leastRate, hasEqualCosts } = this.facts;
    const isEqual = hasEqualCosts && (cost === this.costs[edge] || cost === Infinity);
    this.facts = {
      ...this.facts,
      leastRate: Math.min(leastRate, this.rateOf(edge, cost)),
      hasEqualCosts: isEqual,
      totalCost:
        this.facts.totalCost +
        (cost < Infinity ? cost - (this.costs[edge] < Infinity ? this.costs[edge] : 0) : 0),
    };
    this.costs[edge] = cost;
    this.setBlocked(edge, isBlocked, journal);
  }

  setBlocked(edge: number, isBlocked: boolean, journal: Journal): void {
    for (const copy of edgesLike(this.fixed, edge))
      this.write(
        copy,
        isBlocked ? Infinity : quantised(this.fixed, this.costs[edge]) + penaltyOf(this.fixed, edge),
        journal,
      );
  }

  private write(edge: number, cost: number, journal: Journal): void {
    const { edgeCosts, arcCosts } = this.arrays;
    const { starts, arcEdges, ends } = this.fixed;
    if (cost === edgeCosts[edge]) return;
    journal.noteCost(edge, edgeCosts[edge], cost);
    journal.touch('edgeCosts', edge, edge + 1);
    edgeCosts[edge] = cost;
    for (const list of [ends[2 * edge], ends[2 * edge + 1]].flatMap((node) => [
      node,
      this.facts.nodes + node,
    ])) {
      for (let arc = starts[list]; arc < starts[list + 1]; arc++) {
        if (arcEdges[arc] !== edge) continue;
        journal.touch('arcCosts', arc, arc + 1);
        arcCosts[arc] = cost;
      }
    }
  }

  toColumns(): Pick<GraphColumns, 'costs' | 'blocked'> {
    return {
      costs: this.costs.slice(),
      blocked: Uint8Array.from(this.costs, (_, edge) => Number(this.arrays.edgeCosts[edge] === Infinity)),
    };
  }

  /** Taken from the data, this holds whatever the units of costs and positions are. */
  private rateOf(edge: number, cost: number): number {
    const { space, ends } = this.fixed;
    const length = space.length > 0 ? distanceInSpace(space, ends[2 * edge], ends[2 * edge + 1]) : 0;
    return length > 0 ? (CAUTION * cost) / length : Infinity;
  }
}

function longestEdge({ ends, space }: FixedArrays): number {
  let longest = 0;
  for (let end = 0; end < ends.length && space.length > 0; end += 2)
    longest = Math.max(longest, distanceInSpace(space, ends[end], ends[end + 1]));
  return longest;
}
