import { indexIn } from '../../index-definition.js';
import type { Heuristic } from '../../settings.js';
import type { GraphView } from '../arrays/network.js';
import type { Gate } from '../arrays/snapping.js';
import * as definitions from '../indexes/definitions.js';

const { LANDMARK_INDEX, LANDMARKS } = definitions;

const AXES = 3;

/** The cost still to go: a lower bound on the way to the box around the goals' coordinates. */
export class GraphHeuristic {
  isAdmissible = true;
  private readonly view: GraphView;
  private readonly landmarks: Float64Array | undefined;
  private readonly space: Float64Array;
  private distances: Float64Array | undefined;
  private rate = 0;
  private shape: Heuristic = 'zero';
  /** The goals' box: x, y and z, then the distance to each landmark. */
  private readonly middles: Float64Array = new Float64Array(AXES + LANDMARKS);
  private readonly radii: Float64Array = new Float64Array(AXES + LANDMARKS);

  constructor(view: GraphView) {
    this.view = view;
    this.landmarks = indexIn(view, LANDMARK_INDEX)?.distances;
    this.space = view.arrays.space;
  }

  aim(goals: readonly Gate[], heuristic: Heuristic | undefined): void {
    const { space } = this;
    const distances = heuristic ? undefined : this.landmarks;
    this.distances = distances;
    this.shape = heuristic ?? 'euclidean';
    this.rate = this.shape === 'zero' || space.length === 0 ? 0 : this.view.facts.leastRate;
    this.isAdmissible = this.shape === 'euclidean' || this.shape === 'zero';
    for (let coordinate = 0; coordinate < AXES + (distances ? LANDMARKS : 0); coordinate++) {
      let [least, most] = [Infinity, -Infinity];
      for (const { node } of goals) {
        const value =
          distances && coordinate >= AXES
            ? distances[LANDMARKS * node + coordinate - AXES]
            : (space[AXES * node + coordinate] ?? 0);
        least = Math.min(least, value);
        most = Math.max(most, value);
      }
      this.middles[coordinate] = (least + most) / 2;
      // Distances from a far landmark are large, and their rounding must not count as a way still to go.
      this.radii[coordinate] = (most - least) / 2 + (coordinate >= AXES ? 1e-9 * most : 0);
    }
  }

  at(node: number): number {
    const { distances, middles, radii } = this;
    let bound = this.rate > 0 ? this.rate * this.direct(AXES * node) : 0;
    for (let landmark = 0; distances && landmark < LANDMARKS; landmark++) {
      bound = Math.max(
        bound,
        Math.abs(distances[LANDMARKS * node + landmark] - middles[AXES + landmark]) - radii[AXES + landmark],
      );
    }
    return bound;
  }

  private direct(row: number): number {
    const { space, middles, radii } = this;
    const x = Math.max(Math.abs(space[row] - middles[0]) - radii[0], 0);
    const y = Math.max(Math.abs(space[row + 1] - middles[1]) - radii[1], 0);
    const z = Math.max(Math.abs(space[row + 2] - middles[2]) - radii[2], 0);
    return this.shape === 'euclidean' ? Math.sqrt(x * x + y * y + z * z) : this.otherShape(x, y, z);
  }

  private otherShape(x: number, y: number, z: number): number {
    if (this.shape === 'squared') return x * x + y * y + z * z;
    const longest = Math.max(x, y, z);
    return longest + (this.shape === 'octile' ? Math.SQRT2 - 1 : 1) * (x + y + z - longest);
  }
}
