import { doubled } from '../../../core/arrays.js';
import type { Rule } from '../../types.js';
import { breakMark, RELOAD } from '../model.js';
import type { Rules, Vehicle } from './rules.js';

/** Hears the details of a round as the evaluator works them out. A `stop` is as in `PlannedRound`. */
export interface Observer {
  /** `position` is the visit's own, or for a break that of the visit before it. */
  visit(stop: number, position: number, arrival: number, begins: number, leaves: number): void;
  violation(rule: Rule, by: number, stop?: number): void;
}

export const NOT_TAKEN = -1;
const FIRST_LENGTH = 16;
const NO_BREAKS: readonly number[] = [];

/** A vehicle's visits and the legs between them. Position 0 is its start, and `size + 1` its end. */
export class Sequence {
  readonly rules: Rules;
  vehicle: Vehicle;
  /** The earlier round that it carries on, or -1. */
  earlier = -1;
  /** The visits: stops and reloads. Breaks lie on the legs. */
  size = 0;
  /** For a round that is checked as it is given: the position before each break that it lists. */
  listedBreaks: readonly number[] = NO_BREAKS;
  places: Int32Array = new Int32Array(FIRST_LENGTH);
  /** The cost and time of the leg after each position. One that does not exist costs `Infinity` and takes no time. */
  legs: Float64Array = new Float64Array(FIRST_LENGTH);
  times: Float64Array = new Float64Array(FIRST_LENGTH);

  constructor(rules: Rules, vehicle: Vehicle = rules.vehicles[0]) {
    this.rules = rules;
    this.vehicle = vehicle;
  }

  /** Whether its vehicle has any driving to do. */
  get isUsed(): boolean {
    const { underWay } = this.vehicle;
    return this.size > 0 || (underWay !== undefined && underWay.finish === undefined);
  }

  /** Makes it another vehicle's. Its visits must be set anew. */
  become(vehicle: Vehicle, earlier = -1): void {
    this.vehicle = vehicle;
    this.earlier = earlier;
  }

  /** Notes where the breaks are marked among `stops`. */
  listBreaks(stops: readonly number[]): void {
    const positions = this.vehicle.breaks.map(() => NOT_TAKEN);
    let position = 0;
    for (const stop of stops) {
      if (stop >= RELOAD) position++;
      else positions[breakMark(stop)] = position;
    }
    this.listedBreaks = positions;
  }

  /** The stop at a position, or `RELOAD`. */
  stopAt(position: number): number {
    return this.places[position] < this.rules.stops ? this.places[position] : RELOAD;
  }

  stayAt(position: number): number {
    return this.rules.stayAt(this.vehicle, this.places[position - 1], this.places[position]);
  }

  /** What its legs from a position on, but for the last, would cost another vehicle more. */
  extraFor({ driving: { costs } }: Vehicle, first: number): number {
    if (costs === this.vehicle.driving.costs) return 0;
    const { places, legs, size } = this;
    let extra = 0;
    for (let position = first; position < size; position++)
      extra += costs.between(places[position], places[position + 1]) - legs[position];
    return extra;
  }

  /** The visits from `first` to `last`. */
  slice(first = 1, last = this.size): number[] {
    const stops: number[] = [];
    for (let position = first; position <= last; position++) stops.push(this.stopAt(position));
    return stops;
  }

  /** Passes over the marks of breaks, and over reloads if the vehicle has none. */
  setVisits(stops: readonly number[]): void {
    const { start, end, reload } = this.vehicle;
    this.reserve(stops.length);
    const { places } = this;
    let size = 0;
    places[0] = start;
    for (const stop of stops) {
      if (stop >= 0) places[++size] = stop;
      else if (stop === RELOAD && reload) places[++size] = reload.place;
    }
    places[size + 1] = end;
    this.size = size;
    for (let position = 0; position <= size; position++) this.link(position);
  }

  copy(other: Sequence): void {
    this.vehicle = other.vehicle;
    this.earlier = other.earlier;
    this.size = other.size;
    this.reserve(other.size);
    const { places, legs, times, size } = this;
    const { places: otherPlaces, legs: otherLegs, times: otherTimes } = other;
    for (let position = 0; position <= size + 1; position++) {
      places[position] = otherPlaces[position];
      legs[position] = otherLegs[position];
      times[position] = otherTimes[position];
    }
  }

  insertAfter(position: number, place: number): void {
    this.reserve(++this.size);
    const { places, legs, times } = this;
    for (let later = this.size; later > position; later--) {
      places[later + 1] = places[later];
      legs[later + 1] = legs[later];
      times[later + 1] = times[later];
    }
    places[position + 1] = place;
    this.link(position);
    this.link(position + 1);
  }

  /** Takes out the visits at the places that `isLeaving` marks. */
  removeMarked(isLeaving: Uint8Array): void {
    const { places, legs, times, size } = this;
    let kept = 0;
    let isCut = false;
    for (let position = 1; position <= size + 1; position++) {
      if (position <= size && isLeaving[places[position]] === 1) {
        isCut = true;
        continue;
      }
      places[++kept] = places[position];
      legs[kept] = legs[position];
      times[kept] = times[position];
      if (isCut) this.link(kept - 1);
      isCut = false;
    }
    this.size = kept - 1;
  }

  private link(position: number): void {
    const { rules, places } = this;
    const { driving } = this.vehicle;
    const cost = driving.costs.between(places[position], places[position + 1]);
    const time = rules.isTimed ? driving.timeOf(places[position], places[position + 1], cost) : 0;
    const exists = cost + time < Infinity;
    this.legs[position] = exists ? cost : Infinity;
    this.times[position] = exists ? time : 0;
  }

  private reserve(size: number): void {
    while (this.places.length < size + 2) {
      this.places = doubled(this.places);
      this.legs = doubled(this.legs);
      this.times = doubled(this.times);
    }
  }
}
