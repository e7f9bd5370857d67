import { Random } from '../../core/random.js';
import type { AgentGraph } from '../../core/structures/agent-graph.js';
import { NONE, nodeAt } from '../../core/structures/agent-graph.js';
import { FIXED, type Fleet, HELD, PLAN_LENGTH, PRESENT, TURNS } from '../../solvers/traffic/fleet.js';
import type { Replanned } from '../../solvers/traffic/replanning.js';
import { HORIZON } from '../../solvers/traffic/settings.js';
import type { Member } from './member.js';
import { Plans } from './plans.js';

/** The robots of one traffic, and what a time step does to them. They may be changed while workers plan a step. */
export class Roster<Id> {
  /** In the order in which they were added. */
  readonly members: Map<Id, Member<Id>> = new Map();
  /** The robot on each spot. */
  readonly occupants: Map<number, Member<Id>> = new Map();
  private readonly slots: (Member<Id> | undefined)[] = [];
  private readonly freeSlots: number[] = [];
  private readonly plans: Plans = new Plans();
  private readonly random: Random;
  private graph!: AgentGraph;
  private time = 0;
  private revision = 0;
  private errands = 0;
  /** Who had each slot when the step began. */
  private planned: (Member<Id> | undefined)[] = [];

  constructor(seed: number) {
    this.random = new Random(seed);
  }

  get nextSlot(): number {
    return this.freeSlots.at(-1) ?? this.slots.length;
  }

  add(member: Member<Id>): void {
    this.freeSlots.pop();
    this.slots[member.slot] = member;
    this.members.set(member.id, member);
    this.occupants.set(member.spot, member);
    this.plans.place(member.slot, this.graph ? nodeAt(this.graph, member.spot) : NONE, member.heading);
  }

  remove(member: Member<Id>): void {
    this.setHeld(member, false);
    this.slots[member.slot] = undefined;
    this.freeSlots.push(member.slot);
    this.members.delete(member.id);
    this.occupants.delete(member.spot);
    this.plans.place(member.slot, NONE, 0);
  }

  setHeld(member: Member<Id>, isHeld: boolean): void {
    if (member.isHeld !== isHeld) this.revision++;
    member.isHeld = isHeld;
  }

  moveTo(graph: AgentGraph): void {
    for (const member of this.members.values()) {
      this.plans.carry(member, this.graph, graph);
      if (member.errand > 0) member.goal = nodeAt(graph, (member.errands.at(-1) as { spot: number }).spot);
    }
    this.graph = graph;
    this.revision++;
  }

  /** The robots as workers are to see them. */
  beginStep(): Fleet {
    const { slots, plans, time, revision } = this;
    const count = slots.length;
    this.stopFixed();
    this.planned = [...slots];
    const fleet: Fleet = {
      ...{ time, revision, traits: new Uint8Array(count), plans: plans.poses.slice(0, count * PLAN_LENGTH) },
      ...{
        goals: new Int32Array(count).fill(NONE),
        dwells: new Uint8Array(count),
        errands: new Int32Array(count),
      },
      ...{ stalls: new Int32Array(count), precedence: new Float64Array(count) },
    };
    for (const member of this.members.values()) {
      const { slot } = member;
      const errand = member.errands.at(-1);
      if (errand && member.errand === 0) {
        member.errand = (this.errands++ % 2 ** 30) + 1;
        member.goal = nodeAt(this.graph, errand.spot);
      }
      if (errand && (member.goal === NONE || plans.poseOf(slot) < 0)) member.isCutOff = true;
      if (plans.poseOf(slot) < 0) continue;
      fleet.traits[slot] =
        PRESENT | (member.turns ? TURNS : 0) | (member.isFixed ? FIXED : 0) | (member.isHeld ? HELD : 0);
      if (!errand) continue;
      fleet.goals[slot] = member.goal;
      fleet.dwells[slot] = Math.min(errand.dwell, HORIZON);
      fleet.errands[slot] = member.errand;
      fleet.stalls[slot] = member.stall;
      fleet.precedence[slot] = member.precedence;
    }
    return fleet;
  }

  /** Takes the first step of the workers' plans, and gives the robots that arrive. */
  endStep(fleet: Fleet, parts: readonly Replanned[]): Id[] {
    const { plans, occupants } = this;
    for (const part of parts) this.adopt(fleet, part);
    this.stopFixed();
    this.time++;
    const arrived: Id[] = [];
    occupants.clear();
    for (const member of this.members.values()) {
      plans.advance(member.slot);
      const pose = plans.poseOf(member.slot);
      if (pose >= 0) [member.spot, member.heading] = [this.graph.spots[pose >> 2], pose & 3];
      occupants.set(member.spot, member);
      const errand = member.errands.at(-1);
      if (member.dwellLeft > 0) member.dwellLeft--;
      else if (errand?.spot === member.spot && !member.isHeld) {
        member.errands.pop();
        member.dwellLeft = errand.dwell;
        member.beginErrand();
        arrived.push(member.id);
      }
    }
    return arrived;
  }

  private adopt(fleet: Fleet, { robots, plans, remaining }: Replanned): void {
    const { poses } = this.plans;
    for (let index = 0; index < robots.length; index++) {
      const slot = robots[index];
      const member = this.slots[slot];
      if (!member || member !== this.planned[slot]) continue;
      for (let entry = slot * PLAN_LENGTH; entry < (slot + 1) * PLAN_LENGTH; entry++)
        poses[entry] = plans[entry];
      if (member.errand !== fleet.errands[slot] || Number.isNaN(remaining[index])) continue;
      member.isCutOff = remaining[index] === Infinity;
      if (!member.isCutOff && !member.isFixed)
        member.noteProgress(remaining[index], this.time + 1, this.random.fraction());
    }
  }

  private stopFixed(): void {
    for (const { slot, isHeld, dwellLeft } of this.members.values())
      this.plans.keepStill(slot, isHeld ? HORIZON : dwellLeft);
    this.plans.settle(this.graph.spots.length);
  }
}
