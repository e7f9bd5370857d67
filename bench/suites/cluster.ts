import { Redis } from 'ioredis';
import { createPlanner } from 'wayfleet';
import { createCluster } from 'wayfleet/cluster';
import { seeded, times } from '../../test/support/random.js';
import { start, startRedis } from '../../test/support/redis.js';
import { median, printTable, timed } from '../support/measure.js';

const PROBLEMS = 10_000;
const STOPS = 12;
const ROUNDS = 3;

async function totalCost(plans: AsyncIterable<{ cost?: number }>): Promise<number> {
  let total = 0;
  for await (const { cost = Number.NaN } of plans) total += cost;
  return total;
}

async function usageOf(client: Redis): Promise<number[]> {
  const info = await client.info();
  const sum = (...names: string[]): number =>
    names.reduce((total, name) => total + Number(new RegExp(`^${name}:(.*)`, 'm').exec(info)?.[1]), 0);
  return [
    sum('total_net_input_bytes', 'total_net_output_bytes') / 1024,
    1000 * sum('used_cpu_sys', 'used_cpu_user'),
    sum('total_commands_processed'),
  ];
}

export async function run(): Promise<void> {
  const redis = await startRedis();
  const client = new Redis(redis.url);
  const words = ['dist/src/cli/main.js', 'work', '--workers', '1', '--queue', redis.url];
  const servers = await Promise.all(times(2, () => start(process.execPath, words).printed('serving')));
  const [planner, cluster] = [
    await createPlanner(null, { workers: 2 }),
    await createCluster(null, redis.url),
  ];
  const random = seeded(1);
  const place = (): number[] => [random.below(10_000), random.below(10_000)];
  const [local, queued] = [[], []] as number[][];
  try {
    const before = await usageOf(client);
    for (let round = 0; round < ROUNDS; round++) {
      // New problems each time, or the queue would answer from its stored results.
      const problems = times(PROBLEMS, () => ({
        depot: place(),
        stops: times(STOPS, () => ({ at: place() })),
      }));
      const [localMs, localCost] = await timed(() => totalCost(planner.tours(problems, { ordered: true })));
      const [queuedMs, queuedCost] = await timed(() => totalCost(cluster.tours(problems)));
      if (localCost !== queuedCost) throw new Error('the queue gave other plans');
      local.push(localMs);
      queued.push(queuedMs);
    }
    const after = await usageOf(client);
    const jobs = (await client.keys('*:result:*')).length;
    const [kibibytes, milliseconds, commands] = after.map((value, index) => (value - before[index]) / jobs);
    printTable(
      `${PROBLEMS} tours of ${STOPS} stops: two one-thread processes on a queue, and one local pool of two`,
      [
        {
          'local ms': median(local),
          'queue ms': median(queued),
          'throughput ratio': median(local) / median(queued),
          jobs: jobs / ROUNDS,
          'KiB a job': kibibytes,
          'Redis ms a job': milliseconds,
          'commands a job': commands,
        },
      ],
    );
  } finally {
    client.disconnect();
    await Promise.all([planner.close(), cluster.close(), ...servers.map((server) => server.stop())]);
    await redis.stop();
  }
}
