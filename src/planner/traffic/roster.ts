import { Random } from '../../core/random.js';
import type { AgentGraph } from '../../core/structures/agent-graph.js';
import { NONE, nodeAt } from '../../core/structures/agent-graph.js';
import { type Fleet, PLAN_LENGTH } from '../../solvers/traffic/fleet.js';
import type { Floor } from '../../solvers/traffic/floor/floor.js';
import type { Replanned } from '../../solvers/traffic/plans/plan-set.js';
import { HORIZON } from '../../solvers/traffic/settings.js';
import type { Member } from './member.js';
import { Plans } from './plans.js';
import { Queues } from './queues.js';
import type { Outcome } from './workspace.js';

/** How many stuck robots may have right of way at once. With more, they would only block each other. */
const MOST_PROMOTED = { least: 4, share: 0.005 };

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
  private queues!: Queues;
  private time = 0;
  private revision = 0;
  private trips = 0;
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

  moveTo(floor: Floor): void {
    const { graph } = floor;
    this.queues = new Queues(floor, this.plans);
    for (const member of this.members.values()) {
      this.plans.carry(member, this.graph, graph);
      if (member.trip > 0) member.goal = nodeAt(graph, member.target as number);
    }
    this.graph = graph;
    this.revision++;
  }

  /** The robots as workers are to see them. */
  beginStep(horizon: number): Fleet {
    const { slots, plans, time, revision } = this;
    const count = slots.length;
    this.stopFixed();
    this.queues.admit(this.members.values(), this.occupants, time);
    this.planned = [...slots];
    const fleet: Fleet = {
      time,
      revision,
      horizon,
      traits: new Uint8Array(count),
      plans: plans.poses.slice(0, count * PLAN_LENGTH),
      goals: new Int32Array(count).fill(NONE),
      dwells: new Uint8Array(count),
      trips: new Int32Array(count),
      stalls: new Int32Array(count),
      precedence: new Float64Array(count),
    };
    for (const member of this.members.values()) {
      const { slot, target } = member;
      if (target !== undefined && member.trip === 0) {
        member.trip = (this.trips++ % 2 ** 30) + 1;
        member.goal = nodeAt(this.graph, target);
      }
      if (target !== undefined && (member.goal === NONE || plans.poseOf(slot) < 0)) member.cutOff();
      if (plans.poseOf(slot) < 0) continue;
      fleet.traits[slot] = member.takeTraits();
      if (member.trip === 0) continue;
      fleet.goals[slot] = member.goal;
      fleet.dwells[slot] =
        member.detour === undefined ? Math.min(member.errands.at(-1)?.dwell ?? 0, HORIZON) : 0;
      fleet.trips[slot] = member.trip;
      fleet.stalls[slot] = member.isHeld || member.isCutOff ? 0 : member.stall;
      fleet.precedence[slot] = member.precedence;
    }
    return fleet;
  }

  /** Takes the first step of the workers' plans, and gives the robots that arrive. */
  endStep(fleet: Fleet, { parts, detours }: Outcome): Id[] {
    const { plans, occupants } = this;
    this.promote(
      parts.flatMap((part) => this.adopt(fleet, part)),
      fleet,
    );
    this.stopFixed();
    this.time++;
    for (const { robot, node } of detours) {
      const member = this.slots[robot];
      member?.beginTrip(this.graph.spots[node], this.time + this.random.fraction());
    }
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
        member.leavesAt = this.time + errand.dwell;
        member.beginErrand();
        arrived.push(member.id);
      } else if (member.detour === member.spot) member.beginTrip();
    }
    return arrived;
  }

  /** Takes up one worker's plans, and gives the robots that are stuck. */
  private adopt(fleet: Fleet, { robots, plans, remaining }: Replanned): Member[] {
    const stuck: Member[] = [];
    const { poses } = this.plans;
    for (let index = 0; index < robots.length; index++) {
      const slot = robots[index];
      const member = this.slots[slot];
      if (!member || member !== this.planned[slot]) continue;
      for (let entry = slot * PLAN_LENGTH; entry < (slot + 1) * PLAN_LENGTH; entry++)
        poses[entry] = plans[entry];
      if (member.trip !== fleet.trips[slot] || Number.isNaN(remaining[index])) continue;
      member.isCutOff = false;
      if (remaining[index] === Infinity) member.cutOff();
      // Waiting for a turn at a station is not being stuck.
      if (
        remaining[index] === Infinity ||
        member.isFixed ||
        this.occupants.get(member.target as number)?.isFixed
      )
        continue;
      if (member.noteProgress(remaining[index], this.random.fraction())) stuck.push(member);
    }
    return stuck;
  }

  private promote(stuck: Member[], { precedence }: Fleet): void {
    if (stuck.length === 0) return;
    const promoted = precedence.filter((amount) => amount > 0).length;
    const room = Math.max(MOST_PROMOTED.least + MOST_PROMOTED.share * this.members.size - promoted, 0);
    for (const member of stuck.sort((first, second) => second.stall - first.stall).slice(0, room))
      member.promote(this.time + this.random.fraction());
  }

  private stopFixed(): void {
    for (const { slot, isHeld, dwellLeft } of this.members.values())
      this.plans.keepStill(slot, isHeld ? HORIZON : dwellLeft);
    this.plans.settle(this.graph.spots.length);
  }
}
