import { expect, test } from 'vitest';
import { graph, grid, plane } from 'wayfleet';
import { plannerFor, runNode, sharedPlanners } from '../support/harness.js';
import { seeded, times } from '../support/random.js';
import { cellsOf, robotsOn, stepsToFinish, trafficOn } from './floors.js';

const plannerOf = sharedPlanners();
const RING = ['.......', '.#####.', '.......'];
const pair = [
  { id: 'a', at: [0, 0] },
  { id: 'b', at: [3, 0] },
];

test('a held robot is driven round from the next step, and one that it cuts off is reported and keeps its goal', async () => {
  const traffic = await trafficOn(plannerOf, RING, [...pair, { id: 'c', at: [3, 2] }]);
  traffic.send('a', [{ to: [6, 0] }]);
  await traffic.step();
  traffic.hold('b');
  expect((await traffic.step()).places[0]).toEqual([0, 0]);
  traffic.hold('c');
  expect((await traffic.step()).unreachable).toEqual(['a']);
  traffic.release('c');
  expect((await traffic.step()).unreachable).toEqual([]);
  expect(await stepsToFinish(traffic, 60)).toBeLessThan(Infinity);
});

test('walls cut robots off from the next step, even under a robot or on its goal, and the others go on', async () => {
  const planner = await plannerOf(grid({ rows: RING, moves: 4 }));
  const traffic = await planner.traffic([...pair, { id: 'c', at: [3, 2] }, { id: 'd', at: [6, 2] }]);
  for (const [id, to] of Object.entries({ a: [5, 0], b: [1, 0], c: [0, 1], d: [6, 1] }))
    traffic.send(id, [{ to }]);
  const walls = [
    [3, 0],
    [0, 1],
  ];
  planner.edit(walls.map((block) => ({ block })));
  expect(await traffic.step()).toMatchObject({
    unreachable: ['a', 'b', 'c'],
    arrived: ['d'],
    places: [
      [0, 0],
      [3, 0],
      [3, 2],
      [6, 1],
    ],
  });
  planner.edit(walls.map((open) => ({ open })));
  expect((await traffic.step()).unreachable).toEqual([]);
  expect(await stepsToFinish(traffic, 200)).toBeLessThan(Infinity);
});

test('a goal behind a one-way edge is reported', async () => {
  const planner = await plannerOf(graph({ edges: [{ from: 'dock', to: 'yard', cost: 1, directed: true }] }));
  const traffic = await planner.traffic([{ id: 1, at: 'yard' }]);
  traffic.send(1, [{ to: 'dock' }]);
  expect(await traffic.step()).toMatchObject({ places: ['yard'], unreachable: [1] });
});

test('robots keep off what their profile forbids, in the places of the map', async () => {
  const legend = { '~': { tag: 'wet' } };
  const map = grid({
    rows: ['.~.', '...'],
    legend,
    moves: 4,
    firstCell: [10, 20],
    profiles: { dry: { costs: { wet: 'wall' } } },
  });
  const traffic = await (await plannerOf(map)).traffic([{ id: 1, at: [10, 20] }], { profile: 'dry' });
  traffic.send(1, [{ to: [12, 20] }]);
  const steps = await Promise.all(times(4, () => traffic.step()));
  expect(steps.map(({ places }) => `${places}`)).toEqual(['10,21', '11,21', '12,21', '12,20']);
});

test('a bad call names its cause and changes nothing', async () => {
  const planner = await plannerOf(grid({ rows: RING, moves: 4 }));
  for (const [robot, message] of [
    [{ id: 'c', at: [3, 0] }, /robot "c": the robot "b" already stands on \[3, ?0\]/],
    [{ id: 'c', at: [1, 1] }, /robot "c": the start \[1, ?1\] is on a wall/],
    [{ id: 'c', at: [9, 0] }, /off the map/],
    [{ id: 'a', at: [1, 0] }, /already a robot with the id "a"/],
    [{ id: 'c', at: [1, 0], heading: 'up' }, /heading: .*"east"/],
    [{ at: [1, 0] }, /id: expected/],
  ]) {
    await expect(planner.traffic([...pair, robot])).rejects.toThrow(message);
    const traffic = await planner.traffic(pair);
    expect(() => traffic.add(robot)).toThrow(message);
    expect(traffic.size).toBe(2);
  }
  const traffic = await planner.traffic(pair);
  for (const call of ['send', 'hold', 'release', 'remove'])
    expect(() => traffic[call]('z', [])).toThrow(`${call}: there is no robot with the id "z"`);
  traffic.send('a', [{ to: [1, 0] }]);
  expect(() => traffic.send('a', [{ to: [0, 1] }, { to: [0, 9] }])).toThrow(
    /robot "a": goal 1: \[0, ?9\] is off the map/,
  );
  expect(() => traffic.send('a', [{ to: [0, 1], dwell: 0.5 }])).toThrow(/dwell/);
  expect((await traffic.step()).arrived).toEqual(['a']);
});

test('it says which maps and profiles it needs', async () => {
  const eight = await plannerOf(grid({ rows: RING, profiles: { wide: { size: 2 } } }));
  await expect(eight.traffic([{ id: 1, at: [0, 0], heading: 'east' }])).rejects.toThrow(
    'a heading needs a grid with four moves',
  );
  await expect(eight.traffic(pair, { profile: 'wide' })).rejects.toThrow(
    /^traffic: .*one cell, and this profile has size 2/,
  );
  await expect((await plannerOf(plane({ obstacles: [] }))).traffic([])).rejects.toThrow(
    /traffic: .*a grid or a graph/,
  );
});

test('it can start empty, and ends with close, its signal or its planner', async () => {
  const controller = new AbortController();
  const planner = await plannerOf(grid({ rows: RING }));
  const ends = [
    (traffic) => traffic.close(),
    () => controller.abort(new Error('closed by hand')),
    () => planner.close(),
  ];
  for (const [index, end] of ends.entries()) {
    const traffic = await planner.traffic([], index === 1 ? { signal: controller.signal } : {});
    expect((await traffic.step()).places).toEqual([]);
    traffic.add(pair[0]);
    const refused = expect(traffic.step()).rejects.toThrow(/closed/);
    await end(traffic);
    await refused;
    expect(() => traffic.hold('a')).toThrow(/closed/);
  }
});

test('it keeps within a tight memory limit, refuses what cannot fit, and gives the memory back', async () => {
  const memoryLimit = 12 * 2 ** 20;
  const rows = times(100, () => '.'.repeat(100));
  const planner = await plannerFor(grid({ rows, moves: 4 }), { memoryLimit });
  const robots = robotsOn(seeded(1), cellsOf(rows), 3000);
  await expect(planner.traffic(robots)).rejects.toThrow(
    /3000 robots on this map need a memoryLimit that is \d+ MiB higher/,
  );
  for (let round = 0; round < 2; round++) {
    const traffic = await planner.traffic(robots.slice(0, 500));
    for (const { id, at } of robots.slice(0, 500)) traffic.send(id, [{ to: [(at[0] + 40) % 100, at[1]] }]);
    expect(await stepsToFinish(traffic, 150)).toBeLessThan(Infinity);
    const { sharedBytes, scratchBytes } = planner.stats().memory;
    expect(sharedBytes).toBeGreaterThan(memoryLimit / 3);
    expect(sharedBytes + scratchBytes).toBeLessThanOrEqual(memoryLimit);
    traffic.close();
    expect(planner.stats().memory.sharedBytes).toBeLessThan(memoryLimit / 3);
  }
});

test('it runs without shared memory, through an edit and a growing fleet', () => {
  const code = `
    delete globalThis.SharedArrayBuffer;
    const { createPlanner, grid } = await import('wayfleet');
    const planner = await createPlanner(grid({ rows: Array(20).fill('.'.repeat(9)) }), { workers: 0 });
    const traffic = await planner.traffic([]);
    let arrivals = 0;
    for (let step = 0; step < 50; step++) {
      if (step < 20) traffic.add({ id: step, at: [0, step] }), traffic.send(step, [{ to: [8, step] }]);
      if (step === 9) planner.edit([{ block: [4, 8, 1, 4] }]);
      arrivals += (await traffic.step()).arrived.length;
    }
    console.log(arrivals);
    await planner.close();`;
  expect(runNode(['--input-type=module', '-e', code])).toMatchObject({ stderr: '', stdout: '20\n' });
});
