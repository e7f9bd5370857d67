import type { Id } from '../../../core/ids.js';
import type { Journal } from '../../map-kind.js';
import type { GraphColumns } from '../model/graph-parts.js';
import type { Extract } from './extract.js';

/** What an edit names: some of a graph's own edges, and on an extract some directions of its segments. */
export interface Stretch {
  readonly edges: readonly number[];
  readonly directions: readonly number[];
}

/**
 * Numbers the directions of an extract's segments, way by way: twice the segment's number as drawn, and one more against
 * that. It keeps what edits have done to each, for the graphs of other profiles.
 */
export class Segments {
  /** The least that each direction costs: `Infinity` while it is closed, else what has been painted or 0. */
  readonly floors: Float64Array;
  private readonly painted: Map<number, number>;
  private readonly extract: Extract;
  private readonly firstSegments: Map<number, readonly [first: number, count: number]> = new Map();

  constructor(extract: Extract) {
    this.extract = extract;
    let segments = 0;
    for (const { id, nodes } of extract.ways) {
      const count = Math.max(nodes.length - 1, 0);
      this.firstSegments.set(id, [segments, count]);
      segments += count;
    }
    this.floors = new Float64Array(2 * segments);
    this.painted = new Map(extract.painted);
    for (const [direction, cost] of this.painted) this.floors[direction] = cost;
    for (const direction of extract.closed ?? []) this.floors[direction] = Infinity;
  }

  /** For a segment, one direction of it, a way, or all the ways with a name. Nothing if the id is none of those. */
  stretchOf(id: Id, { edgeIds }: GraphColumns): Stretch | undefined {
    const [, way, segment, reverse] = /^(-?\d+)(?::(\d+)(:reverse)?)?$/.exec(String(id)) ?? [];
    const name = foldedName(id);
    const ways = this.firstSegments.has(Number(way))
      ? [Number(way)]
      : this.extract.ways.flatMap((other) =>
          other.name !== undefined && foldedName(other.name) === name ? other.id : [],
        );
    const [edges, directions]: number[][] = [[], []];
    for (const own of ways) {
      const [first, count] = this.firstSegments.get(own) as [number, number];
      for (let step = 0; step < count; step++) {
        if (segment !== undefined && step !== Number(segment)) continue;
        const [ahead, back] = ['', ':reverse'].map((ending) => edgeIds.indexOf(`${own}:${step}${ending}`));
        const sides = reverse ? [1] : segment !== undefined && back >= 0 ? [0] : [0, 1];
        edges.push(...sides.map((side) => (side === 0 ? ahead : back)).filter((edge) => edge >= 0));
        directions.push(...sides.map((side) => 2 * (first + step) + side));
      }
    }
    return directions.length > 0 ? { edges, directions } : undefined;
  }

  edit(direction: number, isBlocked: boolean | undefined, cost: number | undefined, journal?: Journal): void {
    if (cost !== undefined) this.painted.set(direction, cost);
    journal?.touch('floors', direction, direction + 1);
    const isClosed = isBlocked ?? this.floors[direction] === Infinity;
    this.floors[direction] = isClosed ? Infinity : (this.painted.get(direction) ?? 0);
  }

  toExtract(): Extract {
    const closed = [...this.floors.keys()].filter((direction) => this.floors[direction] === Infinity);
    return { ...this.extract, closed, painted: [...this.painted] };
  }
}

/** Names match whatever their letter case, spacing and composition of accents. */
export function foldedName(name: Id): string {
  return String(name).normalize('NFKC').trim().replace(/\s+/g, ' ').toUpperCase();
}
