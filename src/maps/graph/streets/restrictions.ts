// Turn restrictions as lists of arcs that no route may take in a row. See OpenStreetMap's wiki: Relation:restriction.
import type { Restriction } from './extract.js';

/** A way that is open to one profile, with its speeds as in `Passage`. */
export interface Street {
  readonly id: number;
  readonly nodes: readonly number[];
  readonly forward: number;
  readonly backward: number;
}

/** One segment of a street, in a direction that is open. */
export interface Arc {
  readonly street: Street;
  readonly segment: number;
  readonly isForward: boolean;
  readonly from: number;
  readonly to: number;
}

/** Is shown the arcs of the map, and keeps those at the nodes that restrictions lead through. */
export class Junctions {
  private readonly streets: ReadonlyMap<number, Street>;
  private readonly arcs = new Map<number, Arc[]>();

  constructor(
    streets: ReadonlyMap<number, Street>,
    restrictions: readonly Restriction[],
    barriers: ReadonlySet<number>,
  ) {
    this.streets = streets;
    for (const { viaNodes, viaWays } of restrictions)
      for (const node of [...viaNodes, ...viaWays.flatMap((id) => streets.get(id)?.nodes ?? [])])
        if (!barriers.has(node)) this.arcs.set(node, []);
  }

  addSegment(street: Street, segment: number): void {
    const [from, to] = [street.nodes[segment], street.nodes[segment + 1]];
    for (const arcs of [this.arcs.get(from), this.arcs.get(to)]) {
      if (street.forward) arcs?.push({ street, segment, isForward: true, from, to });
      if (street.backward) arcs?.push({ street, segment, isForward: false, from: to, to: from });
    }
  }

  /** Nothing if its members do not join up. One that cannot be driven into bans nothing. */
  bansOf(restriction: Restriction, rule: string): Arc[][] | undefined {
    const { from: fromWays, to: toWays } = restriction;
    if (fromWays.length === 0 || toWays.length === 0) return undefined;
    // A way that is closed or outside the extract is taken at the restriction's word.
    const meet = (ways: readonly number[], node: number): boolean =>
      ways.some((id) => this.streets.get(id)?.nodes.includes(node) ?? true);
    const courses = this.coursesOf(restriction).filter(
      (nodes) => meet(fromWays, nodes[0]) && meet(toWays, nodes[nodes.length - 1]),
    );
    if (courses.length === 0) return undefined;
    return courses.flatMap((nodes) =>
      (this.arcs.get(nodes[0]) ?? [])
        .filter(({ street, to }) => to === nodes[0] && fromWays.includes(street.id))
        .flatMap((arrival) => this.bansAlong(restriction, rule, arrival, nodes)),
    );
  }

  /** The nodes that the `via` members may lead through. Ways are followed from either end, in any order. */
  private coursesOf({ viaNodes: nodes, viaWays: ids }: Restriction): (readonly number[])[] {
    if (ids.length === 0) return nodes.length === 1 ? [nodes] : [];
    const ways = [...new Set(ids)].map((id) => this.streets.get(id)?.nodes ?? []);
    const ends = new Set(ways.flatMap((way) => [...way.slice(0, 1), ...way.slice(-1)]));
    return [...ends].flatMap((start) => {
      const course = [start];
      for (const left = [...ways]; left.length > 0; ) {
        const end = course[course.length - 1];
        const next = left.findIndex((way) => way[0] === end || way.at(-1) === end);
        if (next < 0) return [];
        const [way] = left.splice(next, 1);
        for (const node of way[0] === end ? way : way.toReversed())
          if (node !== course.at(-1)) course.push(node);
      }
      return [course];
    });
  }

  private bansAlong(
    { viaWays, to: toWays }: Restriction,
    rule: string,
    arrival: Arc,
    nodes: readonly number[],
  ): Arc[][] {
    const isOnly = rule.startsWith('only_');
    const isUTurn = rule.endsWith('_u_turn') && nodes.length === 1;
    // Where one way runs through the node, a U-turn onto it is the way back and not the way on.
    const isNamed = ({ street, to }: Arc): boolean =>
      toWays.includes(street.id) && !(isUTurn && street === arrival.street && to !== arrival.from);
    const bans: Arc[][] = [];
    const taken = [arrival];
    for (const [step, node] of nodes.entries()) {
      const exits = (this.arcs.get(node) ?? []).filter(({ from }) => from === node);
      const isLast = step === nodes.length - 1;
      const named = exits.filter((exit) =>
        isLast ? isNamed(exit) : viaWays.includes(exit.street.id) && exit.to === nodes[step + 1],
      );
      // An order to go where this traffic cannot would leave it no way on.
      if (isOnly && named.length === 0) return [];
      if (isOnly || isLast)
        for (const exit of exits) if (named.includes(exit) !== isOnly) bans.push([...taken, exit]);
      if (named.length === 0) break;
      taken.push(named[0]);
    }
    return bans;
  }
}
