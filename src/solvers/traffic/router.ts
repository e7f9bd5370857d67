import { NONE } from '../../core/structures/agent-graph.js';
import { SearchState } from '../../core/structures/search-state.js';
import type { DistanceTable } from '../mapf/distances.js';
import { type Floor, NO_HEADING } from './floor.js';
import { BEYOND, type Guide, NO_ROUTE, OFF_GUIDE } from './guides.js';
import { STEP, T } from './settings.js';

/** By the difference of two headings. */
const TURN_COSTS = Int32Array.of(0, STEP, 2 * STEP, STEP);
const KEY_SPAN = 1024;

/** Makes guides. It finds a route by A* at the lanes' costs, and then the costs from all poses near that route. */
export class Router {
  /** The poses settled so far. */
  work = 0;
  /** 1 for each node that routes have to avoid. */
  readonly walls: Uint8Array;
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
    this.walls = new Uint8Array(nodes);
    [this.route, this.band, this.positions] = [
      new Int32Array(nodes),
      new Int32Array(nodes),
      new Int32Array(nodes),
    ];
  }

  /** Fills an empty guide, and gives the route's arcs. */
  fill(guide: Guide, start: number, goal: number, turns: boolean): Int32Array {
    const { state, route } = this;
    const { heads } = this.floor.graph;
    const end = this.search(start, goal, turns);
    if (end === NONE) {
      guide.words[BEYOND] = NO_ROUTE;
      return route.subarray(0, 0);
    }
    let length = 0;
    for (let pose = end; pose !== start; pose = state.parentOf(pose)) length++;
    // A long route gets a guide for its first part only.
    const covered =
      this.walls.length <= guide.room ? length : Math.min(length, Math.floor(guide.room / T.width));
    let last = end;
    for (let pose = end, index = length; pose !== start; pose = state.parentOf(pose)) {
      if (index === covered) last = pose;
      let arc = this.floor.graph.starts[state.parentOf(pose) >> 2];
      while (heads[arc] !== pose >> 2) arc++;
      route[--index] = arc;
    }
    guide.words[BEYOND] = state.costOf(end) - state.costOf(last);
    const size = this.layBand(guide, start >> 2, covered);
    this.measureBand(guide, last, last === end, turns);
    for (let index = 0; index < size; index++) this.positions[this.band[index]] = 0;
    return route.subarray(0, length);
  }

  /** The pose in which the route ends, or `NONE`. Turns are joined to the move after them. */
  private search(start: number, goal: number, turns: boolean): number {
    const { state, walls } = this;
    const { queue } = state;
    const { graph, headings, costs } = this.floor;
    const { starts, heads } = graph;
    const [first, second, third] = this.landmarksFor(start >> 2, goal);
    const [firstBase, secondBase, thirdBase] = [first, second, third].map((table) => table[goal] || 2 ** 30);
    const weight = Math.round(T.haste * STEP);
    state.begin(KEY_SPAN);
    state.improve(start, 0, NONE);
    for (let pose = walls[goal] ? NONE : start; pose !== NONE; pose = queue.pop()) {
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
        const total = cost + costs[arc] + TURN_COSTS[(heading - pose) & 3];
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
    const { band, positions, walls, route } = this;
    const { starts, heads, spots } = this.floor.graph;
    let size = 0;
    const enter = (node: number): void => {
      if (positions[node] > 0 || walls[node]) return;
      positions[node] = guide.add(spots[node]);
      band[size++] = node;
    };
    enter(start);
    for (let index = 0; index < covered; index++) enter(heads[route[index]]);
    const room = walls.length <= guide.room ? guide.room : Math.min(guide.room, T.width * (covered + 16));
    for (let read = 0; read < size; read++)
      for (let arc = starts[band[read]]; arc < starts[band[read] + 1] && size < room; arc++)
        enter(heads[arc]);
    return size;
  }

  /** Dijkstra's method, backward from the last pose that the guide covers. At a goal, any heading will do. */
  private measureBand(guide: Guide, last: number, isGoal: boolean, turns: boolean): void {
    const { positions } = this;
    const { queue } = this.state;
    const { graph, backArcs, headings, costs: arcCosts } = this.floor;
    const { backStarts, tails } = graph;
    const { costs } = guide;
    const offer = (pose: number, cost: number): void => {
      const position = positions[pose >> 2] + (pose & 3);
      if (cost >= costs[position]) return;
      costs[position] = cost;
      queue.push(pose, cost);
    };
    queue.reset(KEY_SPAN);
    offer(last, 0);
    if (isGoal && turns) for (let heading = 0; heading < 4; heading++) offer((last & ~3) + heading, 0);
    for (let pose = queue.pop(); pose !== NONE; pose = queue.pop()) {
      const [node, heading] = [pose >> 2, pose & 3];
      const cost = costs[positions[node] + heading];
      this.work++;
      for (let entry = backStarts[node]; entry < backStarts[node + 1]; entry++) {
        const arc = backArcs[entry];
        if (positions[tails[entry]] > 0 && (!turns || headings[arc] === heading))
          offer(4 * tails[entry] + heading, Math.min(cost + arcCosts[arc], OFF_GUIDE));
      }
      if (!turns) continue;
      offer(4 * node + ((heading + 1) & 3), cost + STEP);
      offer(4 * node + ((heading + 3) & 3), cost + STEP);
    }
  }
}
