import { arcBetween, NONE } from '../../../core/structures/agent-graph.js';
import { SearchState } from '../../../core/structures/search-state.js';
import type { DistanceTable } from '../../mapf/distances.js';
import { type Floor, NO_HEADING, turnsBetween } from '../floor/floor.js';
import { surchargeOf } from '../floor/lanes.js';
import { STEP } from '../settings.js';
import type { Guide } from './guides.js';
import { Obstacles } from './obstacles.js';

const KEY_SPAN = 1024;
/** A guide holds costs in 16 bits, and needs room for those beside the route. */
const MOST_COST = 2 ** 15;

/** The share of the usual surcharge that the estimate expects on each arc. More is quicker, and finds worse routes. */
const HEURISTIC_SHARE = { usual: 0.25, quick: 1 };
/** On a floor that is too large for one guide, a guide covers this many nodes for each of its route's, and a few more. */
const BAND = { width: 5, extraLength: 16 };

export interface GuidedRoute {
  readonly arcs: Int32Array;
  readonly cost: number;
  /** The part of the cost that lies past the guide's end. */
  readonly beyond: number;
}

/** Makes guides. It finds a route by A* at the lanes' costs, and then the costs from all poses near that route. */
export class Router {
  /** The poses settled so far. */
  work = 0;
  readonly obstacles: Obstacles;
  private readonly floor: Floor;
  private readonly state: SearchState;
  private readonly route: Int32Array;
  private readonly band: Int32Array;
  /** For each node of the band, where the guide has its costs, and 0 for the others. */
  private readonly positions: Int32Array;

  constructor(floor: Floor) {
    const nodes = floor.graph.spots.length;
    this.floor = floor;
    this.state = new SearchState(4 * nodes);
    this.obstacles = new Obstacles(floor.graph);
    [this.route, this.band, this.positions] = [
      new Int32Array(nodes),
      new Int32Array(nodes),
      new Int32Array(nodes),
    ];
  }

  /** Fills an empty guide. Nothing if there is no route. */
  fill(guide: Guide, start: number, goal: number, turns: boolean, isQuick: boolean): GuidedRoute | undefined {
    const { state, route } = this;
    const end = this.search(start, goal, turns, isQuick ? HEURISTIC_SHARE.quick : HEURISTIC_SHARE.usual);
    if (end === NONE) return undefined;
    let length = 0;
    for (let pose = end; pose !== start; pose = state.parentOf(pose)) length++;
    // A long route gets a guide for its first part only.
    let covered = route.length <= guide.room ? length : Math.min(length, Math.floor(guide.room / BAND.width));
    let last = end;
    for (let pose = end, index = length; pose !== start; pose = state.parentOf(pose)) {
      if (index === covered && state.costOf(pose) > MOST_COST) covered--;
      if (index === covered) last = pose;
      route[--index] = arcBetween(this.floor.graph, state.parentOf(pose) >> 2, pose >> 2);
    }
    const size = this.layBand(guide, start >> 2, covered);
    this.measureBand(guide, last, last === end, turns);
    for (let index = 0; index < size; index++) this.positions[this.band[index]] = 0;
    return {
      arcs: route.subarray(0, length),
      cost: state.costOf(end),
      beyond: state.costOf(end) - state.costOf(last),
    };
  }

  /** The pose in which the route ends, or `NONE`. Turns are joined to the move after them. */
  private search(start: number, goal: number, turns: boolean, share: number): number {
    const { state } = this;
    const { walls } = this.obstacles;
    const { queue } = state;
    const { graph, headings, costs } = this.floor;
    const { starts, heads } = graph;
    const [first, second, third] = this.landmarksFor(start >> 2, goal);
    // A landmark that the goal cannot reach gives no bound.
    const [firstBase, secondBase, thirdBase] = [first, second, third].map((table) => table[goal] || 2 ** 30);
    const weight = STEP + Math.round(share * surchargeOf(this.floor));
    state.begin(KEY_SPAN);
    state.improve(start, 0, NONE);
    for (let pose = start; pose !== NONE; pose = queue.pop()) {
      if (!state.settle(pose)) continue;
      const node = pose >> 2;
      if (node === goal) return pose;
      const cost = state.costOf(pose);
      const parent = state.parentOf(pose) >> 2;
      this.work++;
      for (let arc = starts[node]; arc < starts[node + 1]; arc++) {
        const head = heads[arc];
        const heading = turns ? headings[arc] : 0;
        if (head === parent || heading === NO_HEADING || walls[head]) continue;
        const next = 4 * head + heading;
        const total = cost + costs[arc] + STEP * turnsBetween(pose, heading);
        if (!state.improve(next, total, pose)) continue;
        const steps = Math.max(
          first[head] - firstBase,
          second[head] - secondBase,
          third[head] - thirdBase,
          0,
        );
        queue.push(next, total + weight * steps);
      }
    }
    return NONE;
  }

  /** Those with the best bounds first. */
  private landmarksFor(start: number, goal: number): DistanceTable[] {
    const boundOf = (table: DistanceTable): number => table[start] - table[goal];
    return [...this.floor.landmarks].sort((first, second) => boundOf(second) - boundOf(first));
  }

  /** Enters the nodes nearest to the route's first `covered` arcs in the guide, and gives their number. */
  private layBand(guide: Guide, start: number, covered: number): number {
    const { band, positions, route } = this;
    const { walls } = this.obstacles;
    const { starts, heads, spots } = this.floor.graph;
    let size = 0;
    const enter = (node: number): void => {
      if (positions[node] > 0 || walls[node]) return;
      positions[node] = guide.add(spots[node]);
      band[size++] = node;
    };
    enter(start);
    for (let index = 0; index < covered; index++) enter(heads[route[index]]);
    const room =
      walls.length <= guide.room
        ? guide.room
        : Math.min(guide.room, BAND.width * (covered + BAND.extraLength));
    for (let read = 0; read < size; read++)
      for (let arc = starts[band[read]]; arc < starts[band[read] + 1] && size < room; arc++)
        enter(heads[arc]);
    return size;
  }

  /** Dijkstra's method, backward from the last pose that the guide covers. At a goal, any heading will do. */
  private measureBand(guide: Guide, last: number, isGoal: boolean, turns: boolean): void {
    const { positions, state } = this;
    const { queue } = state;
    const { graph, backArcs, behind, costs: arcCosts } = this.floor;
    const { backStarts, tails } = graph;
    const { costs } = guide;
    const offer = (pose: number, cost: number): void => {
      const first = positions[pose >> 2];
      if (first === 0 || cost >= costs[first + (pose & 3)]) return;
      // Turns are joined to the move after them, so only poses that a move leads to are queued.
      for (let heading = 0; heading < (turns ? 4 : 1); heading++) {
        const total = cost + STEP * turnsBetween(pose, heading);
        if (total >= costs[first + heading]) continue;
        costs[first + heading] = total;
        const turned = (pose & ~3) + heading;
        if (!turns || behind[turned] !== NONE) queue.push(turned, total);
      }
    };
    queue.reset(KEY_SPAN);
    offer(last, 0);
    if (isGoal && turns) for (let heading = 0; heading < 4; heading++) offer((last & ~3) + heading, 0);
    for (let pose = queue.pop(); pose !== NONE; pose = queue.pop()) {
      const node = pose >> 2;
      const cost = costs[positions[node] + (pose & 3)];
      const end = turns ? behind[pose] + 1 : backStarts[node + 1];
      for (let entry = turns ? behind[pose] : backStarts[node]; entry < end; entry++)
        offer(4 * tails[entry] + (pose & 3), cost + arcCosts[backArcs[entry]]);
      this.work++;
    }
  }
}
