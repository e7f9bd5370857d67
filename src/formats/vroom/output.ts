// The output of VROOM, as its API.md describes it. Its times and costs are whole numbers.
import * as codec from '@googlemaps/polyline-codec';
import { isList } from '../../core/checks.js';
import { inputError } from '../../core/errors.js';
import { parseTime } from '../../core/units.js';
import type { Amount, TourProblem, TourRound, Violation, Visit } from '../../planner/tours/types.js';
import type { PlanLine } from '../output/plan-line.js';
import { placeRound } from '../output/plan-places.js';
import { Roster } from '../output/roster.js';
import type { ParsedProblem, VroomLabel } from '../problems/entries.js';
import type { RouteLine } from '../types.js';
import { type Cause, timedSteps } from './timed-steps.js';

// The package has only a default export in Node, and only named ones in a bundler.
const polyline: Pick<typeof codec, 'encode'> = Reflect.get(codec, 'default') ?? codec;

const TOTALS = ['cost', 'setup', 'service', 'duration', 'waiting_time', 'priority'] as const;

type Route = Record<(typeof TOTALS)[number], number> & {
  delivery?: number[];
  pickup?: number[];
  distance?: number | undefined;
  violations: Cause[];
};

/** A rule that VROOM lacks keeps its own name. */
const CAUSES: Partial<Record<Violation['rule'], string>> = {
  capacity: 'load',
  window: 'delay',
  shift: 'delay',
  maxStops: 'max_tasks',
  maxDistance: 'max_distance',
  maxTravelTime: 'max_travel_time',
  shipment: 'precedence',
  break: 'missing_break',
};

function partsOf(amount: Amount | undefined): readonly number[] {
  return isList(amount) ? (amount as number[]) : amount === undefined ? [] : [amount as number];
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** One entry for each cause, with its durations added up. */
function merged(causes: readonly Cause[]): Cause[] {
  return [...new Set(causes.map(({ cause }) => cause))].map((cause) => {
    const durations = causes.flatMap((other) => (other.cause === cause ? (other.duration ?? []) : []));
    return durations.length > 0 ? { cause, duration: sum(durations) } : { cause };
  });
}

class VroomWriter {
  private readonly roster: Roster;
  private readonly problem: TourProblem;
  private readonly vroom: ParsedProblem['vroom'];
  private readonly zeros: number[];

  constructor(problem: TourProblem, vroom: ParsedProblem['vroom']) {
    this.roster = new Roster(problem);
    this.problem = problem;
    this.vroom = vroom;
    const amounts = [
      ...this.roster.vehicles.map(({ capacity }) => capacity),
      ...(problem.stops ?? []).map(({ demand, pickup }) => demand ?? pickup),
      ...(problem.shipments ?? []).map(({ amount }) => amount),
    ];
    this.zeros = partsOf(amounts.find((amount) => amount !== undefined)).map(() => 0);
  }

  answer({ rounds = [], unassigned = [], violations = [] }: PlanLine): object {
    const routes = rounds.map((round) =>
      this.route(
        round,
        violations.filter(({ vehicle }) => vehicle === round.vehicle),
      ),
    );
    const tasks = unassigned
      .flatMap((order) => this.roster.visitsOf(order))
      .map((visit) => ({ type: visit.kind ?? 'job', ...this.taskLabel(visit) }));
    const summary = {
      ...Object.fromEntries(TOTALS.map((key) => [key, sum(routes.map((route) => route[key]))])),
      routes: routes.length,
      unassigned: tasks.length,
      ...this.amounts(routes),
      distance: routes.some(({ distance }) => distance !== undefined)
        ? sum(routes.map(({ distance = 0 }) => distance))
        : undefined,
      violations: merged(routes.flatMap((route) => route.violations)),
    };
    return { code: 0, summary, unassigned: tasks, routes };
  }

  private route(
    round: TourRound<RouteLine>,
    violations: readonly Violation[],
  ): Route & Record<string, unknown> {
    if (round.stopped) throw inputError('--format vroom cannot list a vehicle that has stopped');
    const tasks = round.stops.map((visit) => this.taskOf(visit));
    const capacity = partsOf(this.roster.vehicleOf(round.vehicle).capacity);
    const isOverloaded = violations.some(({ rule }) => rule === 'capacity');
    let load = this.total(tasks.map(({ delivery, isJob }) => (isJob ? delivery : undefined)));
    const timed = timedSteps(this.problem, this.roster, round, this.vroom);
    const steps = timed.map(({ type, key, at, visit, missed, ...times }) => {
      const { pickup = [], delivery = [] } = visit ? this.taskOf(visit) : {};
      load = load.map((part, axis) => part + (pickup[axis] ?? 0) - (delivery[axis] ?? 0));
      const label = { id: visit?.id, ...this.label(key, type === 'break' ? undefined : at) };
      const own = violations.filter((violation) =>
        visit ? this.isAt(violation, visit) : type === 'end' && violation.rule === 'shift',
      );
      const causes = [
        // The problem has the forced times in place of such a step's own windows.
        ...this.causesOf(own).filter(({ cause }) => !missed || cause !== 'delay'),
        ...(missed ?? []),
        ...(isOverloaded && load.some((part, axis) => part > capacity[axis]) ? [{ cause: 'load' }] : []),
      ];
      return {
        type,
        ...label,
        job: visit && type !== 'break' ? label.id : undefined,
        ...times,
        load: load.length > 0 ? load : undefined,
        violations: merged(causes),
      };
    });
    const whole = violations.filter(({ rule }) => rule !== 'window' && rule !== 'shift');
    const isOpen = this.roster.endOf(round) === null;
    const overrun = isOpen ? violations.filter(({ rule }) => rule === 'shift') : [];
    return {
      vehicle: round.vehicle,
      ...this.vroom?.labels.get(`vehicle ${round.vehicle}`),
      cost: Math.round(round.cost),
      ...this.amounts(tasks),
      setup: sum(steps.map(({ setup }) => setup)),
      service: sum(steps.map(({ service }) => service)),
      duration: steps.at(-1)?.duration ?? 0,
      waiting_time: sum(steps.map(({ waiting_time }) => waiting_time)),
      priority: sum(tasks.map(({ priority }) => priority)),
      distance: steps.at(-1)?.distance,
      steps,
      violations: merged([
        ...steps.flatMap((step) => step.violations),
        ...this.causesOf([...whole, ...overrun]),
      ]),
      geometry: this.vroom?.wantsGeometry
        ? polyline.encode(
            placeRound(this.roster, round).line.map(([longitude, latitude]) => [latitude, longitude]),
          )
        : undefined,
    };
  }

  /** A violation names an order, and both ends of a shipment have its id. A delay belongs to the end that is late. */
  private isAt({ rule, id }: Violation, visit: Visit): boolean {
    if (id !== visit.id || (rule === 'break') !== (visit.kind === 'break')) return false;
    if (rule !== 'window' || !visit.kind) return true;
    const { window = [], windows = [window] } = this.roster.callOf(visit) ?? {};
    return windows.every(([, closes]) => parseTime(closes ?? Infinity, 'window') < visit.arrival);
  }

  private taskOf(visit: Visit): {
    delivery: readonly number[];
    pickup: readonly number[];
    priority: number;
    isJob: boolean;
  } {
    if (visit.kind === 'reload') throw inputError('--format vroom cannot list reloads');
    const stop = visit.kind ? undefined : this.roster.stops.get(visit.id);
    const shipment = stop || visit.kind === 'break' ? undefined : this.roster.shipments.get(visit.id);
    return {
      delivery: partsOf(visit.kind === 'delivery' ? shipment?.amount : stop?.demand),
      pickup: partsOf(visit.kind === 'pickup' ? shipment?.amount : stop?.pickup),
      priority: (stop ?? shipment)?.priority ?? 0,
      isJob: stop !== undefined,
    };
  }

  private taskLabel(visit: Pick<Visit, 'id' | 'kind'>): VroomLabel {
    return {
      id: visit.id,
      ...this.label(`${visit.kind ?? 'job'} ${visit.id}`, this.roster.callOf(visit)?.at),
    };
  }

  /** What the input called it, or for a problem in another format its place. */
  private label(key: string, at: unknown): VroomLabel | undefined {
    if (this.vroom) return this.vroom.labels.get(key);
    if (at === undefined) return undefined;
    return this.problem.matrix || this.problem.matrices
      ? { location_index: at as number }
      : { location: Array.isArray(at) ? at : undefined };
  }

  private total(amounts: readonly (readonly number[] | undefined)[]): number[] {
    return this.zeros.map((_, axis) => sum(amounts.map((amount) => amount?.[axis] ?? 0)));
  }

  private amounts(
    parts: readonly { delivery?: readonly number[]; pickup?: readonly number[] }[],
  ): Pick<Route, 'delivery' | 'pickup'> {
    if (this.zeros.length === 0) return {};
    return {
      delivery: this.total(parts.map(({ delivery }) => delivery)),
      pickup: this.total(parts.map(({ pickup }) => pickup)),
    };
  }

  private causesOf(violations: readonly Violation[]): Cause[] {
    return merged(
      violations.map(({ rule, by }) => {
        const cause = CAUSES[rule] ?? rule;
        return cause === 'delay' ? { cause, duration: Math.round(by) } : { cause };
      }),
    );
  }
}

export function vroomFailure(error: string, isOfInput: boolean): object {
  return { code: isOfInput ? 2 : 1, error };
}

export function vroomAnswer({ problem, vroom }: ParsedProblem, line: PlanLine): object {
  if (line.error) return vroomFailure(line.error, true);
  if (!problem) throw inputError(`${line.name}: --format vroom needs a problem with vehicles`);
  return new VroomWriter(problem, vroom).answer(line);
}
