import { orient2d } from 'robust-predicates';
import { doubled } from '../../core/arrays.js';
import type { Spot } from './locator.js';
import type { Mesh } from './mesh.js';

/** Which side of a path the obstacle is on, where the path touches a corner. */
export const LEFT = 0;
export const RIGHT = 1;
export const NOT_TAUT = -1;

/** The same as robust-predicates' bound on the rounding of a cross product, with room to spare. */
const ROUNDING = 1e-15;
/** From each of a triangle's half-edges to the next and the previous, without a branch. */
const NEXT = Int32Array.of(1, 1, -2);
const PREVIOUS = Int32Array.of(2, -1, -1);

/** The side of the line from the origin through one point that another is on; exact where it matters. */
function sideFrom(
  x: number,
  y: number,
  throughX: number,
  throughY: number,
  pointX: number,
  pointY: number,
): number {
  const first = (throughY - y) * (pointX - x);
  const second = (throughX - x) * (pointY - y);
  return Math.abs(first - second) > ROUNDING * Math.abs(first + second)
    ? first - second
    : orient2d(x, y, throughX, throughY, pointX, pointY);
}

/** Finds the corners that a point can see, by following cones of sight from triangle to triangle. */
export class Sight {
  /** After a look: each corner that a line from the viewpoint only grazes, as `2 * corner + side`. */
  readonly corners: number[] = [];
  private readonly mesh: Mesh;
  /** Cones still to follow: the half-edge that each comes in by, and the vertices at its right and left. */
  private cones: Int32Array = new Int32Array(192);
  private conesLength = 0;
  private x = 0;
  private y = 0;

  constructor(mesh: Mesh) {
    this.mesh = mesh;
  }

  /** True, with the corners unfinished, if it sees `target`. */
  lookFromSpot({ x, y, triangle }: Spot, target?: Spot): boolean {
    if (target?.triangle === triangle) return true;
    this.begin(x, y);
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) this.lookAcross(edge);
    return this.followCones(target);
  }

  lookFromCorner(corner: number): void {
    const { points, origins, openings, wallEdges } = this.mesh;
    this.begin(points[2 * corner], points[2 * corner + 1]);
    for (let edge = wallEdges[corner]; edge >= 0; ) {
      const back = edge + PREVIOUS[edge % 3];
      this.lookAcross(edge + NEXT[edge % 3]);
      edge = openings[back];
      if (edge < 0) this.notice(origins[back]);
    }
    this.followCones(undefined);
  }

  /** For a path that comes from x, y to a corner. */
  sideAt(corner: number, x: number, y: number): number {
    const { points, wallNeighbours } = this.mesh;
    const before = 2 * wallNeighbours[2 * corner];
    const after = 2 * wallNeighbours[2 * corner + 1];
    const first = sideFrom(
      x,
      y,
      points[2 * corner],
      points[2 * corner + 1],
      points[before],
      points[before + 1],
    );
    const second = sideFrom(
      x,
      y,
      points[2 * corner],
      points[2 * corner + 1],
      points[after],
      points[after + 1],
    );
    if (first >= 0 && second >= 0) return LEFT;
    return first <= 0 && second <= 0 ? RIGHT : NOT_TAUT;
  }

  private begin(x: number, y: number): void {
    this.x = x;
    this.y = y;
    this.corners.length = this.conesLength = 0;
  }

  private lookAcross(edge: number): void {
    const { origins, openings } = this.mesh;
    this.notice(origins[edge]);
    if (openings[edge] >= 0) this.addCone(openings[edge], origins[edge], origins[openings[edge]]);
  }

  private addCone(edge: number, right: number, left: number): void {
    if (this.conesLength === this.cones.length) this.cones = doubled(this.cones);
    this.cones[this.conesLength++] = edge;
    this.cones[this.conesLength++] = right;
    this.cones[this.conesLength++] = left;
  }

  private notice(vertex: number): void {
    if (this.mesh.wallEdges[vertex] < 0) return;
    const side = this.sideAt(vertex, this.x, this.y);
    if (side !== NOT_TAUT) this.corners.push(2 * vertex + side);
  }

  private followCones(target: Spot | undefined): boolean {
    const { points, origins, openings } = this.mesh;
    const { x, y } = this;
    const targetTriangle = target ? target.triangle : -1;
    while (this.conesLength > 0) {
      let left = this.cones[--this.conesLength];
      const right = this.cones[--this.conesLength];
      const rightX = points[2 * right];
      const rightY = points[2 * right + 1];
      let leftX = points[2 * left];
      let leftY = points[2 * left + 1];
      // The far vertex of each triangle may split the cone. Its right part is followed at once.
      for (let edge = this.cones[--this.conesLength]; edge >= 0; ) {
        const triangle = (edge / 3) | 0;
        const corner = edge - 3 * triangle;
        const leftEdge = edge + PREVIOUS[corner];
        if (triangle === targetTriangle && this.holds(right, left, target as Spot)) return true;
        const far = origins[leftEdge];
        const farX = points[2 * far];
        const farY = points[2 * far + 1];
        const fromRight = sideFrom(x, y, rightX, rightY, farX, farY);
        const fromLeft = fromRight < 0 ? -1 : sideFrom(x, y, leftX, leftY, farX, farY);
        if (fromRight >= 0 && fromLeft <= 0) this.notice(far);
        if (fromRight > 0 && fromLeft < 0) {
          if (openings[leftEdge] >= 0) this.addCone(openings[leftEdge], far, left);
          left = far;
          leftX = farX;
          leftY = farY;
        }
        edge = openings[fromRight > 0 ? edge + NEXT[corner] : leftEdge];
      }
    }
    return false;
  }

  private holds(right: number, left: number, { x, y }: Spot): boolean {
    const { points } = this.mesh;
    const sideOf = (vertex: number): number =>
      sideFrom(this.x, this.y, points[2 * vertex], points[2 * vertex + 1], x, y);
    return sideOf(right) >= 0 && sideOf(left) <= 0;
  }
}
