import { Heap } from '../../core/heap.js';
import { type Mesh, nextEdge, walkTo } from './mesh.js';
import { type Lattice, ON_EDGE, type Point } from './scene.js';

/** A point in free space: on the lattice, in the user's coordinates, and in the mesh. */
export interface Spot {
  readonly x: number;
  readonly y: number;
  readonly point: Point;
  readonly triangle: number;
  readonly region: number;
}

/** Finds where the user's points lie in a mesh. */
export class Locator {
  private readonly mesh: Mesh;
  private readonly lattice: Lattice;
  private readonly side: number;

  constructor(mesh: Mesh, lattice: Lattice) {
    this.mesh = mesh;
    this.lattice = lattice;
    this.side = Math.round(Math.sqrt(mesh.hints.length));
  }

  /**
   * None for a point inside an obstacle, and nothing for one off the mesh. A point on an edge lies inside
   * the swollen obstacle, and gets a spot just beside it: one on each side, where obstacles touch.
   */
  spotsAt(point: Point): Spot[] | undefined {
    const { x, y } = this.lattice.place(point[0], point[1]);
    const triangle = this.triangleAt(x, y);
    if (triangle < 0) return undefined;
    const region = this.mesh.regions[triangle];
    if (region >= 0) return [{ x, y, point, triangle, region }];
    return this.closestFree(point, ON_EDGE, () => true).map(({ spot }) => ({ ...spot, point }));
  }

  /** The closest points of the regions that pass `test`, with all that are as close. Distances are on the lattice. */
  closestFree(
    point: Point,
    limit: number,
    test: (region: number) => boolean,
  ): { spot: Spot; distance: number }[] {
    const { twins, regions } = this.mesh;
    const { x, y } = this.lattice.place(point[0], point[1]);
    const first = this.triangleAt(x, y);
    const queue = new Heap();
    // From off the mesh, any triangle may be the closest.
    const seen = new Set(first < 0 ? regions.keys() : [first]);
    for (const triangle of seen)
      queue.push(triangle, first < 0 ? this.closestIn(triangle, x, y).distance : 0);
    const found: { spot: Spot; distance: number }[] = [];
    for (let farthest = limit; queue.size > 0 && queue.leastKey <= farthest; ) {
      const triangle = queue.pop();
      if (regions[triangle] >= 0 && test(regions[triangle])) {
        found.push(this.closestIn(triangle, x, y));
        farthest = Math.min(farthest, found[0].distance + ON_EDGE / 4);
      }
      for (const twin of twins.subarray(3 * triangle, 3 * triangle + 3)) {
        const next = (twin / 3) | 0;
        if (twin >= 0 && !seen.has(next)) queue.push(next, this.closestIn(next, x, y).distance);
        if (twin >= 0) seen.add(next);
      }
    }
    return found;
  }

  private triangleAt(x: number, y: number): number {
    const { side, mesh } = this;
    const squareOf = (value: number): number =>
      Math.max(0, Math.min(side - 1, Math.floor((value / this.lattice.size + 0.5) * side))) | 0;
    return walkTo(mesh, mesh.hints[side * squareOf(y) + squareOf(x)], x, y);
  }

  /** The closest point on the triangle's edges, moved one unit toward its middle. */
  private closestIn(triangle: number, x: number, y: number): { spot: Spot; distance: number } {
    const { points, origins, regions } = this.mesh;
    let [distance, closeX, closeY, middleX, middleY] = [Infinity, 0, 0, 0, 0];
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      const [fromX, fromY] = [points[2 * origins[edge]], points[2 * origins[edge] + 1]];
      const [across, down] = [
        points[2 * origins[nextEdge(edge)]] - fromX,
        points[2 * origins[nextEdge(edge)] + 1] - fromY,
      ];
      const share = Math.max(
        0,
        Math.min(1, ((x - fromX) * across + (y - fromY) * down) / (across ** 2 + down ** 2)),
      );
      const [onX, onY] = [fromX + share * across, fromY + share * down];
      if (Math.hypot(onX - x, onY - y) < distance)
        [distance, closeX, closeY] = [Math.hypot(onX - x, onY - y), onX, onY];
      middleX += fromX / 3;
      middleY += fromY / 3;
    }
    const inward = Math.min(1, 1 / Math.hypot(middleX - closeX, middleY - closeY));
    const inside = { x: closeX + inward * (middleX - closeX), y: closeY + inward * (middleY - closeY) };
    return {
      spot: { ...inside, point: this.lattice.restore(inside), triangle, region: regions[triangle] },
      distance,
    };
  }
}
