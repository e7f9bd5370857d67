import { allocate } from '../../../core/arrays.js';
import { inputError, WayfleetError } from '../../../core/errors.js';
import { BanMatcher, type Prefix } from './ban-matcher.js';
import { coursesFrom, type Streets } from './banned-walks.js';
import { type Copies, PARTED } from './copies.js';

const MOST_EDGE_COPIES = 8_000_000;
/** In the graph's arrays: its ends, course and two arcs, and twice the costs of all three. */
const BYTES_PER_EDGE_COPY = 77;

/** A graph on which no walk is a banned one. */
export interface SplitGraph {
  readonly nodes: number;
  readonly ends: Int32Array;
  readonly oneWay: Uint8Array;
  readonly copies: Copies;
}

export function unsplit({ ends, oneWay }: Pick<Streets, 'ends' | 'oneWay'>, nodes: number): SplitGraph {
  const none = (): Int32Array => allocate(Int32Array, 0);
  const copies = { originalNodes: none(), nodeCopies: none(), edgeCopies: none(), courses: none() };
  return { nodes, ends, oneWay, copies };
}

/** Where the copies of each of `count` originals begin, given the original of each copy. */
function firstCopies(count: number, originals: readonly number[]): Int32Array {
  const firsts = allocate(Int32Array, count + 1);
  firsts[0] = count;
  for (const original of originals) firsts[original + 1]++;
  for (let original = 0; original < count; original++) firsts[original + 1] += firsts[original];
  return firsts;
}

/** Throws before anything is made, since the turns of a junction grow with the square of its edges. */
function checkCopies(turns: number, memoryLimit: number): void {
  const bytes = BYTES_PER_EDGE_COPY * turns;
  const count = (number: number): string => number.toLocaleString('en');
  if (turns > MOST_EDGE_COPIES)
    throw new WayfleetError(
      'invalid-map',
      `bannedTurns: their junctions have over ${MOST_EDGE_COPIES} other turns`,
    );
  if (bytes > memoryLimit)
    throw inputError(
      `memoryLimit: the ${count(turns)} turns at the junctions of bannedTurns need ${count(bytes)} bytes, but the limit is ${count(memoryLimit)} bytes`,
    );
}

export function splitJunctions(
  streets: Streets,
  nodes: number,
  banned: readonly number[][],
  memoryLimit: number,
): SplitGraph {
  const edges = streets.oneWay.length;
  const matcher = new BanMatcher(banned);
  const headOf = (course: number): number => streets.ends[course ^ 1];
  const prefixes = matcher.legal.toSorted((first, second) => headOf(first.course) - headOf(second.course));
  const exitsOf = (node: number): number => streets.starts[node + 1] - streets.starts[node];
  const bansAfter = ({ longer }: Prefix): number =>
    [...longer.values()].filter(({ isBanned }) => isBanned).length;
  checkCopies(
    prefixes.reduce((turns, prefix) => turns + exitsOf(headOf(prefix.course)) - bansAfter(prefix), 0),
    memoryLimit,
  );
  const numbers = new Map(prefixes.map((prefix, index) => [prefix, nodes + index]));
  const nodeAfter = (prefix: Prefix, course: number): number =>
    numbers.get(matcher.after(prefix, course)) ?? headOf(course);

  // A two-way edge cannot lead to a copy, since its way back would leave from there.
  const entering = new Set(Array.from(matcher.empty.longer.keys(), (course) => course >> 1));
  const parted = [...entering].filter((edge) => !streets.oneWay[edge]);
  const added = parted.map((edge) => {
    const course = 2 * edge + 1;
    const back = streets.ends[course] === headOf(course) ? 2 * edge : course;
    return { course, from: streets.ends[course], to: nodeAfter(matcher.empty, back) };
  });
  for (const [prefix, from] of numbers) {
    for (const course of coursesFrom(streets, headOf(prefix.course)))
      if (!matcher.after(prefix, course).isBanned)
        added.push({ course, from, to: nodeAfter(prefix, course) });
  }
  added.sort((first, second) => (first.course >> 1) - (second.course >> 1));

  const ends = allocate(Int32Array, 2 * (edges + added.length));
  const oneWay = allocate(Uint8Array, edges + added.length).fill(1);
  const courses = allocate(Int32Array, oneWay.length);
  ends.set(streets.ends);
  oneWay.set(streets.oneWay);
  for (let edge = 0; edge < edges; edge++) courses[edge] = 2 * edge;
  for (const edge of entering) ends[2 * edge + 1] = nodeAfter(matcher.empty, 2 * edge);
  for (const edge of parted) oneWay[edge] = PARTED;
  for (const [index, { course, from, to }] of added.entries()) {
    ends.set([from, to], 2 * (edges + index));
    courses[edges + index] = course;
  }

  const junctions = prefixes.map(({ course }) => headOf(course));
  const originalNodes = allocate(Int32Array, nodes + junctions.length);
  for (let node = 0; node < nodes; node++) originalNodes[node] = node;
  originalNodes.set(junctions, nodes);
  const nodeCopies = firstCopies(nodes, junctions);
  const edgeCopies = firstCopies(
    edges,
    added.map(({ course }) => course >> 1),
  );
  return {
    nodes: originalNodes.length,
    ends,
    oneWay,
    copies: { originalNodes, nodeCopies, edgeCopies, courses },
  };
}
