import type { Steps } from '../../core/steps.js';
import { NONE } from '../../core/structures/agent-graph.js';
import type { Budget } from '../budget.js';
import { type Fleet, HELD, PLAN_LENGTH, TURNS } from './fleet.js';
import type { Floor } from './floor.js';
import { BEYOND, ERRAND, type Guide, MADE_AT, NO_ROUTE, OFF_GUIDE, REVISION } from './guides.js';
import { addRoute } from './lanes.js';
import type { Router } from './router.js';
import { HORIZON, STEP, T } from './settings.js';

/** With no time limit, a step renews guides that still serve until it has settled this many poses. */
const RENEWAL_WORK = { changed: 200_000, unchanged: 100 };
/** Of a step's time, guides that robots cannot do without may take the first share, and others the second. */
const SHARES = { needed: 0.7, renewed: T.refresh };

/** One of the equal parts into which a step's work is divided. */
export interface Part {
  readonly index: number;
  readonly count: number;
}

/** The cost from a robot's pose to its goal: `Infinity` if there is no route, and `NaN` if its guide does not say. */
export function remainingCost({ graph }: Floor, fleet: Fleet, guide: Guide, robot: number): number {
  if (fleet.goals[robot] === NONE || guide.words[ERRAND] !== fleet.errands[robot]) return Number.NaN;
  if (guide.words[BEYOND] === NO_ROUTE) return Infinity;
  const pose = fleet.plans[robot * PLAN_LENGTH];
  const cost = guide.costs[guide.find(graph.spots[pose >> 2]) + (pose & 3)];
  return cost === OFF_GUIDE ? Number.NaN : cost + guide.words[BEYOND];
}

/** Gives guides to the part's robots that lack one, and then renews the oldest, which teaches the lanes. */
export function* guideRobots(
  floor: Floor,
  fleet: Fleet,
  guides: readonly Guide[],
  router: Router,
  part: Part,
  budget: Budget,
): Steps<void> {
  const { traits, plans, goals } = fleet;
  const [needed, renewable]: number[][] = [[], []];
  let travellers = 0;
  router.walls.fill(0);
  for (let robot = 0; robot < traits.length; robot++) {
    if (traits[robot] & HELD) router.walls[plans[robot * PLAN_LENGTH] >> 2] = 1;
    if (goals[robot] === NONE || traits[robot] & HELD) continue;
    travellers++;
    if (robot % part.count !== part.index) continue;
    const remaining = remainingCost(floor, fleet, guides[robot], robot);
    const { words } = guides[robot];
    const isOutdated = words[REVISION] !== fleet.revision;
    const isNearItsEnd = words[BEYOND] > 0 && remaining - words[BEYOND] < 2 * HORIZON * STEP;
    if (Number.isNaN(remaining) || isNearItsEnd || (isOutdated && fleet.stalls[robot] > 2))
      needed.push(robot);
    else if (isOutdated || (remaining < Infinity && fleet.time - words[MADE_AT] >= T.age))
      renewable.push(robot);
  }

  function guide(robot: number): void {
    const { words } = guides[robot];
    guides[robot].clear();
    const arcs = router.fill(
      guides[robot],
      plans[robot * PLAN_LENGTH],
      goals[robot],
      (traits[robot] & TURNS) > 0,
    );
    if (arcs.length > 0) addRoute(floor, arcs, travellers);
    [words[MADE_AT], words[REVISION]] = [fleet.time, fleet.revision];
    // Last, so that a worker that dies leaves no half-made guide in use.
    words[ERRAND] = fleet.errands[robot];
  }

  const oldestFirst = (first: number, second: number): number =>
    guides[first].words[MADE_AT] - guides[second].words[MADE_AT];
  for (const robot of needed.sort(oldestFirst)) {
    guide(robot);
    if (budget.shouldPause()) yield;
    if (budget.shareOfTime >= SHARES.needed) return;
  }
  const [workBefore, shareBefore] = [router.work, budget.shareOfTime];
  for (const robot of renewable.sort(oldestFirst)) {
    const isOutdated = guides[robot].words[REVISION] !== fleet.revision;
    const mostWork = isOutdated ? RENEWAL_WORK.changed : RENEWAL_WORK.unchanged * travellers;
    const isOver = budget.isTimed
      ? budget.shareOfTime >= Math.max(SHARES.renewed, shareBefore + T.x)
      : router.work - workBefore >= mostWork;
    if (isOver) return;
    guide(robot);
    if (budget.shouldPause()) yield;
  }
}
