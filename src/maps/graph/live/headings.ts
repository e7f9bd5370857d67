import type { Network } from '../arrays/network.js';
import { streetParts } from '../arrays/small-components.js';
import { AT_NODE, type Snap, type Snapping } from '../arrays/snapping.js';
import type { GraphMap } from '../model/graph-map.js';
import { coursesLike, nodesLike, originalEdge, originalNode } from '../turns/copies.js';

/** So near to a junction with banned turns, a vehicle that turned round at a stop could get past a ban. */
const BAN_METRES = 20;
/** A part with so many nodes, or a third of the largest's, is no trap. */
const LARGE_PART = 500;

/** Chooses the one direction in which a vehicle passes a stop, where it may not turn round. It holds for one version of a map. */
export class Headings {
  private readonly map: GraphMap;
  private readonly network: Network;
  private readonly snapping: Snapping;
  private readonly banJunctions: number[];
  private readonly insideBans: Set<number>;
  /** The strongly connected part of each node by the open edges, and how many nodes each part has. */
  private parts: { labels: Int32Array; sizes: Int32Array; largest: number } | undefined;

  constructor(map: GraphMap, network: Network, snapping: Snapping) {
    const { bannedTurns } = map.columns;
    const endsOf = (edge: number): number[] =>
      [0, 1].map((end) => originalNode(network, network.ends[2 * edge + end]));
    const junctionsOf = (edges: readonly number[]): number[] =>
      edges
        .slice(1)
        .flatMap((edge, step) => endsOf(edge).filter((node) => endsOf(edges[step]).includes(node)));
    this.map = map;
    this.network = network;
    this.snapping = snapping;
    this.insideBans = new Set(bannedTurns.flatMap((edges) => edges.slice(1, -1)));
    this.banJunctions = [...new Set(bannedTurns.flatMap(junctionsOf))];
  }

  /** Nothing if the vehicle may come and go either way. Nor is there a heading in which it could not get away again. */
  of(given: readonly Snap[], [x, y]: readonly [number, number], isKerbside: boolean): Snap | undefined {
    const { network } = this;
    const isOnMainRoad = ({ edge }: Snap): boolean => this.map.columns.mainRoads[edge] === 1;
    // A stop at a node lies at the end of a street that leads there, so that the turn after it is judged.
    const ways = given.flatMap((snap) =>
      snap.edge === AT_NODE ? this.waysInto(snap) : [0, 1].map((side) => ({ snap, side })),
    );
    const snaps = ways.map(({ snap }) => snap);
    if (snaps.length === 0 || !(isKerbside || snaps.some(isOnMainRoad) || this.mayCancelBan(snaps)))
      return undefined;
    const choices = ways.flatMap(({ snap, side }) =>
      coursesLike(network, 2 * snap.edge + side).map((course) => ({
        snap: { ...snap, course },
        room: this.roomAround(course),
        fit: 2 * Number(isOnMainRoad(snap)) + Number(this.isOnKerb(2 * snap.edge + side, x, y)),
      })),
    );
    const [best] = choices.sort((first, second) => second.room - first.room || second.fit - first.fit);
    return best?.room > 0 ? best.snap : undefined;
  }

  private waysInto(at: Snap): { snap: Snap; side: number }[] {
    const { network } = this;
    const { starts, arcEdges, ends } = network;
    const entering = nodesLike(network, at.node).flatMap((node) => {
      const list = this.snapping.facts.nodes + node;
      return Array.from(arcEdges.subarray(starts[list], starts[list + 1]), (edge) =>
        originalEdge(network, edge),
      );
    });
    return Array.from(new Set(entering), (edge) => {
      const side = Number(originalNode(network, ends[2 * edge + 1]) !== originalNode(network, at.node));
      return { snap: { edge, share: 1 - side, node: AT_NODE, hop: at.hop }, side };
    });
  }

  private mayCancelBan(snaps: readonly Snap[]): boolean {
    const { snapping } = this;
    const [x, y] = snapping.positionOf(snaps[0]);
    const reach = snapping.facts.geographic ? BAN_METRES : 0;
    return (
      snaps.some(({ edge }) => this.insideBans.has(edge)) ||
      this.banJunctions.some((node) => snapping.isWithin(x, y, node, reach))
    );
  }

  /** How many nodes the part has that a course lies in, if that is among the largest. Otherwise 0. */
  private roomAround(course: number): number {
    const { network } = this;
    const { nodes } = this.snapping.facts;
    if (!this.parts) {
      const labels = streetParts(network, nodes, (arc) => network.arcCosts[arc] < Infinity);
      const sizes = new Int32Array(nodes);
      for (const label of labels) sizes[label]++;
      this.parts = { labels, sizes, largest: sizes.reduce((most, size) => Math.max(most, size), 0) };
    }
    const { labels, sizes, largest } = this.parts;
    const part = labels[network.ends[course]];
    const isOnCircuit =
      part === labels[network.ends[course ^ 1]] && network.edgeCosts[course >> 1] < Infinity;
    return isOnCircuit && sizes[part] >= Math.min(largest / 3, LARGE_PART) ? sizes[part] : 0;
  }

  /** Whether a point is on the side of an original course on which vehicles drive. */
  private isOnKerb(course: number, x: number, y: number): boolean {
    const { ends, positions } = this.network;
    const [from, to] = [2 * ends[course], 2 * ends[course ^ 1]];
    const leftward =
      (positions[to] - positions[from]) * (y - positions[from + 1]) -
      (positions[to + 1] - positions[from + 1]) * (x - positions[from]);
    return this.map.rules.drivingSide === 'left' ? leftward >= 0 : leftward <= 0;
  }
}
