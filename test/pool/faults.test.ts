import { cpSync, rmSync, symlinkSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { createPool, grid } from 'wayfleet';
import { Scheduler } from '../../src/pool/scheduler.js';
import { plannerFor, ROOT, runNode, scratchFolder } from '../support/harness.js';
import { times } from '../support/random.js';
import { until, watchThreads } from '../support/threads.js';

const file = scratchFolder();
const trips = times(400, (index) => ({ from: [0, 0], to: [150 + (index % 50), 0], algorithm: 'dijkstra' }));

const faultyHost = {
  async start({ onReport, onDeath }) {
    const worker = new Worker(new URL('faulty-worker.js', import.meta.url))
      .on('message', onReport)
      .on('exit', onDeath);
    return {
      send: (orders) => worker.postMessage(orders),
      poll() {},
      hold() {},
      stop: () => worker.terminate(),
    };
  },
};

test('a query that throws, or kills two workers, fails alone', async () => {
  const scheduler = new Scheduler(faultyHost, 2);
  const inputs = Float64Array.from(times(3000, (index) => ({ 700: -1, 1500: -2 })[index] ?? index));
  const heard = times(inputs.length, () => []);
  await new Promise((onDone) => {
    const job = scheduler.open(
      { kind: 'double', lane: 'batch', workers: 2, items: inputs.length },
      {
        onAnswer: (item, values, start) => heard[item].push(values[start]),
        onFailure: (item, error) => heard[item].push(error.message),
        onDone,
        onCancel() {},
      },
    );
    job.start({});
    for (const item of inputs.keys()) job.add(inputs, item, item + 1);
    job.seal();
  });
  const failures = { 700: 'a bad query', 1500: '2 workers died while working on this request' };
  expect(heard).toEqual(times(inputs.length, (item) => [failures[item] ?? 2 * item]));
  expect(scheduler.replacedWorkers).toBe(2);
  await scheduler.close(new Error('done'));
});

test('with every worker terminated mid-batch, each trip is still answered once', async () => {
  const threads = watchThreads();
  const planner = await plannerFor(grid({ width: 200, height: 200 }));
  const costs = times(trips.length, () => []);
  let count = 0;
  for await (const { index, cost } of planner.stream(trips)) {
    costs[index].push(cost);
    if (++count === 20) for (const thread of threads) void thread.terminate();
  }
  expect(costs).toEqual(trips.map(({ to }) => [to[0]]));
  expect(planner.stats().replacedWorkers).toBe(2);
});

test('a cancel kills no thread', async () => {
  const threads = watchThreads();
  const planner = await plannerFor(grid({ width: 200, height: 200 }));
  const before = [...threads];
  const controller = new AbortController();
  function* endless() {
    for (;;) yield* trips;
  }
  const reading = async () => {
    for await (const _ of planner.stream(endless(), { signal: controller.signal }))
      controller.abort(new Error('enough'));
  };
  await expect(reading()).rejects.toThrow('enough');
  await until(() => planner.stats().queueDepth === 0);
  expect(await planner.route(trips[0])).toMatchObject({ cost: 150 });
  expect([...threads]).toEqual(before);
  expect(before).toHaveLength(2);
});

test('a missing worker file rejects createPlanner', () => {
  for (const name of ['dist', 'package.json']) cpSync(`${ROOT}/${name}`, file(name), { recursive: true });
  symlinkSync(`${ROOT}/node_modules`, file('node_modules'));
  rmSync(file('dist/workers/node.js'));
  const program = `
    import { createPlanner, grid } from 'wayfleet';
    await createPlanner(grid({ rows: ['.'] })).catch((error) => console.log(error.code, error.message));`;
  const { status, stdout } = runNode([file('program.js', program)]);
  expect(stdout).toMatch(/^worker-failed a worker could not start: .*workers\/node.js/);
  expect(status).toBe(0);
});

test('no wake-up is lost while other workers of the pool sit idle', async () => {
  const pool = createPool({ workers: 3 });
  const planner = await plannerFor(grid({ rows: ['..'] }), { pool, memoryLimit: 300_000 });
  for (let count = 0; count < 10_000; count++) await planner.route({ from: [0, 0], to: [1, 0] });
  expect(planner.stats()).toMatchObject({ workers: 1, routes: 10_000 });
  await pool.close();
});

test('workers that cannot wait on shared memory are still woken', () => {
  const program = `
    import { createPlanner, grid } from 'wayfleet';
    const planner = await createPlanner(grid({ rows: ['..'] }), { workers: 2 });
    for (let count = 0; count < 2000; count++) await planner.route({ from: [0, 0], to: [1, 0] });
    console.log(planner.stats().routes, planner.stats().replacedWorkers);
    await planner.close();`;
  const preload = file('old.cjs', "delete Atomics.waitAsync; require('node:fs').writeSync(2, '.');");
  const env = { ...process.env, NODE_OPTIONS: `--require ${preload}` };
  const { stdout, stderr } = runNode(['--input-type=module', '--eval', program], { env });
  expect({ stdout, stderr }).toEqual({ stdout: '2000 0\n', stderr: '...' });
});
