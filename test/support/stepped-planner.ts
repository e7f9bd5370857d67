import { onTestFinished, vi } from 'vitest';
import { createCatalog } from '../../dist/src/jobs/catalog.js';
import { entryFor } from '../../dist/src/planner/entry.js';
import { WorkerLoop } from '../../dist/src/pool/worker-loop.js';

/**
 * A planner whose one worker runs on this thread, on a clock that the test owns, for tests of what runs when.
 * The worker does nothing until `work` is called, and each search, or step of a build, takes a millisecond.
 * Set `clock.onReading` to act in the middle of a search. `place` is any place on the map.
 */
export async function steppedPlanner(map, options = {}, place = [0, 0]) {
  const clock = { now: 0, onReading() {} };
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => {
    clock.onReading();
    return clock.now;
  });
  const deferred = [];
  function* timedSteps(steps) {
    for (; ; clock.now++) {
      const { done, value } = steps.next();
      if (done) return value;
      yield value;
    }
  }
  const timedCatalog = (resources) => {
    const catalog = createCatalog(resources);
    const timed = (runner) =>
      Object.assign((...input) => {
        clock.now++;
        const result = runner(...input);
        return result?.next ? timedSteps(result) : result;
      }, runner);
    function open(...order) {
      const opened = catalog.open(...order);
      return opened instanceof Promise ? opened.then(timed) : timed(opened);
    }
    return { ...catalog, open };
  };
  let loop = null;
  const host = {
    cores: 1,
    loadEngine: async () => ({ createCatalog }),
    async start({ onReport }) {
      loop = new WorkerLoop({ report: onReport, defer: (action) => deferred.push(action) }, timedCatalog);
      return { send: (orders) => loop.receive(orders), poll() {}, hold() {}, async stop() {} };
    },
  };
  const planner = await entryFor(host).createPlanner(map, { workers: 1, expectedTrips: 0, ...options });
  onTestFinished(async () => {
    await planner.close();
    spy.mockRestore();
  });

  /** Lets the worker work for one slice of time. */
  async function step() {
    await new Promise(setImmediate);
    loop.receive([]);
    deferred.shift()();
  }

  /** Lets the worker answer that many more trips, or all that it has. */
  async function work(trips = Infinity) {
    const target = planner.stats().routes + trips;
    while (planner.stats().routes < target && planner.stats().queueDepth > 0) await step();
  }

  await Promise.all([planner.routes([{ from: place, to: place }]), work()]);
  return { planner, clock, step, work };
}
