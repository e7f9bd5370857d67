import type { Steps } from '../../../core/steps.js';
import { NONE } from '../../../core/structures/agent-graph.js';
import type { Budget } from '../../budget.js';
import { type Fleet, HELD, JAMMED, type Part, PLAN_LENGTH, STUCK, TURNS } from '../fleet.js';
import { noteCrowding } from '../floor/crowding.js';
import type { Floor } from '../floor/floor.js';
import { addRoute } from '../floor/lanes.js';
import { HORIZON, STEP } from '../settings.js';
import { clearWay, type Detour, scatter } from './detours.js';
import { BEYOND, CHECKED_FOR, type Guide, MADE_AT, MADE_FOR, NO_ROUTE, OFF_GUIDE, TRIP } from './guides.js';
import type { Router } from './router.js';
import { wayAhead } from './way-ahead.js';

/** How much of a step's time may have gone before each kind of work stops. The more guides are missing, the more they get. */
const SHARES = { missing: 0.35, allMissing: 0.85, outdated: 0.35, old: 0.2 };
/** With no time limit, old guides are renewed until this many poses have been settled for each robot. */
const RENEWAL_WORK = 40;
/** With more robots than this waiting for guides, routes are found quickly rather than well. */
const LONGEST_QUEUE = 16;

/** The cost from a robot's pose to its goal: `Infinity` if there is no route, and `NaN` if its guide does not say. */
export function remainingCost({ graph }: Floor, fleet: Fleet, guide: Guide, robot: number): number {
  if (fleet.goals[robot] === NONE || guide.words[TRIP] !== fleet.trips[robot]) return Number.NaN;
  if (guide.words[BEYOND] === NO_ROUTE) return Infinity;
  const pose = fleet.plans[robot * PLAN_LENGTH];
  const cost = guide.costFrom(graph.spots[pose >> 2], pose & 3);
  return cost === OFF_GUIDE ? Number.NaN : cost + guide.words[BEYOND];
}

/** Keeps the guides of one part of the robots up to date. Each new guide also teaches the lanes. */
export class Guidance {
  private readonly floor: Floor;
  private readonly fleet: Fleet;
  private readonly guides: readonly Guide[];
  private readonly router: Router;
  private travellers = 0;

  constructor(floor: Floor, fleet: Fleet, guides: readonly Guide[], router: Router) {
    this.floor = floor;
    this.fleet = fleet;
    this.guides = guides;
    this.router = router;
  }

  /** Gives the detours that are to free stuck robots. */
  *run(part: Part, budget: Budget): Steps<Detour[]> {
    const { floor, fleet, guides, router } = this;
    const { walls } = router.obstacles;
    router.obstacles.update(fleet);
    if (part.index === 0) noteCrowding(floor, fleet);
    const { missing, outdated, old, stuck } = this.sort(part);
    const missingShare = Math.min(
      SHARES.missing + (missing.length * part.count) / this.travellers,
      SHARES.allMissing,
    );
    for (const [index, robot] of missing.entries()) {
      this.guide(robot, missing.length - index > LONGEST_QUEUE);
      if (budget.shouldPause()) yield;
      if (budget.shareOfTime >= missingShare) break;
    }
    for (const robot of outdated) {
      if (budget.shareOfTime >= SHARES.outdated) break;
      if (fleet.stalls[robot] <= HORIZON && wayAhead(floor, fleet, guides[robot], robot, walls))
        guides[robot].words[CHECKED_FOR] = fleet.revision;
      else this.guide(robot, outdated.length > LONGEST_QUEUE);
      if (budget.shouldPause()) yield;
    }
    const mostWork = budget.isTimed ? Infinity : router.work + RENEWAL_WORK * this.travellers;
    for (const robot of old) {
      if (budget.shareOfTime >= SHARES.old || router.work >= mostWork) break;
      this.guide(robot, false);
      if (budget.shouldPause()) yield;
    }
    return stuck.flatMap((robot) => {
      if (fleet.traits[robot] & JAMMED)
        return scatter(floor.graph, fleet, fleet.plans[robot * PLAN_LENGTH] >> 2, walls);
      const way =
        remainingCost(floor, fleet, guides[robot], robot) < Infinity &&
        wayAhead(floor, fleet, guides[robot], robot, walls);
      return way ? clearWay(floor.graph, fleet, way, walls) : [];
    });
  }

  /** The part's robots by what their guides need, those that have waited longest first. */
  private sort(part: Part): Record<'missing' | 'outdated' | 'old' | 'stuck', number[]> {
    const { floor, fleet, guides } = this;
    const { traits, plans, goals, revision } = fleet;
    const [missing, outdated, old, stuck]: number[][] = [[], [], [], []];
    for (let robot = 0; robot < traits.length; robot++) {
      if (goals[robot] === NONE || traits[robot] & HELD) continue;
      this.travellers++;
      if (robot % part.count !== part.index) continue;
      const { words } = guides[robot];
      const remaining = remainingCost(floor, fleet, guides[robot], robot);
      const hasChanged = words[MADE_FOR] !== revision;
      const isNearItsEnd = words[BEYOND] > 0 && remaining - words[BEYOND] < 2 * HORIZON * STEP;
      if (traits[robot] & STUCK) stuck.push(robot);
      if (this.router.obstacles.separate(plans[robot * PLAN_LENGTH] >> 2, goals[robot]))
        this.label(robot, NO_ROUTE);
      else if (Number.isNaN(remaining) || isNearItsEnd || (remaining === Infinity && hasChanged))
        missing.push(robot);
      else if (words[CHECKED_FOR] !== revision || (hasChanged && fleet.stalls[robot] > HORIZON))
        outdated.push(robot);
      else if (remaining < Infinity) old.push(robot);
    }
    const by =
      (field: number) =>
      (first: number, second: number): number =>
        guides[first].words[field] - guides[second].words[field];
    return {
      missing: missing.sort(by(MADE_AT)),
      outdated: outdated.sort(by(CHECKED_FOR)),
      old: old.sort(by(MADE_AT)),
      stuck,
    };
  }

  private guide(robot: number, isQuick: boolean): void {
    const { floor, fleet, router } = this;
    const guide = this.guides[robot];
    guide.clear();
    const turns = (fleet.traits[robot] & TURNS) > 0;
    const route = router.fill(guide, fleet.plans[robot * PLAN_LENGTH], fleet.goals[robot], turns, isQuick);
    if (route) addRoute(floor, route.arcs, route.cost, this.travellers);
    this.label(robot, route?.beyond ?? NO_ROUTE);
  }

  /** The trip is written last, so that a worker that dies leaves no half-made guide in use. */
  private label(robot: number, beyond: number): void {
    const { words } = this.guides[robot];
    const { time, revision, trips } = this.fleet;
    words[BEYOND] = beyond;
    words[MADE_AT] = time;
    words[MADE_FOR] = words[CHECKED_FOR] = revision;
    words[TRIP] = trips[robot];
  }
}
