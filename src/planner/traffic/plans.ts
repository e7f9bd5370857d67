import { doubled } from '../../core/arrays.js';
import { type AgentGraph, arcBetween, NONE, nodeAt } from '../../core/structures/agent-graph.js';
import { PLAN_LENGTH } from '../../solvers/traffic/fleet.js';
import { HORIZON } from '../../solvers/traffic/settings.js';
import type { Member } from './member.js';

/** The robots' plans between steps. They never collide, so there is always a legal step to take. */
export class Plans {
  /** By slot. They are negative for a robot that is gone, or on whose place a wall has been built. */
  poses: Int32Array = new Int32Array(PLAN_LENGTH).fill(NONE);
  /** Robots that are to stand still, although others' plans may not allow for that yet. */
  private stopping: number[] = [];

  poseOf(slot: number, time = 0): number {
    return this.poses[slot * PLAN_LENGTH + time];
  }

  /** Makes a robot stand still at a node, or takes it off the floor with `NONE`. */
  place(slot: number, node: number, heading: number): void {
    while (slot * PLAN_LENGTH >= this.poses.length)
      this.poses = doubled(this.poses).fill(NONE, this.poses.length);
    this.poses.fill(4 * node + heading, slot * PLAN_LENGTH, (slot + 1) * PLAN_LENGTH);
    this.stopping.push(slot);
  }

  /** Stops a robot whose plan moves it within that many steps. */
  keepStill(slot: number, steps: number): void {
    for (let time = 1; time <= Math.min(steps, HORIZON); time++)
      if (this.poseOf(slot, time) !== this.poseOf(slot)) this.stopping.push(slot);
  }

  /** Stops those that would run into a robot that stops, and so on. */
  settle(nodes: number): void {
    const { poses, stopping } = this;
    if (stopping.length === 0) return;
    // For each node, a linked list of the entries of `poses` that are on it, counted from 1.
    const [firsts, successors] = [new Int32Array(nodes), new Int32Array(poses.length)];
    for (let entry = 0; entry < poses.length; entry++) {
      if (poses[entry] < 0) continue;
      successors[entry] = firsts[poses[entry] >> 2];
      firsts[poses[entry] >> 2] = entry + 1;
    }
    for (const slot of stopping) {
      const pose = this.poseOf(slot);
      poses.fill(pose, slot * PLAN_LENGTH, (slot + 1) * PLAN_LENGTH);
      if (pose < 0) continue;
      for (let entry = firsts[pose >> 2] - 1; entry >= 0; entry = successors[entry] - 1)
        stopping.push(Math.floor(entry / PLAN_LENGTH));
      firsts[pose >> 2] = 0;
    }
    this.stopping = [];
  }

  /** Drops a plan's first step. The robot waits in the step that this adds. */
  advance(slot: number): void {
    const { poses } = this;
    for (let entry = slot * PLAN_LENGTH; entry < slot * PLAN_LENGTH + HORIZON; entry++)
      poses[entry] = poses[entry + 1];
  }

  /** Carries a plan over an edit, or stops the robot if it can no longer be followed. */
  carry({ slot, spot, heading }: Member, from: AgentGraph, to: AgentGraph): void {
    const { poses } = this;
    for (let entry = slot * PLAN_LENGTH, previous = NONE; entry < (slot + 1) * PLAN_LENGTH; entry++) {
      const node = poses[entry] < 0 ? NONE : nodeAt(to, from.spots[poses[entry] >> 2]);
      if (
        node === NONE ||
        (previous !== NONE && previous !== node && arcBetween(to, previous, node) === NONE)
      ) {
        this.place(slot, nodeAt(to, spot), heading);
        return;
      }
      poses[entry] = 4 * node + (poses[entry] & 3);
      previous = node;
    }
  }
}
