import { withSlack } from '../model.js';
import type { Rests } from './rests.js';
import type { Rules } from './rules.js';
import type { Sequence } from './sequence.js';

/** What the summaries read of a round's timeline. */
interface Times {
  readonly departure: number;
  readonly finish: number;
  readonly leaves: Float64Array;
  readonly deadlines: Float64Array;
  readonly rests: Rests | undefined;
}

/**
 * Summaries of a round up to each position and from there on (Vidal, Crainic, Gendreau and Prins 2013), so that a few
 * visits between two segments are judged in constant time.
 */
export class Segments {
  /** Whether the last trial gave only an estimate, so that a walk must have the last word. */
  isEstimate = false;
  /** Up to a position: the driving and service, and the latest departure. */
  private worked: Float64Array = new Float64Array(0);
  private departsBy: Float64Array = this.worked;
  /** From a position on: the earliest finish that its windows allow. */
  private endsFrom: Float64Array = this.worked;
  private work = 0;
  private rested = 0;
  private readonly rules: Rules;
  private readonly sequence: Sequence;
  private readonly timeline: Times;

  constructor(sequence: Sequence, timeline: Times) {
    this.rules = sequence.rules;
    this.sequence = sequence;
    this.timeline = timeline;
  }

  /** Only durations need this. */
  update(): void {
    const { sequence, timeline } = this;
    const { places, times, size } = sequence;
    if (this.worked.length < places.length) {
      this.worked = new Float64Array(places.length);
      this.departsBy = new Float64Array(places.length).fill(Infinity);
      this.endsFrom = new Float64Array(places.length);
    }
    const { worked, departsBy, endsFrom } = this;
    const { earliest, latest } = this.rules;
    for (let position = 1; position <= size; position++) {
      const arrival = worked[position - 1] + times[position - 1];
      departsBy[position] = Math.min(departsBy[position - 1], latest[places[position]] - arrival);
      worked[position] = arrival + sequence.stayAt(position);
    }
    this.work = worked[size] + times[size];
    endsFrom[size + 1] = -Infinity;
    for (let position = size; position > 0; position--) {
      const rest = this.work - worked[position - 1] - times[position - 1];
      endsFrom[position] = Math.max(endsFrom[position + 1], earliest[places[position]] + rest);
    }
    this.rested = timeline.rests?.timeBetween(timeline.departure, timeline.finish) ?? 0;
  }

  /** The time that the round spends on anything but waiting. */
  get busy(): number {
    return this.work + this.rested;
  }

  /** The duration with `count` places after a position: `Infinity` if anything is late, and 0 if no rule minds it. */
  durationWith(position: number, visits: Int32Array, count: number): number {
    const { rules, sequence, timeline } = this;
    const { places, vehicle, size } = sequence;
    const { rests } = timeline;
    rests?.leave(position);
    let place = places[position];
    let time = timeline.leaves[position];
    let added = 0;
    let leavesBy = Infinity;
    for (let index = 0; index < count; index++) {
      const visit = visits[index];
      const drive = vehicle.driving.timeBetween(place, visit);
      const stay = rules.stayAt(vehicle, place, visit);
      time = rules.beginInTime(visit, time + drive) + stay;
      leavesBy = Math.min(leavesBy, rules.latest[visit] - added - drive);
      added += drive + stay;
      place = visit;
      rests?.drive(drive);
      rests?.serve(visit, stay);
    }
    const next = places[position + 1];
    // The next stop may gain or lose its setup.
    const setup =
      rules.setups && position < size
        ? rules.stayAt(vehicle, place, next) - sequence.stayAt(position + 1)
        : 0;
    const onward = vehicle.driving.timeBetween(place, next) + setup;
    const deadline = timeline.deadlines[position + 1];
    if (time + onward === Infinity || time + onward > withSlack(deadline)) return Infinity;
    rests?.drive(onward);
    if (rests && !rests.joins(rests, position + 1)) return Infinity;
    this.isEstimate = setup !== 0 || (rules.mindsDuration && (rests ?? rules.windows) !== undefined);
    if (!rules.mindsDuration) return 0;
    added += onward;
    const rest = this.work - this.worked[position] - sequence.times[position];
    const finish = Math.max(time + onward + rest, this.endsFrom[position + 1]);
    const departure = vehicle.underWay
      ? timeline.departure
      : Math.min(this.departsBy[position], Math.min(leavesBy, deadline - added) - this.worked[position]);
    const duration = Math.max(this.worked[position] + added + rest + this.rested, finish - departure);
    // Waiting may hide a break from these sums, and a visit more seldom shortens a round.
    return rests && vehicle.driving.costs.hasNoShortcuts
      ? Math.max(duration, timeline.finish - timeline.departure)
      : duration;
  }
}
