import type { Steps } from '../../../core/steps.js';
import { lengthOf } from '../../exact-math.js';
import type { Searcher } from '../../map-kind.js';
import { PLACE_NUMBERS } from '../../query.js';
import * as crowd from './agents.js';
import { Arrival } from './arrival.js';
import { Avoidance } from './avoidance.js';
import { obey } from './commands.js';
import { Corridors } from './corridor.js';
import { Floor } from './floor.js';
import { MOST_NEIGHBOURS, Neighbours } from './neighbours.js';
import { Routing } from './routing.js';
import { type GoalSource, Scene } from './scene.js';
import { separate } from './separation.js';
import { wayOut } from './way-out.js';

const { FLAG, GOAL, STATE, TICKS_PER_SECOND } = crowd;

const AGENTS_PER_STEP = 1024;
/** An agent chooses its aim in one tick of so many, which is a power of two, and when it has come near it. */
const TICKS_PER_AIM = 4;
/** In cells a second, however cheap the ground. */
const MOST_SPEED = 1000;

/** What a tick needs beside the state. It is kept, since making it anew would keep the garbage collector busy. */
class Scratch {
  readonly neighbours: Neighbours = new Neighbours();
  /** Two numbers for each slot: new velocities, and then pushes. */
  pairs: Float64Array = new Float64Array(0);
  close: Int32Array = new Int32Array(0);
}

/** The turns of several crowds may be under way at once, and each takes one. */
const spareScratches: WeakRef<Scratch>[] = [];

/** Runs a turn. `searchers` has one for each of the crowd's maps. */
export function* runTurn(
  turn: crowd.Turn,
  searchers: readonly Searcher[],
  goalSet: (target: number) => GoalSource,
): Steps<crowd.TurnResult> {
  const after = turn.after ?? crowd.allocateState(turn.capacity);
  const agents = crowd.agentsIn(after);
  const scratch = spareScratches.pop()?.deref() ?? new Scratch();
  if (scratch.close.length < turn.capacity) {
    scratch.close = new Int32Array(turn.capacity);
    scratch.pairs = new Float64Array(2 * turn.capacity);
  }
  crowd.copyAgents(crowd.agentsIn(turn.before), agents, turn.slotsBefore);
  const floors = searchers.map((searcher) => new Floor(searcher));
  const scene = new Scene(agents, turn.slots, floors, scratch.neighbours, goalSet);
  const simulation = new Simulation(scene, scratch);
  scene.tick = turn.firstTick;
  obey(scene, turn.commands);
  simulation.takeUp(turn.news);
  for (; scene.tick < turn.firstTick + turn.ticks; scene.tick++) yield* simulation.runTick(turn.isTimed);
  spareScratches.push(new WeakRef(scratch));
  const changes = Int32Array.from(scene.changes.copy());
  return { after: turn.after ? undefined : after, changes, searches: simulation.routing.searches };
}

class Simulation {
  readonly routing: Routing;
  private readonly scene: Scene;
  private readonly scratch: Scratch;
  private readonly corridors: Corridors;
  private readonly arrival: Arrival;
  private readonly avoidance: Avoidance;

  constructor(scene: Scene, scratch: Scratch) {
    this.scene = scene;
    this.scratch = scratch;
    this.corridors = new Corridors(scene);
    this.routing = new Routing(scene, this.corridors);
    this.arrival = new Arrival(scene, this.corridors);
    this.avoidance = new Avoidance(scene);
  }

  /** Takes up the edits of the maps and of the goal sets, and gets every body out of the walls. */
  takeUp(news: readonly crowd.MapNews[]): void {
    const { scene } = this;
    const { x, y, state, flags, map, goalKind } = scene.agents;
    const walledAt: Map<number, number>[] = [];
    const isEdited = scene.floors.map(({ view }, index) =>
      view.arrays.editedAt.some((version) => version > news[index].checkedAt),
    );
    for (let slot = 0; slot < scene.slots; slot++) {
      if (state[slot] === STATE.free) continue;
      if (goalKind[slot] === GOAL.set && state[slot] === STATE.moving) this.checkGoalSet(slot);
      if (!isEdited[map[slot]] && (flags[slot] & (FLAG.placed | FLAG.buried)) === 0) continue;
      const floor = scene.floorOf(slot);
      if (floor.fitsAt(x[slot], y[slot])) flags[slot] &= ~FLAG.buried;
      else {
        walledAt[map[slot]] ??= pairsOf(news[map[slot]].walled);
        this.getOut(slot, walledAt[map[slot]]);
      }
      flags[slot] &= ~FLAG.placed;
      if (flags[slot] & FLAG.buried) continue;
      floor.move(x[slot], y[slot], 0, 0, scene.agents.radius[slot]);
      x[slot] = floor.x;
      y[slot] = floor.y;
    }
    for (const [index, { checkedAt }] of news.entries())
      if (isEdited[index]) this.corridors.check(index, checkedAt);
  }

  *runTick(isTimed: boolean): Generator<undefined> {
    const { scene, scratch } = this;
    const { agents, neighbours, slots } = scene;
    agents.lastX.set(agents.x.subarray(0, slots));
    agents.lastY.set(agents.y.subarray(0, slots));
    neighbours.begin(agents, slots);
    const { count } = neighbours.bins;
    for (let first = 0; first < count; first += AGENTS_PER_STEP)
      yield neighbours.find(first, Math.min(count, first + AGENTS_PER_STEP)) as undefined;
    yield* this.routing.run(isTimed);
    for (let first = 0; first < slots; first += AGENTS_PER_STEP)
      yield this.steer(first, Math.min(slots, first + AGENTS_PER_STEP));
    this.move();
    yield* separate(scene, scratch.close, scratch.pairs);
  }

  /** An agent that is on its way to a goal of a set goes to another if that one is taken away. */
  private checkGoalSet(slot: number): void {
    const { target, targetSerial, goalX, goalY, waitsSince } = this.scene.agents;
    const source = this.scene.goalSet(target[slot]);
    if (waitsSince[slot] >= 0 || source.revision === targetSerial[slot]) return;
    targetSerial[slot] = source.revision;
    const { values, goals, goalCount } = source.goals;
    for (let place = goals; place < goals + PLACE_NUMBERS * goalCount; place += PLACE_NUMBERS)
      if (values[place] === goalX[slot] && values[place + 1] === goalY[slot]) return;
    this.scene.dropRoute(slot);
    this.scene.askForRoute(slot);
  }

  /** One that was built over crosses only walls that came with that edit or later. One that was put in a wall crosses any. */
  private getOut(slot: number, walledAt: ReadonlyMap<number, number>): void {
    const { scene } = this;
    const { x, y, flags, state, radius } = scene.agents;
    const floor = scene.floorOf(slot);
    const { layout, offset } = floor;
    const since = walledAt.get(floor.cellAt(x[slot], y[slot]));
    let cell = -1;
    if (since !== undefined)
      cell = wayOut(floor, x[slot], y[slot], (wall) => (walledAt.get(wall) ?? -1) >= since, true);
    else if (flags[slot] & FLAG.placed) cell = wayOut(floor, x[slot], y[slot], () => true, false);
    if (cell < 0) {
      flags[slot] |= FLAG.buried;
      scene.agents.goalKind[slot] = GOAL.none;
      scene.setState(slot, STATE.stuck);
      return;
    }
    const room = 0.5 - floor.clearanceOf(radius[slot]);
    const nearest = (from: number, centre: number): number =>
      Math.min(Math.max(from, centre - room), centre + room);
    scene.put(slot, nearest(x[slot], layout.xOf(cell) + offset), nearest(y[slot], layout.yOf(cell) + offset));
    flags[slot] &= ~FLAG.buried;
    scene.dropRoute(slot);
    if (state[slot] === STATE.moving && scene.agents.goalKind[slot] !== GOAL.agent) scene.askForRoute(slot);
  }

  /** Chooses each agent's velocity from the state before the tick. */
  private steer(first: number, end: number): undefined {
    const { scene, avoidance } = this;
    const { x, y, aimX, aimY, state, flags } = scene.agents;
    const { pairs } = this.scratch;
    for (let slot = first; slot < end; slot++) {
      pairs[2 * slot] = pairs[2 * slot + 1] = 0;
      if (state[slot] === STATE.free || flags[slot] & FLAG.buried) continue;
      const isWalking = this.guide(slot);
      if (!isWalking && !this.hasMovingNeighbour(slot)) continue;
      const floor = scene.floorOf(slot);
      const speed = Math.min(
        scene.agents.speed[slot] / floor.costOf(floor.cellAt(x[slot], y[slot])),
        MOST_SPEED,
      );
      const across = isWalking ? aimX[slot] - x[slot] : 0;
      const down = isWalking ? aimY[slot] - y[slot] : 0;
      const distance = Math.sqrt(across * across + down * down);
      const scale = Math.min(speed / distance, TICKS_PER_SECOND);
      // On the last steps it must not overshoot.
      const isFar = distance * TICKS_PER_SECOND > 3 * speed;
      avoidance.x = scale * across;
      avoidance.y = scale * down;
      avoidance.choose(slot, speed, isFar);
      pairs[2 * slot] = avoidance.x;
      pairs[2 * slot + 1] = avoidance.y;
    }
  }

  /** Brings an agent's state and aim up to date. Returns whether it walks toward that aim. */
  private guide(slot: number): boolean {
    const { scene, corridors, arrival } = this;
    const { x, y, aimX, aimY, state, goalKind, pointCount, speed } = scene.agents;
    const isDue = ((slot + scene.tick) & (TICKS_PER_AIM - 1)) === 0;
    if (goalKind[slot] === GOAL.agent && arrival.follow(slot, isDue)) return state[slot] === STATE.moving;
    if (state[slot] !== STATE.moving || pointCount[slot] === 0 || corridors.takesLink(slot)) return false;
    const isNearAim =
      lengthOf(aimX[slot] - x[slot], aimY[slot] - y[slot]) < 0.5 + (3 * speed[slot]) / TICKS_PER_SECOND;
    if ((isDue || isNearAim) && !corridors.aim(slot)) arrival.noteSetback(slot);
    if (state[slot] === STATE.moving) arrival.judge(slot);
    return state[slot] === STATE.moving;
  }

  private hasMovingNeighbour(slot: number): boolean {
    const { agents, neighbours } = this.scene;
    const first = MOST_NEIGHBOURS * slot;
    for (let entry = first; entry < first + neighbours.counts[slot]; entry++)
      if (agents.state[neighbours.slots[entry]] === STATE.moving) return true;
    return false;
  }

  private move(): void {
    const { scene } = this;
    const { x, y, velocityX, velocityY, radius } = scene.agents;
    const { pairs } = this.scratch;
    for (let slot = 0; slot < scene.slots; slot++) {
      velocityX[slot] = pairs[2 * slot];
      velocityY[slot] = pairs[2 * slot + 1];
      if (velocityX[slot] === 0 && velocityY[slot] === 0) continue;
      const floor = scene.floorOf(slot);
      floor.move(
        x[slot],
        y[slot],
        velocityX[slot] / TICKS_PER_SECOND,
        velocityY[slot] / TICKS_PER_SECOND,
        radius[slot],
      );
      x[slot] = floor.x;
      y[slot] = floor.y;
    }
  }
}

function pairsOf(numbers: Int32Array): Map<number, number> {
  const pairs = new Map<number, number>();
  for (let index = 0; index < numbers.length; index += 2) pairs.set(numbers[index], numbers[index + 1]);
  return pairs;
}
