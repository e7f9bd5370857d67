// A course is an edge in one direction: `2 * edge` as written, and `2 * edge + 1` backward. So it leads from
// `ends[course]` to `ends[course ^ 1]`.
import type { FixedArrays } from '../arrays/network.js';

/** A graph before any junction is split. */
export type Streets = Pick<FixedArrays, 'starts' | 'arcEdges' | 'ends' | 'oneWay'>;

/** A loop has only its forward course. */
function courseFrom({ ends }: Streets, node: number, edge: number): number {
  return 2 * edge + Number(ends[2 * edge] !== node);
}

export function coursesFrom(streets: Streets, node: number): number[] {
  const edges = new Set(streets.arcEdges.subarray(streets.starts[node], streets.starts[node + 1]));
  return Array.from(edges, (edge) => courseFrom(streets, node, edge));
}

/** The courses of each way in which a list of edges can be driven: none, one or two. */
export function walksAlong(streets: Streets, edges: readonly number[]): number[][] {
  const { ends, oneWay } = streets;
  return [...new Set(ends.subarray(2 * edges[0], 2 * edges[0] + 2))].flatMap((start) => {
    const walk: number[] = [];
    let node = start;
    for (const edge of edges) {
      const course = courseFrom(streets, node, edge);
      if (ends[course] !== node || (course & 1 && oneWay[edge])) return [];
      walk.push(course);
      node = ends[course ^ 1];
    }
    return [walk];
  });
}

/**
 * The U-turns between junctions that would dodge a banned walk. Only the streets that meet it need them: anywhere
 * else, turning back is never the cheapest way.
 */
export function midStreetUTurns(streets: Streets, nodes: number, banned: readonly number[][]): number[][] {
  const { starts, arcEdges, ends } = streets;
  const edgesAt = (node: number): Set<number> =>
    new Set([node, nodes + node].flatMap((list) => [...arcEdges.subarray(starts[list], starts[list + 1])]));
  const passed = new Set(banned.flatMap((walk) => walk.slice(1).map((course) => ends[course])));
  const reached = new Set(passed);
  const uTurns: number[][] = [];
  for (const node of reached) {
    const edges = [...edgesAt(node)];
    const neighbours = new Set(edges.map((edge) => ends[courseFrom(streets, node, edge) ^ 1]));
    const isMidStreet = neighbours.size === 2;
    if (isMidStreet || passed.has(node)) for (const neighbour of neighbours) reached.add(neighbour);
    if (!isMidStreet) continue;
    const leaving = coursesFrom(streets, node);
    // Where the street goes on only against a one-way, this is its end.
    if (new Set(leaving.map((course) => ends[course ^ 1])).size < 2) continue;
    for (const edge of new Set(arcEdges.subarray(starts[nodes + node], starts[nodes + node + 1]))) {
      const from = ends[courseFrom(streets, node, edge) ^ 1];
      for (const back of leaving)
        if (ends[back ^ 1] === from) uTurns.push([courseFrom(streets, from, edge), back]);
    }
  }
  return uTurns;
}

/** The U-turns at the ends of some edges, but for those where no edge that passes `isWayOn` leads on. */
export function uTurnsAfter(
  streets: Streets,
  isBanned: (edge: number, waysOn: number) => boolean,
  isWayOn: (edge: number) => boolean,
): number[][] {
  const { starts, arcEdges, ends, oneWay } = streets;
  const uTurns: number[][] = [];
  for (let course = 0; course < ends.length; course++) {
    if (course & 1 && oneWay[course >> 1]) continue;
    const node = ends[course ^ 1];
    let [back, waysOn] = [-1, 0];
    for (let arc = starts[node]; arc < starts[node + 1]; arc++) {
      const exit = courseFrom(streets, node, arcEdges[arc]);
      if (ends[exit ^ 1] === ends[course]) back = exit;
      else if (isWayOn(arcEdges[arc]) || !isWayOn(course >> 1)) waysOn++;
    }
    if (back >= 0 && waysOn > 0 && isBanned(course >> 1, waysOn)) uTurns.push([course, back]);
  }
  return uTurns;
}
