import { FIXED, HELD, JAMMED, PRESENT, QUEUEING, STUCK, TURNS } from '../../solvers/traffic/fleet.js';

export interface Errand {
  readonly spot: number;
  readonly dwell: number;
}

/** The steps without progress after which a robot first gets right of way, and for which it keeps it. */
const PATIENCE = 16;
/** Every so many times that a robot is stuck on one errand, it counts as jammed. */
const STUCK_PER_JAM = 3;
/** Patience grows for this many of them, and then begins again, so that a tight spot gets many short tries too. */
const STUCK_PER_CYCLE = 6;

/** What the main thread knows of one robot. */
export class Member<Id = unknown> {
  readonly id: Id;
  readonly slot: number;
  readonly turns: boolean;
  spot: number;
  heading: number;
  isHeld = false;
  /** The present one is last. */
  errands: Errand[] = [];
  /** A spot that it goes to first, to make way. */
  detour: number | undefined;
  /** The number of its trip to `target`, and that spot's node. Both are given when the next step begins. */
  trip = 0;
  goal = 0;
  dwellLeft = 0;
  isCutOff = false;
  stall = 0;
  precedence = 0;
  /** The least cost to its target so far, and the latest. */
  leastRemaining = Infinity;
  private remaining = 0;
  /** The step in which it joined its goal's queue. */
  ticket = Infinity;
  isQueueing = false;
  /** The step in which its last dwell ends. */
  leavesAt = -1;
  private precedenceLeft = 0;
  private timesStuck = 0;
  private alarms = 0;

  constructor(id: Id, slot: number, spot: number, heading: number | undefined) {
    this.id = id;
    this.slot = slot;
    this.spot = spot;
    this.turns = heading !== undefined;
    this.heading = heading ?? 0;
  }

  get isFixed(): boolean {
    return this.isHeld || this.dwellLeft > 0;
  }

  get target(): number | undefined {
    return this.detour ?? this.errands.at(-1)?.spot;
  }

  private get patience(): number {
    return PATIENCE * (1 + (this.timesStuck % STUCK_PER_CYCLE));
  }

  /** Its traits for the step that begins. Being stuck is told only once. */
  takeTraits(): number {
    const { alarms } = this;
    this.alarms = 0;
    return (
      PRESENT |
      alarms |
      (this.isQueueing ? QUEUEING : 0) |
      (this.turns ? TURNS : 0) |
      (this.isFixed ? FIXED : 0) |
      (this.isHeld ? HELD : 0)
    );
  }

  beginErrand(): void {
    this.timesStuck = 0;
    this.beginTrip();
  }

  /** On a detour, it has right of way until it arrives or is stuck itself. */
  beginTrip(detour?: number, precedence = 0): void {
    this.detour = detour;
    this.precedence = precedence;
    this.trip = this.stall = this.alarms = 0;
    this.isCutOff = false;
    this.leastRemaining = this.precedenceLeft = this.ticket = Infinity;
  }

  giveRightOfWay(precedence: number, steps: number): void {
    [this.precedence, this.precedenceLeft] = [precedence, steps];
  }

  cutOff(): void {
    if (this.detour !== undefined) this.beginTrip();
    else [this.isCutOff, this.precedence, this.leastRemaining] = [true, 0, Infinity];
  }

  /** Whether it has come no closer for so long that it is stuck. `chance` keeps robots from falling into step. */
  noteProgress(remaining: number, chance: number): boolean {
    const patience = this.detour === undefined ? this.patience : PATIENCE;
    this.remaining = remaining;
    if (this.isQueueing) [this.leastRemaining, this.stall, this.precedence] = [remaining, 0, 0];
    if (--this.precedenceLeft <= 0) this.precedence = 0;
    if (remaining < this.leastRemaining) [this.leastRemaining, this.stall] = [remaining, 0];
    else if (++this.stall <= patience * (1 + chance)) return false;
    else if (this.detour !== undefined) this.beginTrip();
    else return true;
    return false;
  }

  /**
   * A stuck robot gets right of way over all others, for longer each time. So two that meet in an aisle take turns to
   * push, until one turn lasts long enough.
   */
  promote(precedence: number): void {
    this.giveRightOfWay(precedence, this.patience);
    [this.leastRemaining, this.stall] = [this.remaining, 0];
    this.alarms = STUCK | (++this.timesStuck % STUCK_PER_JAM === 0 ? JAMMED : 0);
  }
}
