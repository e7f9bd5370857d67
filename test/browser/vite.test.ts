import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { build, createServer, preview } from 'vite';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { browserPages, CHROMIUM } from '../support/browser.js';
import { GridOracle } from '../support/grid-oracle.js';
import { ROOT, scratchFolder } from '../support/harness.js';
import { randomEdit, randomTrips, seeded, times } from '../support/random.js';

const HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};
const file = scratchFolder();
const open = browserPages();
const root = file('');
const random = seeded(1);
const description = { costs: times(12, () => times(12, () => (random.below(5) ? 1 : Infinity))) };
const rounds = times(8, (round) => ({
  edits: times(2, () => randomEdit(random, description, round > 4)),
  trips: randomTrips(random, description, 10),
}));

async function serve(mode, headers, plugins = []) {
  const settings = { host: '127.0.0.1', port: 0, headers };
  const config = { root, configFile: false, logLevel: 'error', server: settings, preview: settings, plugins };
  const server = mode === 'dev' ? await (await createServer(config)).listen() : await preview(config);
  onTestFinished(() => server.close());
  return server.resolvedUrls.local[0];
}

describe.skipIf(!CHROMIUM)('the packed package in a Vite app', () => {
  beforeAll(async () => {
    cpSync(`${ROOT}/test/browser/app`, root, { recursive: true });
    file('package.json', { type: 'module' });
    const packed = file('node_modules/wayfleet');
    mkdirSync(packed, { recursive: true });
    execFileSync('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', root], { cwd: ROOT });
    const archive = readdirSync(root).find((name) => name.endsWith('.tgz'));
    execFileSync('tar', ['xzf', file(archive), '-C', packed, '--strip-components=1']);
    // The dependencies come from this checkout, so that the test needs no network.
    for (const [path, { dev }] of Object.entries(
      JSON.parse(readFileSync(`${ROOT}/package-lock.json`, 'utf8')).packages,
    )) {
      if (path && !dev && !path.includes('@napi-rs'))
        cpSync(`${ROOT}/${path}`, file(path), { recursive: true });
    }
    await build({ root, configFile: false, logLevel: 'error' });
  });

  test('the bundle holds no Node module and no file reader', () => {
    const bundle = readdirSync(file('dist/assets'))
      .map((name) => readFileSync(file(`dist/assets/${name}`), 'utf8'))
      .join('');
    expect(bundle).toContain('blocked-goal');
    expect(bundle).not.toMatch(/["'`]node:|browser-external|piscina|delimitersToGuess/i);
  });

  test.each([
    ['dev', true],
    ['dev', false],
    ['build', true],
    ['build', false],
  ])('it plans in %s, headers: %s', async (mode, hasHeaders) => {
    const { page, errors } = await open(await serve(mode, hasHeaders ? HEADERS : {}));
    await page.waitForFunction(() => globalThis.play);
    const { results, stats } = await page.evaluate(
      (input) => globalThis.play(...input),
      [description, rounds],
    );
    expect(results.flat(2).filter(({ error }) => error)).toEqual([]);
    expect(stats).toMatchObject({ sharedMemory: hasHeaders, replacedWorkers: 1 });
    const oracle = new GridOracle(description);
    for (const [round, { edits, trips }] of rounds.entries()) {
      oracle.edit(edits);
      for (const routes of results[round]) {
        for (const [index, trip] of trips.entries())
          oracle.check(trip, { ...routes[index], path: { cells: () => routes[index].path } });
      }
    }
    expect(errors).toEqual([]);
  });

  test('headers on the page alone give a clear error', async () => {
    const pageOnly = {
      name: 'page-only',
      configurePreviewServer({ middlewares }) {
        middlewares.use((request, response, next) => {
          if (request.url === '/') response.setHeaders(new Headers(HEADERS));
          next();
        });
      },
    };
    const { page } = await open(await serve('build', {}, [pageOnly]));
    await expect(page.evaluate(() => globalThis.play({ rows: ['.'] }, []))).rejects.toThrow(
      /could not start.*COOP and COEP/,
    );
  });
});
