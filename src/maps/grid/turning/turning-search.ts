import { giveWay } from '../../../core/give-way.js';
import * as geometry from '../arrays/geometry.js';
import { costMask } from '../arrays/grid-data.js';
import type { Movement } from '../arrays/movement.js';
import type { SearchContext } from '../search/search-context.js';

const { DELTA_X, DELTA_Y, DIAGONAL, directionOf, lowestBit, STEP_LENGTHS, STRAIGHT } = geometry;

const NONE = -1;

/**
 * A leg says how a unit came to a cell: `ONE_STEP * steps + heading` for a straight run from a cell where it
 * was free, or else one of these two.
 */
const AT_START = 8;
const BY_LINK = 9;
const HEADING = 15;
const ONE_STEP = 16;
const LEG = 2 ** 19 - 1;

/** Above its leg, a cell's parent word has a bit for each heading in which a run passes for less than a turn there. */
const PASSING_SHIFT = 19;
/** Runs have left the cell at its present cost. */
const TURNED = 1 << 27;
/** The cell is a goal, or a link leaves it. */
const MARKED = 1 << 28;

/** Above its leg, a way's word says what it waits to do: run on, turn off from the leg's cells, or reach a marked cell. */
const RUN = 0;
const TURN = 1 << 19;
const ARRIVE = 2 << 19;

/** How far past the least key a run may go, in steps on the cheapest ground. */
const SLACK = 1;
/** One way may cross the map, and the budget does not count those that turn off. */
const WAYS_PER_PAUSE = 128;

/**
 * A* over straight runs. `context.state` holds what it costs to be free in a cell, that is with the next turn
 * paid. A run goes on without the queue while its key hardly grows, and ends where a unit can be free for no more
 * than the run has cost. The turns off a whole stretch wait as one entry, and by their time most are beaten.
 *
 * Runs get a little ahead of the order, so a cell may get cheaper after runs have left it, and they then leave
 * again. No key overshoots, so the first arrival that leaves the queue is still the cheapest.
 */
export class TurningSearch {
  private readonly context: SearchContext;
  private readonly movement: Movement;
  private readonly turn: number;
  /** Those not yet arrived at. */
  private readonly goals: Set<number>;
  /** The turn that lies ahead of a unit which does not face the beacon: the only goal, if no link leads there. */
  private readonly foreseenTurn: number;
  private readonly beaconX: number;
  private readonly beaconY: number;
  private readonly slack: number;
  /** For each cell whose leg is `BY_LINK`, the cell that the link leaves and the leg to there. */
  private readonly linkedFrom: Map<number, { cell: number; leg: number }> = new Map();
  /** To the goal that `advance` gave last. */
  private lastLeg = AT_START;

  /** The estimate must be aimed at the goals, or be zero. */
  constructor(context: SearchContext, movement: Movement, turnCost: number, goals: readonly number[]) {
    this.context = context;
    this.movement = movement;
    this.turn = STRAIGHT * turnCost;
    this.goals = new Set(goals);
    this.foreseenTurn = goals.length === 1 && !movement.hasLinks ? this.turn : 0;
    this.beaconX = context.layout.xOf(goals[0]);
    this.beaconY = context.layout.yOf(goals[0]);
    this.slack = SLACK * STRAIGHT * context.view.facts.cheapest;
  }

  /** Writes the path to the cheapest goal if it costs under `limit`, or returns false. */
  run(start: number, limit: number): boolean {
    this.begin(start);
    const end = this.advance();
    const isFound = end !== NONE && this.context.frontier.cost < limit;
    this.context.frontier.shrink();
    if (isFound) this.writePath(end);
    return isFound;
  }

  begin(start: number): void {
    const { view, state, frontier } = this.context;
    state.begin(1);
    frontier.begin(2 * (DIAGONAL * view.facts.dearest + this.turn) + this.slack);
    for (const cell of this.goals) state.improve(cell, Infinity, MARKED);
    for (const cell of this.movement.linkSources()) state.improve(cell, Infinity, MARKED);
    this.land(start, AT_START, 0);
  }

  /** Gives the goals one by one, cheapest first. -1 if the ways or the budget run out. */
  advance(): number {
    const { state, frontier, budget } = this.context;
    for (let cell = frontier.pop(), ways = 1; cell !== NONE; cell = frontier.pop(), ways++) {
      if (ways % WAYS_PER_PAUSE === 0) giveWay();
      const { word, cost } = frontier;
      const leg = word & LEG;
      if (word >= ARRIVE) {
        this.followLinks(cell, leg, cost);
        this.lastLeg = leg;
        if (this.goals.delete(cell)) return cell;
      } else if (word >= TURN) this.turnOff(cell, leg);
      else if (cost <= state.costOf(cell)) this.runOn(cell, leg, cost);
      if (budget.isSpent) break;
    }
    return NONE;
  }

  /** Writes the path to the goal that `advance` gave last. */
  writePath(goal: number): void {
    const { layout, state, pathBuilder } = this.context;
    pathBuilder.begin(goal);
    for (let cell = goal, leg = this.lastLeg; leg !== AT_START; ) {
      if (leg === BY_LINK) {
        const before = this.linkedFrom.get(cell) as { cell: number; leg: number };
        pathBuilder.backAlongLink(before.cell, this.movement.linkCost(before.cell, cell));
        ({ cell, leg } = before);
      } else {
        cell -= ((leg / ONE_STEP) | 0) * layout.offsets[leg & HEADING];
        pathBuilder.backToCell(cell);
        leg = state.parentOf(cell) & LEG;
      }
    }
  }

  /** Takes up a run at a cell that it has entered, and queues the turns off the cells that it is the cheapest way to. */
  private runOn(first: number, firstLeg: number, firstCost: number): void {
    const { movement, turn, foreseenTurn } = this;
    const { layout, view, state, frontier, heuristic, budget } = this.context;
    const { costs } = view.arrays;
    const mask = costMask(costs);
    const heading = firstLeg & HEADING;
    const offset = layout.offsets[heading];
    let x = layout.xOf(first);
    let y = layout.yOf(first);
    let key = firstCost + heuristic.at(first, x, y);
    const horizon = key + this.slack;
    const ahead = this.bearingFrom(x, y) === heading ? 0 : foreseenTurn;
    let turnKey = Infinity;
    let turnCell = NONE;
    let turnLeg = 0;
    let lastTurnLeg = 0;
    if (!budget.spendOn(first)) return;
    for (let cell = first, leg = firstLeg, cost = firstCost; ; ) {
      const word = state.parentOf(cell);
      state.setParent(cell, word | (1 << (PASSING_SHIFT + heading)));
      if ((word & (LEG | TURNED)) === leg) {
        if (turnCell === NONE) {
          turnCell = cell;
          turnLeg = leg;
        }
        lastTurnLeg = leg;
        turnKey = Math.min(turnKey, key);
        // The stretch's key counts on two more turns, so the way with one cannot wait for it.
        const bearing = foreseenTurn > 0 ? this.bearingFrom(x, y) : NONE;
        if (bearing !== NONE && bearing !== heading && movement.stepsFrom(cell) & (1 << bearing))
          this.leave(cell, x, y, bearing);
      }
      if ((movement.stepsFrom(cell) & (1 << heading)) === 0) break;
      cell += offset;
      leg += ONE_STEP;
      cost += STEP_LENGTHS[heading] * costs[cell & mask];
      if (!this.enter(cell, leg, cost)) break;
      x += DELTA_X[heading];
      y += DELTA_Y[heading];
      key = cost + heuristic.at(cell, x, y);
      if (key <= horizon) continue;
      frontier.push(cell, RUN | leg, cost, key + ahead);
      break;
    }
    if (turnCell !== NONE)
      frontier.push(turnCell, TURN | (lastTurnLeg - turnLeg + heading), 0, turnKey + turn + foreseenTurn);
  }

  /** Starts runs from `first`, and from each cell that the leg comes to from there. */
  private turnOff(first: number, leg: number): void {
    const { movement } = this;
    const { layout, view, state } = this.context;
    const { offsets } = layout;
    const { costs } = view.arrays;
    const mask = costMask(costs);
    const offset = offsets[leg & 7];
    for (let cell = first, rest = leg; rest >= 0; rest -= ONE_STEP, cell += offset) {
      const word = state.parentOf(cell);
      if (word & TURNED) continue;
      state.setParent(cell, word | TURNED);
      const cost = state.costOf(cell);
      for (let legal = movement.stepsFrom(cell) & ~(word >> PASSING_SHIFT); legal !== 0; legal &= legal - 1) {
        const heading = lowestBit(legal);
        const next = cell + offsets[heading];
        if (!this.isBeaten(next, cost + STEP_LENGTHS[heading] * costs[next & mask]))
          this.leave(cell, layout.xOf(cell), layout.yOf(cell), heading);
      }
    }
  }

  /** Queues a run from a cell where the unit is free. */
  private leave(cell: number, x: number, y: number, heading: number): void {
    const { layout, view, state, frontier, heuristic } = this.context;
    const { costs } = view.arrays;
    const next = cell + layout.offsets[heading];
    const cost = state.costOf(cell) + STEP_LENGTHS[heading] * costs[next & costMask(costs)];
    state.setParent(cell, state.parentOf(cell) | (1 << (PASSING_SHIFT + heading)));
    if (!this.enter(next, ONE_STEP + heading, cost)) return;
    const ahead = this.bearingFrom(x, y) === heading ? 0 : this.foreseenTurn;
    const rest = heuristic.at(next, x + DELTA_X[heading], y + DELTA_Y[heading]);
    frontier.push(next, RUN | (ONE_STEP + heading), cost, cost + rest + ahead);
  }

  private isBeaten(cell: number, cost: number): boolean {
    const { state } = this.context;
    return state.isReached(cell) && state.costOf(cell) <= cost;
  }

  /** False if the run is beaten there. */
  private enter(cell: number, leg: number, cost: number): boolean {
    const { state, heuristic } = this.context;
    if (!state.isReached(cell)) return state.improve(cell, cost + this.turn, leg);
    if (state.costOf(cell) <= cost) return false;
    const word = state.parentOf(cell);
    // An estimate that overshoots would have cells turned from over and over.
    if (word & TURNED && !heuristic.isAdmissible) return false;
    state.improve(cell, cost + this.turn, leg | (word & MARKED));
    if (word & MARKED) this.queue(cell, ARRIVE | leg, cost);
    return true;
  }

  /** Makes the unit free in a cell without a turn. False if it can be so for no more. */
  private land(cell: number, leg: number, cost: number): boolean {
    const { state } = this.context;
    const mark = state.isReached(cell) ? state.parentOf(cell) & MARKED : 0;
    if (!state.improve(cell, cost, leg | mark)) return false;
    this.queue(cell, TURN, cost);
    if (mark) this.queue(cell, ARRIVE | leg, cost);
    return true;
  }

  private followLinks(cell: number, leg: number, cost: number): void {
    for (const link of this.movement.linksAt(cell)) {
      if (this.land(link.cell, BY_LINK, cost + STRAIGHT * link.cost))
        this.linkedFrom.set(link.cell, { cell, leg });
    }
  }

  private queue(cell: number, word: number, cost: number): void {
    const { layout, frontier, heuristic } = this.context;
    frontier.push(cell, word, cost, cost + heuristic.at(cell, layout.xOf(cell), layout.yOf(cell)));
  }

  /** The heading that leads straight to the beacon, or -1. */
  private bearingFrom(x: number, y: number): number {
    const across = this.beaconX - x;
    const down = this.beaconY - y;
    return across === 0 || down === 0 || across === down || across === -down
      ? directionOf(across, down)
      : NONE;
  }
}
