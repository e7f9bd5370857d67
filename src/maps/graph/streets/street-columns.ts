// The graph that an extract is for one profile and size. All those of an extract have the same nodes.
import { distanceBetween } from '../../../core/earth.js';
import { Ids } from '../../../core/ids.js';
import type { GraphColumns } from '../model/graph-parts.js';
import {
  type Barrier,
  DIMENSIONS,
  type Extract,
  exceeds,
  type Size,
  STREET_PROFILES,
  type StreetProfile,
  type Way,
} from './extract.js';
import { type Arc, Junctions, type Street } from './restrictions.js';

/** In metres. A street ends this far before a barrier, so that a point joins one side of it and not both. */
const BARRIER_GAP = 1;

type Position = readonly [longitude: number, latitude: number];
export type StreetNodes = Pick<GraphColumns, 'nodeIds' | 'positions' | 'data'>;

export interface StreetCounts {
  ways: number;
  segments: number;
  /** Ways that name a node that the extract lacks. */
  incomplete: number;
  /** Those that stop this traffic. */
  barriers: number;
  restrictions: number;
  /** Those whose members are missing or do not meet. */
  unusedRestrictions: number;
}

export interface StreetGraph {
  readonly columns: GraphColumns;
  /** For each edge, the number of its direction of its segment: see `Segments`. A two-way edge has the forward one. */
  readonly directions: Int32Array;
  readonly counts: StreetCounts;
}

/** Joined, since a template would keep its pieces too, for each of millions of edges. */
function segmentName(way: number, segment: number): string {
  return [way, segment].join(':');
}

/** The nodes of all the ways, and one beside each barrier that may stop something, on each of its segments. */
export function streetNodes(
  { ways, barriers }: Extract,
  positionOf: (node: number) => Position | undefined,
): StreetNodes {
  const mayStop = ({ access, limits }: Barrier): boolean =>
    access.includes(null) || DIMENSIONS.some((name) => name in limits);
  const stopping = new Set(barriers.filter(mayStop).map(({ node }) => node));
  const nodeIds = new Ids();
  const positions: number[] = [];
  function addEnd(node: number, at: Position, toward: Position, way: number, segment: number): void {
    if (nodeIds.indexOf(node) < 0) {
      nodeIds.add(node, 'node');
      positions.push(at[0], at[1]);
    }
    if (!stopping.has(node)) return;
    const share = Math.min(1 / 3, BARRIER_GAP / distanceBetween(...at, ...toward, true));
    nodeIds.add(`${node}:${segmentName(way, segment)}`, 'node');
    positions.push(at[0] + share * (toward[0] - at[0]), at[1] + share * (toward[1] - at[1]));
  }
  for (const { id, nodes } of ways) {
    for (let segment = 0, start = positionOf(nodes[0]); segment + 1 < nodes.length; segment++) {
      const end = positionOf(nodes[segment + 1]);
      if (start && end && nodes[segment] !== nodes[segment + 1]) {
        addEnd(nodes[segment], start, end, id, segment);
        addEnd(nodes[segment + 1], end, start, id, segment);
      }
      start = end;
    }
  }
  return { nodeIds, positions: Float64Array.from(positions), data: new Map() };
}

/** Every segment becomes an edge named `way:segment`. Where its directions differ, the other is `way:segment:reverse`. */
export function streetGraph(
  extract: Extract,
  nodes: StreetNodes,
  profile: StreetProfile,
  size: Size,
): StreetGraph {
  const own = STREET_PROFILES.indexOf(profile);
  const { nodeIds, positions } = nodes;
  const stopping = new Set<number>();
  const nodeAccess = new Uint8Array(nodeIds.list.length);
  for (const { node, access, limits } of extract.barriers) {
    const index = nodeIds.indexOf(node);
    if (access[own] === null || exceeds(size, limits)) stopping.add(node);
    else if (index >= 0) nodeAccess[index] = access[own];
  }
  const streets = new Map<number, Street & { way: Way; firstSegment: number; indexes: number[] }>();
  let segments = 0;
  for (const way of extract.ways) {
    const { passages, limits } = extract.kinds[way.kind];
    const forward = exceeds(size, limits[0]) ? 0 : (passages[own]?.forward ?? 0);
    const backward = exceeds(size, limits[1]) ? 0 : (passages[own]?.backward ?? 0);
    if (forward || backward) {
      const indexes = way.nodes.map((node) => nodeIds.indexOf(node));
      streets.set(way.id, {
        id: way.id,
        nodes: way.nodes,
        forward,
        backward,
        way,
        firstSegment: segments,
        indexes,
      });
    }
    segments += Math.max(way.nodes.length - 1, 0);
  }
  const isWhole = (indexes: readonly number[], segment: number): boolean =>
    indexes[segment] >= 0 && indexes[segment + 1] >= 0 && indexes[segment] !== indexes[segment + 1];

  const restrictions = extract.restrictions.filter(({ rules }) => rules[own] !== null);
  const junctions = new Junctions(streets, restrictions, stopping);
  for (const street of restrictions.length > 0 ? streets.values() : [])
    for (let segment = 0; segment + 1 < street.nodes.length; segment++)
      if (isWhole(street.indexes, segment)) junctions.addSegment(street, segment);
  const bansByRestriction = restrictions.map((restriction) =>
    junctions.bansOf(restriction, restriction.rules[own] as string),
  );
  const bans = bansByRestriction.flatMap((list) => list ?? []);
  // On a two-way edge, a ban on turning back would hold at both of its ends.
  const parted = new Set<string>();
  for (const ban of bans)
    for (let step = 1; step < ban.length; step++)
      if (ban[step].to === ban[step - 1].from)
        for (const { street, segment } of [ban[step - 1], ban[step]])
          parted.add(segmentName(street.id, segment));
  const isTwoWay = (street: Street, name: string): boolean =>
    street.forward === street.backward && !parted.has(name);
  const idOf = ({ street, segment, isForward }: Omit<Arc, 'from' | 'to'>): string => {
    const name = segmentName(street.id, segment);
    return isForward || !street.forward || isTwoWay(street, name) ? name : `${name}:reverse`;
  };

  const ids: string[] = [];
  const names: (string | undefined)[] = [];
  const [ends, costs, lengths, oneWay, noStopping, access, mainRoads, directions]: number[][] = Array.from(
    { length: 8 },
    () => [],
  );
  const met = new Set<number>();
  const lengthOf = (from: number, to: number): number =>
    distanceBetween(
      positions[2 * from],
      positions[2 * from + 1],
      positions[2 * to],
      positions[2 * to + 1],
      true,
    );
  for (const street of streets.values()) {
    const { way, indexes } = street;
    const kind = extract.kinds[way.kind];
    const passage = kind.passages[own];
    const whole =
      way.seconds === undefined
        ? 0
        : indexes.reduce(
            (sum, node, step) => sum + (isWhole(indexes, step) ? lengthOf(node, indexes[step + 1]) : 0),
            0,
          );
    for (let segment = 0; segment + 1 < indexes.length; segment++) {
      if (!isWhole(indexes, segment)) continue;
      const name = segmentName(way.id, segment);
      const [from, to] = [segment, segment + 1].map((step) => {
        if (!stopping.has(way.nodes[step])) return indexes[step];
        met.add(way.nodes[step]);
        return nodeIds.indexOf(`${way.nodes[step]}:${name}`);
      });
      if (from < 0 || to < 0) continue;
      const length = lengthOf(from, to);
      const isDirected = !isTwoWay(street, name);
      for (const isForward of [true, false]) {
        const speed = isForward ? street.forward : isDirected ? street.backward : 0;
        if (speed === 0) continue;
        ids.push(isForward ? name : idOf({ street, segment, isForward }));
        ends.push(isForward ? from : to, isForward ? to : from);
        costs.push(whole > 0 ? ((way.seconds as number) * length) / whole : length / speed);
        lengths.push(length);
        oneWay.push(Number(isDirected));
        noStopping.push(Number(passage?.noStopping));
        access.push(passage?.access ?? 0);
        mainRoads.push(Number(kind.isMainRoad && profile !== 'foot'));
        names.push(way.name);
        directions.push(2 * (street.firstSegment + segment) + Number(!isForward));
      }
    }
  }
  const edgeIds = Ids.ofDistinct(ids);
  const flags = (values: ArrayLike<number>): Uint8Array =>
    Uint8Array.from(Array.prototype.some.call(values, Boolean) ? values : []);
  const used = bansByRestriction.filter(Boolean).length;
  return {
    columns: {
      ...nodes,
      nodeAccess: flags(nodeAccess),
      edgeIds,
      ends: Int32Array.from(ends),
      costs: Float64Array.from(costs),
      lengths: Float64Array.from(lengths),
      oneWay: Uint8Array.from(oneWay),
      blocked: new Uint8Array(ids.length),
      noStopping: flags(noStopping),
      access: flags(access),
      mainRoads: flags(mainRoads),
      names,
      tags: new Int32Array(ids.length),
      tagNames: [],
      bannedTurns: bans.map((ban) => ban.map((arc) => edgeIds.indexOf(idOf(arc)))),
    },
    directions: Int32Array.from(directions),
    counts: {
      ways: streets.size,
      segments: ids.length,
      incomplete: [...streets.values()].filter(({ indexes }) => indexes.includes(-1)).length,
      barriers: met.size,
      restrictions: used,
      unusedRestrictions: restrictions.length - used,
    },
  };
}
