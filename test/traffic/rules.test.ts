import { expect, test } from 'vitest';
import { graph, grid } from 'wayfleet';
import { sharedPlanners } from '../support/harness.js';
import { gridWorld, worldOf } from '../support/oracles/moves-oracle.js';
import { checkedTraffic, graphWorld, stepsAlone } from '../support/oracles/traffic.js';
import { seeded, times } from '../support/random.js';
import { cellsOf, HEADINGS, maze, robotsOn, stepsToFinish, trafficOn } from './floors.js';

const plannerOf = sharedPlanners();
const LIMITS = [{}, { timeLimitMs: 0 }, { timeLimitMs: 4 }, { iterations: 0 }, { iterations: 300 }];

test.each(times(10, (seed) => seed))(
  'every step is legal amid edits, holds, comings and goings (seed %i)',
  async (seed) => {
    const random = seeded(seed);
    const [moves, side] = [seed % 3 ? 4 : 8, seed < 5 ? 13 : 50];
    const marks = times(side, () => times(side, () => (random.fraction() < 0.2 ? '#' : '.')));
    const rows = () => marks.map((row) => row.join(''));
    const world = gridWorld((x, y) => marks[y]?.[x] === '.', moves);
    const anywhere = () => [random.below(side), random.below(side)];
    const headingOf = () => (moves === 4 ? random.pick([undefined, ...HEADINGS]) : undefined);
    const robots = robotsOn(random, cellsOf(rows()), 70, headingOf);
    const planner = await plannerOf(grid({ rows: rows(), moves }));
    const traffic = checkedTraffic(
      await planner.traffic(robots, { seed, ...LIMITS[seed % 5] }),
      world,
      robots,
    );
    const present = traffic.checker.robots;
    const stations = times(3, anywhere);
    const send = (id) =>
      traffic.send(
        id,
        times(random.below(3), () => ({
          to: random.below(4) ? anywhere() : random.pick(stations),
          dwell: random.pick([0, 0, 2, 7]),
        })),
      );
    let nextId = robots.length;
    function interfere() {
      const id = random.pick([...present.keys()]);
      const at = anywhere();
      const isFree =
        marks[at[1]][at[0]] === '.' && ![...present.values()].some((robot) => `${robot.at}` === `${at}`);
      random.pick([
        () => send(id),
        () => traffic.hold(id),
        () => [...present.keys()].map(traffic.release),
        () => traffic.remove(id),
        () => isFree && traffic.add({ id: nextId++, at, heading: headingOf() }),
      ])();
    }
    for (const { id } of robots) send(id);
    for (let step = 0; step < 120; step++) {
      if (random.below(4) === 0) {
        const [x, y] = anywhere();
        marks[y][x] = marks[y][x] === '.' ? '#' : '.';
        planner.edit([marks[y][x] === '.' ? { open: [x, y] } : { block: [x, y] }]);
      }
      interfere();
      const stepping = traffic.step();
      // By now the step has begun, and no worker has been heard.
      for (let turn = 0; turn < 8; turn++) await null;
      interfere();
      for (const id of (await stepping).idle) if (random.below(3) === 0) send(id);
    }
    expect(traffic.checker.errands).toBeGreaterThan(3);
  },
);

test.each(times(6, (seed) => seed))(
  'on a graph with one-way edges, no robot is pushed away from its goal for good (seed %i)',
  async (seed) => {
    const random = seeded(seed);
    const ring = times(60, (node) => ({ from: node, to: (node + 1) % 60, directed: true }));
    const chords = times(40, () => ({
      from: random.below(60),
      to: random.below(60),
      directed: random.below(2) === 0,
    }));
    const traps = times(20, (trap) => ({ from: random.below(60), to: 100 + trap, directed: true }));
    const edges = [...ring, ...chords, ...traps]
      .filter(({ from, to }) => from !== to)
      .map((edge) => ({ ...edge, cost: 1 }));
    const robots = robotsOn(
      random,
      times(60, (node) => node),
      20,
    );
    const planner = await plannerOf(graph({ edges }));
    const traffic = checkedTraffic(
      await planner.traffic(robots, LIMITS[seed % 3]),
      graphWorld(edges),
      robots,
    );
    for (const { id } of robots)
      traffic.send(
        id,
        times(id % 4 ? 4 : 0, () => ({ to: random.below(60), dwell: random.below(2) })),
      );
    expect(await stepsToFinish(traffic, 2000)).toBeLessThan(Infinity);
  },
);

test('a robot alone takes the fewest steps, also on a way that is longer than one guide', async () => {
  const random = seeded(3);
  for (const [index, rows] of [
    ...times(6, () => maze(random, 8, 8, 20)),
    maze(random, 40, 40),
    maze(random, 40, 40),
  ].entries()) {
    const [robot] = robotsOn(random, cellsOf(rows), 1, () => (index % 2 ? random.pick(HEADINGS) : undefined));
    const to = random.pick(cellsOf(rows));
    const traffic = await trafficOn(plannerOf, rows, [robot]);
    traffic.send(0, [{ to }]);
    expect(await stepsToFinish(traffic, 3000)).toBe(stepsAlone(worldOf(rows, 4), robot, to));
  }
});

test('without a time limit, the steps depend only on the seed', async () => {
  const rows = times(60, () => '.'.repeat(60));
  async function run(options, workers) {
    const random = seeded(1);
    const robots = robotsOn(random, cellsOf(rows), 1100, () => 'east');
    const traffic = await trafficOn(
      (map) => plannerOf(map, { workers, pool: undefined }),
      rows,
      robots,
      options,
    );
    for (const { id, at } of robots) traffic.send(id, [{ to: [at[1], 59 - at[0]] }]);
    for (let step = 0; step < 4; step++) await traffic.step();
    return traffic.step();
  }
  const first = await run({}, 2);
  expect(await run({}, 0)).toEqual(first);
  expect(await run({ seed: 2 }, 1)).not.toEqual(first);
});
