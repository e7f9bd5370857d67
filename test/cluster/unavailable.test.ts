import { cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ROOT, runNode, scratchFolder, wayfleet } from '../support/harness.js';
import { freePort } from '../support/redis.js';

const file = scratchFolder();
const TOUR = ['tour', file('one.json', { depot: [0, 0], stops: [{ at: [3, 4] }] }), '--iterations', '1'];

test('an absent Redis and a bad address are clear errors that keep the password', async () => {
  const url = `redis://:secret@127.0.0.1:${await freePort()}`;
  for (const [words, message] of [
    [[...TOUR, '--queue', url], /cannot use Redis at redis:\/\/127.0.0.1:\d+: .*ECONNREFUSED/],
    [['work', '--queue', 'redis://me:12/secret@127.0.0.1'], /expected an address/],
    [[...TOUR, `--queu=${url}`], /unknown option/],
  ]) {
    const { stderr } = wayfleet(words);
    expect(stderr).toMatch(message);
    expect(stderr).not.toContain('secret');
  }
});

test('without the optional packages only a queue fails, and says what to install', () => {
  mkdirSync(file('bare/node_modules'), { recursive: true });
  for (const name of ['dist', 'package.json'])
    cpSync(`${ROOT}/${name}`, file(`bare/${name}`), { recursive: true });
  for (const name of readdirSync(`${ROOT}/node_modules`))
    if (!['bullmq', 'ioredis'].includes(name))
      symlinkSync(`${ROOT}/node_modules/${name}`, file(`bare/node_modules/${name}`));
  const words = [file('bare/dist/src/cli/main.js'), ...TOUR];
  expect(runNode(words).status).toBe(0);
  expect(runNode([...words, '--queue', 'redis://127.0.0.1:1']).stderr).toContain(
    'npm install bullmq ioredis',
  );
});
