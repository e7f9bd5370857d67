import { doubled } from '../../core/arrays.js';
import { checkFields, checkFinite, checkPair, isList } from '../../core/checks.js';
import { checking, expected, inputError, show, WayfleetError } from '../../core/errors.js';
import { type CrowdGround, requireCapability } from '../../maps/capabilities.js';
import {
  COMMAND,
  GOAL,
  ORDER_FIELDS,
  STATE,
  STATES,
  TICKS_PER_SECOND,
} from '../../maps/grid/crowd/agents.js';
import { Bins } from '../../maps/grid/crowd/bins.js';
import { checkName } from '../../maps/profiles.js';
import type { Session } from '../session.js';
import { GoalSets } from './goal-sets.js';
import { CrowdMaps } from './maps.js';
import { checkOrder } from './orders.js';
import { type Shown, Turns } from './turns.js';
import type { CrowdAgent, CrowdAgentOptions, CrowdEvent, CrowdOrder, CrowdPoint } from './types.js';

export const MOST_AGENTS = 250_000;
const FIRST_CAPACITY = 256;
const USUAL_AGENT = { radius: 0.4, speed: 4 };
/** The side of the bins that `near` looks through. */
const BIN_SIZE = 4;

/** Agents that find their own way and keep out of each other's. Make one with `planner.crowd()`. */
export class Crowd<Id = unknown> {
  readonly #session: Session;
  readonly #ground: CrowdGround;
  readonly #maps: CrowdMaps;
  readonly #goalSets: GoalSets;
  readonly #turns: Turns;
  readonly #closing: AbortController = new AbortController();
  readonly #slots: Map<Id, number> = new Map();
  /** For each slot that has been used. `serial` is the number of the command that added its agent. */
  readonly #members: { id: Id; map: number; serial: number }[] = [];
  readonly #freeSlots: number[] = [];
  /** The latest event of each agent, so that a game that never drains them loses no memory. */
  readonly #events: Map<Id, CrowdEvent> = new Map();
  readonly #bins: Bins = new Bins();
  #areBinsFilled = false;
  #positions: Float64Array = new Float64Array(2 * FIRST_CAPACITY).fill(Number.NaN);
  #states: Uint8Array = new Uint8Array(FIRST_CAPACITY);
  /** The numbers of the last commands that set each slot's state, and its position. Older news of it is ignored. */
  #orderedBy: Float64Array = new Float64Array(FIRST_CAPACITY);
  #placedBy: Float64Array = new Float64Array(FIRST_CAPACITY);
  #shown: Shown | undefined;

  /** @internal */
  constructor(session: Session) {
    this.#session = session;
    this.#ground = requireCapability(session.store, 'crowds', 'crowd');
    this.#maps = new CrowdMaps(session.maps);
    this.#goalSets = new GoalSets(session.store.map);
    this.#turns = new Turns({
      session,
      maps: this.#maps,
      goalSets: this.#goalSets,
      signal: this.#closing.signal,
      size: () => ({ slots: this.#members.length, capacity: this.#states.length }),
      show: (shown) => this.#show(shown),
    });
  }

  /** How many agents it has. */
  get size(): number {
    return this.#slots.size;
  }

  /** Each agent's x and y, at twice its slot, and `NaN` in slots that have none. Adding an agent may replace the array. */
  get positions(): Float64Array {
    return this.#positions;
  }

  /** Whether it has an agent with that id. */
  has(id: Id): boolean {
    return this.#slots.has(id);
  }

  /** An agent keeps its slot until it is removed. */
  slotOf(id: Id): number {
    return this.#checking('slotOf', () => this.#slotOf(id));
  }

  /** Adds an idle agent. One that is put in a wall goes to the nearest open place in the next step. */
  add(id: Id, agent: CrowdAgentOptions): void {
    this.#checking('add', () => {
      if (this.has(id)) throw inputError(`there is already an agent with the id ${show(id)}`);
      if (this.size === MOST_AGENTS)
        throw inputError(`a crowd has at most ${MOST_AGENTS.toLocaleString('en')} agents`);
      const { at, radius, speed, map } = checking('invalid-option', `agent ${show(id)}`, () => {
        const fields = checkFields(agent, ['at', 'radius', 'speed', 'profile']);
        const { radius = USUAL_AGENT.radius, speed = USUAL_AGENT.speed, profile } = fields;
        const checked = {
          at: this.#checkPoint(fields.at),
          radius: checkPositive(radius, 'radius'),
          speed: checkPositive(speed, 'speed'),
        };
        const { width, height } = this.#ground;
        if (2 * checked.radius > Math.min(width, height))
          throw inputError(`a radius of ${checked.radius} does not fit on the ${width} × ${height} grid`);
        return {
          ...checked,
          map: this.#maps.enter(
            profile === undefined ? profile : checkName(profile, 'profile'),
            checked.radius,
          ),
        };
      });
      const slot = this.#freeSlots.pop() ?? this.#members.length;
      if (slot === this.#states.length) this.#grow();
      const serial = (this.#turns.commandCount + 1) | 0;
      this.#members[slot] = { id, map, serial };
      this.#slots.set(id, slot);
      this.#command(COMMAND.add, slot, STATE.idle, [...this.#local(at), radius, speed, map, serial]);
      this.#put(slot, at);
    });
  }

  /** Takes an agent away. Those that follow it become `unreachable`. */
  remove(id: Id): void {
    const slot = this.#checking('remove', () => this.#slotOf(id));
    this.#slots.delete(id);
    this.#events.delete(id);
    this.#freeSlots.push(slot);
    this.#maps.leave(this.#members[slot].map);
    this.#goalSets.assign(slot);
    this.#command(COMMAND.remove, slot, STATE.idle, []);
    this.#put(slot, [Number.NaN, Number.NaN]);
  }

  /** Replaces the agents' orders. Those with one goal settle around it. */
  send(ids: Iterable<Id>, order: CrowdOrder<Id>): void {
    this.#checking('send', () => {
      const slots = this.#slotsOf(ids);
      const { numbers, settings, follow, goalSet } = checkOrder(this.#session, this.#ground, order);
      if (numbers.goalKind === GOAL.agent) {
        numbers.target = checking('invalid-option', 'follow', () => this.#slotOf(follow as Id));
        numbers.targetSerial = this.#members[numbers.target].serial;
        if (slots.includes(numbers.target)) throw inputError(`follow: ${show(follow)} cannot follow itself`);
      }
      for (const slot of slots) {
        const set = this.#goalSets.assign(slot, goalSet);
        if (goalSet) numbers.target = set;
        this.#maps.expect(this.#members[slot].map, settings);
        this.#command(
          COMMAND.send,
          slot,
          STATE.moving,
          ORDER_FIELDS.map((name) => numbers[name]),
        );
      }
    });
  }

  /** Makes the agents idle. */
  stop(ids: Iterable<Id>): void {
    for (const slot of this.#checking('stop', () => this.#slotsOf(ids))) {
      this.#goalSets.assign(slot);
      this.#command(COMMAND.stop, slot, STATE.idle, []);
    }
  }

  /** Puts an agent somewhere else. One that is moving goes on to its goal from there, and any other becomes idle. */
  place(id: Id, at: CrowdPoint): void {
    const [slot, point] = this.#checking('place', () => [this.#slotOf(id), this.#checkPoint(at)] as const);
    this.#command(COMMAND.place, slot, undefined, this.#local(point));
    this.#put(slot, point);
    // The worker has the last word, since a step that is under way may change the state first.
    if (this.#states[slot] !== STATE.moving) this.#states[slot] = STATE.idle;
  }

  /** Resolves when the agents have moved. Until then reads give the step before, and further calls add up to one step. */
  step(seconds: number): Promise<void> {
    return this.#turns.step(this.#checking('step', () => checkFinite(seconds, 'seconds', 0)));
  }

  /** An agent's position, velocity and state. */
  agent(id: Id): CrowdAgent {
    const slot = this.#checking('agent', () => this.#slotOf(id));
    const shown = this.#shown;
    const velocity: [number, number] = [0, 0];
    if (shown && this.#placedBy[slot] <= shown.lastCommand) {
      const { x, y, lastX, lastY } = shown.agents;
      velocity[0] = TICKS_PER_SECOND * (x[slot] - lastX[slot]);
      velocity[1] = TICKS_PER_SECOND * (y[slot] - lastY[slot]);
    }
    return {
      at: [this.#positions[2 * slot], this.#positions[2 * slot + 1]],
      velocity,
      state: STATES[this.#states[slot]],
    };
  }

  /** The agents whose centres are within `radius` of a point, in the order of their slots. */
  near(point: CrowdPoint, radius: number): Id[] {
    const [[x, y], range] = this.#checking(
      'near',
      () => [checkPair(point, 'point'), checkFinite(radius, 'radius', 0)] as const,
    );
    const [bins, positions] = [this.#bins, this.#positions];
    if (!this.#areBinsFilled) bins.fill(positions, positions.subarray(1), 2, this.#members.length, BIN_SIZE);
    this.#areBinsFilled = true;
    const found: number[] = [];
    const [left, top] = [bins.lineOf(x - range), bins.lineOf(y - range)];
    for (let row = top, bottom = bins.lastLine(top, y + range); row <= bottom; row++) {
      for (let column = left, right = bins.lastLine(left, x + range); column <= right; column++) {
        const bin = bins.binAt(column, row);
        for (let index = bins.starts[bin]; index < bins.starts[bin + 1]; index++) {
          const slot = bins.order[index];
          if ((positions[2 * slot] - x) ** 2 + (positions[2 * slot + 1] - y) ** 2 <= range * range)
            found.push(slot);
        }
      }
    }
    return found.sort((first, second) => first - second).map((slot) => this.#members[slot].id);
  }

  /** Tells of each agent that has become `arrived`, `unreachable` or `stuck` since the last call, and returns how many. */
  drain(callback: (id: Id, event: CrowdEvent) => void): number {
    if (typeof callback !== 'function') throw expected('crowd: drain: callback', 'a function', callback);
    let count = 0;
    for (const [id, event] of this.#events) {
      this.#events.delete(id);
      count++;
      callback(id, event);
    }
    return count;
  }

  /** Frees its memory. Unfinished steps reject, and later calls throw. */
  close(): void {
    this.#maps.close();
    this.#closing.abort(new WayfleetError('closed', 'the crowd is closed'));
  }

  #checking<Result>(call: string, action: () => Result): Result {
    this.#closing.signal.throwIfAborted();
    this.#session.checkOpen();
    return checking('invalid-option', `crowd: ${call}`, action);
  }

  #slotOf(id: Id): number {
    const slot = this.#slots.get(id);
    if (slot === undefined) throw inputError(`no agent has the id ${show(id)}`);
    return slot;
  }

  #slotsOf(ids: Iterable<Id>): number[] {
    if (!isList(ids) && !(typeof ids === 'object' && ids && Symbol.iterator in ids))
      throw expected('ids', 'a list of ids', ids);
    const slots = new Set<number>();
    for (const id of ids as Iterable<Id>)
      if (slots.size === slots.add(this.#slotOf(id)).size)
        throw inputError(`the id ${show(id)} is listed twice`);
    return [...slots];
  }

  #checkPoint(at: unknown): [number, number] {
    const point = checkPair(at, 'at');
    const [x, y] = this.#local(point);
    const { width, height } = this.#ground;
    if (x >= -0.5 && y >= -0.5 && x < width - 0.5 && y < height - 0.5) return point;
    throw inputError(`at: ${show(at)} is outside the ${width} × ${height} grid`);
  }

  #local([x, y]: readonly [number, number]): [number, number] {
    return [x - this.#ground.firstCell[0], y - this.#ground.firstCell[1]];
  }

  #command(code: number, slot: number, state: number | undefined, numbers: readonly number[]): void {
    const { commands } = this.#turns;
    commands.push(code);
    commands.push(slot);
    for (const number of numbers) commands.push(number);
    this.#turns.commandCount++;
    if (state === undefined) return;
    this.#states[slot] = state;
    this.#orderedBy[slot] = this.#turns.commandCount;
  }

  #put(slot: number, at: readonly [number, number]): void {
    this.#positions.set(at, 2 * slot);
    this.#placedBy[slot] = this.#turns.commandCount;
    this.#areBinsFilled = false;
  }

  #grow(): void {
    this.#positions = doubled(this.#positions).fill(Number.NaN, this.#positions.length);
    this.#states = doubled(this.#states);
    this.#orderedBy = doubled(this.#orderedBy);
    this.#placedBy = doubled(this.#placedBy);
  }

  #show(shown: Shown): void {
    const { agents, share, lastCommand, changes } = shown;
    const { x, y, lastX, lastY } = agents;
    const [positions, placedBy, [firstX, firstY]] = [this.#positions, this.#placedBy, this.#ground.firstCell];
    const lag = 1 - share;
    for (let slot = 0, slots = this.#members.length; slot < slots; slot++) {
      if (placedBy[slot] > lastCommand) continue;
      positions[2 * slot] = firstX + x[slot] - lag * (x[slot] - lastX[slot]);
      positions[2 * slot + 1] = firstY + y[slot] - lag * (y[slot] - lastY[slot]);
    }
    for (let index = 0; index < changes.length; index += 2) {
      const [slot, state] = [changes[index], changes[index + 1]];
      if (this.#orderedBy[slot] > lastCommand) continue;
      this.#states[slot] = state;
      if (state > STATE.moving) this.#events.set(this.#members[slot].id, STATES[state] as CrowdEvent);
    }
    this.#shown = shown;
    this.#areBinsFilled = false;
  }
}

function checkPositive(value: unknown, field: string): number {
  if (typeof value === 'number' && value > 0 && value < Infinity) return value;
  throw expected(field, 'a number above 0', value);
}
