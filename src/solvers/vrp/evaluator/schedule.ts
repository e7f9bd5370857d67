import type { Rule } from '../../types.js';
import type { Fleet, TourModel } from '../model.js';
import { Round } from './round.js';
import { Rules } from './rules.js';

export interface ScheduledVisit {
  /** A stop, `RELOAD` or the mark of a break. */
  readonly stop: number;
  readonly arrival: number;
  readonly wait: number;
  readonly departure: number;
  /** What is on board when it leaves. */
  readonly load: number[];
}

export interface Violation {
  readonly rule: Rule;
  /** In the rule's own unit. For skills it is how many are lacking, and for a break left out its duration. */
  readonly by: number;
  /** Missing where it is the whole round's. */
  readonly stop: number | undefined;
}

/** Everything about one round. A leg that does not exist is a violation, and adds no cost or time. */
export interface Schedule {
  readonly departure: number;
  readonly finish: number;
  readonly duration: number;
  readonly distance: number;
  readonly cost: number;
  /** What is on board at the start. */
  readonly load: number[];
  readonly visits: ScheduledVisit[];
  readonly violations: Violation[];
}

/** Schedules visits just as they are given, legal or not. The fleet need not be one of the model's. */
export type Scheduler = (fleet: Fleet, stops: readonly number[]) => Schedule;

export function schedulerFor(model: TourModel): Scheduler {
  const { dimensions } = model;
  const round = new Round(new Rules(model, true));
  function loadAt(position: number): number[] {
    const load: number[] = [];
    for (let dimension = 0; dimension < dimensions; dimension++)
      load.push(Math.max(0, round.cargo.loads[dimensions * position + dimension]));
    return load;
  }
  return (fleet, stops) => {
    const visits: ScheduledVisit[] = [];
    const violations = brokenShipments(round.rules, stops);
    round.become(round.rules.vehicleOf(fleet, -1));
    round.listBreaks(stops);
    round.setVisits(stops);
    round.judge({
      visit: (stop, position, arrival, begins, departure) =>
        visits.push({ stop, arrival, wait: begins - arrival, departure, load: loadAt(position) }),
      violation: (rule, by, stop) => violations.push({ rule, by, stop }),
    });
    const { departure, finish } = round.timeline;
    const { duration, distance, cost } = round;
    return { departure, finish, duration, distance, cost, load: loadAt(0), visits, violations };
  };
}

/** Deliveries that no pickup comes before, and pickups that are not delivered at all. */
export function brokenShipments(rules: Rules, stops: readonly number[]): Violation[] {
  if (!rules.partners) return [];
  const positions = new Map(stops.map((stop, position) => [stop, position]));
  return stops
    .filter((stop, position) => {
      const partner = stop < 0 ? -1 : rules.partnerOf(stop);
      return (
        partner >= 0 &&
        (partner > stop ? !positions.has(partner) : (positions.get(partner) ?? Infinity) > position)
      );
    })
    .map((stop) => ({ rule: 'shipment', by: 1, stop }));
}
