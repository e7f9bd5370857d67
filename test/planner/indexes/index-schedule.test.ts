import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import {
  COPY_BYTES,
  mirrorStore,
  PLANNED_BYTES,
  REPAIRABLE_BYTES,
  readings,
} from '../../support/mirror-store.js';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }));
afterEach(() => void vi.useRealTimers());

const trip = (indexes) => indexes.request({});
const asked = (asker) => (indexes) => indexes.request({}, asker);
const search = (expansions) => (indexes) => indexes.noteSlowSearch(expansions);
const table = (trips) => (indexes) => indexes.request({}, 'trip', trips);

test.each([
  ['nothing', {}, [], 0],
  ['prepared() after a trip', {}, [trip, asked('prepared')], 1],
  ['too few searches', {}, [trip, search(99_000)], 0],
  ['enough searches', {}, [trip, search(60_000), search(60_000)], 1],
  ['searches and a table', {}, [trip, search(60_000), table(50)], 1],
  ['many expected trips', { expectedTrips: 100 }, [], 0],
  ['the first of many expected trips', { expectedTrips: 100 }, [trip], 1],
  ['too few expected trips', { expectedTrips: 99 }, [trip, search(1e6), asked('prepared')], 0],
  ['a call that names its trips', { expectedTrips: 0 }, [asked('named')], 1],
  ["a deterministic planner's past", { deterministic: true }, [trip, search(1e6), table(1e6)], 0],
  ['a peer that expects trips', { deterministic: true, expectedTrips: Infinity }, [trip], 1],
])('builds of an index that has to be earned, after %s', async (_, options, events, builds) => {
  const { store, counts, work } = await mirrorStore({ earnedAfter: 100_000, ...options });
  for (const event of events) event(store.indexes);
  await work();
  expect(counts.builds).toBe(builds);
});

test.each([REPAIRABLE_BYTES, Infinity])(
  'edits that never pause do not put off a rebuild, and the stale index stays if %d bytes allow',
  async (indexBytes) => {
    const { store, ask, counts, work, paint, costs } = await mirrorStore({ indexBytes });
    paint(3, 0);
    let framesWithout = 0;
    for (let frame = 0; frame < 60; frame++) {
      paint(4, 2 + frame);
      vi.advanceTimersByTime(16);
      paint(5, 2 + frame);
      const offered = readings(ask());
      for (const reading of offered) expect(reading).toEqual(costs);
      if (offered.length === 0) framesWithout++;
      await work();
      expect(store.sharedBytes).toBeLessThanOrEqual(indexBytes);
    }
    expect([counts.builds, framesWithout]).toEqual([2, indexBytes === Infinity ? 0 : 1]);
  },
);

test('an index that fits only once serves stale while edits go on, and is built again when they pause', async () => {
  const { store, ask, counts, work, paint, costs, state } = await mirrorStore({ indexBytes: PLANNED_BYTES });
  for (let frame = 0; frame < 60; frame++) {
    paint(4, 2 + frame);
    vi.advanceTimersByTime(16);
    expect(readings(ask())).toEqual([costs]);
    await work();
  }
  expect(counts).toMatchObject({ builds: 1, repairs: 0 });
  vi.advanceTimersByTime(100);
  await work();
  expect([state(), readings(ask()), store.sharedBytes]).toEqual(['ready', [costs], PLANNED_BYTES]);
});

test('requests that overlap do not keep an index that fits only once from being built again', async () => {
  const { store, ask, counts, work, paint } = await mirrorStore({ indexBytes: PLANNED_BYTES });
  paint(4, 2);
  let request = store.hold(ask());
  for (let frame = 0; frame < 60; frame++) {
    vi.advanceTimersByTime(16);
    const next = store.hold(ask());
    request.release();
    request = next;
    await work();
    expect(store.sharedBytes).toBeLessThanOrEqual(PLANNED_BYTES);
  }
  expect(counts).toMatchObject({ builds: 2, repairs: 0 });
});

test('many versions share three copies, and the repair that waited for one starts when it comes free', async () => {
  const { store, ask, counts, work, paint, costs } = await mirrorStore();
  const batches = [];
  for (let cell = 0; cell < 8; cell++) {
    paint(cell, 2);
    batches.push(store.hold(ask()));
    await work();
    expect(readings(ask()).at(-1)).toEqual(costs);
  }
  expect(counts.repairs).toBe(2);
  for (const { release } of batches) release();
  await work();
  expect(counts).toMatchObject({ builds: 1, repairs: 3 });
  expect(store.sharedBytes).toBe(REPAIRABLE_BYTES + COPY_BYTES);
});

test('a map that does not suit an index is tried again only after many changes', async () => {
  const { ask, counts, work, paint } = await mirrorStore({ suits: false });
  for (let cell = 0; cell < 60; cell++) {
    paint(cell, 2);
    vi.advanceTimersByTime(200);
    ask();
    await work();
    expect(counts.builds).toBe(cell < 50 ? 1 : 2);
  }
});

test('an edit that nothing follows is repaired in the background, and one that is undone needs no repair', async () => {
  const { ask, counts, work, paint, state } = await mirrorStore();
  paint(3, 2);
  paint(3, 1);
  ask();
  expect(state()).toBe('ready');
  paint(3, 2);
  vi.advanceTimersByTime(100);
  await work();
  expect([state(), counts.repairs]).toEqual(['ready', 1]);
});

test('builds that edits keep overtaking are cancelled and grow rare, and one finishes once the edits stop', async () => {
  const { store, ask, work, state } = await mirrorStore();
  let framesBuilding = 0;
  for (let frame = 0; frame < 600; frame++) {
    if (frame % 6 === 0) store.edit((journal) => journal.noteUnlisted('dearer'));
    ask();
    if (state() === 'building') framesBuilding++;
    await vi.advanceTimersByTimeAsync(16);
  }
  expect(framesBuilding).toBeGreaterThan(10);
  expect(framesBuilding).toBeLessThan(60);
  vi.advanceTimersByTime(2000);
  await work();
  expect([state(), store.sharedBytes]).toEqual(['ready', PLANNED_BYTES]);
});
