import { grid } from 'wayfleet';
import { worldOf } from '../support/oracles/moves-oracle.js';
import { checkedTraffic } from '../support/oracles/traffic.js';
import { times } from '../support/random.js';

export const HEADINGS = ['east', 'south', 'west', 'north'];

export const cellsOf = (rows) =>
  rows.flatMap((row, y) => [...row].flatMap((mark, x) => (mark === '.' ? [[x, y]] : [])));

/** One-lane passages. Without `loops` it is a tree. */
export function maze(random, across, down, loops = 0) {
  const marks = times(2 * down - 1, () => times(2 * across - 1, () => '#'));
  const dig = (x, y) => {
    marks[y][x] = '.';
    const ways = [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ];
    while (ways.length > 0) {
      const [[right, below]] = ways.splice(random.below(ways.length), 1);
      if (marks[y + 2 * below]?.[x + 2 * right] !== '#') continue;
      marks[y + below][x + right] = '.';
      dig(x + 2 * right, y + 2 * below);
    }
  };
  dig(0, 0);
  for (let loop = 0; loop < loops; loop++)
    marks[2 * random.below(down)][1 + 2 * random.below(across - 1)] = '.';
  return marks.map((row) => row.join(''));
}

/** Dead-end aisles off a cross aisle. */
export const comb = (teeth, depth, lanes = 1) => [
  ...times(lanes, () => '.'.repeat(2 * teeth - 1)),
  ...times(depth, () => '.#'.repeat(teeth).slice(0, -1)),
];

/** Shelves with one-lane aisles between them, below an open strip. */
export const shelves = (width, height) =>
  times(height, (y) => times(width, (x) => (y > 3 && y % 3 !== 0 && x % 8 !== 0 ? '#' : '.')).join(''));

/** On different places. `headingOf` gives each its heading, or nothing. */
export function robotsOn(random, places, count, headingOf = () => undefined) {
  const free = [...places];
  return times(count, (id) => ({
    id,
    at: free.splice(random.below(free.length), 1)[0],
    heading: headingOf(id),
  }));
}

/** Traffic on a grid with four moves, whose every step is checked. */
export async function trafficOn(plannerOf, rows, robots, options) {
  const planner = await plannerOf(grid({ rows, moves: 4 }));
  return { planner, ...checkedTraffic(await planner.traffic(robots, options), worldOf(rows, 4), robots) };
}

/** How many steps it takes until no robot has anything to do, or `Infinity`. */
export async function stepsToFinish(traffic, most) {
  for (let steps = 1; steps <= most; steps++) {
    const { ids, idle } = await traffic.step();
    if (idle.length === ids.length) return steps;
  }
  return Infinity;
}
