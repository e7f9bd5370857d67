import { expect, test } from 'vitest';
import { graph } from 'wayfleet';
import { plannerFor } from '../../support/harness.js';
import { COPY_BYTES, mirrorStore, REPAIRABLE_BYTES, readings, settled } from '../../support/mirror-store.js';

function drawing(seed) {
  let state = seed;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

test('under an edit a frame, repairs take turns between two copies and replay only what changed', async () => {
  const { store, ask, counts, work, paint, costs } = await mirrorStore({ indexBytes: REPAIRABLE_BYTES });
  for (let frame = 0; frame < 20; frame++) {
    paint(frame, 5);
    paint(frame + 50, 7);
    expect(readings(ask())).toEqual([costs]);
    await work();
    expect(readings(ask())).toEqual([costs]);
    expect(store.sharedBytes).toBe(REPAIRABLE_BYTES);
  }
  expect(counts).toEqual({ builds: 1, repairs: 20, replays: 19 });
});

test.each([REPAIRABLE_BYTES, REPAIRABLE_BYTES + COPY_BYTES, Infinity])(
  'every version keeps its own index through edits, slow repairs and deaths, within %d bytes',
  async (indexBytes) => {
    const { store, ask, counts, work, paint, costs } = await mirrorStore({ indexBytes });
    const draw = drawing(7);
    const batches = [];
    for (let step = 0; step < 600; step++) {
      const action = draw(6);
      if (action < 2) paint(draw(20), 1 + draw(3));
      else if (action === 2) await work({ dies: draw(2) === 0 });
      else if (action === 3 && batches.length < 3)
        batches.push({ ...store.hold(ask()), costs: costs.slice() });
      else {
        batches.shift()?.release();
        await settled();
      }
      for (const batch of [...batches, { version: ask(), costs }])
        for (const reading of readings(batch.version)) expect(reading).toEqual(batch.costs);
      expect(store.sharedBytes).toBeLessThanOrEqual(indexBytes);
    }
    expect(counts.replays).toBeGreaterThan(10);
  },
);

test('an index that is beyond repair stays on offer as stale, and is built again', async () => {
  const { ask, counts, work, paint, costs } = await mirrorStore();
  paint(3, 0);
  ask();
  await work();
  paint(4, 2);
  expect(readings(ask())).toEqual([costs]);
  paint(5, 2);
  expect(readings(ask())).toEqual([costs]);
  await work();
  expect(counts).toMatchObject({ builds: 2, repairs: 1 });
  await work();
  expect(readings(ask())).toEqual([costs]);
});

test('a deterministic planner gets the stale index and its changes, whatever the workers have had time for', async () => {
  const { ask, counts, work, paint } = await mirrorStore({ deterministic: true });
  ask();
  paint(3, 4);
  ask();
  await work();
  expect(ask().offers.map(({ changes }) => [...changes])).toEqual([[3, 1, 4]]);
  expect(counts.repairs).toBe(0);
});

test.each([false, true])("a graph's islands follow its edits (deterministic: %s)", async (deterministic) => {
  const nodes = 60;
  const isOpen = Array.from({ length: nodes - 1 }, (_, edge) => edge % 2 === 0);
  const edges = isOpen.map((open, id) => ({ id, from: id, to: id + 1, cost: 1, blocked: !open }));
  const planner = await plannerFor(graph({ edges }), { deterministic });
  await planner.prepared();
  const draw = drawing(3);
  const checks = [];
  for (let round = 0; round < 150; round++) {
    const edge = draw(nodes - 1);
    isOpen[edge] = draw(4) > 0;
    planner.edit([isOpen[edge] ? { open: edge } : { block: edge }]);
    for (let trip = 0; trip < 10; trip++) {
      const from = draw(nodes - 6);
      const to = from + 1 + draw(5);
      const status = isOpen.slice(from, to).every(Boolean) ? 'found' : 'unreachable';
      checks.push(planner.route({ from, to }).then((route) => expect(route.status).toBe(status)));
    }
    if (draw(2) === 0) await Promise.all(checks.splice(0));
  }
  await Promise.all(checks);
});

test('after an opening, a goal on another island is refused without a search', async () => {
  const edges = [0, 1, 2, 4].map((id) => ({ id, from: id, to: id + 1, cost: 1, blocked: id === 1 }));
  // Too few trips for any index but the islands.
  const planner = await plannerFor(graph({ edges }), { workers: 1, expectedTrips: 5 });
  await planner.prepared();
  let route = { expansions: Infinity };
  for (let tries = 0; tries < 100 && route.expansions !== 0; tries++) {
    planner.edit([{ block: 1 }, { open: 1 }]);
    route = await planner.route({ from: 0, to: 5 });
  }
  expect(route).toMatchObject({ status: 'unreachable', expansions: 0 });
  expect((await planner.route({ from: 0, to: 3 })).cost).toBe(3);
});
