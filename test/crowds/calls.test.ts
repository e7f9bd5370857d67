import { expect, test } from 'vitest';
import { graph, grid, plane } from 'wayfleet';
import { generate, randomCells } from 'wayfleet/generate';
import { distance, drained, sharedCrowds, walk } from '../support/crowd-play.js';
import { plannerFor } from '../support/harness.js';
import { seeded, times } from '../support/random.js';
import { until, watchThreads } from '../support/threads.js';

const crowdOn = sharedCrowds();

/** Plays the same calls, and gives the bits of all that can be read at the end. */
async function play(planner, afterStep) {
  const [crowd, random, nextCell] = [planner.crowd(), seeded(1), randomCells(planner.map())];
  const ids = times(120, (id) => id);
  for (const id of ids) crowd.add(id, { at: nextCell(), radius: id % 5 ? 0.4 : 0.8 });
  crowd.send(ids.slice(10), { to: nextCell() });
  crowd.send(ids.slice(0, 10), { follow: 20 });
  for (let step = 0; step < 40; step++) {
    crowd.send([random.pick(ids)], { to: nextCell(), approximate: step % 2 === 0 });
    if (step % 3 === 0) planner.edit([{ block: [random.below(70), random.below(70), 3, 3] }]);
    if (step % 7 === 0) crowd.place(random.pick(ids), nextCell());
    await afterStep(crowd.step(0.13), step);
  }
  await crowd.step(0.05);
  return ids.map((id) => crowd.agent(id));
}

const terrain = generate('terrain', { size: 80 });

test('deterministic gives the same bits on any number of workers, awaited or not', async () => {
  const wanted = await play(await plannerFor(terrain, { workers: 0, deterministic: true }), (step) => step);
  expect(wanted.filter(({ state }) => state === 'moving').length).toBeGreaterThan(50);
  for (const [workers, isAwaited] of [
    [0, false],
    [1, true],
    [2, true],
    [2, false],
  ]) {
    const planner = await plannerFor(terrain, { workers, deterministic: true });
    expect(await play(planner, (step) => isAwaited && step)).toEqual(wanted);
  }
});

test("the workers' death in the middle of a step changes nothing", async () => {
  const wanted = await play(await plannerFor(terrain, { workers: 0, deterministic: true }), (step) => step);
  const threads = watchThreads();
  const planner = await plannerFor(terrain, { deterministic: true });
  await until(() => threads.size === 2);
  const agents = await play(planner, (step, number) =>
    Promise.all([step, ...(number === 10 ? Array.from(threads, (thread) => thread.terminate()) : [])]),
  );
  expect(agents).toEqual(wanted);
  expect(planner.stats().replacedWorkers).toBeGreaterThan(0);
});

test('steps of a sixtieth of a second are all of one length, and unawaited ones add up', async () => {
  const { crowd } = await crowdOn({ width: 40, height: 3 });
  crowd.add(0, { at: [0, 1], speed: 6 });
  crowd.send([0], { to: [39, 1] });
  await crowd.step(1);
  for (let frame = 0; frame < 20; frame++) {
    const [before] = crowd.positions;
    await crowd.step(1 / 60);
    expect(crowd.positions[0] - before).toBeCloseTo(0.1, 4);
  }
  const [before] = crowd.positions;
  const steps = times(60, () => crowd.step(1 / 60));
  expect(crowd.positions[0]).toBe(before);
  await steps.at(-1);
  expect(crowd.positions[0] - before).toBeCloseTo(6, 3);
  expect(crowd.agent(0).velocity[0]).toBeCloseTo(6, 3);
});

test('a crowd grows while a step runs, and near and positions agree with its agents', async () => {
  const { crowd } = await crowdOn({ width: 60, height: 60 });
  const random = seeded(2);
  const point = () => times(2, () => 59 * random.fraction());
  const ids = times(700, (id) => id);
  for (const id of ids) {
    crowd.add(id, { at: point() });
    if (id % 200 === 0) void crowd.step(0.05);
  }
  const freed = crowd.slotOf(ids[5]);
  crowd.remove(ids.splice(5, 1)[0]);
  await crowd.step(0.2);
  expect([crowd.size, crowd.has(5), crowd.positions[2 * freed]]).toEqual([699, false, Number.NaN]);
  const places = ids.map((id) => crowd.agent(id).at);
  expect(ids.map((id) => [0, 1].map((axis) => crowd.positions[2 * crowd.slotOf(id) + axis]))).toEqual(places);
  expect(places.flat().every(Number.isFinite)).toBe(true);
  for (const radius of [0, 1, 3, 9, 30, 1e12]) {
    const centre = point();
    expect(crowd.near(centre, radius)).toEqual(
      ids.filter((_, index) => distance(places[index], centre) <= radius),
    );
  }
});

test('stop and place outrank the step that is under way, and drain tells once', async () => {
  const { crowd } = await crowdOn({ width: 30, height: 3 });
  crowd.add(0, { at: [0, 1] });
  crowd.send([0], { to: [2, 1] });
  const step = crowd.step(2);
  crowd.stop([0]);
  crowd.place(0, [20, 1]);
  await step;
  expect(crowd.agent(0)).toEqual({ at: [20, 1], velocity: [0, 0], state: 'idle' });
  crowd.send([0], { to: [2, 1] });
  await crowd.step(0.5);
  crowd.place(0, [3, 1]);
  expect(drained(crowd)).toEqual([]);
  expect((await walk(crowd, 0)).seconds).toBeLessThan(1);
  expect([drained(crowd), drained(crowd)]).toEqual([[[0, 'arrived']], []]);
  crowd.place(0, [9, 1]);
  expect(crowd.agent(0).state).toBe('idle');
});

test('close rejects unfinished steps and later calls, and leaves the planner working', async () => {
  const { planner, crowd } = await crowdOn({ width: 9, height: 9 });
  crowd.add(0, { at: [0, 0] });
  const steps = [crowd.step(1), crowd.step(1)];
  crowd.close();
  for (const step of steps) await expect(step).rejects.toMatchObject({ code: 'closed' });
  expect(() => crowd.add(1, { at: [1, 1] })).toThrow('the crowd is closed');
  expect((await planner.route({ from: [0, 0], to: [8, 0] })).cost).toBe(8);
});

test('errors name their cause and change nothing', async () => {
  const { crowd } = await crowdOn({ width: 9, height: 9 });
  crowd.add('ant', { at: [1, 1] });
  const at = [5, 5];
  for (const [call, message] of [
    [() => crowd.add('ant', { at }), /already.*"ant"/],
    [() => crowd.add('bee', { at, radius: 0 }), /"bee".*radius/],
    [() => crowd.add('bee', { at, radius: 1e6 }), /"bee".*radius/],
    [() => crowd.add('bee', { at, speed: Number.NaN }), /"bee".*speed/],
    [() => crowd.add('bee', { at, profile: 'boat' }), /"boat"/],
    [() => crowd.add('bee', { at: [9, 0] }), /outside/],
    [() => crowd.send(['ant', 'bee'], { to: at }), /"bee"/],
    [() => crowd.send(['ant', 'ant'], { to: at }), /"ant".*twice/],
    [() => crowd.send('ant', { to: at }), /ids/],
    [() => crowd.send(['ant'], {}), /to, toAny or follow/],
    [() => crowd.send(['ant'], { to: at, follow: 'ant' }), /to.*follow/],
    [() => crowd.send(['ant'], { follow: 'ant' }), /itself/],
    [() => crowd.send(['ant'], { follow: 'bee' }), /follow.*"bee"/],
    [() => crowd.send(['ant'], { to: at, within: -1 }), /within/],
    [() => crowd.send(['ant'], { toAny: [at, 'there'] }), /toAny/],
    [() => crowd.place('ant', [1, Infinity]), /at/],
    [() => crowd.remove('bee'), /"bee"/],
    [() => crowd.step(-1), /seconds/],
  ])
    expect(call, String(call)).toThrow(message);
  await crowd.step(1);
  expect([crowd.size, crowd.agent('ant')]).toEqual([1, { at: [1, 1], velocity: [0, 0], state: 'idle' }]);
});

test.each([
  ['hexagon', grid({ width: 4, height: 4, moves: 6 })],
  ['graph', graph({ edges: [{ from: 'depot', to: 'mill', cost: 3 }] })],
  ['plane', plane({ obstacles: [{ id: 'desk', rect: [2, 2, 3, 1] }] })],
])('a crowd is refused: %s', async (kind, map) => {
  const planner = await plannerFor(map, { workers: 0 });
  expect(() => planner.crowd()).toThrow(new RegExp(`crowd.*${kind}`));
});
