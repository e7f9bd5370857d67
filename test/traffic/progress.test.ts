import { describe, expect, test } from 'vitest';
import { sharedPlanners } from '../support/harness.js';
import { worldOf } from '../support/oracles/moves-oracle.js';
import { canGetThrough } from '../support/oracles/traffic.js';
import { seeded, times } from '../support/random.js';
import { cellsOf, comb, maze, robotsOn, shelves, stepsToFinish, trafficOn } from './floors.js';

const plannerOf = sharedPlanners();

describe.each([undefined, 'east'])('with the heading %s', (heading) => {
  test('on tiny, crowded floors, every robot that can get through does', async () => {
    for (let seed = 0; seed < 20; seed++) {
      const random = seeded(seed);
      const rows = seed % 2 ? maze(random, 3, 2, random.below(2)) : comb(3, 1 + random.below(2));
      const robots = robotsOn(random, cellsOf(rows), 2 + random.below(3), () => heading);
      const traffic = await trafficOn(plannerOf, rows, robots, { seed });
      for (const { id, at } of robots) {
        const places = [at, ...robots.filter((other) => other.id !== id).map((other) => other.at)];
        const goals = times(random.pick([0, 2, 2]), () => ({ to: random.pick(cellsOf(rows)) }));
        traffic.send(
          id,
          goals.filter(({ to }) => canGetThrough(worldOf(rows, 4), places, to)),
        );
      }
      expect(await stepsToFinish(traffic, 10_000), `seed ${seed}`).toBeLessThan(Infinity);
    }
  });

  test('in long dead ends and one-lane mazes, all arrive although others stand idle', async () => {
    for (let seed = 0; seed < 9; seed++) {
      const random = seeded(seed);
      const rows = seed % 3 ? maze(random, 7, 7, seed % 3 === 1 ? 0 : 15) : comb(6, 10);
      const robots = robotsOn(random, cellsOf(rows), 9, () => heading);
      const traffic = await trafficOn(plannerOf, rows, robots, { seed });
      for (const { id } of robots)
        traffic.send(
          id,
          times(id % 3 ? 2 : 0, () => ({ to: random.pick(cellsOf(rows)), dwell: 1 })),
        );
      expect(await stepsToFinish(traffic, 2000), `seed ${seed}`).toBeLessThan(Infinity);
    }
  });

  test.each([0, 4])('thirty robots take turns at a station %i cells down a dead end', async (depth) => {
    const rows = [...times(depth, () => `${'#'.repeat(8)}.${'#'.repeat(8)}`), ...shelves(17, 13)];
    const robots = robotsOn(seeded(depth), cellsOf(rows), 30, () => heading);
    const traffic = await trafficOn(plannerOf, rows, robots);
    for (const { id } of robots)
      traffic.send(id, times(9, () => [{ to: [8, 0], dwell: 5 }, { to: [id % 17, depth + 12] }]).flat());
    // A turn takes the dwell, the way in and out, and a few steps to change over.
    for (let step = 0; step < 45 * (5 + 2 * depth + 6); step++) await traffic.step();
    expect(
      Math.min(...Array.from(traffic.checker.robots.values(), ({ errands }) => errands)),
    ).toBeGreaterThan(0);
  });
});

test('a solid jam in one-lane aisles dissolves, even with the least work for a step', async () => {
  const random = seeded(2);
  const rows = times(31, (y) => times(41, (x) => (x % 4 && y % 3 ? '#' : '.')).join(''));
  const cells = cellsOf(rows);
  const middle = cells.toSorted(
    ([x, y], [otherX, otherY]) => Math.hypot(x - 20, y - 15) - Math.hypot(otherX - 20, otherY - 15),
  );
  const robots = robotsOn(random, middle.slice(0, 240), 240, () => 'east');
  const traffic = await trafficOn(plannerOf, rows, robots, { iterations: 0 });
  let late = 0;
  for (let step = 0; step < 300; step++) {
    const { idle, arrived } = await traffic.step();
    for (const id of idle) traffic.send(id, [{ to: random.pick(cells) }]);
    if (step >= 200) late += arrived.length;
  }
  expect(late).toBeGreaterThan(420);
});

test('with a robot on half of the cells, errands are finished as fast late as early', async () => {
  const random = seeded(5);
  const rows = times(16, (y) => times(16, (x) => (x % 3 === 1 && y % 3 === 1 ? '#' : '.')).join(''));
  const robots = robotsOn(random, cellsOf(rows), 115, () => 'east');
  const traffic = await trafficOn(plannerOf, rows, robots);
  const counts = [0, 0, 0];
  for (let step = 0; step < 450; step++) {
    const { idle, arrived } = await traffic.step();
    for (const id of idle) traffic.send(id, [{ to: random.pick(cellsOf(rows)) }]);
    counts[Math.floor(step / 150)] += arrived.length;
  }
  expect(counts[0]).toBeGreaterThan(400);
  expect(counts[2]).toBeGreaterThan(0.9 * counts[0]);
});
