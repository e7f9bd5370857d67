import type { SearchState } from '../../core/search-state.js';
import type { Effort } from '../effort.js';
import * as networkLandmarks from '../network-landmarks.js';
import type { Spot } from './locator.js';
import type { Mesh } from './mesh.js';
import { LEFT, Sight } from './sight.js';
import { linesFrom, type VisibilityGraph } from './visibility.js';

const { LANDMARKS } = networkLandmarks;

const NONE = -1;
/** Lets a path go straight on past a corner although the test of its turn is rounded. */
const STRAIGHT_ON = 1e-13;

/**
 * A* from corner to corner, along taut turns only. A node is `2 * corner + side`. With a visibility graph
 * it reads each corner's sight lines; without one it looks for them, for just the corners it comes to.
 */
export class CornerSearch {
  private readonly mesh: Mesh;
  private readonly graph: VisibilityGraph | undefined;
  private readonly state: SearchState;
  private readonly effort: Effort;
  private readonly sight: Sight;
  /** For each node that is reached, the estimate of the way still to go. */
  private readonly estimates: Float64Array;
  private readonly knownLines: Map<number, [number[], number[]]> = new Map();
  /** For each node, the number of the last search in which it led straight to the goal. */
  private readonly leadsToGoal: Float64Array;
  private searches = 0;
  private goalX = 0;
  private goalY = 0;
  /** For each landmark, bounds on how far it is from the goal. */
  private readonly nearest: Float64Array = new Float64Array(LANDMARKS);
  private readonly farthest: Float64Array = new Float64Array(LANDMARKS);

  constructor(mesh: Mesh, graph: VisibilityGraph | undefined, state: SearchState, effort: Effort) {
    this.mesh = mesh;
    this.graph = graph;
    this.state = state;
    this.effort = effort;
    this.sight = new Sight(mesh);
    this.leadsToGoal = new Float64Array(mesh.points.length);
    this.estimates = new Float64Array(mesh.points.length);
    state.makeRoom(mesh.points.length);
  }

  /** The corners of the shortest path, from the goal back to the start. */
  run(start: Spot, goal: Spot): number[] | undefined {
    const { state, sight, mesh } = this;
    const { queue } = state;
    const { points } = mesh;
    if (sight.lookFromSpot(goal, start)) return [];
    this.aimAt(goal);
    state.begin(Math.abs(goal.x - start.x) + Math.abs(goal.y - start.y) + 1);
    if (sight.lookFromSpot(start, goal)) return [];
    for (const node of sight.corners) this.reach(node, this.distance(node, start.x, start.y), NONE);
    for (let node = queue.pop(); node !== NONE; node = queue.pop()) {
      if (!state.settle(node)) continue;
      // From here the estimate is exact, so no other node can do better.
      if (this.leadsToGoal[node] === this.searches) return this.cornersBackFrom(node);
      if (!this.effort.spendOn(node >> 1)) break;
      const parent = state.parentOf(node);
      const sign = (node & 1) === LEFT ? 1 : -1;
      const headingX = sign * (points[node & ~1] - (parent === NONE ? start.x : points[parent & ~1]));
      const headingY = sign * (points[node | 1] - (parent === NONE ? start.y : points[parent | 1]));
      this.expand(node, headingX, headingY);
    }
    return undefined;
  }

  /** The heading is reversed if the obstacle is on the right, so that a taut turn is always to its left. */
  private expand(node: number, headingX: number, headingY: number): void {
    const { graph, mesh } = this;
    const { points } = mesh;
    const x = points[node & ~1];
    const y = points[node | 1];
    const cost = this.state.costOf(node);
    const slack = -STRAIGHT_ON * (Math.abs(headingX) + Math.abs(headingY));
    if (graph) {
      const { starts, heads, sides, lengths } = graph;
      const list = (node & 1) * mesh.wallEdges.length + (node >> 1);
      for (let line = starts[list], end = starts[list + 1]; line < end; line++) {
        const next = 2 * heads[line];
        const turn = headingY * (points[next] - x) - headingX * (points[next + 1] - y);
        if (turn < slack * lengths[line]) break;
        this.reach(next + sides[line], cost + lengths[line], node);
      }
      return;
    }
    const lines = this.knownLines.get(node >> 1) ?? linesFrom(mesh, this.sight, node >> 1);
    this.knownLines.set(node >> 1, lines);
    for (const next of lines[node & 1]) {
      const length = this.distance(next, x, y);
      if (headingY * (points[next & ~1] - x) - headingX * (points[next | 1] - y) >= slack * length)
        this.reach(next, cost + length, node);
    }
  }

  /** The sight must hold the goal's corners. */
  private aimAt(goal: Spot): void {
    const { nearest, farthest } = this;
    const landmarks = this.graph?.landmarks;
    this.searches++;
    this.goalX = goal.x;
    this.goalY = goal.y;
    nearest.fill(Infinity);
    farthest.fill(-Infinity);
    for (const seen of this.sight.corners) {
      this.leadsToGoal[seen ^ 1] = this.searches;
      const rest = this.distance(seen, goal.x, goal.y);
      for (let landmark = 0; landmarks && landmark < LANDMARKS; landmark++) {
        nearest[landmark] = Math.min(nearest[landmark], landmarks[LANDMARKS * (seen >> 1) + landmark] + rest);
        farthest[landmark] = Math.max(
          farthest[landmark],
          landmarks[LANDMARKS * (seen >> 1) + landmark] - rest,
        );
      }
    }
  }

  private reach(node: number, cost: number, parent: number): void {
    const { state, estimates } = this;
    if (!state.isReached(node)) this.estimate(node);
    if (state.improve(node, cost, parent)) state.queue.push(node, cost + estimates[node]);
  }

  private estimate(node: number): void {
    const { nearest, farthest } = this;
    const landmarks = this.graph?.landmarks;
    let rest = this.distance(node, this.goalX, this.goalY);
    for (let landmark = 0, row = LANDMARKS * (node >> 1); landmarks && landmark < LANDMARKS; landmark++) {
      const away = landmarks[row + landmark];
      rest = Math.max(rest, Math.max(nearest[landmark] - away, away - farthest[landmark]));
    }
    this.estimates[node] = rest;
  }

  private distance(node: number, x: number, y: number): number {
    const across = this.mesh.points[node & ~1] - x;
    const down = this.mesh.points[node | 1] - y;
    return Math.sqrt(across * across + down * down);
  }

  private cornersBackFrom(last: number): number[] {
    const corners: number[] = [];
    for (let node = last; node !== NONE; node = this.state.parentOf(node)) corners.push(node >> 1);
    return corners;
  }
}
