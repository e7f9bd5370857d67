/**
 * A junction that a banned turn passes has a copy for each beginning of a ban that ends there, with copies of only
 * those edges that may follow. Copies are numbered after the originals, and share their positions and costs. A route
 * starts at an original, and may end at any copy. All four arrays are empty on a graph without bans.
 */
export type Copies = {
  /** The original of each node. */
  originalNodes: Int32Array;
  /** The copies of node v are `nodeCopies[v]` up to `nodeCopies[v + 1]`. Likewise for edges. */
  nodeCopies: Int32Array;
  edgeCopies: Int32Array;
  /** For each edge, twice its original's number, and 1 more if it runs against that. */
  courses: Int32Array;
};

/** In `oneWay`, a two-way edge whose way back is its first copy. */
export const PARTED = 2;

export function originalNode({ originalNodes }: Copies, node: number): number {
  return originalNodes.length > 0 ? originalNodes[node] : node;
}

export function originalEdge({ courses }: Copies, edge: number): number {
  return courses.length > 0 ? courses[edge] >> 1 : edge;
}

function withCopies(firsts: Int32Array, original: number): number[] {
  const all = [original];
  if (firsts.length > 0)
    for (let copy = firsts[original]; copy < firsts[original + 1]; copy++) all.push(copy);
  return all;
}

/** The node's original, and all copies of that. */
export function nodesLike(copies: Copies, node: number): number[] {
  return withCopies(copies.nodeCopies, originalNode(copies, node));
}

/** An original edge and its copies. */
export function edgesLike({ edgeCopies }: Copies, edge: number): number[] {
  return withCopies(edgeCopies, edge);
}

/** Extends a value for each original edge to the copies. */
export function forAllEdges({ courses }: Copies, values: Float64Array): Float64Array {
  return courses.length > 0 ? Float64Array.from(courses).map((course) => values[course >> 1]) : values;
}

/** The courses, in a graph with copies, that run along an original course. A course is as in `banned-walks.ts`. */
export function coursesLike(graph: Copies & { oneWay: Uint8Array }, course: number): number[] {
  const [edge, ...copies] = edgesLike(graph, course >> 1);
  const own = course & 1 && graph.oneWay[edge] ? [] : [course];
  return own.concat(copies.filter((copy) => graph.courses[copy] === course).map((copy) => 2 * copy));
}

export function originalCourse({ courses }: Copies, course: number): number {
  return courses.length > 0 ? courses[course >> 1] ^ (course & 1) : course;
}
