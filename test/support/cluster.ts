import { Redis } from 'ioredis';
import { expect } from 'vitest';
import { COMMAND, V8_FLAGS } from './harness.js';
import { PASSWORD, start, startRedis } from './redis.js';

/** A Redis, and commands that use it. All stop when the test ends. */
export async function setUp({ onTestFinished, onTestFailed }, settings = []) {
  const redis = await startRedis(settings);
  const client = new Redis(redis.url).on('error', () => {});
  const commands = [];
  onTestFailed(() =>
    console.error(commands.map(({ child, stderr }) => `${child.spawnargs[V8_FLAGS.length + 2]}: ${stderr}`)),
  );
  onTestFinished(async () => {
    client.disconnect();
    await Promise.all([...commands.map((command) => command.stop()), redis.stop()]);
    for (const { stderr } of commands) expect(stderr).not.toContain(PASSWORD);
  });
  const run = (words, url = redis.url) =>
    commands[commands.push(start(process.execPath, [...V8_FLAGS, COMMAND, ...words, '--queue', url])) - 1];
  const work = (url) => run(['work', '--workers', '1'], url).printed('serving');
  const active = async () => client.llen((await client.keys('bull:*:active'))[0] ?? 'none');
  return { redis, client, run, work, active };
}
