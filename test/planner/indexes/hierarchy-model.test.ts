// Random edits, requests and deaths on maps that have a hierarchy, against a search of each version afresh.
import { expect, onTestFinished, test, vi } from 'vitest';
import { graph, grid } from 'wayfleet';
import { MapStore } from '../../../dist/src/planner/versions/map-store.js';
import { collect, pause, plannerFor } from '../../support/harness.js';
import { GraphOracle } from '../../support/oracles/graph-oracle.js';
import { expectClose, GridOracle } from '../../support/oracles/grid-oracle.js';
import { randomCell, randomPassages, seeded, times } from '../../support/random.js';
import { drainAll, until, watchThreads } from '../../support/threads.js';

const COSTS = {
  digits: (random) => 1 + random.below(9),
  fractions: (random) => 0.05 + 3 * random.fraction(),
  extreme: (random) => random.pick([1e-100, 1e-40, 1e-3, 1, 1e9, 1e40, 1e99]) * (1 + random.below(9)),
  free: (random) => random.pick([0, 0, 1]),
};

function terrain(random, seed, cost) {
  const description = {
    costs: times(20, () => times(22, () => (random.below(9) === 0 ? Infinity : cost()))),
    moves: seed % 3 === 2 ? 4 : 8,
    corners: random.pick(['avoid', 'cut', 'squeeze']),
  };
  if (seed % 2 === 1) Object.assign(description, randomPassages(random, description));
  const place = () => randomCell(random, description);
  return { map: grid(description), oracle: new GridOracle(description), place, part: place };
}

function streets(random, seed, cost) {
  const side = 14;
  const nodes = times(side * side, (id) => ({
    id,
    ...(seed % 2 === 0 && { at: [(id % side) + random.fraction(), Math.floor(id / side)] }),
  }));
  // Some streets are doubled, some lead back to their start, and a few cross the town.
  const edges = nodes
    .flatMap(({ id }) => [1, 1, side, side, 0, random.below(200)].map((step) => [id, id + step]))
    .filter(([, to], index) => to < nodes.length && random.fraction() < (index % 6 < 4 ? 0.55 : 0.02))
    .map((ends) => (random.below(2) ? ends : ends.toReversed()))
    .map(([from, to], id) => ({
      id,
      from,
      to,
      cost: cost(),
      directed: random.below(4) === 0,
      blocked: random.below(15) === 0,
    }));
  return {
    map: graph({ nodes, edges }),
    oracle: new GraphOracle({ nodes, edges }),
    place: () => random.below(nodes.length),
    part: () => random.below(edges.length),
  };
}

/** Counts the hierarchy's repairs, and calls `onOrder` as each is ordered. */
function watchRepairs(onOrder) {
  const counts = { running: 0, done: 0 };
  const { run } = MapStore.prototype;
  const spy = vi.spyOn(MapStore.prototype, 'run').mockImplementation(async function (edition, kind, ...rest) {
    const repairing = run.call(this, edition, kind, ...rest);
    if (kind !== 'repairIndex' || edition.plan.name !== 'hierarchy') return repairing;
    counts.running++;
    onOrder();
    const result = await repairing.finally(() => counts.running--);
    if (result.isRepaired) counts.done++;
    return result;
  });
  onTestFinished(() => spy.mockRestore());
  return counts;
}

test.each([
  ...['digits', 'fractions', 'extreme'].map((style, seed) => ['terrain', style, seed, terrain]),
  ...['digits', 'fractions', 'extreme', 'extreme', 'free', 'free'].map((style, seed) => [
    'streets',
    style,
    seed,
    streets,
  ]),
])('%s with %s costs stays right through repairs and deaths, by seed %i', async (_, style, seed, make) => {
  const random = seeded(seed);
  const cost = () => COSTS[style](random);
  const { map, oracle, place, part } = make(random, seed, cost);
  const threads = watchThreads();
  let isDoomed = false;
  let deaths = 0;
  const repairs = watchRepairs(() => {
    if (!isDoomed) return;
    isDoomed = false;
    deaths++;
    void random.pick([...threads]).terminate();
  });
  const planner = await plannerFor(map);
  const queue = planner.queue();
  const versions = [oracle];
  const asked = new Map();
  const checks = [];
  const blocked = [];
  let askedDuringRepair = 0;

  const newTrip = () => ({
    from: place(),
    ...(random.below(5) ? { to: place() } : { toAny: times(3, place) }),
  });
  const onRoute = (key, route) => {
    expect(route.version).toBeGreaterThanOrEqual(asked.get(key).version);
    versions[route.version].check(asked.get(key).trip, route);
  };

  function submit(start) {
    const [trips, version] = [times(1 + random.below(5), newTrip), versions.length - 1];
    checks.push(
      start(trips).then((routes) => {
        expect(routes.map((route) => route.version)).toEqual(trips.map(() => version));
        for (const route of routes) versions[version].check(trips[route.index], route);
      }),
    );
  }

  function edit(make) {
    const edits = times(random.pick([1, 1, 2, 12]), make);
    versions.push(versions.at(-1).copy());
    versions.at(-1).edit(edits);
    planner.edit(edits);
  }

  /** A search that is given landmarks but no hierarchy counts other expansions than one that has it. */
  async function expectHierarchy() {
    await planner.prepared();
    const trips = times(12, () => ({ from: place(), to: place() }));
    const [routes, plain] = await Promise.all([
      planner.routes(trips),
      planner.routes(trips, { algorithm: 'astar' }),
    ]);
    for (const route of routes) versions.at(-1).check(trips[route.index], route);
    expect(routes.map(({ expansions }) => expansions)).not.toEqual(plain.map(({ expansions }) => expansions));
  }

  const actions = [
    () => edit(() => ({ block: blocked[blocked.push(part()) - 1] })),
    () => edit(() => ({ paint: part(), cost: cost() })),
    // Mostly what has been blocked here, and now and then what may have been blocked from the start.
    () => edit(() => ({ open: random.below(40) && blocked.length > 0 ? blocked.pop() : part() })),
    () => submit((trips) => planner.routes(trips)),
    () => submit((trips) => collect(planner.stream(trips))),
    () => {
      for (const trip of times(3, newTrip)) {
        asked.set(asked.size, { trip, version: versions.length - 1 });
        queue.request(asked.size - 1, trip);
      }
      if (repairs.running > 0) askedDuringRepair++;
    },
    () => {
      const [sources, targets, present] = [times(2, place), times(3, place), versions.at(-1)];
      const check = (matrix) => {
        for (const [row, from] of sources.entries())
          for (const [column, to] of targets.entries())
            expectClose(matrix.get(row, column), present.answer({ from, to }).cost ?? Infinity);
      };
      checks.push(planner.matrix(sources, targets).then(check));
    },
    () => void queue.drain(onRoute),
    () => pause(),
  ];

  submit((trips) => planner.routes(trips));
  for (let round = 0; round < 6; round++) {
    await expectHierarchy();
    await until(() => threads.size === 2 && planner.stats().replacedWorkers === deaths);
    // One death comes as a repair begins, and one between repairs.
    isDoomed ||= round === 1;
    if (round === 4) {
      deaths++;
      await random.pick([...threads]).terminate();
    }
    for (let step = 0; step < 30; step++) await random.pick(actions)();
  }
  await drainAll(queue, onRoute);
  await Promise.all(checks);
  const { done } = repairs;
  await expectHierarchy();
  expect(done).toBeGreaterThan(3);
  expect(askedDuringRepair).toBeGreaterThan(0);
  expect(planner.stats().replacedWorkers).toBe(2);
});
