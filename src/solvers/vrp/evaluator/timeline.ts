import { type Break, breakMark, withSlack } from '../model.js';
import { Rests } from './rests.js';
import type { Rules } from './rules.js';
import { Segments } from './segments.js';
import { NOT_TAKEN, type Observer, type Sequence } from './sequence.js';

/** Of the legs that a break's window spans, at most about this many are tried. */
const MOST_LEGS_FOR_A_BREAK = 12;
const NO_TIMES = new Float64Array(0);

/** A round's times. It finishes as early as it can, and leaves as late as that allows. */
export class Timeline {
  departure = 0;
  finish = 0;
  /** How many rules of time are broken. */
  faults = 0;
  /** For each break, the position before it. See `placeBreaks`. */
  readonly breakAfter: number[] = [];
  /** For each position, without breaks: the earliest time of leaving, and the latest of arriving. */
  leaves: Float64Array = NO_TIMES;
  deadlines: Float64Array = NO_TIMES;
  /** Missing if the vehicle has no breaks. */
  rests: Rests | undefined = undefined;
  readonly segments: Segments;
  private arePlaced = true;
  private from = 0;
  private hasWaited = false;
  private readonly rules: Rules;
  private readonly sequence: Sequence;

  constructor(sequence: Sequence) {
    this.rules = sequence.rules;
    this.sequence = sequence;
    this.segments = new Segments(sequence, this);
  }

  /** With an observer, the round takes its listed breaks and no others. Without, it takes all that are due. */
  update(observer?: Observer): void {
    const { sequence, rules } = this;
    const { vehicle } = sequence;
    if (this.leaves.length < sequence.places.length) {
      this.leaves = new Float64Array(sequence.places.length);
      this.deadlines = new Float64Array(sequence.places.length);
    }
    this.from = vehicle.from;
    this.rests = vehicle.breaks.length > 0 ? (this.rests ?? new Rests(sequence)) : undefined;
    this.arePlaced = true;
    if (!this.rests) this.settle(false, observer);
    else if (observer) this.takeListedBreaks(this.rests, observer);
    else this.settleWithBreaks(this.rests);
    if (observer) return;
    this.walkBack(vehicle.until, false);
    if (rules.mindsDuration) this.segments.update();
  }

  /** Fills `breakAfter`. A search judges most rounds without needing that. */
  placeBreaks(): void {
    if (this.arePlaced || !this.rests) return;
    this.resetBreaks([]);
    if (this.faults === 0) this.from = this.rests.place(this.finish, this.breakAfter);
    else {
      this.planBreaks();
      this.update();
    }
    this.arePlaced = true;
  }

  /** How a legal round stands on leaving a position. It must be judged again before any other use. */
  progressAt(position: number): { departure: number; leaves: number; breaksAhead: readonly Break[] } {
    const { breaks, from } = this.sequence.vehicle;
    if (!this.rules.isTimed) return { departure: from, leaves: from, breaksAhead: breaks };
    if (!this.rests) return { departure: this.departure, leaves: this.leaves[position], breaksAhead: breaks };
    this.placeBreaks();
    this.settle(true);
    const isAhead = (_: Break, index: number): boolean =>
      this.breakAfter[index] === NOT_TAKEN || this.breakAfter[index] >= position;
    return { departure: this.departure, leaves: this.leaves[position], breaksAhead: breaks.filter(isAhead) };
  }

  /** Where the earliest finish takes too long, another placement or a later departure may still be legal. Short rounds try that. */
  private settleWithBreaks(rests: Rests): void {
    const { vehicle, size } = this.sequence;
    const finish = rests.update();
    const isLate = finish === Infinity;
    this.finish = finish;
    this.departure =
      vehicle.underWay?.departure ??
      (this.rules.mindsDuration && !isLate ? rests.departureFor(finish) : vehicle.from);
    this.arePlaced = size === 0 || (!isLate && this.isTooLong && size <= MOST_LEGS_FOR_A_BREAK);
    this.faults = Number(this.isTooLong);
    if (this.arePlaced) this.planBreaks();
    const { faults } = this;
    const withoutBreaks = this.walk(vehicle.from, false);
    this.faults = isLate && size > 0 ? Math.max(1, this.faults) : faults;
    if (this.finish === Infinity) this.finish = withoutBreaks;
  }

  /** It leaves when a plan of the same visits would. If that breaks a rule, it may leave as an unlisted break closes. */
  private takeListedBreaks(rests: Rests, observer: Observer): void {
    const { vehicle, listedBreaks } = this.sequence;
    const starts = [vehicle.from];
    if (!vehicle.underWay) {
      for (const [index, { closes }] of vehicle.breaks.entries()) {
        if (listedBreaks[index] >= 0) break;
        if (closes > vehicle.from) starts.push(closes);
      }
      this.settleWithBreaks(rests);
      if (this.faults > 0) this.planBreaks();
      else this.placeBreaks();
      this.arePlaced = true;
      if (starts.includes(this.from)) starts.unshift(this.from);
    }
    this.resetBreaks(listedBreaks);
    const isLegalFrom = (from: number): boolean => {
      this.from = from;
      this.settle(true);
      return this.faults === 0;
    };
    this.from = starts.find(isLegalFrom) ?? starts[0];
    this.settle(true, observer);
  }

  /** Takes the due breaks one by one, or leaves as one closes, if that mends the round or finishes no later. */
  private planBreaks(): void {
    const { vehicle } = this.sequence;
    this.from = vehicle.from;
    this.takeDueBreaks();
    if (vehicle.underWay) return;
    for (let index = 0; index < vehicle.breaks.length; index++) {
      const { closes } = vehicle.breaks[index];
      const { from, finish, faults } = this;
      if (this.breakAfter[index] === NOT_TAKEN || closes <= from) continue;
      const finishesBy = faults > 0 ? Infinity : withSlack(finish);
      // With no break at all, the round is as early as it can be.
      const isHopeless = this.walk(closes, false) > finishesBy || this.faults > 0;
      this.faults = faults;
      if (isHopeless) continue;
      this.from = closes;
      this.takeDueBreaks();
      if (this.faults === 0 && this.finish <= finishesBy) continue;
      this.from = from;
      this.takeDueBreaks();
    }
  }

  private takeDueBreaks(): void {
    this.resetBreaks([]);
    this.settle(true);
    for (let due = this.nextDue(0); due >= 0; due = this.nextDue(0)) this.placeBreak(due);
  }

  private resetBreaks(listed: readonly number[]): void {
    for (let index = 0; index < this.sequence.vehicle.breaks.length; index++)
      this.breakAfter[index] = listed[index] ?? NOT_TAKEN;
  }

  /** Finds the departure, the finish and the faults. */
  private settle(hasBreaks: boolean, observer?: Observer): void {
    const { vehicle, size } = this.sequence;
    const { underWay } = vehicle;
    this.finish = this.walk(this.from, hasBreaks);
    const mayDelay = (hasBreaks || this.rules.mindsDuration) && this.hasWaited && !underWay;
    this.departure = mayDelay
      ? Math.max(this.from, this.walkBack(this.finish, hasBreaks))
      : (underWay?.departure ?? this.from);
    if (mayDelay && this.rules.windows && this.faults === 0 && this.isTooLong)
      this.tryLaterWindows(hasBreaks);
    if (observer) this.finish = this.walk(Math.max(this.from, this.departure), hasBreaks, observer);
    if (size === 0 && !underWay) {
      this.finish = this.departure;
      return;
    }
    const { departure, finish } = this;
    if (finish > withSlack(vehicle.until)) {
      this.faults++;
      observer?.violation('shift', finish - vehicle.until);
    }
    if (this.isTooLong) {
      this.faults++;
      observer?.violation('maxDuration', finish - departure - vehicle.maxDuration);
    }
    for (let due = hasBreaks ? this.nextDue(0) : -1; due >= 0; due = this.nextDue(due + 1)) {
      this.faults++;
      observer?.violation('break', vehicle.breaks[due].duration, breakMark(due));
    }
  }

  private get isTooLong(): boolean {
    return this.finish > withSlack(this.departure + this.sequence.vehicle.maxDuration);
  }

  /** A round that is too long when it finishes early may fit in later windows. It takes the first that do. */
  private tryLaterWindows(hasBreaks: boolean): void {
    const { until, maxDuration } = this.sequence.vehicle;
    let { departure, finish } = this;
    while (this.hasWaited && finish - maxDuration > departure) {
      departure = finish - maxDuration;
      finish = this.walk(departure, hasBreaks);
      if (this.faults > 0 || finish > withSlack(until)) break;
      departure = Math.max(departure, this.walkBack(finish, hasBreaks));
      if (finish > withSlack(departure + maxDuration)) continue;
      this.departure = departure;
      this.finish = finish;
      break;
    }
    this.walk(this.from, hasBreaks);
  }

  /** Does everything as early as it can, and returns the finish. */
  private walk(departure: number, hasBreaks: boolean, observer?: Observer): number {
    const { rules, sequence, leaves } = this;
    const { places, times, size, vehicle } = sequence;
    const { latest } = rules;
    let time = departure;
    this.faults = 0;
    this.hasWaited = false;
    for (let position = 0; ; position++) {
      leaves[position] = time;
      const arrival = hasBreaks ? this.driveAndRest(position, time, observer) : time + times[position];
      if (position === size) return size === 0 ? (vehicle.underWay?.finish ?? arrival) : arrival;
      const place = places[position + 1];
      const begins = rules.beginAt(place, arrival);
      time = begins + rules.stayAt(vehicle, places[position], place);
      if (begins > arrival) this.hasWaited = true;
      observer?.visit(sequence.stopAt(position + 1), position + 1, arrival, begins, time);
      if (begins > latest[place] && begins > withSlack(latest[place])) {
        this.faults++;
        observer?.violation('window', begins - latest[place], place);
      }
    }
  }

  /** The arrival after a leg. The vehicle drives until a break's window opens, and drives the rest after it. */
  private driveAndRest(position: number, leaves: number, observer?: Observer): number {
    const { vehicle, times } = this.sequence;
    let time = leaves;
    let arrival = time + times[position];
    for (let index = 0; index < vehicle.breaks.length; index++) {
      if (this.breakAfter[index] !== position) continue;
      const { opens, closes, duration } = vehicle.breaks[index];
      const begins = Math.max(time, opens);
      time = begins + duration;
      observer?.visit(breakMark(index), position, Math.min(arrival, begins), begins, time);
      if (begins > withSlack(closes)) {
        this.faults++;
        observer?.violation('break', begins - closes, breakMark(index));
      }
      if (opens > arrival) this.hasWaited = true;
      arrival = Math.max(arrival, opens) + duration;
    }
    return arrival;
  }

  /** Does everything as late as it can for a given finish, and returns the departure. */
  private walkBack(finish: number, hasBreaks: boolean): number {
    const { rules, deadlines } = this;
    const { places, times, size, vehicle } = this.sequence;
    let time = finish;
    for (let position = size; ; position--) {
      deadlines[position + 1] = time;
      let leavesBy = time - times[position];
      for (let index = hasBreaks ? vehicle.breaks.length - 1 : -1; index >= 0; index--) {
        if (this.breakAfter[index] !== position) continue;
        time = Math.min(time - vehicle.breaks[index].duration, vehicle.breaks[index].closes);
        leavesBy = Math.min(leavesBy - vehicle.breaks[index].duration, time);
      }
      if (position === 0) return leavesBy;
      const place = places[position];
      time = rules.beginBy(place, leavesBy - rules.stayAt(vehicle, places[position - 1], place));
    }
  }

  /** The first break from `first` on that is due and not taken, or -1. */
  private nextDue(first: number): number {
    const { breaks } = this.sequence.vehicle;
    for (let index = first; index < breaks.length; index++) {
      const { closes } = breaks[index];
      const isUnderWay = withSlack(this.departure) < closes && this.finish > withSlack(closes);
      if (isUnderWay && this.breakAfter[index] === NOT_TAKEN) return index;
    }
    return -1;
  }

  /** Puts a break on the leg where it does least harm. A leg that is left before an earlier one opens is no better. */
  private placeBreak(index: number): void {
    const { leaves, breakAfter } = this;
    const { size, vehicle } = this.sequence;
    const { opens, closes } = vehicle.breaks[index];
    this.walk(this.from, true);
    let last = size;
    while (last > 0 && leaves[last] > withSlack(closes)) last--;
    // A vehicle that leaves later is further back when the break opens.
    if (this.departure > this.from) this.walk(this.departure, true);
    let first = last;
    while (first > 0 && leaves[first] > opens) first--;
    const stride = Math.ceil((last - first + 1) / MOST_LEGS_FOR_A_BREAK);
    let best = first;
    let leastFaults = Infinity;
    let leastDuration = Infinity;
    for (let position = first; position <= last; position += stride) {
      breakAfter[index] = position;
      this.settle(true);
      const duration = this.finish - this.departure;
      if ((this.faults - leastFaults || withSlack(duration) - leastDuration) >= 0) continue;
      best = position;
      leastFaults = this.faults;
      leastDuration = duration;
    }
    if (breakAfter[index] === best) return;
    breakAfter[index] = best;
    this.settle(true);
  }
}
