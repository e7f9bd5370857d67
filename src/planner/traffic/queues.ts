import { NONE } from '../../core/structures/agent-graph.js';
import type { Floor } from '../../solvers/traffic/floor/floor.js';
import { nodesAround } from '../../solvers/traffic/guides/detours.js';
import { HORIZON, STEP } from '../../solvers/traffic/settings.js';
import type { Member } from './member.js';
import type { Plans } from './plans.js';

/** A queue takes this many nodes for each robot, which leaves room to get through it. */
const NODES_PER_ROBOT = 4;
/** A robot joins a queue when it is this many places from its end. */
const APPROACH = 4;
/** So many may go for a goal at once if it is in the open and they do not dwell. */
const MOST_PASSING = 3;
/** A goal gets a queue once several robots have come this near. */
const NEAR = 64 * STEP;

/** The nodes around a goal that several robots want. */
class Station {
  /** How many nodes lie in its dead end, up to the fork. */
  readonly depth: number = 0;
  /** When the last robot will have left the dead end. */
  freeAt = 0;
  private readonly ranks: Map<number, number> = new Map();
  private readonly nodes: Iterator<[number, boolean]>;

  constructor({ graph, waysOut }: Floor, goal: number) {
    const { starts } = graph;
    this.nodes = nodesAround(graph, goal);
    for (
      let node = goal;
      waysOut[node] !== NONE && starts[node + 1] - starts[node] <= 2;
      node = waysOut[node]
    )
      this.depth++;
  }

  /** Whether the node is as near as the queue's first so many places. */
  isWithin(node: number, places: number): boolean {
    const { ranks } = this;
    const count = this.depth + NODES_PER_ROBOT * places + 1;
    while (ranks.size < count) {
      const { done, value } = this.nodes.next();
      if (done) break;
      ranks.set(value[0], ranks.size);
    }
    return (ranks.get(node) ?? count) < count;
  }
}

/** Lets robots with the same goal in by order of arrival. If all pressed on, they would wall in the one that is there. */
export class Queues {
  private readonly floor: Floor;
  private readonly plans: Plans;
  private stations: Map<number, Station> = new Map();

  constructor(floor: Floor, plans: Plans) {
    this.floor = floor;
    this.plans = plans;
  }

  /** Sets `isQueueing` for the step that begins. */
  admit(members: Iterable<Member>, occupants: ReadonlyMap<number, Member>, time: number): void {
    const rivals = new Map<number, Member[]>();
    for (const member of members) {
      member.isQueueing = false;
      if (member.trip === 0 || member.isFixed || member.isCutOff || member.detour !== undefined)
        member.ticket = Infinity;
      else if (member.leastRemaining < NEAR || member.ticket < Infinity || this.stations.has(member.goal)) {
        if (!rivals.has(member.goal)) rivals.set(member.goal, []);
        rivals.get(member.goal)?.push(member);
      }
    }
    const known = this.stations;
    this.stations = new Map();
    for (const [goal, line] of rivals) {
      const occupant = occupants.get(line[0].target as number);
      const user = occupant && time <= occupant.leavesAt ? occupant : undefined;
      if (line.length === 1 && !user && time >= (known.get(goal)?.freeAt ?? 0)) continue;
      const station = known.get(goal) ?? new Station(this.floor, goal);
      this.stations.set(goal, station);
      if (user && station.depth > 0)
        station.freeAt = time + user.dwellLeft + station.depth + (user.turns ? 1 : -1);
      if (user?.leavesAt === time && line.some(({ errands }) => errands.at(-1)?.dwell))
        user.giveRightOfWay(time, 2 * HORIZON);
      this.order(station, line, time);
    }
  }

  private order(station: Station, line: Member[], time: number): void {
    const nodeOf = ({ slot }: Member): number => this.plans.poseOf(slot) >> 2;
    const queue = line
      .filter(({ ticket }) => ticket < Infinity)
      .sort((first, second) => first.ticket - second.ticket);
    for (const member of line) {
      if (member.ticket < Infinity || !station.isWithin(nodeOf(member), queue.length + APPROACH)) continue;
      member.ticket = time;
      queue.push(member);
    }
    const isPassedThrough = station.depth === 0 && queue[0]?.errands.at(-1)?.dwell === 0;
    const admitted = time < station.freeAt ? 0 : isPassedThrough ? MOST_PASSING : 1;
    for (let place = admitted; place < queue.length; place++)
      queue[place].isQueueing = station.isWithin(nodeOf(queue[place]), place - admitted + 1);
  }
}
