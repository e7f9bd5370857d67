import { checkChoice, checkFields, checkList, checkWhole } from '../../core/checks.js';
import { checking, checkingEntry, expected, inputError, show, WayfleetError } from '../../core/errors.js';
import { onAbort } from '../../core/signals.js';
import { NONE } from '../../core/structures/agent-graph.js';
import { type Capabilities, requireCapability } from '../../maps/capabilities.js';
import type { Settings } from '../../maps/settings.js';
import type { MapTypes } from '../../maps/types.js';
import { BatchWriter } from '../routes/trips.js';
import type { Session } from '../session.js';
import { checkLimits, type Limits, stopRuleOf } from '../solver-options.js';
import type { MapStore } from '../versions/map-store.js';
import { Member } from './member.js';
import { Roster } from './roster.js';
import type { Heading, Robot, RobotGoal, TrafficStep } from './types.js';
import { Workspace } from './workspace.js';

const MOST_ROBOTS = 50_000;
const HEADINGS: readonly Heading[] = ['east', 'south', 'west', 'north'];
/** The share of a time limit that is kept back to take the step: at first, at most, and how fast it falls again. */
const MARGIN = { first: 0.3, most: 0.5, fading: 0.97 };

/** Robots that move in time steps without colliding, while their goals keep coming. Make one with `planner.traffic`. */
export class Traffic<Types extends MapTypes = MapTypes, Id = string> {
  readonly #session: Session<Types>;
  readonly #limits: Limits;
  readonly #settings: Readonly<Settings>;
  readonly #roster: Roster<Id>;
  readonly #workspace: Workspace;
  readonly #closing: AbortController = new AbortController();
  readonly #stopWatching: (() => void)[];
  #marginMs: number;
  #latest: Promise<unknown> = Promise.resolve();

  private constructor(session: Session<Types>, options: unknown) {
    this.#session = session;
    this.#limits = checking('invalid-option', 'traffic', () => checkLimits(options, ['profile']));
    this.#settings = new BatchWriter(session.store.map, { profile: this.#limits.fields.profile }).settings;
    this.#limits.signal?.throwIfAborted();
    checking('invalid-problem', 'traffic', () => this.#rules);
    this.#marginMs = this.#limits.timeLimitMs < Infinity ? MARGIN.first * this.#limits.timeLimitMs : 0;
    this.#roster = new Roster(this.#limits.seed);
    this.#workspace = new Workspace(session, this.#limits, this.#closing.signal);
    this.#stopWatching = [session.closed, this.#limits.signal].map((signal) =>
      onAbort(signal, (reason) => this.#end(reason)),
    );
  }

  /** @internal */
  static async start<Types extends MapTypes, Id>(
    session: Session<Types>,
    robots: unknown,
    options: unknown,
  ): Promise<Traffic<Types, Id>> {
    const traffic = new Traffic<Types, Id>(session, options);
    try {
      const list = checking('invalid-problem', 'traffic', () =>
        checkList(robots, 'robots', 'a list of { id, at }'),
      );
      for (const [index, robot] of list.entries())
        traffic.#roster.add(
          checking('invalid-problem', 'traffic', () => traffic.#check(robot, `robots[${index}]`)),
        );
      await traffic.#followEdits();
      checking('invalid-problem', 'traffic', () => traffic.#workspace.makeRoom(list.length));
      return traffic;
    } catch (error) {
      traffic.close();
      throw error;
    }
  }

  /** How many robots it has. */
  get size(): number {
    return this.#roster.members.size;
  }

  /** Whether it has a robot with that id. */
  has(id: Id): boolean {
    return this.#roster.members.has(id);
  }

  /** Adds an idle robot on a free place. */
  add(robot: Robot<Types['place'], Id>): void {
    this.#checking('add', () => {
      const member = this.#check(robot, 'robot');
      this.#workspace.makeRoom(member.slot + 1);
      this.#roster.add(member);
    });
  }

  /** Takes a robot off the map. */
  remove(id: Id): void {
    this.#checking('remove', () => this.#roster.remove(this.#memberOf(id)));
  }

  /** Replaces a robot's goals, which it visits in order. A dwell that has begun is finished first. */
  send(id: Id, goals: readonly RobotGoal<Types['place']>[]): void {
    this.#checking('send', () => {
      const member = this.#memberOf(id);
      const errands = checking('invalid-option', `robot ${show(id)}`, () =>
        Array.from(checkList(goals, 'goals', 'a list of { to, dwell }'), (goal, index) =>
          checkingEntry('invalid-option', 'goal', index, () => {
            const { to, dwell = 0 } = checkFields(goal, ['to', 'dwell']);
            const spot = this.#rules.spotOf(to, 'to');
            if (spot === NONE) throw inputError(`${show(to)} is off the map`);
            return { spot, dwell: checkWhole(dwell, 'dwell', 0) };
          }),
        ),
      ).reverse();
      if (errands.at(-1)?.spot !== member.errands.at(-1)?.spot) member.beginErrand();
      member.errands = errands;
    });
  }

  /** Keeps a robot where it is until it is released. It keeps its goals, and the others go round it. */
  hold(id: Id): void {
    this.#checking('hold', () => this.#roster.setHeld(this.#memberOf(id), true));
  }

  /** Lets a held robot go on. */
  release(id: Id): void {
    this.#checking('release', () => this.#roster.setHeld(this.#memberOf(id), false));
  }

  /** Plans and takes one time step. Calls that overlap take their steps one after another. */
  step(): Promise<TrafficStep<Types['spot'], Id>> {
    const step = this.#latest.then(() => this.#step());
    this.#latest = step.catch(() => {});
    return step;
  }

  /** Frees its memory. Unfinished and later calls fail. */
  close(): void {
    this.#end(new WayfleetError('closed', 'the traffic is closed'));
  }

  async #step(): Promise<TrafficStep<Types['spot'], Id>> {
    const roster = this.#roster;
    const { iterations, deadline } = stopRuleOf(this.#limits);
    this.#closing.signal.throwIfAborted();
    await this.#followEdits();
    const fleet = roster.beginStep(this.#workspace.horizonFor(this.size));
    const rule = { iterations, deadline: deadline - this.#marginMs };
    const arrived = roster.endStep(fleet, await this.#workspace.replan(fleet, rule));
    const result = this.#report(arrived);
    const lateMs = Math.min(Date.now() - rule.deadline, MARGIN.most * this.#limits.timeLimitMs);
    this.#marginMs = Math.max(MARGIN.fading * this.#marginMs, lateMs);
    return result;
  }

  #report(arrived: Id[]): TrafficStep<Types['spot'], Id> {
    const members = [...this.#roster.members.values()];
    const idsOf = (some: Member<Id>[]): Id[] => some.map(({ id }) => id);
    return {
      ids: idsOf(members),
      places: this.#session.store.map.readTrace(new Float64Array(members.map(({ spot }) => spot))),
      headings: members.map(({ turns, heading }) => (turns ? HEADINGS[heading] : undefined)),
      arrived,
      idle: idsOf(members.filter(({ errands, dwellLeft }) => errands.length === 0 && dwellLeft === 0)),
      unreachable: idsOf(members.filter(({ isCutOff }) => isCutOff)),
    };
  }

  async #followEdits(): Promise<void> {
    const store = this.#store;
    if (!this.#workspace.isBehind(store)) return;
    const [inhabited = NONE] = this.#roster.occupants.keys();
    await this.#workspace.update(store, this.#rules.rowStep, inhabited);
    this.#roster.moveTo(this.#workspace.floor);
  }

  /** Up to date with the edits. */
  get #store(): MapStore<Types> {
    return this.#session.maps.storeFor(this.#settings).current().store;
  }

  get #rules(): Capabilities<Types>['agentGraph'] {
    return requireCapability(this.#store, 'agentGraph');
  }

  #check(robot: unknown, field: string): Member<Id> {
    const { id, at, heading } = checkFields(robot, ['id', 'at', 'heading'], field);
    if (id === undefined) throw expected(`${field}.id`, 'a name for the robot', id);
    if (this.has(id as Id)) throw inputError(`there is already a robot with the id ${show(id)}`);
    if (this.size === MOST_ROBOTS)
      throw inputError(`traffic has at most ${MOST_ROBOTS.toLocaleString('en')} robots`);
    return checking('invalid-option', `robot ${show(id)}`, () => {
      const { spotOf, isOpen, rowStep } = this.#rules;
      const spot = spotOf(at, 'at');
      if (spot === NONE || !isOpen(spot))
        throw inputError(`the start ${show(at)} is on a wall or off the map`);
      const other = this.#roster.occupants.get(spot);
      if (other) throw inputError(`the robot ${show(other.id)} already stands on ${show(at)}`);
      if (heading !== undefined && !rowStep) throw inputError('a heading needs a grid with four moves');
      const facing =
        heading === undefined ? heading : HEADINGS.indexOf(checkChoice(heading, 'heading', HEADINGS));
      return new Member(id as Id, this.#roster.nextSlot, spot, facing);
    });
  }

  #memberOf(id: Id): Member<Id> {
    const member = this.#roster.members.get(id);
    if (!member) throw inputError(`there is no robot with the id ${show(id)}`);
    return member;
  }

  #checking(call: string, action: () => void): void {
    this.#closing.signal.throwIfAborted();
    checking('invalid-option', call, action);
  }

  #end(reason: unknown): void {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort(reason);
    for (const stop of this.#stopWatching) stop();
    this.#workspace.close();
  }
}
