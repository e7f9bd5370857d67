import { giveWay } from '../../../core/give-way.js';
import { lengthOf } from '../../exact-math.js';
import { directionOf } from '../arrays/geometry.js';
import { costMask } from '../arrays/grid-data.js';
import { followLine, Line } from '../arrays/line.js';
import type { Movement } from '../arrays/movement.js';
import { BY_LINK, pointX, pointY } from '../model/grid-path.js';
import type { PathBuilder } from './path-builder.js';

/** A point that cannot be reached in a straight line may hide later ones that can. */
const MISSES_TO_ALLOW = 6;
const MOST_PASSES = 3;
/** Lets a straight segment replace steps that cost the same, but for rounding. */
const ROUNDING = 1 + 1e-12;

interface Waypoint {
  readonly point: number;
  /** Of the segment that ends here. */
  readonly cost: number;
}

/** Joins the path's points by straight segments wherever that is no dearer, and returns the cost saved. */
export function smooth(pathBuilder: PathBuilder, movement: Movement, costs: Float64Array): number {
  const points = Array.from(pathBuilder.points.values.subarray(0, pathBuilder.points.length)).reverse();
  const stepped = points.map((point, index) => ({
    point,
    cost: index === 0 || point & BY_LINK ? 0 : costOfSteps(pathBuilder, points[index - 1], point),
  }));
  let waypoints: Waypoint[] = stepped;
  for (let pass = 0, before = Infinity; pass < MOST_PASSES && waypoints.length < before; pass++) {
    before = waypoints.length;
    waypoints = pullTight(waypoints, movement, costs);
  }
  pathBuilder.points.length = 0;
  for (const { point } of waypoints.toReversed()) pathBuilder.points.push(point);
  const totalOf = (list: Waypoint[]): number => list.reduce((sum, { cost }) => sum + cost, 0);
  return Math.max(0, totalOf(stepped) - totalOf(waypoints));
}

function pullTight(waypoints: Waypoint[], movement: Movement, costs: Float64Array): Waypoint[] {
  const kept = [waypoints[0]];
  for (let snap = 0; snap + 1 < waypoints.length; ) {
    let farthest = snap + 1;
    let best = waypoints[farthest];
    let costSoFar = 0;
    for (let index = snap + 1; index < waypoints.length && index <= farthest + MISSES_TO_ALLOW; index++) {
      const { point, cost } = waypoints[index];
      if (point & BY_LINK) break;
      costSoFar += cost;
      const direct = index > snap + 1 ? costOfLine(movement, costs, waypoints[snap].point, point) : Infinity;
      if (direct > costSoFar * ROUNDING) continue;
      farthest = index;
      best = { point, cost: direct };
    }
    giveWay();
    kept.push(best);
    snap = farthest;
  }
  return kept;
}

function costOfSteps(pathBuilder: PathBuilder, from: number, to: number): number {
  const across = pointX(from) - pointX(to);
  const down = pointY(from) - pointY(to);
  const direction = directionOf(across, down);
  const sum = pathBuilder.sumOf(
    pointX(to),
    pointY(to),
    direction,
    Math.max(Math.abs(across), Math.abs(down)),
  );
  return direction % 2 === 1 ? Math.SQRT2 * sum : sum;
}

/** Its length in each cell times that cell's cost; `Infinity` if it touches a wall or crosses a barrier. */
function costOfLine(movement: Movement, costs: Float64Array, from: number, to: number): number {
  const line = new Line(pointX(from), pointY(from), pointX(to), pointY(to));
  const mask = costMask(costs);
  let meanCost = 0;
  let share = 0;
  const obstacle = followLine(movement, line, (leaving) => {
    meanCost += (line.enteredAt - share) * costs[leaving & mask];
    share = line.enteredAt;
  });
  if (obstacle >= 0) return Infinity;
  meanCost += (1 - share) * costs[movement.layout.cellAt(line.x, line.y) & mask];
  return meanCost * lengthOf(pointX(to) - pointX(from), pointY(to) - pointY(from));
}
