import { type Break, withSlack } from '../model.js';
import type { Rules } from './rules.js';
import type { Sequence } from './sequence.js';

/**
 * Chooses the legs for a round's breaks by dynamic programming. For each position, and each number of breaks that are
 * behind the vehicle, it keeps the earliest time of leaving and the latest time of arriving. A break is also behind a
 * vehicle that sets out after it has closed, and one that is ahead at the finish must not have closed.
 */
export class Rests {
  /** The breaks that may fall due, in their order. */
  private breaks: readonly Break[] = [];
  /** One more than the breaks. The tables have so many entries for each position. */
  private states = 1;
  private leaves: Float64Array = new Float64Array(0);
  private deadlines: Float64Array = this.leaves;
  /** The deadlines for the earliest finish. */
  private tightDeadlines: Float64Array = this.leaves;
  /** The time so far in each state, or `Infinity`. */
  private clocks: Float64Array = this.leaves;
  private readonly rules: Rules;
  private readonly sequence: Sequence;

  constructor(sequence: Sequence) {
    this.rules = sequence.rules;
    this.sequence = sequence;
  }

  /** Returns the earliest finish, or `Infinity` if no placement keeps every window and the shift. */
  update(): number {
    this.reserve();
    const { sequence, breaks, states, leaves, clocks } = this;
    const { places, times, size, vehicle } = sequence;
    for (let state = 0; state < states; state++) clocks[state] = this.earliestDeparture(state);
    for (let position = 0; ; position++) {
      for (let state = 0; state < states; state++) leaves[states * position + state] = clocks[state];
      this.drive(times[position]);
      if (position === size) break;
      this.serve(places[position + 1], sequence.stayAt(position + 1));
    }
    this.walkBack(vehicle.until, this.deadlines);
    let finish = Infinity;
    for (let state = 0; state < states; state++) {
      const finishesBy =
        state < breaks.length ? Math.min(breaks[state].closes, vehicle.until) : vehicle.until;
      if (clocks[state] <= withSlack(finishesBy)) finish = Math.min(finish, clocks[state]);
    }
    return finish;
  }

  /** The latest departure for a finish that `update` gave. */
  departureFor(finish: number): number {
    const { tightDeadlines } = this;
    this.walkBack(finish, tightDeadlines);
    let departure = this.sequence.vehicle.from;
    for (let state = 0; state < this.states; state++) {
      const earliest = this.earliestDeparture(state);
      if (earliest <= withSlack(tightDeadlines[state]))
        departure = Math.max(departure, earliest, tightDeadlines[state]);
    }
    return departure;
  }

  /** The time of the breaks that fall due between these moments. */
  timeBetween(departure: number, finish: number): number {
    let time = 0;
    for (const { closes, duration } of this.breaks)
      if (departure < closes && closes < finish) time += duration;
    return time;
  }

  /**
   * Writes the position before each break that is taken for a finish that `update` gave. Each goes on the first leg on
   * which it is open and does no harm. Returns the earliest departure that passes over the same breaks.
   */
  place(finish: number, breakAfter: number[]): number {
    const { rules, sequence, breaks, states, tightDeadlines } = this;
    const { places, times, size, vehicle } = sequence;
    const latest = this.departureFor(finish);
    let time = vehicle.underWay ? vehicle.from : latest;
    let state = vehicle.underWay ? 0 : breaks.filter(({ closes }) => closes <= withSlack(time)).length;
    const from = this.earliestDeparture(state);
    const due = breaks.filter(({ closes }) => withSlack(closes) < finish).length;
    for (let position = 0; position <= size; position++) {
      const next = states * (position + 1);
      let arrival = time + times[position];
      for (; state < due; state++) {
        const { opens, duration } = breaks[state];
        const rested = Math.max(arrival, opens) + duration;
        const mayWait = arrival <= withSlack(tightDeadlines[next + state]);
        if (mayWait && (opens > arrival || rested > withSlack(tightDeadlines[next + state + 1]))) break;
        breakAfter[vehicle.breaks.indexOf(breaks[state])] = position;
        arrival = rested;
      }
      if (position < size)
        time = rules.beginAt(places[position + 1], arrival) + sequence.stayAt(position + 1);
    }
    return from;
  }

  /** Begins a trial of other visits after a position. `drive` and `serve` go on with it, and `joins` ends it. */
  leave(position: number): void {
    const { states, clocks, leaves } = this;
    for (let state = 0; state < states; state++) clocks[state] = leaves[states * position + state];
  }

  /** On a leg the vehicle drives until a break's window opens, and drives the rest after it. */
  drive(time: number): void {
    const { breaks, clocks } = this;
    for (let first = breaks.length; first >= 0; first--) {
      let free = clocks[first];
      let arrival = free + time;
      clocks[first] = arrival;
      for (let state = first; state < breaks.length && free <= withSlack(breaks[state].closes); state++) {
        const { opens, duration } = breaks[state];
        free = Math.max(free, opens) + duration;
        arrival = Math.max(arrival, opens) + duration;
        if (arrival < clocks[state + 1]) clocks[state + 1] = arrival;
      }
    }
  }

  serve(place: number, stay: number): void {
    const { rules, clocks, states } = this;
    for (let state = 0; state < states; state++)
      clocks[state] = rules.beginInTime(place, clocks[state]) + stay;
  }

  /** Whether the trial arrives in time for the rest of a round of the same breaks, from a position on. */
  joins({ states, deadlines }: Rests, position: number): boolean {
    const { clocks } = this;
    if (states !== this.states) return true;
    for (let state = 0; state < states; state++)
      if (clocks[state] < Infinity && clocks[state] <= withSlack(deadlines[states * position + state]))
        return true;
    return false;
  }

  private earliestDeparture(state: number): number {
    const { from, underWay } = this.sequence.vehicle;
    if (state === 0) return from;
    return underWay ? Infinity : Math.max(from, this.breaks[state - 1].closes);
  }

  /** The latest arrival at each position, and for position 0 the latest departure. `-Infinity` where none will do. */
  private walkBack(finish: number, table: Float64Array): void {
    const { rules, sequence, breaks, states } = this;
    const { places, times, size } = sequence;
    for (let state = 0; state < states; state++)
      table[states * (size + 1) + state] =
        state < breaks.length ? Math.min(finish, breaks[state].closes) : finish;
    for (let position = size; position >= 0; position--) {
      const here = states * position;
      for (let last = 0; last < states; last++) {
        let restedBy = table[here + states + last];
        let leavesBy = restedBy - times[position];
        table[here + last] = leavesBy;
        for (let state = last - 1; state >= 0; state--) {
          const { opens, closes, duration } = breaks[state];
          restedBy = Math.min(restedBy - duration, closes);
          if (!(opens <= withSlack(restedBy))) break;
          leavesBy = Math.min(leavesBy - duration, restedBy);
          if (leavesBy > table[here + state]) table[here + state] = leavesBy;
        }
      }
      if (position === 0) return;
      const place = places[position];
      const stay = sequence.stayAt(position);
      for (let state = 0; state < states; state++) {
        const begins = rules.beginBy(place, table[here + state] - stay);
        table[here + state] = rules.earliest[place] <= withSlack(begins) ? begins : -Infinity;
      }
    }
  }

  private reserve(): void {
    const { vehicle, places } = this.sequence;
    const { breaks, underWay } = vehicle;
    this.breaks = underWay ? breaks.filter(({ closes }) => withSlack(underWay.departure) < closes) : breaks;
    this.states = this.breaks.length + 1;
    if (this.clocks.length < this.states) this.clocks = new Float64Array(this.states);
    const length = this.states * places.length;
    if (this.leaves.length >= length) return;
    this.leaves = new Float64Array(length);
    this.deadlines = new Float64Array(length);
    this.tightDeadlines = new Float64Array(length);
  }
}
