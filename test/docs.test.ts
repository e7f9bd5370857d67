import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { findProgram } from './support/browser.js';
import { ROOT, runNode, scratchFolder, wayfleet } from './support/harness.js';
import { startRedis } from './support/redis.js';

const REDIS = 'redis://localhost:6379';
const file = scratchFolder();
const pages = ['README.md', ...readdirSync(`${ROOT}/docs`).map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith('.md'),
);
const read = (page) => readFileSync(join(ROOT, page), 'utf8');

beforeAll(() => {
  mkdirSync(file('node_modules'));
  symlinkSync(ROOT, file('node_modules/wayfleet'));
  symlinkSync(`${ROOT}/scenarios`, file('scenarios'));
});

test('the tower defence takes under 80 lines, and plays as its page says', () => {
  const [, code, printed] = read('docs/tower-defence.md').match(/```js\n(.*?)```.*```text\n(.*?)```/s);
  expect(code.trimEnd().split('\n').length).toBeLessThan(80);
  expect(runNode([file('game.mjs', code)], { cwd: file('') }).stdout).toBe(printed);
});

describe.each(pages)('%s', (page) => {
  const blocks = (language) =>
    Array.from(read(page).matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs')), ([, code]) => code);

  for (const [index, code] of blocks('js').entries()) {
    const needsRedis = code.includes(REDIS);
    test.skipIf(needsRedis && !process.env.CI && !findProgram('redis-server'))(
      `example ${index + 1} runs`,
      async ({ onTestFinished }) => {
        const redis = needsRedis ? await startRedis() : undefined;
        onTestFinished(() => redis?.stop());
        const { status, stdout, stderr } = runNode([file('example.mjs', code.replace(REDIS, redis?.url))], {
          cwd: file(''),
        });
        expect([status, stderr]).toEqual([0, '']);
        expect(stdout).not.toMatch(/undefined|NaN/);
      },
    );
  }

  for (const [, command] of blocks('sh')
    .join('')
    .matchAll(/npx wayfleet (?!play|serve)([^#\n]*)/g)) {
    test(command, () => {
      const { status, stderr } = wayfleet(command.trim().split(' '), { cwd: file('') });
      expect(status, stderr).toBe(0);
    });
  }

  test('its links lead somewhere', () => {
    for (const [, path, anchor] of read(page).matchAll(/\]\(([^)#:]*)(?:#([\w-]+))?\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      expect(existsSync(join(ROOT, target)), target).toBe(true);
      if (anchor) expect(read(target)).toMatch(new RegExp(`^#+ ${anchor.replaceAll('-', '.')}$`, 'im'));
    }
  });
});
