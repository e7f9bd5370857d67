import { expect, test } from 'vitest';
import { runToEnd } from '../../../dist/src/core/steps.js';
import { AttachedView } from '../../../dist/src/jobs/attached-view.js';
import { job as repairJob } from '../../../dist/src/jobs/indexes/repair-index.js';
import { mirrorStore, readings, settled } from '../../support/mirror-store.js';

/** One worker's view of an index whose repair another worker can be made to run. */
function pendingRepair({ succeeds = true, length = 4 } = {}) {
  const [base, copy] = [{ values: new Uint8Array(length).fill(1) }, { values: new Uint8Array(length) }];
  const progress = new Int32Array(1);
  const changes = Float64Array.of(0, 1, 2);
  const resources = new Map(Object.entries({ map: { fixed: {} }, snapshot: {}, base, copy }));
  const shared = {
    map: 'map',
    snapshot: 'snapshot',
    indexes: { row: { resource: 'base', changes } },
    repairs: [{ name: 'row', resource: 'copy', progress }],
  };
  function* repairIndex(_, { data }) {
    yield;
    data.values[0]++;
    return succeeds;
  }
  const parameters = { name: 'row', base, changes, copy: { arrays: copy }, progress };
  const begin = repairJob(parameters, () => ({ repairIndex }));
  return { view: new AttachedView(shared, { attach: (view) => view }, resources), begin, copy };
}

test.each([true, false])('a worker takes up a repair as soon as it is over (it succeeds: %s)', (succeeds) => {
  const { view, begin } = pendingRepair({ succeeds });
  const steps = begin();
  steps.next();
  expect([view.awaitsRepair, view.searcher.indexes]).toEqual([true, {}]);
  expect(view.searcher.staleIndexes.row.changes).toEqual([{ key: 0, before: 1, after: 2 }]);
  runToEnd(steps);
  const { indexes, staleIndexes } = view.searcher;
  expect(view.awaitsRepair).toBe(false);
  expect(indexes.row?.values).toEqual(succeeds ? Uint8Array.of(2, 1, 1, 1) : undefined);
  expect('row' in staleIndexes).toBe(!succeeds);
});

test('a whole copy is made in steps, and is left alone once searches may read it', () => {
  const { begin, copy } = pendingRepair({ length: 2 ** 23 });
  expect([...begin()].length).toBeGreaterThan(8);
  expect([copy.values[0], copy.values.at(-1)]).toEqual([2, 1]);
  expect(begin().next()).toMatchObject({ done: true, value: { isRepaired: true, written: undefined } });
});

test('copies that late frames hold back still catch up by what changed', async () => {
  const { store, ask, counts, work, paint, costs } = await mirrorStore();
  const ends = [];
  for (let frame = 0; frame < 20; frame++) {
    paint(frame, 5);
    ends.push(store.hold(ask()).release);
    await work();
    expect(readings(ask())).toEqual([costs]);
    if (ends.length > 1) ends.shift()();
    await settled();
  }
  expect(counts).toEqual({ builds: 1, repairs: 20, replays: 18 });
});
