import { type Fleet, PLAN_LENGTH, TURNS } from '../fleet.js';
import { type Floor, NO_HEADING, turnsBetween } from '../floor/floor.js';
import { STEP } from '../settings.js';
import type { Guide } from './guides.js';

/** The lanes' costs drift, so a step may cost this much more than a guide says. */
const DRIFT = 2 * STEP;

/** The nodes along which its guide leads a robot, from its own on. Nothing if a wall or an edit has broken that way. */
export function wayAhead(
  floor: Floor,
  fleet: Fleet,
  guide: Guide,
  robot: number,
  walls: Uint8Array,
): number[] | undefined {
  const { starts, heads, spots } = floor.graph;
  const turns = (fleet.traits[robot] & TURNS) > 0;
  let pose = fleet.plans[robot * PLAN_LENGTH];
  const way = [pose >> 2];
  for (let value = guide.costFrom(spots[pose >> 2], pose & 3); value > 0; ) {
    const from = pose;
    const fromValue = value;
    let least = value + DRIFT;
    for (let arc = starts[from >> 2]; arc < starts[(from >> 2) + 1]; arc++) {
      const heading = turns ? floor.headings[arc] : 0;
      if (heading === NO_HEADING || walls[heads[arc]]) continue;
      const next = guide.costFrom(spots[heads[arc]], heading);
      const total = STEP * turnsBetween(from, heading) + floor.costs[arc] + next;
      if (next < fromValue && total < least) [least, pose, value] = [total, 4 * heads[arc] + heading, next];
    }
    if (pose === from) return undefined;
    way.push(pose >> 2);
  }
  return way;
}
