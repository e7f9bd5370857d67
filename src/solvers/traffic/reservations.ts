import { NONE } from '../../core/structures/agent-graph.js';
import * as fleet from './fleet.js';
import type { Floor } from './floor.js';

const { PLAN_LENGTH } = fleet;

/** What `blocker` gives for a step that two robots are in the way of. */
export const SEVERAL = -2;

/** Which robot is on each node after each of the next steps. */
export class Reservations {
  /** One more than the robot, so that fresh memory is empty. */
  private readonly owners: Uint16Array;
  private readonly crossings: Int32Array;

  constructor({ graph }: Floor) {
    this.owners = new Uint16Array(graph.spots.length * PLAN_LENGTH);
    this.crossings = graph.crossings;
  }

  clear(): void {
    this.owners.fill(0);
  }

  ownerOf(node: number, time: number): number {
    return this.owners[node * PLAN_LENGTH + time] - 1;
  }

  /** Gives the places in a robot's plan to `owner`, which is that robot or `NONE`. */
  assign(plans: Int32Array, robot: number, owner: number): void {
    for (let time = 0; time < PLAN_LENGTH; time++)
      this.owners[(plans[robot * PLAN_LENGTH + time] >> 2) * PLAN_LENGTH + time] = owner + 1;
  }

  /** The robot that collides with a step which ends at `time`, or `NONE`. A step that stays on its node has no arc. */
  blocker(from: number, to: number, arc: number, time: number): number {
    const { crossings } = this;
    const occupant = this.ownerOf(to, time);
    if (arc === NONE) return occupant;
    let other = this.mover(to, from, time);
    if (crossings.length > 0 && crossings[2 * arc] !== NONE) {
      const [left, right] = [crossings[2 * arc], crossings[2 * arc + 1]];
      other = Math.max(other, this.mover(left, right, time), this.mover(right, left, time));
    }
    return other === NONE ? occupant : occupant === NONE ? other : SEVERAL;
  }

  private mover(from: number, to: number, time: number): number {
    const robot = this.ownerOf(from, time - 1);
    return robot === this.ownerOf(to, time) ? robot : NONE;
  }
}
