import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { generate, randomCells } from 'wayfleet/generate';
import { collect, pause, plannerFor } from '../../support/harness.js';
import { times } from '../../support/random.js';

const divided = (mark) => grid({ rows: times(21, (y) => `${mark}....${y < 20 ? '#' : '.'}.....`), moves: 4 });
const across = { from: [1, 0], to: [10, 0] };

test.each(['.', '3'])(
  'opening a wall after the landmarks were built finds the short cut (%s)',
  async (mark) => {
    const planner = await plannerFor(divided(mark));
    await planner.prepared();
    expect((await planner.route(across)).cost).toBe(49);
    planner.edit([{ open: [5, 2] }]);
    expect(await planner.route(across)).toMatchObject({ cost: 13, version: 1 });
    planner.edit([{ paint: [1, 0, 4, 1], cost: 0.5 }]);
    expect((await planner.route(across)).cost).toBe(11.5);
  },
);

test('the first route after an opening is guided as well as on a new planner', async () => {
  const map = generate('maze', { size: 101 });
  const planner = await plannerFor(map, { workers: 1 });
  await planner.prepared();
  const nextCell = randomCells(map);
  const trips = times(30, () => ({ from: nextCell(), to: nextCell() }));
  const work = async (planner) =>
    (await planner.routes(trips)).reduce((sum, { expansions }) => sum + expansions, 0);
  planner.edit([{ open: [48, 48, 3, 3] }]);
  const afterEdit = await work(planner);
  const fresh = await plannerFor(planner.map(), { workers: 1 });
  await fresh.prepared();
  expect(afterEdit).toBeLessThan(1.5 * (await work(fresh)));
});

test.each([
  [{ block: [11, 0] }, /edit 1: block: \[11, 0\] is outside the 11 × 21 grid/],
  [{ open: [0.5, 0] }, /edit 1: open: expected \[x, y\]/],
  [{ paint: [0, 0], cost: 0 }, /edit 1: cost: .*use block/],
  [{ block: [0, 0], open: [0, 0] }, /exactly one of/],
  [{ blok: [0, 0] }, /unknown field "blok"/],
])('the bad edit %j changes nothing', async (edit, message) => {
  const planner = await plannerFor(divided('.'), { workers: 1 });
  const wanted = expect.objectContaining({ code: 'invalid-edit', message: expect.stringMatching(message) });
  expect(() => planner.edit([{ open: [5, 0] }, edit])).toThrow(wanted);
  expect(await planner.route(across)).toMatchObject({ cost: 49, version: 0 });
});

test('isClear follows walls and corners', async () => {
  const planner = await plannerFor(grid({ rows: ['...', '...', '...'] }));
  const route = await planner.route({ from: [0, 0], to: [2, 2] });
  for (const [cell, isClear] of [
    [[0, 0], false],
    [[1, 0], false],
    [[2, 2], false],
    [[2, 0], true],
  ]) {
    planner.edit([{ block: cell }]);
    expect(planner.isClear(route)).toBe(isClear);
    planner.edit([{ open: cell }]);
    expect(planner.isClear(route)).toBe(true);
  }
  expect(planner.isClear(await planner.route({ from: [0, 0], to: [9, 9] }))).toBe(false);
});

test('a saved map keeps the costs under its walls', async () => {
  const planner = await plannerFor(grid({ rows: ['.7.#'], moves: 4 }));
  planner.edit([{ block: [1, 0] }, { paint: [2, 0], cost: 0.3 }]);
  const saved = JSON.parse(JSON.stringify(planner.map()));
  expect(saved).toMatchObject({ kind: 'grid', format: 2, moves: 4 });
  const reopened = await plannerFor(grid(saved));
  expect((await reopened.route({ from: [0, 0], to: [2, 0] })).status).toBe('unreachable');
  reopened.edit([{ open: [0, 0, 4, 1] }]);
  expect((await reopened.route({ from: [0, 0], to: [3, 0] })).cost).toBeCloseTo(8.3, 12);
});

test('paused streams keep their versions, and keep no other batch waiting', async () => {
  const planner = await plannerFor(grid({ rows: ['..'] }));
  const trips = times(5000, () => ({ from: [0, 0], to: [1, 0] }));
  const streams = times(10, (version) => {
    const stream = planner.stream(trips);
    planner.edit([{ paint: [1, 0], cost: version + 2 }]);
    return stream;
  });
  expect((await planner.route(trips[0])).cost).toBe(11);
  for (const [version, stream] of streams.entries()) {
    expect(new Set((await collect(stream)).map(({ cost }) => cost))).toEqual(new Set([version + 1]));
  }
});

test('shared memory stays flat under edits and batches', async () => {
  const planner = await plannerFor(generate('dungeon', { size: 128 }));
  const nextCell = randomCells(planner.map());
  await planner.prepared();
  const atFirst = planner.stats().memory.sharedBytes;
  for (let round = 0; round < 60; round++) {
    const batches = times(20, () => {
      planner.edit([{ [round % 2 ? 'open' : 'block']: [round, round] }, { block: nextCell() }]);
      return planner.routes([{ from: nextCell(), to: nextCell() }]);
    });
    await Promise.all([...batches, planner.prepared()]);
  }
  expect(planner.stats().memory.sharedBytes).toBeLessThan(2.5 * atFirst);
  expect(planner.stats().memory.requestBytes).toBeLessThan(2 ** 16);
});

test('deterministic planners give the same paths whatever the workers and timing', async () => {
  const map = generate('random', { size: 96, density: 0.1 });
  async function play(workers, delayMs) {
    const planner = await plannerFor(map, { workers, deterministic: true });
    const nextCell = randomCells(map);
    const batches = [];
    for (let round = 0; round < 6; round++) {
      await pause(delayMs);
      batches.push(planner.routes(times(40, () => ({ from: nextCell(), to: nextCell() }))));
      planner.edit([round % 3 ? { block: nextCell() } : { open: [round * 9, 20, 9, 9] }]);
      if (round === 3) void planner.prepared();
    }
    return JSON.stringify(await Promise.all(batches));
  }
  expect(await play(3, 0)).toBe(await play(1, 80));
});
