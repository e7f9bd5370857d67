import { UnrecoverableError, Worker } from 'bullmq';
import { beforeAll, describe, expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { createCluster, serve } from 'wayfleet/cluster';
import { parseMap, readMap } from 'wayfleet/formats';
import { findProgram } from '../support/browser.js';
import { setUp } from '../support/cluster.js';
import { collect, plannerFor, ROOT, scratchFolder, wayfleet } from '../support/harness.js';
import { seeded, times } from '../support/random.js';
import { PASSWORD } from '../support/redis.js';

const file = scratchFolder();
const random = seeded(1);
const place = () => [random.below(1000), random.below(1000)];
const problems = times(200, (index) => ({
  name: `day ${index}`,
  depot: place(),
  stops: times(50, () => ({ at: place() })),
}));
const TOURS = ['tour', file('problems.json', problems), '--iterations', '300'];

describe.skipIf(!process.env.CI && !findProgram('redis-server'))(
  'with redis-server',
  { timeout: 90_000 },
  () => {
    let local = '';
    beforeAll(() => {
      local = wayfleet(TOURS).stdout;
      expect(local.split('\n')).toHaveLength(201);
    });

    test.concurrent('a killed worker loses nothing', async (context) => {
      const { client, run, work, active } = await setUp(context);
      const [doomed] = await Promise.all([work(), work()]);
      const sender = await run(TOURS).printed('"index"');
      expect(await active()).toBeGreaterThan(2);
      await doomed.stop();
      // Once the other worker has moved on, the dead one's locks run out early, which spares 15 s of waiting.
      const locks = await client.keys('bull:*:lock');
      expect(Math.max(...(await Promise.all(locks.map((lock) => client.pttl(lock)))))).toBeGreaterThan(0);
      await context.expect.poll(() => client.keys('bull:*:wait'), { timeout: 60_000 }).toEqual([]);
      await Promise.all(locks.map((lock) => client.pexpire(lock, 1, 'XX')));
      expect([await sender.ended, sender.stdout]).toEqual([0, local]);
    });

    test.concurrent('a restart of Redis loses nothing', async (context) => {
      const { redis, run, work } = await setUp(context);
      await Promise.all([work(), work()]);
      const sender = await run(TOURS).printed('"index"');
      await redis.restart();
      expect([await sender.ended, sender.stdout]).toEqual([0, local]);
      expect(sender.stderr).toContain('lost the connection');
    });

    test.concurrent('a restarted sender picks up what is finished, and SIGTERM finishes the jobs in hand', async (context) => {
      const { client, run, work, active } = await setUp(context);
      const first = await run(TOURS).printed('nobody serves the queue');
      const [leaving] = await Promise.all([work(), first.printed('"index"')]);
      await first.stop();
      expect([await leaving.stop('SIGTERM'), await active()]).toEqual([0, 0]);
      const finished = await client.keys('*:result:*');
      expect(finished.length).toBeLessThan(10);
      const expiries = () => Promise.all(finished.map((key) => client.pexpiretime(key)));
      const before = await expiries();
      const second = run(TOURS);
      await Promise.all([work(), work()]);
      expect([await second.ended, second.stdout]).toEqual([0, local]);
      expect(await expiries()).toEqual(before);
      expect(Math.min(...before)).toBeGreaterThan(Date.now());
      await context.expect.poll(() => client.keys('bull:*:job-*'), { timeout: 10_000 }).toEqual([]);
    });

    test.concurrent('a job that keeps throwing fails its batch with the cause', async (context) => {
      const { redis, client, run } = await setUp(context);
      const sender = await run(TOURS).printed('nobody serves');
      const [, queue] = (await client.keys('bull:*:wait'))[0].split(':');
      const fail = () => Promise.reject(new UnrecoverableError('out of paper'));
      const worker = new Worker(queue, fail, { connection: { url: redis.url } });
      expect([await sender.ended, sender.stderr]).toEqual([1, expect.stringContaining('out of paper')]);
      await worker.close();
    });

    test('commands print what they print locally, on each kind of map and for bad input', async (context) => {
      const { run, work } = await setUp(context);
      await work();
      const scenario = (name) => `${ROOT}/scenarios/${name}`;
      const crowd = times(5000, (index) => ({
        id: `unit ${index}`,
        from: [random.below(60), random.below(60)],
        to: [random.below(3), 5],
      }));
      const yard = file('yard.json', {
        kind: 'grid',
        rows: times(60, (y) => (y % 7 ? '.' : '3').repeat(60)),
      });
      for (const words of [
        ...['dungeon', 'town', 'obstacles'].map((name) => [
          'route',
          scenario(`${name}.json`),
          scenario(`${name}.trips.csv`),
        ]),
        ['route', yard, file('crowd.json', crowd), '--format', 'csv'],
        ['route', yard, file('bad.json', [...crowd.slice(0, 2100), { from: [0, 0], to: 'there' }])],
        [
          'tour',
          scenario('town.stops.csv'),
          '--map',
          scenario('town.json'),
          '--depot',
          'H7',
          '--speed',
          '20km/h',
          '--iterations',
          '200',
        ],
        [
          'tour',
          file('mixed.json', [problems[0], { name: 'broken', stops: 3 }, problems[1]]),
          '--iterations',
          '10',
        ],
      ]) {
        const [sender, { status, stdout, stderr }] = [run(words), wayfleet(words)];
        const complaints = (text) => text.match(/^wayfleet:.*/gm);
        expect(stdout.length).toBeGreaterThan(1000);
        expect([await sender.ended, sender.stdout, complaints(sender.stderr)]).toEqual([
          status,
          stdout,
          complaints(stderr),
        ]);
      }
    });

    test('from code: Infinity and typed arrays arrive whole, jobs are bounded, and an emptied Redis is refilled', async (context) => {
      const { redis, client } = await setUp(context);
      const [plain, mapped] = await Promise.all(
        [null, grid({ rows: ['....'] })].map((map) => createCluster(map, redis.url, { jobsInFlight: 2 })),
      );
      const routes = collect(mapped.routes(times(10_000, () => ({ from: [0, 0], to: [3, 0] }))));
      await expect.poll(() => client.keys('*:map:*')).toHaveLength(1);
      await client.flushall();
      const server = await serve(redis.url, { workers: 1 });
      expect((await routes).map(({ index, cost }) => index + cost)).toEqual(
        times(10_000, (index) => index + 3),
      );
      const matrix = [
        [0, 1, Infinity],
        [Infinity, 0, 2],
        [4, Infinity, 0],
      ].map((row) => Float64Array.from(row));
      const problem = { matrix, depot: 0, stops: [{ at: 2 }, { at: 1 }] };
      expect(await collect(plain.tours([problem], { timeLimitMs: 500 }))).toEqual([
        { index: 0, ...(await (await plannerFor(null)).tour(problem)), cost: 7 },
      ]);
      await server.close();
      const stalled = collect(plain.tours(problems)).catch((error) => error.code);
      await expect.poll(() => client.keys('bull:*:job-*')).toHaveLength(2);
      await Promise.all([plain.close(), mapped.close()]);
      expect(await stalled).toBe('closed');
    });

    test('a saved map reaches the servers with its indexes', async (context) => {
      const { redis, client } = await setUp(context);
      const planner = await plannerFor(await readMap(`${ROOT}/scenarios/town.json`));
      await planner.prepared();
      const cluster = await createCluster(await parseMap(await planner.save()), redis.url);
      const server = await serve(redis.url, { workers: 1 });
      const { nodes } = planner.map().toJSON();
      const trips = times(20, () => ({ from: random.pick(nodes).id, to: random.pick(nodes).id }));
      const costsOf = (routes) => routes.map(({ cost }) => cost?.toFixed(6));
      expect(costsOf(await collect(cluster.routes(trips)))).toEqual(costsOf(await planner.routes(trips)));
      const sent = await parseMap(await client.getBuffer((await client.keys('*:map:*'))[0]));
      expect((await plannerFor(sent)).stats().indexes).toContainEqual(
        expect.objectContaining({ name: 'hierarchy', state: 'ready' }),
      );
      await Promise.all([cluster.close(), server.close()]);
    });

    test('a wrong password is named, and not shown', async (context) => {
      const { redis } = await setUp(context);
      const { status, stderr } = wayfleet(['work', '--queue', redis.url.replace(PASSWORD, 'secret')]);
      expect([status, stderr]).toEqual([1, expect.stringContaining('WRONGPASS')]);
      expect(stderr).not.toContain('secret');
    });
  },
);
