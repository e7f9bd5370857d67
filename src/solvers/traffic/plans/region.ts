import { Random } from '../../../core/random.js';
import type { DistanceTable } from '../../mapf/distances.js';
import { type Fleet, type Part, PLAN_LENGTH, PRESENT } from '../fleet.js';
import type { Floor } from '../floor/floor.js';

const MOST_LEVEL = 2 ** 30;
/** A robot that is always in the middle must not always be on a border, so borders move by up to this many steps. */
const MOST_SHIFT = 4;

/**
 * The nodes on which one worker plans in one step. Regions are bands of distance from a landmark, with equally many
 * robots, and lie elsewhere in each step.
 */
export class Region {
  private readonly levels: DistanceTable;
  private readonly lowest: number = 0;
  private readonly highest: number = MOST_LEVEL;

  constructor({ landmarks }: Floor, { traits, plans, time }: Fleet, { index, count }: Part) {
    const random = new Random(time);
    const levels = random.pick(landmarks);
    this.levels = levels;
    if (count === 1) return;
    const present = Int32Array.from(traits.keys()).filter((robot) => traits[robot] & PRESENT);
    const sorted = present.map((robot) => levels[plans[robot * PLAN_LENGTH] >> 2]).sort();
    const shift = random.between(-MOST_SHIFT, MOST_SHIFT);
    const border = (band: number): number =>
      (sorted[Math.floor((band * sorted.length) / count)] ?? 0) + shift;
    if (index > 0) this.lowest = border(index);
    if (index + 1 < count) this.highest = border(index + 1);
  }

  has(node: number): boolean {
    return this.levels[node] >= this.lowest && this.levels[node] < this.highest;
  }
}
