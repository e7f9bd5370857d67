// The output of VROOM, as its API.md describes it. Its times and costs are whole numbers.
import { isList } from '../../core/checks.js';
import { inputError } from '../../core/errors.js';
import { parseTime } from '../../core/units.js';
import type { Amount, TourProblem, TourRound, Violation, Visit } from '../../planner/tours/types.js';
import type { PlanLine } from '../output/plan-line.js';
import { Roster } from '../output/roster.js';
import type { ParsedProblem, VroomLabel } from '../problems/entries.js';

interface Cause {
  cause: string;
  duration?: number;
}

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
  shipment: 'precedence',
  break: 'missing_break',
};

function partsOf(amount: Amount | undefined): readonly number[] {
  return isList(amount) ? (amount as number[]) : amount === undefined ? [] : [amount as number];
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** One entry for each cause, with the delays added up. */
function merged(causes: readonly Cause[]): Cause[] {
  return [...new Set(causes.map(({ cause }) => cause))].map((cause) =>
    cause === 'delay' ? { cause, duration: sum(causes.map(({ duration = 0 }) => duration)) } : { cause },
  );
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
      .map((visit) => ({ type: visit.kind ?? 'job', ...this.taskLabel(visit), setup: undefined }));
    const summary = {
      ...Object.fromEntries(TOTALS.map((key) => [key, sum(routes.map((route) => route[key]))])),
      routes: routes.length,
      unassigned: tasks.length,
      ...this.amounts(routes),
      distance: this.vroom?.distances && sum(routes.map(({ distance = 0 }) => distance)),
      violations: merged(routes.flatMap((route) => route.violations)),
    };
    return { code: 0, summary, unassigned: tasks, routes };
  }

  private route(
    round: TourRound<unknown>,
    violations: readonly Violation[],
  ): Route & Record<string, unknown> {
    if (round.stopped) throw inputError('--format vroom cannot list a vehicle that has stopped');
    const { start, end = start, costPerDistance = 1 } = this.roster.vehicleOf(round.vehicle);
    const tasks = round.stops.map((visit) => this.taskOf(visit));
    const distances = this.vroom?.distances;
    let load = this.total(tasks.map(({ delivery, isJob }) => (isJob ? delivery : undefined)));
    let [clock, duration, distance] = [round.departure, 0, 0];
    let here: number | undefined;
    const step = (
      type: string,
      label: VroomLabel,
      { arrival, wait = 0, departure = arrival }: Pick<Visit, 'arrival'> & Partial<Visit>,
      broken: readonly Violation[],
    ) => {
      const { setup = 0, location_index: there } = label;
      duration += arrival - clock;
      if (distances && here !== undefined && there !== undefined) distance += distances[here][there];
      [clock, here] = [departure, there ?? here];
      return {
        type,
        ...label,
        job: type === 'job' ? label.id : undefined,
        setup,
        service: Math.round(departure - arrival - wait - setup),
        waiting_time: Math.round(wait),
        load: load.length > 0 ? load : undefined,
        arrival: Math.round(arrival),
        duration: Math.round(duration),
        distance: distances && distance,
        violations: this.causesOf(broken),
      };
    };
    const [first, last] = [
      this.label(`start ${round.vehicle}`, start),
      this.label(`end ${round.vehicle}`, end),
    ];
    const steps = first ? [step('start', first, { arrival: round.departure }, [])] : [];
    for (const [index, visit] of round.stops.entries()) {
      const { pickup, delivery } = tasks[index];
      load = load.map((part, axis) => part + (pickup[axis] ?? 0) - (delivery[axis] ?? 0));
      const label =
        visit.kind === 'break'
          ? (this.vroom?.labels.get(`break ${round.vehicle} ${visit.id}`) ?? { id: visit.id })
          : this.taskLabel(visit);
      steps.push(
        step(
          visit.kind ?? 'job',
          label,
          visit,
          violations.filter((violation) => this.isAt(violation, visit)),
        ),
      );
    }
    if (last)
      steps.push(
        step(
          'end',
          last,
          { arrival: round.finish },
          violations.filter(({ rule }) => rule === 'shift'),
        ),
      );
    return {
      vehicle: round.vehicle,
      ...this.vroom?.labels.get(`vehicle ${round.vehicle}`),
      // Without matrices the plan's costs may be lengths, where VROOM's are times.
      cost: Math.round(this.vroom && !this.problem.matrix ? costPerDistance * duration : round.cost),
      ...this.amounts(tasks),
      setup: sum(steps.map(({ setup }) => setup)),
      service: sum(steps.map(({ service }) => service)),
      duration: Math.round(duration),
      waiting_time: sum(steps.map(({ waiting_time }) => waiting_time)),
      priority: sum(tasks.map(({ priority }) => priority)),
      distance: distances && distance,
      steps,
      violations: this.causesOf(violations),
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
    if (at === null) return undefined;
    return this.problem.matrix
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
        const cause = (rule === 'maxDistance' && this.vroom?.limit) || (CAUSES[rule] ?? rule);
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
