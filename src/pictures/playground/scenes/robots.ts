import type { GridMap, Heading, MapTypes, Traffic, TrafficStep } from '../../../browser.js';
import type { Random } from '../../../core/random.js';
import type { SheetPoint } from '../../sheet.js';
import type { Stage } from './stage.js';
import { randomRoom, type Unit } from './units.js';

const STEP_LIMIT_MS = 20;
const GOAL_TRIES = 20;
/** Clockwise on the screen, from an angle of 0. */
const HEADINGS: readonly Heading[] = ['east', 'south', 'west', 'north'];

type Step = TrafficStep<unknown, number>;

/** A robot as it is drawn, between two time steps. */
export interface Pose {
  readonly point: SheetPoint;
  /** In radians. Only a robot with a heading has one. */
  readonly angle: number | undefined;
}

/** Traffic with random errands. Each step is planned while the one before it is shown. A robot's id is its index. */
export class Robots {
  readonly goals: (number[] | undefined)[] = [];
  readonly stalled: Set<number> = new Set();
  errands = 0;
  steps = 0;
  private readonly stage: Stage;
  private readonly traffic: Traffic<MapTypes, number>;
  private readonly profile: Unit;
  private readonly random: Random;
  private from: Step;
  private to: Step;
  private next: Step | undefined;
  /** How much of the way between `from` and `to` has been shown. */
  private share = 1;
  private readonly plan: () => void;

  private constructor(
    stage: Stage,
    traffic: Traffic<MapTypes, number>,
    first: Step,
    profile: Unit,
    random: Random,
  ) {
    this.stage = stage;
    this.traffic = traffic;
    this.profile = profile;
    this.random = random;
    this.from = this.to = first;
    this.plan = stage.whenIdle(async () => {
      for (const id of this.to.idle) this.sendOn(id);
      this.next = await traffic.step();
    });
    this.plan();
  }

  /** They run until the signal ends them. */
  static async start(
    stage: Stage,
    places: number[][],
    profile: Unit,
    random: Random,
    signal: AbortSignal,
  ): Promise<Robots> {
    const turns = (stage.map as GridMap).rules.moves === 4;
    const headings = places.map(() => (turns ? HEADINGS[random.below(HEADINGS.length)] : undefined));
    const traffic = await stage.planner.traffic(
      places.map((at, id) => ({ id, at, heading: headings[id] })),
      { timeLimitMs: STEP_LIMIT_MS, profile, signal },
    );
    const ids = [...places.keys()];
    const first = { ids, places, headings, arrived: [], idle: ids, unreachable: [] };
    return new Robots(stage, traffic, first, profile, random);
  }

  /** Those that are cut off from their goals, and not stalled themselves. */
  get unreachable(): number[] {
    return this.to.unreachable.filter((id) => !this.stalled.has(id));
  }

  get poses(): Pose[] {
    const { stage, from, to, share } = this;
    return to.ids.map((id) => {
      const [[x, y], [toX, toY]] = [from, to].map(({ places }) => stage.pointOf(places[id]));
      const [before, after] = [from, to].map(({ headings }) => HEADINGS.indexOf(headings[id] as Heading));
      // The short way round: from north to east is one quarter on, not three back.
      const quarters = ((after - before + 5) % 4) - 1;
      return {
        point: [x + (toX - x) * share, y + (toY - y) * share],
        angle: before < 0 ? undefined : ((before + quarters * share) * Math.PI) / 2,
      };
    });
  }

  /** Stalls a robot, or releases one that is stalled. */
  toggle(id: number): void {
    if (this.stalled.delete(id)) this.traffic.release(id);
    else {
      this.stalled.add(id);
      this.traffic.hold(id);
    }
  }

  /** Shows that much more of a step. A machine that cannot keep up shows slow motion. */
  advance(share: number): void {
    this.share += share;
    if (this.share > 1 && this.next) {
      [this.from, this.to, this.next] = [this.to, this.next, undefined];
      this.share--;
      this.steps++;
      this.errands += this.to.arrived.length;
      this.plan();
    }
    this.share = Math.min(this.share, 1);
  }

  /** Only to a goal that it can reach now, or else a closed aisle would in time stop every robot. */
  private sendOn(id: number): void {
    const { stage, profile } = this;
    const at = this.to.places[id];
    this.goals[id] = undefined;
    for (let tries = 0; tries < GOAL_TRIES; tries++) {
      const to = randomRoom(stage, this.random, profile);
      if (!to) return;
      const isTaken = [id, ...this.stalled].some((other) => `${this.to.places[other]}` === `${to}`);
      if (isTaken || !stage.planner.connected(at, to, { profile })) continue;
      this.goals[id] = to;
      this.traffic.send(id, [{ to }]);
      return;
    }
  }
}
