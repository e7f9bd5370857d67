import { seeded, times } from './random.js';

const drawing = (width, height, isWall = (_x, _y) => false) =>
  times(height, (y) => times(width, (x) => (isWall(x, y) ? '#' : '.')).join(''));

/** Agents in a loose block of so many rows, whose top left is at the corner. */
const block = (random, count, [left, top], rows, spacing = 1) =>
  times(count, (index) => ({
    at: [Math.floor(index / rows), index % rows].map(
      (step, axis) => [left, top][axis] + spacing * step + 0.1 * (random.fraction() - 0.5),
    ),
  }));

/** Each gives `rows`, and `agents` with `at`, `to` and perhaps `radius` and `speed`. `mostRatio` is of the free walk. */
export const CROWD_SCENES = {
  circle(random) {
    const agents = times(200, (index) => {
      const angle = (2 * Math.PI * (index + 0.2 * random.fraction())) / 200;
      const [x, y] = [40 * Math.cos(angle), 40 * Math.sin(angle)];
      return { at: [50 + x, 50 + y], to: [50 - x, 50 - y] };
    });
    return { rows: drawing(101, 101), agents, mostRatio: 1.6 };
  },
  corridor(random) {
    const sides = [block(random, 200, [0, 1], 10), block(random, 200, [100, 1], 10)];
    const agents = sides.flatMap((side, index) =>
      side.map(({ at }) => ({ at, to: [Math.round(at[0]) + (index ? -100 : 100), Math.round(at[1])] })),
    );
    return { rows: drawing(120, 12, (_, y) => y === 0 || y === 11), agents, mostRatio: 1.6 };
  },
  door(random) {
    const agents = block(random, 400, [8, 20], 20).map((agent) => ({ ...agent, to: [65, 30] }));
    return { rows: drawing(90, 60, (x, y) => x === 40 && Math.abs(y - 30) > 1), agents, mostRatio: 3.5 };
  },
  point(random) {
    const agents = block(random, 500, [5, 25], 25, 1.2).map((agent) => ({ ...agent, to: [75, 40] }));
    return { rows: drawing(100, 80), agents, mostRatio: 1.6 };
  },
  'mixed crossing'(random) {
    const sized = (agent) => ({
      ...agent,
      radius: random.pick([0.25, 0.4, 0.4, 0.7, 1]),
      speed: random.pick([3, 4, 5]),
    });
    const across = block(random, 80, [3, 35], 8, 2.2).map(({ at }) => ({ at, to: [at[0] + 65, at[1]] }));
    const down = across.map(({ at, to }) => ({ at: at.toReversed(), to: to.toReversed() }));
    return { rows: drawing(95, 95), agents: [...across, ...down].map(sized), mostRatio: 1.6 };
  },
  'mixed among pillars'(random) {
    const isWall = (x, y) => x > 30 && x < 75 && (x + (Math.floor(y / 9) % 2) * 4) % 9 < 3 && y % 9 < 3;
    const agents = block(random, 150, [3, 12], 15, 2).map((agent) => ({
      ...agent,
      radius: random.pick([0.3, 0.4, 0.5, 0.9]),
      to: [95, 25],
    }));
    return { rows: drawing(115, 54, isWall), agents, mostRatio: 1.6 };
  },
};

export const crowdScene = (name, seed) => CROWD_SCENES[name](seeded(seed));
