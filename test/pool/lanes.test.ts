import { expect, test } from 'vitest';
import { Lanes } from '../../dist/src/pool/lanes.js';
import { costlyMaps } from '../planner/indexes/costly-maps.js';
import { times } from '../support/random.js';
import { steppedPlanner } from '../support/stepped-planner.js';

/** The milliseconds that each lane gets of a second, if its slices take so long. */
function shares(sliceMs, lanes = new Lanes()) {
  const got = { frame: 0, batch: 0, background: 0 };
  for (let now = 0; now < 1000; ) {
    const lane = lanes.choose((name) => name in sliceMs, now);
    lanes.charge(lane, now, now + sliceMs[lane]);
    now += sliceMs[lane];
    got[lane] += sliceMs[lane];
  }
  return got;
}

test.each([{ frame: 1 }, { frame: 30 }, { batch: 30 }, { frame: 1, batch: 1 }])(
  'the background gets over half of the time beside slices of %o',
  (requests) => {
    const got = shares({ ...requests, background: 1 });
    expect(got.background).toBeGreaterThan(550);
    expect(got.background).toBeLessThan(650);
    for (const lane of Object.keys(requests)) expect(got[lane]).toBeGreaterThan(20);
  },
);

test('frames that keep up are not held back by a build, nor by what a long batch owes it', () => {
  const lanes = new Lanes();
  lanes.charge('background', 0, 100);
  lanes.charge('batch', 100, 1100);
  for (let now = 1100; now < 1110; now++) {
    expect(lanes.choose((lane) => lane !== 'batch', now)).toBe('frame');
    lanes.charge('frame', now, now + 1);
  }
});

test('during a repair a short trip goes ahead, a long one waits, and one that waits can be cancelled', async () => {
  const { planner, clock, step } = await steppedPlanner(costlyMaps(120).terrain);
  const stateOf = () => planner.stats().indexes.find(({ name }) => name === 'hierarchy').state;
  void planner.prepared({ for: [{}] });
  while (stateOf() !== 'ready') await step();
  // Too many cheaper cells for the stale hierarchy to be of use.
  planner.edit([{ paint: [10, 10, 100, 11], cost: 0.5 }]);
  clock.onReading = () => {
    clock.now += 0.02;
  };
  const [queue, controller] = [planner.queue(), new AbortController()];
  const long = { from: [0, 119], to: [119, 60], algorithm: 'dijkstra' };
  const cancelled = planner.routes([long], { signal: controller.signal }).catch(({ message }) => message);
  for (const key of times(3, (index) => `long ${index}`)) queue.request(key, long);
  queue.request('short', { from: [0, 100], to: [3, 100] });
  const answers = [];
  while (queue.pending > 0 || planner.stats().queueDepth > 0) {
    await step();
    if (answers.length > 0) controller.abort(new Error('enough'));
    queue.drain((key, { status, cost }) => answers.push({ key, status, cost, state: stateOf() }));
  }
  expect(answers[0]).toMatchObject({ key: 'short', status: 'found', state: 'stale' });
  // A long search that needs no index is done before the repair is, and is not cut short.
  expect(answers[1]).toMatchObject({ key: 'long 0', state: 'stale' });
  for (const answer of answers.slice(1))
    expect(answer).toMatchObject({ status: 'found', cost: planner.routeSync(long).cost });
  expect(await cancelled).toBe('enough');
});
