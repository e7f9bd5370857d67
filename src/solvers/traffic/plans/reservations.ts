import * as agentGraph from '../../../core/structures/agent-graph.js';
import * as fleet from '../fleet.js';

const { NONE, arcBetween } = agentGraph;
const { PLAN_LENGTH } = fleet;

/** What `blocker` gives for a plan that several robots are in the way of. */
export const SEVERAL = -2;

/** Which robot is on each node now, and after each of the next steps. Plans are given as their poses after each step. */
export class Reservations {
  /** One more than the robot, so that fresh memory is empty. */
  private readonly owners: Uint16Array;
  private readonly graph: agentGraph.AgentGraph;
  private horizon = 0;

  constructor(graph: agentGraph.AgentGraph) {
    this.owners = new Uint16Array(graph.spots.length * PLAN_LENGTH);
    this.graph = graph;
  }

  /** Begins with the fleet's present plans. */
  reset({ traits, plans, horizon }: fleet.Fleet): void {
    this.horizon = horizon;
    this.owners.fill(0);
    for (let robot = 0; robot < traits.length; robot++) {
      if (traits[robot] === 0) continue;
      this.owners[(plans[robot * PLAN_LENGTH] >> 2) * PLAN_LENGTH] = robot + 1;
      this.assign(plans, robot * PLAN_LENGTH + 1, robot);
    }
  }

  /** Gives the places in a plan to a robot, or frees them with `NONE`. */
  assign(poses: Int32Array, start: number, robot: number): void {
    const { owners } = this;
    for (let step = 0; step < this.horizon; step++)
      owners[(poses[start + step] >> 2) * PLAN_LENGTH + step + 1] = robot + 1;
  }

  /** The one robot that collides with a plan from that node, or `NONE`, or `SEVERAL`. */
  blocker(node: number, poses: Int32Array, start: number): number {
    const { owners } = this;
    let found = 0;
    for (let time = 1, from = node; time <= this.horizon; time++) {
      const to = poses[start + time - 1] >> 2;
      const occupant = owners[to * PLAN_LENGTH + time];
      if (occupant !== 0 && occupant !== found) {
        if (found !== 0) return SEVERAL;
        found = occupant;
      }
      if (to === from) continue;
      const oncoming =
        this.mover(to, from, time) || (this.graph.crossings.length > 0 ? this.crosser(from, to, time) : 0);
      if (oncoming !== 0 && oncoming !== found) {
        if (found !== 0) return SEVERAL;
        found = oncoming;
      }
      from = to;
    }
    return found - 1;
  }

  private mover(from: number, to: number, time: number): number {
    const owner = this.owners[from * PLAN_LENGTH + time - 1];
    return owner === this.owners[to * PLAN_LENGTH + time] ? owner : 0;
  }

  private crosser(from: number, to: number, time: number): number {
    const { crossings } = this.graph;
    const arc = arcBetween(this.graph, from, to);
    const [left, right] = [crossings[2 * arc], crossings[2 * arc + 1]];
    return left === NONE ? 0 : this.mover(left, right, time) || this.mover(right, left, time);
  }
}
