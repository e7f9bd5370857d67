import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { blocksOf, PAGES, programsOf, readPage } from './manual/pages.js';
import { findProgram } from './support/browser.js';
import { COMMAND, ROOT, scratchFolder } from './support/harness.js';
import { startRedis } from './support/redis.js';

const REDIS = 'redis://localhost:6379';
const file = scratchFolder();

vi.setConfig({ maxConcurrency: 3 });

beforeAll(() => {
  mkdirSync(file('node_modules'));
  symlinkSync(ROOT, file('node_modules/wayfleet'));
});

/** Examples run side by side, so each writes its files to a folder of its own. */
function newFolder() {
  const folder = mkdtempSync(file('example-'));
  symlinkSync(`${ROOT}/scenarios`, join(folder, 'scenarios'));
  return folder;
}

/** Rejects, with the program's messages, unless its status is 0. */
const run = (program, words, cwd) => promisify(execFile)(program, words, { cwd, timeout: 50_000 });

/** As GitHub makes them: a repeated heading gets a number. */
function anchorsOf(page) {
  const anchors = new Set();
  const text = readPage(page).replace(/```.*?```/gs, '');
  for (const [, heading] of text.matchAll(/^#+ (.*)/gm)) {
    const plain = heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
    let anchor = plain;
    for (let count = 1; anchors.has(anchor); count++) anchor = `${plain}-${count}`;
    anchors.add(anchor);
  }
  for (const [, id] of text.matchAll(/<a id="(.*?)"/g)) anchors.add(id);
  return anchors;
}

const ANCHORS = new Map(PAGES.map((page) => [page, anchorsOf(page)]));

function linksOf(page) {
  const links = readPage(page).matchAll(/(?:\]\(|<img src=")([^)"#:]*)(?:#([^)]+))?[)"]/g);
  return Array.from(links, ([, path, anchor]) => ({
    target: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

test.each([
  ['the tower defence', 80, 'games'],
  ['the small warehouse', 40, 'robots'],
])('%s takes under %i lines', (_name, most, guide) => {
  const [program] = programsOf(`docs/1-guides/${guide}.md`);
  expect(program.trimEnd().split('\n').length).toBeLessThan(most);
});

test('the README links to every page of the manual', () => {
  const linked = linksOf('README.md').map(({ target }) => target);
  const manual = PAGES.filter((page) => page !== 'README.md' && !page.startsWith('docs/api/'));
  expect(manual.filter((page) => !linked.includes(page))).toEqual([]);
});

test.concurrent('the API reference is what `npm run api` makes', async () => {
  await run(process.execPath, ['scripts/api/generate.js', file('api')], ROOT);
  const names = readdirSync(file('api'));
  expect(readdirSync(`${ROOT}/docs/api`)).toEqual(names);
  const stale = names.filter(
    (name) => readFileSync(file(`api/${name}`), 'utf8') !== readPage(`docs/api/${name}`),
  );
  expect(stale, 'run `npm run api`, and commit these pages').toEqual([]);
});

describe.concurrent.each(PAGES)('%s', (page) => {
  for (const [index, code] of programsOf(page).entries()) {
    const needsRedis = code.includes(REDIS);
    test.skipIf(needsRedis && !process.env.CI && !findProgram('redis-server'))(
      `example ${index + 1} runs`,
      async ({ onTestFinished }) => {
        const redis = needsRedis ? await startRedis() : undefined;
        onTestFinished(() => redis?.stop());
        const folder = newFolder();
        writeFileSync(join(folder, 'example.mjs'), code.replace(REDIS, redis?.url));
        const { stdout, stderr } = await run(process.execPath, ['example.mjs'], folder);
        expect(stderr).toBe('');
        expect(stdout).not.toMatch(/undefined|NaN/);
        if (page === 'docs/1-guides/games.md') expect([stdout]).toEqual(blocksOf(page, 'text'));
      },
    );
  }

  const script = blocksOf(page, 'sh').join('').replaceAll('\\\n', '');
  const commands = Array.from(script.matchAll(/npx wayfleet (?!play|serve)(.*)/g), ([, words]) => words);
  if (commands.length > 0) {
    test('its commands succeed, one after another', async () => {
      const folder = newFolder();
      for (const words of commands) {
        const result = run('sh', ['-c', `exec "$0" "$1" ${words}`, process.execPath, COMMAND], folder);
        await expect(result).resolves.toBeDefined();
      }
    });
  }

  test('its links lead somewhere', () => {
    const broken = linksOf(page).filter(({ target, anchor }) =>
      anchor ? !ANCHORS.get(target)?.has(anchor) : !existsSync(join(ROOT, target)),
    );
    expect(broken).toEqual([]);
  });
});
