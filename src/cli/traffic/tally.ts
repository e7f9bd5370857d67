import type { TrafficStep } from '../../planner/traffic/types.js';

type Poses = Pick<TrafficStep<unknown, number>, 'places' | 'headings'>;

export interface TrafficFigures {
  robots: number;
  steps: number;
  errands: number;
  errandsPerStep: number;
  /** The share of all the robots' steps in which one waited. */
  waiting: number;
  /** The robots that were cut off from their goal at the end. */
  unreachable: number;
  stepMs: { mean: number; worst: number };
}

function isSame(place: unknown, other: unknown): boolean {
  return Array.isArray(place) && Array.isArray(other)
    ? place[0] === other[0] && place[1] === other[1]
    : place === other;
}

/** The sums of a run. A robot waits when it has a goal, does not dwell, and neither moves, turns nor arrives. */
export class Tally {
  /** The steps waited on each place. */
  readonly waits: Map<unknown, { at: unknown; steps: number }> = new Map();
  steps = 0;
  private readonly dwell: number;
  /** For each robot, the last step in which it has a reason to stand. */
  private readonly restsUntil: Float64Array;
  private latest: Poses;
  private errands = 0;
  private waited = 0;
  private unreachable = 0;
  private totalMs = 0;
  private worstMs = 0;

  constructor(start: Poses, dwell: number) {
    this.latest = start;
    this.dwell = dwell;
    this.restsUntil = new Float64Array(start.places.length);
  }

  add(step: TrafficStep<unknown, number>, milliseconds: number): void {
    const { latest, restsUntil } = this;
    const now = ++this.steps;
    for (const robot of step.idle) restsUntil[robot] = now;
    for (const robot of step.arrived) restsUntil[robot] = now + this.dwell;
    for (const [robot, at] of step.places.entries()) {
      const stands = step.headings[robot] === latest.headings[robot] && isSame(at, latest.places[robot]);
      if (stands && restsUntil[robot] < now) this.addWait(at);
    }
    this.latest = step;
    this.errands += step.arrived.length;
    this.unreachable = step.unreachable.length;
    this.totalMs += milliseconds;
    this.worstMs = Math.max(this.worstMs, milliseconds);
  }

  figures(): TrafficFigures {
    const { steps, errands, unreachable } = this;
    const robots = this.restsUntil.length;
    const perStep = (sum: number): number => Number((sum / Math.max(steps, 1)).toPrecision(6));
    return {
      robots,
      steps,
      errands,
      errandsPerStep: perStep(errands),
      waiting: perStep(this.waited / robots),
      unreachable,
      stepMs: { mean: perStep(this.totalMs), worst: Number(this.worstMs.toPrecision(6)) },
    };
  }

  private addWait(at: unknown): void {
    const key = Array.isArray(at) ? at.join() : at;
    const wait = this.waits.get(key);
    if (wait) wait.steps++;
    else this.waits.set(key, { at, steps: 1 });
    this.waited++;
  }
}
