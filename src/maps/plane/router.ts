import type { SearchState } from '../../core/structures/search-state.js';
import { lengthOf } from '../exact-math.js';
import { ExpansionBudget } from '../expansion-budget.js';
import { MAX_COST_ROUNDING, type Outcome, PLACE_NUMBERS, type Query } from '../query.js';
import { Locator, type Spot } from './mesh/locator.js';
import type { Mesh } from './mesh/mesh.js';
import { ON_EDGE, type PlaneFacts } from './mesh/scene.js';
import type { Point } from './model/types.js';
import { CornerSearch, type KnownLines } from './search/corner-search.js';
import type { VisibilityGraph } from './search/visibility.js';

interface Target {
  readonly spot: Spot;
  readonly goal: number;
}

function distance(from: Point, to: Point): number {
  return lengthOf(to[0] - from[0], to[1] - from[1]);
}

/** Answers trips on a plane. */
export class PlaneRouter {
  private readonly facts: PlaneFacts;
  private readonly mesh: Mesh;
  private readonly locator: Locator;
  private readonly budget: ExpansionBudget = new ExpansionBudget();
  private readonly withGraph: CornerSearch | undefined;
  private readonly withoutGraph: CornerSearch;

  constructor(
    facts: PlaneFacts,
    mesh: Mesh,
    graph: VisibilityGraph | undefined,
    state: SearchState,
    knownLines: () => KnownLines,
  ) {
    this.facts = facts;
    this.mesh = mesh;
    this.locator = new Locator(mesh);
    this.withGraph = graph && new CornerSearch(mesh, graph, state, this.budget, knownLines);
    this.withoutGraph = new CornerSearch(mesh, undefined, state, this.budget, knownLines);
  }

  get bytes(): number {
    return this.withoutGraph.bytes + (this.withGraph?.bytes ?? 0);
  }

  route({ settings, values, from, goals, goalCount }: Query, outcome: Outcome): void {
    const { budget } = this;
    const search = (settings.algorithm !== 'corners' && this.withGraph) || this.withoutGraph;
    const starts = this.startsAt([values[from], values[from + 1]], settings.snapStart);
    const points: Point[] = [];
    const targets: Target[] = [];
    let isAnyInside = false;
    for (let goal = 0; goal < goalCount; goal++) {
      points.push([values[goals + PLACE_NUMBERS * goal], values[goals + PLACE_NUMBERS * goal + 1]]);
      const spots = this.spotsAt(points[goal]);
      isAnyInside ||= spots !== undefined;
      for (const spot of spots ?? []) targets.push({ spot, goal });
    }
    const needsGoal = goalCount > 0 && !settings.nearest;
    const mayFallShort = settings.nearest && settings.maxExpansions < Infinity;
    budget.begin(settings.maxExpansions, settings.trace || mayFallShort ? outcome.trace : undefined);
    if (!starts || (needsGoal && !isAnyInside)) outcome.status = 'outside';
    else if (starts.length === 0) outcome.status = 'blocked-start';
    else if (needsGoal && targets.length === 0) outcome.status = 'blocked-goal';
    else if (this.findShortest(search, starts, targets, outcome)) outcome.status = 'found';
    else if (
      settings.nearest &&
      !budget.isSpent &&
      this.findShortest(search, starts, this.closest(starts, points), outcome)
    )
      outcome.status = 'partial';
    if (budget.isSpent) outcome.status = 'limit-reached';
    outcome.exact = !settings.approximate && !settings.smooth;
    outcome.expansions = budget.expansions;
    if (outcome.trace.length > 0) this.placeTrace(outcome);
    if (starts && budget.isSpent && mayFallShort) this.fallShort(search, starts, points, outcome);
    if (!settings.trace) outcome.trace.length = 0;
    if (outcome.cost <= settings.maxCost * MAX_COST_ROUNDING) return;
    outcome.status = settings.nearest ? 'partial' : 'limit-reached';
    cutShort(outcome, settings.maxCost);
  }

  /** Goes to the corner that is closest to a goal, of those that the search came to. */
  private fallShort(search: CornerSearch, starts: Spot[], goals: readonly Point[], outcome: Outcome): void {
    const { values, length } = outcome.trace;
    const corners = Array.from(
      { length: length / 2 },
      (_, index): Point => [values[2 * index], values[2 * index + 1]],
    );
    const { place, goal } = [starts[0].point, ...corners]
      .flatMap((place) => goals.map((point, goal) => ({ place, goal, gap: distance(place, point) })))
      .reduce((best, next) => (next.gap < best.gap ? next : best));
    this.budget.begin(Infinity, undefined);
    outcome.path.length = 0;
    const targets = this.closest(starts, [place]).map(({ spot }) => ({ spot, goal }));
    if (this.findShortest(search, starts, targets, outcome)) outcome.status = 'partial';
  }

  /** Nothing for a point outside the bounds. */
  private spotsAt(point: Point): Spot[] | undefined {
    const { bounds } = this.facts;
    const isOutside =
      bounds &&
      (point[0] < bounds[0] || point[1] < bounds[1] || point[0] > bounds[2] || point[1] > bounds[3]);
    return isOutside ? undefined : this.locator.spotsAt(point);
  }

  private startsAt(point: Point, snaps: boolean): Spot[] | undefined {
    const spots = this.spotsAt(point);
    if (!snaps || spots?.length !== 0) return spots;
    return this.locator.closestFree(point, Infinity, () => true).map(({ spot }) => spot);
  }

  private closest(starts: readonly Spot[], points: readonly Point[]): Target[] {
    const isReachable = (region: number): boolean => starts.some((start) => start.region === region);
    const found = points.flatMap((point, goal) =>
      this.locator.closestFree(point, Infinity, isReachable).map((close) => ({ ...close, goal })),
    );
    const least = found.reduce((smallest, close) => Math.min(smallest, close.distance), Infinity);
    return found.filter((close) => close.distance <= least + ON_EDGE / 4);
  }

  /** Fills in the outcome's path and cost, or returns false. */
  private findShortest(
    search: CornerSearch,
    starts: readonly Spot[],
    targets: Target[],
    outcome: Outcome,
  ): boolean {
    const { userPoints } = this.mesh;
    const from = starts[0].point;
    let best: Point[] | undefined;
    if (targets.length > 1)
      targets.sort((first, second) => distance(from, first.spot.point) - distance(from, second.spot.point));
    for (const { spot, goal } of targets) {
      for (const start of starts) {
        const mayBeShorter = !best || distance(start.point, spot.point) < outcome.cost;
        const corners = mayBeShorter && start.region === spot.region ? search.run(start, spot) : undefined;
        if (!corners) continue;
        const path = [start.point];
        for (let index = corners.length - 1; index >= 0; index--)
          extend(path, [userPoints[2 * corners[index]], userPoints[2 * corners[index] + 1]]);
        extend(path, spot.point);
        let cost = 0;
        for (let index = 1; index < path.length; index++) cost += distance(path[index - 1], path[index]);
        if (best && cost >= outcome.cost) continue;
        best = path;
        outcome.cost = cost;
        outcome.goal = goal;
      }
    }
    for (const point of best ?? []) {
      outcome.path.push(point[0]);
      outcome.path.push(point[1]);
    }
    return best !== undefined;
  }

  private placeTrace({ trace }: Outcome): void {
    const corners = trace.copy();
    trace.length = 0;
    for (const corner of corners) trace.append(this.mesh.userPoints, 2 * corner, 2 * corner + 2);
  }
}

/** Ends the path where it has cost `most`. */
function cutShort(outcome: Outcome, most: number): void {
  const { path } = outcome;
  const { values } = path;
  let left = most;
  let end = 0;
  for (; left > 0 && end + 2 < path.length; end += 2) {
    const length = lengthOf(values[end + 2] - values[end], values[end + 3] - values[end + 1]);
    const share = Math.min(1, left / length);
    left -= length;
    for (const axis of share < 1 ? [end, end + 1] : [])
      values[axis + 2] = values[axis] + share * (values[axis + 2] - values[axis]);
  }
  path.length = end + 2;
  outcome.cost = most;
}

/** Adds a point, and drops the one before if the path goes straight on through it. */
function extend(path: Point[], point: Point): void {
  const last = path[path.length - 1];
  if (last[0] === point[0] && last[1] === point[1]) return;
  const before = path.length > 1 ? path[path.length - 2] : undefined;
  if (before && (last[0] - before[0]) * (point[1] - last[1]) === (last[1] - before[1]) * (point[0] - last[0]))
    path.pop();
  path.push(point);
}
