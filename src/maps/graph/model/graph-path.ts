import { distanceBetween } from '../../../core/earth.js';
import { inputError } from '../../../core/errors.js';
import type { Id } from '../../../core/ids.js';
import type { NumberList } from '../../../core/structures/number-list.js';
import { Polyline } from '../../following/polyline.js';
import type { FixedArrays } from '../arrays/network.js';
import { AT_NODE, type Snap } from '../arrays/snapping.js';

/** @internal What turns a path's numbers back into the user's ids and positions. */
export interface Names {
  readonly fixed: FixedArrays;
  /** By the nodes' numbers. */
  readonly nodeIds: readonly Id[];
  edgeId(edge: number): Id;
  readonly geographic: boolean;
  streetOf(edge: number): string | undefined;
  /** Of the derived map that the paths are planned on. */
  readonly key: number;
}

/** A path's numbers: the edge, share and hop of each of its two ends, its first node, then its whole edges. */
const END = 3;
const FIRST_NODE = 6;
const EDGES = 7;

/** @internal `firstNode` is -1 for a path that stays on one edge. */
export function writePathHeader(output: NumberList, from: Snap, to: Snap, firstNode: number): void {
  for (const value of [from.edge, from.share, from.hop, to.edge, to.share, to.hop, firstNode])
    output.push(value);
}

/** A path on a graph. It keeps its edges as numbers, and decodes them when asked. */
export class GraphPath {
  readonly #values: Float64Array;
  readonly #start: number;
  readonly #end: number;
  readonly #names: Names;
  #polyline: Polyline | undefined;

  /** @internal */
  constructor(values: Float64Array, start: number, end: number, names: Names) {
    this.#values = values;
    this.#start = start;
    this.#end = end;
    this.#names = names;
  }

  /** How far the start and the goal lie from where they join the graph. The cost does not include these. */
  get hops(): { from: number; to: number } {
    return { from: this.#values[this.#start + 2], to: this.#values[this.#start + END + 2] };
  }

  /** @internal */
  get key(): number {
    return this.#names.key;
  }

  /** @internal */
  get edgeNumbers(): number[] {
    const [first, last] = [this.#values[this.#start], this.#values[this.#start + END]];
    if (this.#values[this.#start + FIRST_NODE] < 0) return [first];
    return [first, ...this.#wholeEdges(), last].filter((edge) => edge !== AT_NODE);
  }

  /** @internal */
  withHops(from: number, to: number): GraphPath {
    const values = this.#values.slice(this.#start, this.#end);
    values[2] += from;
    values[END + 2] += to;
    return new GraphPath(values, 0, values.length, this.#names);
  }

  /** @internal */
  get polyline(): Polyline {
    this.#polyline ??= new Polyline(this.points(), undefined, (from, to) =>
      distanceBetween(...from, ...to, this.#names.geographic),
    );
    return this.#polyline;
  }

  /** The length of the line through `points()`, in metres on a geographic graph. */
  get length(): number {
    return this.polyline.length;
  }

  /** The point that far along the path, clamped to its ends. */
  at(distance: number): [number, number] {
    if (this.#names.fixed.space.length === 0)
      throw inputError('at needs a graph in which every node has a position');
    return this.polyline.at(distance);
  }

  /** Always empty, since a graph has no links. It lets one loop follow paths on every kind of map. */
  links(): number[] {
    return [];
  }

  /** The ids of the nodes that it passes, in order. */
  nodes(): Id[] {
    return this.#walk(this.#names.nodeIds);
  }

  /** Edges that are taken only part of the way are included. */
  edges(): Id[] {
    return this.edgeNumbers.map((edge) => this.#names.edgeId(edge));
  }

  /** The name of each of its `edges()`, or `undefined` for one that has none. */
  streets(): (string | undefined)[] {
    return this.edgeNumbers.map((edge) => this.#names.streetOf(edge));
  }

  /** Where it joins the graph, every node that has a position, and where it leaves. */
  points(): [number, number][] {
    const { positions } = this.#names.fixed;
    const points = this.#pointOnEdge(this.#start);
    for (const node of this.#walk())
      if (!Number.isNaN(positions[2 * node])) points.push([positions[2 * node], positions[2 * node + 1]]);
    points.push(...this.#pointOnEdge(this.#start + END));
    return points;
  }

  /** Its nodes, edges and points. */
  toJSON(): { nodes: Id[]; edges: Id[]; points: [number, number][] } {
    return { nodes: this.nodes(), edges: this.edges(), points: this.points() };
  }

  #wholeEdges(): Float64Array {
    return this.#values.subarray(this.#start + EDGES, this.#end);
  }

  /** Its nodes by their `labels`, or else by their numbers. */
  #walk<Label = number>(labels?: readonly Label[]): Label[] {
    const values = this.#values;
    const { ends } = this.#names.fixed;
    const first = this.#start + EDGES;
    const edges = this.#end - first;
    let node = values[this.#start + FIRST_NODE] | 0;
    if (node < 0) return [];
    const nodes = new Array(edges + 1);
    for (let step = 0; ; step++) {
      nodes[step] = labels ? labels[node] : node;
      if (step === edges) return nodes;
      const edge = values[first + step] | 0;
      node ^= ends[2 * edge] ^ ends[2 * edge + 1];
    }
  }

  #pointOnEdge(position: number): [number, number][] {
    const [edge, share] = this.#values.subarray(position);
    if (edge === AT_NODE) return [];
    const { ends, positions } = this.#names.fixed;
    const along = (axis: number): number => {
      const from = positions[2 * ends[2 * edge] + axis];
      return from + share * (positions[2 * ends[2 * edge + 1] + axis] - from);
    };
    return [[along(0), along(1)]];
  }
}
