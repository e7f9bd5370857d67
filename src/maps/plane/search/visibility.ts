import { type Arrays, allocate, bytesOf, doubled, GROWTH, shareableCopy } from '../../../core/arrays.js';
import type { Steps } from '../../../core/steps.js';
import { BYTES_PER_NODE } from '../../../core/structures/search-state.js';
import type { SightLines } from '../../types.js';
import { distanceTo, latticeOf, type Mesh, sideOf, withRoom } from '../mesh/mesh.js';
import { LANDMARKS, measureLandmarks } from './landmarks.js';
import { LEFT, RIGHT, Sight } from './sight.js';

/** A step of work handles about this many lines, and a look from a corner counts as some more. */
export const LINES_PER_STEP = 2000;
export const LINES_PER_LOOK = 10;
const CORNERS_PER_STEP = 50;
/** Even a small scene has room for this many more lines. */
const SPARE_LINES = 2048;
const BYTES_PER_LINE = 16;
/** Its starts, ends and landmarks. */
const BYTES_PER_CORNER = 16 + 8 * LANDMARKS;
/** What finding the landmarks takes. */
const SCRATCH_PER_CORNER = 24 + BYTES_PER_NODE;
/** Lets a path go straight on past a corner although the test of its turn is rounded. */
const STRAIGHT_ON = 1e-13;

/** The sight lines that a taut path can take between corners. They join nodes: `2 * corner + side`. */
export type VisibilityGraph = Mesh & {
  /** Where each node's lines begin and end. Those of a corner's two nodes follow each other. */
  starts: Int32Array;
  ends: Int32Array;
  /** One number: where the room after the last line begins. */
  tail: Int32Array;
  /** For each line: the node that it leads to, its length, and how many of that node's lines are taut after it. */
  heads: Int32Array;
  lengths: Float64Array;
  onward: Int32Array;
  landmarks: Float64Array;
};

/** For each side of a corner, the lines that leave it, as `2 * corner + side`, from the sharpest turn on. */
export function linesFrom(mesh: Mesh, sight: Sight, corner: number): [number[], number[]] {
  const lines: [number[], number[]] = [[], []];
  if (mesh.wallEdges[corner] < 0) return lines;
  sight.lookFromCorner(corner);
  for (const line of sight.corners.subarray(0, sight.count)) {
    // The same line, taken backward, has the obstacle on its other side.
    const back = sight.sideAt(corner, mesh.points[line & ~1], mesh.points[line | 1]);
    if (back >= 0) lines[back === LEFT ? RIGHT : LEFT].push(line);
  }
  const { points } = mesh;
  const leftOf = (line: number, other: number): number =>
    sideOf(points, corner, other >> 1, points[line & ~1], points[line | 1]);
  const lengthOf = (line: number): number =>
    distanceTo(points, line, points[2 * corner], points[2 * corner + 1]);
  // A path may go straight on past a corner, so of the corners in one direction only the nearest needs a line.
  const nearest = (side: number[], order: (first: number, second: number) => number): number[] =>
    side
      .sort((first, second) => order(first, second) || lengthOf(first) - lengthOf(second))
      .filter((line, index) => index === 0 || leftOf(side[index - 1], line) !== 0);
  return [nearest(lines[LEFT], (first, second) => leftOf(second, first)), nearest(lines[RIGHT], leftOf)];
}

/** How many of a node's lines, which are `heads[start..end)`, wrap round its corner for a path from x, y. */
export function countTautTurns(
  points: Float64Array,
  node: number,
  fromX: number,
  fromY: number,
  heads: ArrayLike<number>,
  start: number,
  end: number,
): number {
  const x = points[node & ~1];
  const y = points[node | 1];
  // The heading is reversed if the obstacle is on the right, so that a taut turn is always to its left.
  const sign = (node & 1) === LEFT ? 1 : -1;
  const headingX = sign * (x - fromX);
  const headingY = sign * (y - fromY);
  const slack = -STRAIGHT_ON * (Math.abs(headingX) + Math.abs(headingY));
  let [taut, beyond] = [start, end];
  while (taut < beyond) {
    const line = (taut + beyond) >> 1;
    const across = points[heads[line] & ~1] - x;
    const down = points[heads[line] | 1] - y;
    if (headingY * across - headingX * down < slack * (Math.abs(across) + Math.abs(down))) beyond = line;
    else taut = line + 1;
  }
  return taut - start;
}

/** Sets a line's `onward`, once the lines of the node that it leads to are in place. */
export function countOnward(
  { points, starts, ends, heads, onward }: Omit<VisibilityGraph, 'landmarks'>,
  corner: number,
  line: number,
): void {
  const next = heads[line];
  onward[line] = countTautTurns(
    points,
    next,
    points[2 * corner],
    points[2 * corner + 1],
    heads,
    starts[next],
    ends[next],
  );
}

export function* buildVisibilityGraph(mesh: Mesh, spare: Arrays): Steps<VisibilityGraph> {
  const { points } = mesh;
  const corners = mesh.wallEdges.length;
  const sight = new Sight(mesh);
  let found = new Int32Array(1024);
  let count = 0;
  const lineRoom = (): number => withRoom(count) + SPARE_LINES;
  const bytesNeeded = (): number => {
    const copy = GROWTH * (bytesOf(mesh) + BYTES_PER_CORNER * corners + BYTES_PER_LINE * lineRoom());
    return copy + SCRATCH_PER_CORNER * corners + found.byteLength;
  };
  yield bytesNeeded();
  const starts = allocate(Int32Array, 2 * corners, spare.starts);
  const ends = allocate(Int32Array, 2 * corners, spare.ends);
  const cornerStarts = new Int32Array(corners + 1);
  for (let corner = 0, work = 0; corner < corners; corner++) {
    for (const [side, lines] of linesFrom(mesh, sight, corner).entries()) {
      while (count + lines.length > found.length) found = doubled(found);
      found.set(lines, count);
      starts[2 * corner + side] = count;
      count += lines.length;
      ends[2 * corner + side] = count;
    }
    cornerStarts[corner + 1] = count;
    work += LINES_PER_LOOK + count - cornerStarts[corner];
    if (work < LINES_PER_STEP) continue;
    work = 0;
    yield bytesNeeded();
    yield { share: corner / corners / 2 };
  }
  yield bytesNeeded();
  const shared: Arrays = {};
  for (const [name, array] of Object.entries(mesh)) {
    shared[name] = shareableCopy(array, spare[name]);
    yield;
  }
  const heads = allocate(Int32Array, lineRoom(), spare.heads);
  const lengths = allocate(Float64Array, heads.length, spare.lengths);
  const onward = allocate(Int32Array, heads.length, spare.onward);
  const tail = shareableCopy(Int32Array.of(count), spare.tail);
  const graph = { ...(shared as Mesh), starts, ends, tail, heads, lengths, onward };
  heads.set(found.subarray(0, count));
  let totalLength = 0;
  for (let corner = 0; corner < corners; corner++) {
    for (let line = cornerStarts[corner]; line < cornerStarts[corner + 1]; line++) {
      lengths[line] = distanceTo(points, heads[line], points[2 * corner], points[2 * corner + 1]);
      totalLength += lengths[line];
      countOnward(graph, corner, line);
      found[line] >>= 1;
      if (line % LINES_PER_STEP === 0) yield;
    }
  }
  const byCorner = { starts: cornerStarts, heads: found, costs: lengths };
  const landmarks = yield* measureLandmarks(
    byCorner,
    totalLength / count || 1,
    latticeOf(mesh),
    spare.landmarks,
  );
  return { ...graph, landmarks };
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
