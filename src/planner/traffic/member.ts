import { HORIZON, T } from '../../solvers/traffic/settings.js';

export interface Errand {
  readonly spot: number;
  readonly dwell: number;
}

/** How many steps without progress give a robot right of way for the first time in an errand, and for how long. */
const FIRST_PATIENCE = T.patience;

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
  /** The number of the present errand, and its goal's node. Both are looked up when a step begins. */
  errand = 0;
  goal = 0;
  dwellLeft = 0;
  isCutOff = false;
  stall = 0;
  precedence = 0;
  private leastRemaining = Infinity;
  private patience: number = FIRST_PATIENCE;
  private precedenceLeft = 0;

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

  beginErrand(): void {
    this.errand = this.stall = this.precedence = 0;
    this.isCutOff = false;
    this.leastRemaining = Infinity;
    this.patience = FIRST_PATIENCE;
  }

  /**
   * A robot that has come no closer for a while gets right of way over all others, for twice as long each time. So two
   * that meet in an aisle take turns to push, until one turn lasts long enough.
   */
  noteProgress(remaining: number, time: number, chance: number): void {
    if (--this.precedenceLeft <= 0) this.precedence = 0;
    if (remaining < this.leastRemaining) [this.leastRemaining, this.stall] = [remaining, 0];
    else if (++this.stall > this.patience * (1 + chance) + HORIZON) {
      this.precedence = time + chance;
      this.precedenceLeft = this.patience;
      this.patience *= 2;
      [this.leastRemaining, this.stall] = [remaining, 0];
    }
  }
}
