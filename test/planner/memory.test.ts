import { expect, onTestFinished, test, vi } from 'vitest';
import { createPlanner, grid, plane } from 'wayfleet';
import { generate } from 'wayfleet/generate';
import { job as indexJob } from '../../dist/src/jobs/indexes/build-index.js';
import { plannerFor } from '../support/harness.js';
import { seeded, times } from '../support/random.js';

const MIB = 2 ** 20;

function used(planner) {
  const { sharedBytes, scratchBytes } = planner.stats().memory;
  return sharedBytes + scratchBytes;
}

test('a limit that cannot hold the map is refused, and the one that it names is enough', async () => {
  const map = grid({ width: 500, height: 500 });
  const error = await createPlanner(map, { memoryLimit: 1e6 }).catch((refusal) => refusal);
  expect(error).toMatchObject({ code: 'invalid-option', message: expect.stringContaining('memoryLimit') });
  const memoryLimit = bytesNamedIn(error.message);
  const planner = await plannerFor(map, { memoryLimit });
  await planner.prepared();
  expect((await planner.route({ from: [0, 0], to: [499, 0] })).cost).toBe(499);
  // Regions take their share only where trips have been, so these cross the whole map.
  planner.edit([{ block: [498, 498, 2, 1] }, { block: [498, 499] }]);
  await planner.routes([
    { from: [0, 0], to: [499, 499] },
    ...times(16, (row) => ({ from: [0, 32 * row], to: [499, 32 * row] })),
  ]);
  expect(used(planner)).toBeLessThanOrEqual(memoryLimit);
  expect(used(planner)).toBeGreaterThan(0.95 * memoryLimit);
});

test('a build is dropped at the first step that asks for too much, or if its result is too large', () => {
  let taken = 0;
  function* buildIndex() {
    for (const bytes of [100, 200, 300]) {
      yield bytes;
      taken = bytes;
    }
    return { values: new Uint8Array(400) };
  }
  function build(room) {
    const steps = indexJob({ name: 'any', spare: {}, room }, () => ({ buildIndex }))();
    for (let step = steps.next(); ; step = steps.next())
      if (step.done) return [step.value.values?.length ?? `needs ${step.value}`, taken];
  }
  expect([250, 350, 400].map(build)).toEqual([
    ['needs 300', 200],
    ['needs 400', 300],
    [400, 300],
  ]);
});

test.each(['given', 'added'])('pillars that are %s get no more sight lines than fit', async (how) => {
  const random = seeded(1);
  const place = () => times(2, () => 1000 * random.fraction());
  const obstacles = times(500, () => ({ rect: [...place(), 0.5, 0.5] }));
  const trips = times(300, () => ({ from: place(), to: place() }));
  const memoryLimit = 6 * MIB;
  const roomy = await plannerFor(plane({ obstacles }));
  const tight = await plannerFor(plane(how === 'given' ? { obstacles } : {}), { memoryLimit });
  if (how === 'added') tight.edit(obstacles.map((add) => ({ add })));
  await Promise.all([roomy.prepared(), tight.prepared()]);
  const costsOn = async (planner) => (await planner.routes(trips)).map(({ cost }) => cost?.toFixed(6));
  expect(await costsOn(tight)).toEqual(await costsOn(roomy));
  expect(used(roomy)).toBeGreaterThan(memoryLimit);
  expect(used(tight)).toBeLessThan(memoryLimit);
});

test.each([1, 1e6])(
  'a search of every cell with a turnCost of %d leaves no scratch of its own',
  async (turnCost) => {
    const planner = await plannerFor(grid({ width: 300, height: 300 }), { workers: 1, expectedTrips: 0 });
    planner.edit([{ paint: [201, 201], cost: 1e8 }]);
    await planner.route({ from: [0, 0], to: [1, 1] });
    const before = used(planner);
    const route = await planner.route({ from: [0, 0], to: [201, 201], turnCost, algorithm: 'dijkstra' });
    expect([route.status, route.expansions > 300 * 300]).toEqual(['found', true]);
    expect(used(planner) - before).toBeLessThan(MIB / 8);
  },
);

test('the clusters that a worker repairs are counted, and kept within the limit', async () => {
  const trips = times(16, (row) => ({ from: [0, 16 * row], to: [255, 255 - 16 * row], approximate: true }));
  async function repair(memoryLimit) {
    const costs = times(256 * 256, (cell) => 1 + (cell % 7));
    const planner = await plannerFor(grid({ width: 256, height: 256, costs }), { workers: 1, memoryLimit });
    await planner.routes(trips);
    await planner.prepared();
    await planner.routes(trips);
    const before = planner.stats().memory.scratchBytes;
    planner.edit(
      times(64, (cluster) => ({ paint: [9 + 32 * (cluster % 8), 9 + 32 * (cluster >> 3)], cost: 9 })),
    );
    const routes = await planner.routes(trips);
    return {
      grown: planner.stats().memory.scratchBytes - before,
      total: used(planner),
      found: routes.every(({ path }) => path),
    };
  }
  const [roomy, tight] = [await repair(undefined), await repair(8 * MIB)];
  expect(roomy.grown).toBeGreaterThan(tight.grown);
  expect(tight.grown).toBeLessThan(MIB / 2);
  expect([tight.grown > 0, tight.total < 8 * MIB, tight.found]).toEqual([true, true, true]);
});

test('an outdated index is counted while a stream holds it, and the next waits for its room', async () => {
  const map = generate('dungeon', { size: 300 });
  const memoryLimit = 92 * 300 * 300;
  const planner = await plannerFor(map, { workers: 1, memoryLimit });
  await planner.prepared();
  const { sharedBytes } = planner.stats().memory;
  const stream = planner.stream(times(100_000, () => ({ from: [0, 0], to: [1, 1] })));
  await stream.next();
  planner.edit([{ open: [0, 0, 300, 1] }]);
  await planner.prepared();
  expect(planner.stats().memory.sharedBytes).toBeGreaterThan(sharedBytes);
  expect(used(planner)).toBeLessThan(memoryLimit);
  await stream.return();
});

test('indexes and workers stay within the memory limit', async () => {
  const memoryLimit = 44 * 200 * 200;
  const planner = await plannerFor(generate('dungeon', { size: 200 }), { workers: 4, memoryLimit });
  await planner.prepared();
  await planner.route({ from: [0, 0], to: [1, 1] });
  const { workers, memory } = planner.stats();
  expect(workers).toBe(1);
  expect(memory.sharedBytes + memory.scratchBytes).toBeLessThan(memoryLimit);
});

async function leastLimit(map) {
  const { message } = await createPlanner(map, { memoryLimit: 1 }).catch((refusal) => refusal);
  return bytesNamedIn(message);
}

function bytesNamedIn(message) {
  return Number(/need ([\d,]+) bytes/.exec(message)[1].replaceAll(',', ''));
}

test('copies of the map for versions that are over are given back if they have no room', async () => {
  const map = grid({ width: 200, height: 200 });
  const memoryLimit = await leastLimit(map);
  const planner = await plannerFor(map, { memoryLimit });
  const costsBehindWalls = () =>
    Promise.all(
      times(6, async (row) => {
        planner.edit([{ open: [5, 0, 1, 9] }, { block: [5, 0, 1, row + 1] }]);
        return (await planner.route({ from: [4, 0], to: [6, 0] })).cost;
      }),
    );
  for (let round = 0; round < 2; round++) {
    expect(await costsBehindWalls()).toEqual([4, 6, 8, 10, 12, 14]);
    await expect.poll(() => used(planner), { timeout: 10_000 }).toBeLessThanOrEqual(memoryLimit);
  }
});

test('single routes of many sizes stay within the limit, although no timer gets a turn', async () => {
  const memoryLimit = 3 * MIB;
  const planner = await plannerFor(grid({ width: 120, height: 120 }), { workers: 1, memoryLimit });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  for (let size = 2; size < 40; size++) {
    expect((await planner.route({ from: [0, 0], to: [20, 0], size })).cost).toBe(20);
    expect(used(planner)).toBeLessThan(memoryLimit);
  }
});

test('the maps of sizes that were in use all at once are given back, with their scratch', async () => {
  const memoryLimit = 3 * MIB;
  const planner = await plannerFor(grid({ width: 120, height: 120 }), { workers: 2, memoryLimit });
  await Promise.all(times(40, (index) => planner.route({ from: [0, 0], to: [20, 0], size: 2 + index })));
  await expect.poll(() => used(planner), { timeout: 10_000 }).toBeLessThan(memoryLimit);
});

test('routeSync is refused if its scratch has no room, and the limit that it names is enough', async () => {
  const map = grid({ width: 200, height: 200 });
  const trip = { from: [0, 0], to: [9, 0] };
  const tight = await plannerFor(map, { memoryLimit: await leastLimit(map) });
  const refusal = await (async () => tight.routeSync(trip))().catch((error) => error);
  expect(refusal.code).toBe('invalid-option');
  const memoryLimit = bytesNamedIn(refusal.message);
  const planner = await plannerFor(map, { memoryLimit });
  expect([planner.routeSync(trip).cost, (await planner.route(trip)).cost]).toEqual([9, 9]);
  await planner.prepared();
  expect(used(planner)).toBeLessThanOrEqual(memoryLimit);
});
