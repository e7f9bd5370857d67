import { NumberList } from '../../../core/structures/number-list.js';
import type { GoalList } from '../../query.js';
import { type Agents, STATE } from './agents.js';
import type { Floor } from './floor.js';
import type { Neighbours } from './neighbours.js';

/** The goals that a set has now. Its `values` begin with room for a start. */
export interface GoalSource {
  /** It changes whenever the set does. */
  readonly revision: number;
  readonly goals: GoalList;
}

/** What all parts of a tick work on. */
export class Scene {
  readonly agents: Agents;
  readonly slots: number;
  readonly floors: readonly Floor[];
  readonly neighbours: Neighbours;
  readonly goalSet: (target: number) => GoalSource;
  /** As in `TurnResult`. */
  readonly changes: NumberList = new NumberList();
  tick = 0;

  constructor(
    agents: Agents,
    slots: number,
    floors: readonly Floor[],
    neighbours: Neighbours,
    goalSet: (target: number) => GoalSource,
  ) {
    this.agents = agents;
    this.slots = slots;
    this.floors = floors;
    this.neighbours = neighbours;
    this.goalSet = goalSet;
  }

  floorOf(slot: number): Floor {
    return this.floors[this.agents.map[slot]];
  }

  /** An agent that stops moving lets go of its route. */
  setState(slot: number, state: number): void {
    const { agents } = this;
    if (agents.state[slot] === state) return;
    agents.state[slot] = state;
    this.changes.push(slot);
    this.changes.push(state);
    if (state !== STATE.moving) this.dropRoute(slot);
  }

  dropRoute(slot: number): void {
    const { agents } = this;
    agents.waitsSince[slot] = -1;
    agents.pointCount[slot] = agents.linkTicks[slot] = agents.stalled[slot] = agents.setbacks[slot] = 0;
    agents.leastEver[slot] = Infinity;
  }

  /** It keeps to the route that it has until it gets another. */
  askForRoute(slot: number): void {
    if (this.agents.waitsSince[slot] < 0) this.agents.waitsSince[slot] = this.tick;
  }

  /** Puts an agent somewhere without walking there. */
  put(slot: number, x: number, y: number): void {
    const { agents } = this;
    agents.x[slot] = agents.lastX[slot] = agents.aimX[slot] = x;
    agents.y[slot] = agents.lastY[slot] = agents.aimY[slot] = y;
    agents.velocityX[slot] = agents.velocityY[slot] = 0;
  }
}
