import { type Arrays, allocate, shareableCopy } from '../../core/arrays.js';
import { NumberList } from '../../core/number-list.js';
import type { Steps } from '../../core/steps.js';
import type { SightLines } from '../map-kind.js';
import { measureFromLandmarks } from '../network-landmarks.js';
import { type Mesh, sideOf } from './mesh.js';
import { LEFT, RIGHT, Sight } from './sight.js';

const CORNERS_PER_STEP = 50;

/**
 * The sight lines that a taut path can take between corners. Those that leave a corner with its obstacle
 * on one side are listed together: the list's number is `side * vertices + corner`.
 */
export type VisibilityGraph = Mesh & {
  starts: Int32Array;
  /** For each line, the corner that it leads to, the side of that one's obstacle, and its length. */
  heads: Int32Array;
  sides: Uint8Array;
  lengths: Float64Array;
  landmarks: Float64Array;
};

/** For each side of a corner, the lines that leave it, as `2 * corner + side`, from the sharpest turn on. */
export function linesFrom(mesh: Mesh, sight: Sight, corner: number): [number[], number[]] {
  const lines: [number[], number[]] = [[], []];
  if (mesh.wallEdges[corner] < 0) return lines;
  sight.lookFromCorner(corner);
  for (const line of sight.corners) {
    // The same line, taken backward, has the obstacle on its other side.
    const back = sight.sideAt(corner, mesh.points[line & ~1], mesh.points[line | 1]);
    if (back >= 0) lines[back === LEFT ? RIGHT : LEFT].push(line);
  }
  const { points } = mesh;
  const leftOf = (line: number, other: number): number =>
    sideOf(points, corner, other >> 1, points[line & ~1], points[line | 1]);
  lines[LEFT].sort((first, second) => leftOf(second, first));
  lines[RIGHT].sort(leftOf);
  return lines;
}

export function* buildVisibilityGraph(mesh: Mesh, spare: Arrays): Steps<VisibilityGraph> {
  const { points } = mesh;
  const vertices = mesh.wallEdges.length;
  const sight = new Sight(mesh);
  const bySide = [new NumberList(), new NumberList()];
  const starts = allocate(Int32Array, 2 * vertices + 1, spare.starts);
  for (let corner = 0; corner < vertices; corner++) {
    for (const [side, lines] of linesFrom(mesh, sight, corner).entries()) {
      for (const line of lines) bySide[side].push(line);
      starts[side * vertices + corner + 1] = lines.length;
    }
    if (corner % CORNERS_PER_STEP === 0) yield;
  }
  const count = bySide[LEFT].length + bySide[RIGHT].length;
  const heads = allocate(Int32Array, count, spare.heads);
  const sides = allocate(Uint8Array, count, spare.sides);
  const lengths = allocate(Float64Array, count, spare.lengths);
  for (let list = 0; list < 2 * vertices; list++) {
    const from = 2 * (list % vertices);
    starts[list + 1] += starts[list];
    for (let index = starts[list]; index < starts[list + 1]; index++) {
      const line =
        list < vertices ? bySide[LEFT].values[index] : bySide[RIGHT].values[index - bySide[LEFT].length];
      heads[index] = line >> 1;
      sides[index] = line & 1;
      lengths[index] = Math.sqrt(
        (points[line & ~1] - points[from]) ** 2 + (points[line | 1] - points[from + 1]) ** 2,
      );
    }
    if (list % (100 * CORNERS_PER_STEP) === 0) yield;
  }
  const usualLength = lengths.reduce((sum, length) => sum + length, 0) / count || 1;
  const landmarks = yield* measureFromLandmarks(
    { starts, heads, costs: lengths },
    usualLength,
    spare.landmarks,
  );
  const shared = Object.fromEntries(
    Object.entries(mesh).map(([name, array]) => [name, shareableCopy(array, spare[name])]),
  ) as Mesh;
  return { ...shared, starts, heads, sides, lengths, landmarks };
}

export function* listSightLines(mesh: Mesh): Steps<SightLines> {
  const sight = new Sight(mesh);
  const pointOf = (corner: number): number[] => [
    mesh.userPoints[2 * corner],
    mesh.userPoints[2 * corner + 1],
  ];
  const found: SightLines = { corners: [], lines: [] };
  for (let corner = 0; corner < mesh.wallEdges.length; corner++) {
    if (mesh.wallEdges[corner] >= 0) found.corners.push(pointOf(corner));
    for (const line of linesFrom(mesh, sight, corner).flat())
      if (line >> 1 > corner) found.lines.push([pointOf(corner), pointOf(line >> 1)]);
    if (corner % CORNERS_PER_STEP === 0) yield;
  }
  return found;
}
