import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { generate, randomCells } from 'wayfleet/generate';
import { sharedPlanners } from '../../support/harness.js';
import { times } from '../../support/random.js';
import { until } from '../../support/threads.js';
import { costlyMaps } from './costly-maps.js';

const plannerFor = sharedPlanners();
const ground = generate('terrain', { size: 128 });
const profiles = { tank: { size: 2 }, scout: { others: 0.5 }, mule: { others: 2 } };
const map = grid({ ...ground.toJSON(), profiles });
const nextCell = randomCells(ground);
const trips = times(200, () => ({ from: nextCell(), to: nextCell() }));

const inState = (planner, wanted) =>
  planner
    .stats()
    .indexes.filter(({ state }) => state === wanted)
    .map(({ profile = 'none', size, name }) => `${profile} ${size} ${name}`)
    .sort();

test.each([false, true])(
  'it builds what the named trips use, and nothing else (deterministic: %s)',
  async (deterministic) => {
    const planner = await plannerFor(map, { deterministic });
    const shares = [];
    await planner.prepared({
      for: [{ profile: 'tank', approximate: true }, { size: 3 }],
      onProgress: (share) => shares.push(share),
    });
    expect(inState(planner, 'ready').filter((index) => !index.endsWith('jumps'))).toEqual([
      'none 3 hierarchy',
      'none 3 landmarks',
      'tank 2 landmarks',
      'tank 2 portals',
    ]);
    expect(inState(planner, 'building')).toEqual([]);
    for (const { state, bytes } of planner.stats().indexes) expect(bytes > 0).toBe(state === 'ready');
    expect(shares).toEqual([...new Set(shares)].sort((first, second) => first - second));
    expect([shares.length > 10, shares[0] > 0, shares.at(-1)]).toEqual([true, true, 1]);
  },
);

test('an abort stops its builds, and a later call starts them again', async () => {
  const planner = await plannerFor(map, { expectedTrips: 0 });
  const controller = new AbortController();
  const preparing = planner.prepared({ for: [{}], signal: controller.signal });
  expect(inState(planner, 'building')).toContain('none 1 hierarchy');
  controller.abort(new Error('enough'));
  await expect(preparing).rejects.toThrow('enough');
  expect(inState(planner, 'building')).toEqual([]);
  await planner.prepared({ for: [{}] });
  expect(inState(planner, 'ready')).toContain('none 1 hierarchy');
});

test.each([
  [{ for: [{ profile: 'boat' }] }, /for\[0\].*boat/],
  [{ for: [{}, { aproximate: true }] }, /for\[1\].*aproximate/],
  [{ for: {} }, /for: expected a list/],
  [{ for: [null] }, /for\[0\]/],
  [{ progress() {} }, /progress/],
  [{ onProgress: 1 }, /onProgress/],
])('%o is refused', async (options, message) => {
  const planner = await plannerFor(map, { expectedTrips: 0 });
  await expect(planner.prepared(options)).rejects.toMatchObject({
    code: 'invalid-option',
    message: expect.stringMatching(message),
  });
});

test('a listener that throws rejects the call, and the planner goes on', async () => {
  const planner = await plannerFor(map);
  const onProgress = () => {
    throw new Error('no bar');
  };
  await expect(planner.prepared({ for: [{}], onProgress })).rejects.toThrow('no bar');
  expect((await planner.route(trips[0])).status).toBe('found');
});

test('trips with a generous bound earn the hierarchy and use it, and those with a tight one do neither', async () => {
  const [generous, tight] = [await plannerFor(map), await plannerFor(map)];
  await until(async () => {
    await Promise.all([
      generous.routes(trips, { maxExpansions: 1e6 }),
      tight.routes(trips, { maxExpansions: 200 }),
    ]);
    return inState(generous, 'ready').includes('none 1 hierarchy');
  });
  await tight.prepared();
  expect(inState(tight, 'absent')).toContain('none 1 hierarchy');
  const [bounded, free] = [
    await generous.routes(trips, { maxExpansions: 1e6 }),
    await generous.routes(trips),
  ];
  expect(bounded.map(({ expansions }) => expansions)).toEqual(free.map(({ expansions }) => expansions));
});

test('under a tight limit each profile gets its most useful index before any gets a second', async () => {
  const kinds = Object.keys(profiles).map((profile) => ({ profile, approximate: true }));
  let shortages = 0;
  for (let memoryLimit = 4e6; memoryLimit < 8e6; memoryLimit += 4e5) {
    const planner = await plannerFor(map, { memoryLimit, pool: undefined, workers: 1 });
    for (const kind of kinds) await planner.prepared({ for: [kind] });
    const ready = inState(planner, 'ready');
    const [portals, landmarks] = ['portals', 'landmarks'].map(
      (name) => ready.filter((index) => index.endsWith(name)).length,
    );
    if (portals < kinds.length) expect(landmarks).toBe(0);
    if (portals === kinds.length && inState(planner, 'no-room').length > 0) shortages++;
    const { sharedBytes, scratchBytes } = planner.stats().memory;
    expect(sharedBytes + scratchBytes).toBeLessThanOrEqual(memoryLimit);
  }
  expect(shortages).toBeGreaterThan(0);
});

test("a graph's indexes are listed, and are stale from an edit until their repair", async () => {
  const planner = await plannerFor(costlyMaps(30).streets);
  await planner.prepared();
  expect(inState(planner, 'ready')).toEqual(['none 1 components', 'none 1 hierarchy', 'none 1 landmarks']);
  planner.edit([{ paint: 5, cost: 100 }]);
  expect(inState(planner, 'stale')).toEqual(['none 1 hierarchy']);
  await until(() => inState(planner, 'ready').length === 3);
});
