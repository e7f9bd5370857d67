import { breakMark, withSlack } from '../model.js';
import type { Rules } from './rules.js';
import { NOT_TAKEN, type Observer, type Sequence } from './sequence.js';

/** Of the legs that a break's window spans, at most about this many are tried. */
const MOST_LEGS_FOR_A_BREAK = 12;
const NO_TIMES = new Float64Array(0);

/**
 * A round's times. It finishes as early as it can, and leaves as late as that allows.
 *
 * For each position it keeps a summary of the segment up to there and of the segment from there on (Vidal, Crainic,
 * Gendreau and Prins 2013), so that a change between two segments is judged in constant time. The summaries leave
 * out breaks, and for durations the gaps between windows: with those they give bounds, and a walk has the last word.
 */
export class Timeline {
  departure = 0;
  finish = 0;
  /** How many rules of time are broken. */
  faults = 0;
  /** For each break, the position before it. */
  readonly breakAfter: number[] = [];
  /** The segment up to a position: when the vehicle can leave it, its driving and service, its latest departure. */
  leaves: Float64Array = NO_TIMES;
  private worked: Float64Array = NO_TIMES;
  private departsBy: Float64Array = NO_TIMES;
  /** The segment from a position on: the latest arrival there, and the earliest finish that its windows allow. */
  deadlines: Float64Array = NO_TIMES;
  private endsFrom: Float64Array = NO_TIMES;
  private work = 0;
  private from = 0;
  private hasWaited = false;
  private readonly rules: Rules;
  private readonly sequence: Sequence;

  constructor(sequence: Sequence) {
    this.rules = sequence.rules;
    this.sequence = sequence;
  }

  /** With an observer, the round takes its listed breaks and no others. Without, it takes all that are due. */
  update(observer?: Observer): void {
    const { sequence, rules } = this;
    const { vehicle } = sequence;
    if (this.leaves.length < sequence.places.length) this.grow(sequence.places.length);
    this.from = vehicle.from;
    if (vehicle.breaks.length === 0) this.settle(false, observer);
    else if (observer) this.takeListedBreaks(observer);
    else {
      this.planBreaks();
      const { faults } = this;
      this.walk(vehicle.from, false);
      this.faults = faults;
    }
    if (observer) return;
    this.walkBack(vehicle.until, false);
    if (rules.mindsDuration) this.summarise();
  }

  /** Joins the segment up to `position`, a stop and the rest. `into` and `onward` are the new legs' times. */
  durationWith(position: number, stop: number, into: number, onward: number): number {
    const { rules, worked } = this;
    const rest = this.work - worked[position] - this.sequence.times[position];
    const untilStop = worked[position] + into;
    const afterStop = rules.services[stop] + onward;
    const arrival = rules.beginAt(stop, this.leaves[position] + into) + afterStop;
    const finish = Math.max(arrival + rest, this.endsFrom[position + 1]);
    if (this.sequence.vehicle.underWay) return finish - this.departure;
    const beginsBy = Math.min(rules.latest[stop], this.deadlines[position + 1] - afterStop);
    const departsBy = Math.min(this.departsBy[position], beginsBy - untilStop);
    return Math.max(untilStop + afterStop + rest, finish - departsBy);
  }

  private grow(length: number): void {
    this.leaves = new Float64Array(length);
    this.deadlines = new Float64Array(length);
    if (!this.rules.mindsDuration) return;
    this.worked = new Float64Array(length);
    this.departsBy = new Float64Array(length);
    this.endsFrom = new Float64Array(length);
  }

  /** It leaves when a plan of the same visits would. If that breaks a rule, it may leave as an unlisted break closes. */
  private takeListedBreaks(observer: Observer): void {
    const { vehicle, listedBreaks } = this.sequence;
    const starts = [vehicle.from];
    if (!vehicle.underWay) {
      for (const [index, { closes }] of vehicle.breaks.entries()) {
        if (listedBreaks[index] >= 0) break;
        if (closes > vehicle.from) starts.push(closes);
      }
      this.planBreaks();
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

  /** Takes the breaks that are due, or leaves as one closes, if that mends the round or finishes no later. */
  private planBreaks(): void {
    const { vehicle } = this.sequence;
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
    const mayDelay = this.rules.mindsDuration && this.hasWaited && !underWay;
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
    const { latest, services, stops } = rules;
    let time = departure;
    this.faults = 0;
    this.hasWaited = false;
    for (let position = 0; ; position++) {
      leaves[position] = time;
      const arrival = hasBreaks ? this.driveAndRest(position, time, observer) : time + times[position];
      if (position === size) return size === 0 ? (vehicle.underWay?.finish ?? arrival) : arrival;
      const place = places[position + 1];
      const begins = place < stops ? rules.beginAt(place, arrival) : arrival;
      time = begins + (place < stops ? services[place] : this.serviceAt(position + 1));
      if (begins > arrival) this.hasWaited = true;
      observer?.visit(sequence.stopAt(position + 1), position + 1, arrival, begins, time);
      if (place < stops && begins > latest[place] && begins > withSlack(latest[place])) {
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
    const { services, stops } = rules;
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
      time =
        place < stops
          ? rules.beginBy(place, leavesBy - services[place])
          : leavesBy - this.serviceAt(position);
    }
  }

  private summarise(): void {
    const { worked, departsBy, endsFrom } = this;
    const { places, times, size } = this.sequence;
    const { earliest, latest, stops } = this.rules;
    worked[0] = 0;
    departsBy[0] = Infinity;
    for (let position = 1; position <= size; position++) {
      const arrival = worked[position - 1] + times[position - 1];
      const closes = places[position] < stops ? latest[places[position]] : Infinity;
      departsBy[position] = Math.min(departsBy[position - 1], closes - arrival);
      worked[position] = arrival + this.serviceAt(position);
    }
    this.work = worked[size] + times[size];
    endsFrom[size + 1] = -Infinity;
    for (let position = size; position > 0; position--) {
      const opens = places[position] < stops ? earliest[places[position]] : -Infinity;
      const rest = this.work - worked[position - 1] - times[position - 1];
      endsFrom[position] = Math.max(endsFrom[position + 1], opens + rest);
    }
  }

  serviceAt(position: number): number {
    const { places, vehicle } = this.sequence;
    const { stops, services } = this.rules;
    return places[position] < stops ? services[places[position]] : (vehicle.reload?.service ?? 0);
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
