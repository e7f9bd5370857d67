import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { beforeAll, describe, expect, test } from 'vitest';
import { browserPages, CHROMIUM } from '../support/browser.js';
import { ENTRIES, reachedFrom } from '../support/declarations.js';
import { runNode } from '../support/harness.js';
import {
  checkGame,
  expectGame,
  expectGridGame,
  HEADERS,
  packedProject,
  play,
  SERVER_PROGRAM,
  serveFolder,
  serveVite,
} from './packed.js';

const file = packedProject();
const open = browserPages();
const root = file('');
const BROWSER = 'node_modules/wayfleet/dist/browser';
const moduleTag = (source) => `<script type="module" src="${source}"></script>`;
const importMap = (imports) => `<script type="importmap">${JSON.stringify({ imports })}</script>`;
const mapTo = (base) =>
  importMap({
    wayfleet: `${base}${BROWSER}/wayfleet.js`,
    'wayfleet/formats': `${base}${BROWSER}/formats.js`,
  });

describe.skipIf(!CHROMIUM)('in a page', () => {
  beforeAll(async () => {
    await vite.build({ root, configFile: false, logLevel: 'error' });
    for (const format of ['esm', 'iife']) {
      const outfile = file(`${format}.js`);
      await esbuild.build({
        entryPoints: [file('main.js')],
        bundle: true,
        format,
        outfile,
        logLevel: 'error',
      });
    }
    await esbuild.build({
      entryPoints: [file('grid-game.js')],
      bundle: true,
      minify: true,
      outfile: file('grid.js'),
    });
    copyFileSync(createRequire(file('main.js')).resolve('wayfleet/worker'), file('worker.js'));
  });

  test('the bundle holds no Node module', () => {
    const bundle = readdirSync(file('dist/assets'))
      .map((name) => readFileSync(file(`dist/assets/${name}`), 'utf8'))
      .join('');
    expect(bundle).toContain('blocked-goal');
    expect(bundle).not.toMatch(/["'`]node:|piscina/i);
  });

  test.each([
    ['dev', true],
    ['build', true],
    ['build', false],
  ])('Vite: %s, headers: %s', async (mode, hasHeaders) => {
    await expectGame(await open(await serveVite(vite, root, mode, hasHeaders ? HEADERS : {})), hasHeaders);
  });

  test.each([
    ['esbuild, as a module', moduleTag('esm.js')],
    ['esbuild, as a script', '<script src="iife.js"></script>'],
    ['an import map', mapTo('/') + moduleTag('main.js')],
  ])('%s, with headers on the page alone', async (_, html) => {
    await expectGame(await open(await serveFolder(root, html, (path) => (path === '/' ? HEADERS : {}))));
  });

  test('scripts on a second origin', async () => {
    const cdn = await serveFolder(root, '', () => ({ 'Access-Control-Allow-Origin': '*' }));
    await expectGame(await open(await serveFolder(root, mapTo(cdn) + moduleTag('main.js'))));
  });

  test('one script tag, in a page that is opened from disk', async () => {
    const { page } = await open(
      `file://${file('tag.html', `<script src="${BROWSER}/wayfleet.global.js"></script>`)}`,
    );
    const cost = await page.evaluate(`wayfleet.createPlanner(wayfleet.grid({ rows: ['....'] }))
      .then((planner) => planner.route({ from: [0, 0], to: [3, 0] })).then((route) => route.cost)`);
    expect(cost).toBe(3);
  });

  const openUnder = async (policy, script = 'esm.js') =>
    open(
      await serveFolder(root, moduleTag(script), () => ({
        ...HEADERS,
        'Content-Security-Policy': `img-src data:; ${policy}`,
      })),
    );

  test('a policy that allows blob: workers, but no eval', async () => {
    const opened = await openUnder("default-src 'self'; worker-src blob:");
    checkGame(await play(opened), true);
    // The browser reports the one refused try.
    expect(opened.errors.filter((error) => !error.includes('script-src'))).toEqual([]);
  });

  test('a strict policy needs workerUrl, and the error says so', async () => {
    await expectGame(await openUnder("default-src 'self'"), true, { workerUrl: '/worker.js' });
    const opened = await openUnder("default-src 'self'");
    await expect(play(opened)).rejects.toThrow(/could not start.*option workerUrl/);
    await expect(play(opened, { workerUrl: '/lost.js' })).rejects.toThrow(
      /workerUrl: .*lost.js did not load/,
    );
  });

  const TRUSTED_TYPES = "default-src 'self'; require-trusted-types-for 'script'";

  test('Trusted Types need a TrustedScriptURL, and the error says so', async () => {
    const opened = await openUnder(TRUSTED_TYPES);
    await expectGame(opened, true, { trustedUrl: '/worker.js' });
    for (const options of [{}, { workerUrl: '/worker.js' }])
      await expect(play(opened, options)).rejects.toThrow(/requires Trusted Types.*as a TrustedScriptURL/);
  });

  test.each([true, false])('wayfleet/grid in one file, with headers: %s', async (hasHeaders) => {
    const address = await serveFolder(root, moduleTag('grid.js'), () => (hasHeaders ? HEADERS : {}));
    await expectGridGame(await open(address), hasHeaders);
  });

  test('wayfleet/grid in a page that is opened from disk, with and without workers', async () => {
    const opened = await open(`file://${file('grid.html', '<script src="grid.js"></script>')}`);
    for (const workers of [1, 0]) await expectGridGame(opened, false, { workers });
  });

  test('wayfleet/grid needs no eval, and says what a policy lacks', async () => {
    await expectGridGame(await openUnder("default-src 'self' blob:", 'grid.js'));
    const opened = await openUnder("default-src 'self'; worker-src blob:", 'grid.js');
    await expect(play(opened)).rejects.toThrow(/option workerUrl, or add blob: to script-src/);
  });

  test('wayfleet/grid under Trusted Types', async () => {
    await expectGridGame(await openUnder(TRUSTED_TYPES, 'grid.js'), true, { trustedUrl: 'worker.js' });
  });

  test("a pool from wayfleet/grid says what it lacks for the main entry's planners", async () => {
    const contents = `
      import { createPlanner, grid, plane } from 'wayfleet';
      import { createPool } from 'wayfleet/grid';
      const pool = createPool({ workers: 1 });
      globalThis.messages = Promise.all([
        createPlanner(plane({ bounds: [0, 0, 1, 1] }), { pool }),
        createPlanner(grid({ rows: ['..'] }), { pool }).then((planner) => planner.moves([{ from: [0, 0], to: [1, 0] }])),
      ].map((call) => call.catch((error) => error.message)));`;
    await esbuild.build({ stdin: { contents, resolveDir: root }, bundle: true, outfile: file('mixed.js') });
    const { page } = await open(await serveFolder(root, '<script src="mixed.js"></script>'));
    expect(await page.evaluate('messages')).toEqual(
      ['plane', 'moves'].map((kind) =>
        expect.stringContaining(`no code for '${kind}'; take createPool from 'wayfleet'`),
      ),
    );
  });
});

test('a program with wayfleet/grid is one file of at most 135 kB gzipped', async () => {
  const contents = `import { createPlanner, grid } from 'wayfleet/grid';
    createPlanner(grid({ rows: ['..'] })).then((planner) => planner.route({ from: [0, 0], to: [1, 0] }));`;
  const stdin = { contents, resolveDir: root };
  const { outputFiles } = await esbuild.build({ stdin, bundle: true, minify: true, write: false });
  expect(outputFiles).toHaveLength(1);
  expect(gzipSync(outputFiles[0].contents).length).toBeLessThanOrEqual(135_000);
});

test('in Node, wayfleet/grid plans on grids, and sends other maps to the main entry', () => {
  const program = `${SERVER_PROGRAM.replace("'wayfleet'", "'wayfleet/grid'")}
    import { graph } from 'wayfleet';
    console.log(await answer({ workers: 1 }));
    const planner = await createPlanner(grid({ rows: ['..'] }), { workers: 0 });
    console.log(planner.routeSync({ from: [0, 0], to: [1, 0] }).cost, 'tour' in planner);
    for (const map of [graph({ edges: [] }), null])
      await createPlanner(map).catch((error) => console.log(error.code, error.message));`;
  expect(runNode([file('grid-server.js', program)]).stdout.split('\n')).toEqual([
    'cost 3',
    '1 false',
    expect.stringMatching(/^invalid-map .*got a graph\. .*import from 'wayfleet' in place/),
    expect.stringMatching(/^invalid-map .*got null\./),
    '',
  ]);
});

test('the packed package has the types of every entry, and no other declarations', () => {
  const packed = readdirSync(file('node_modules/wayfleet'), { recursive: true });
  const reached = new Set(ENTRIES.flatMap((entry) => [...reachedFrom(entry).keys()]));
  expect(packed.filter((name) => name.endsWith('.d.ts')).sort()).toEqual([...reached].sort());
});

test.each(['esm', 'cjs'])(
  'a server bundled by esbuild as %s is told the settings that work',
  async (format) => {
    const contents = `${SERVER_PROGRAM} answer().then(console.log).then(() => answer({ workers: 0 })).then(console.log);`;
    async function run(external) {
      const outfile = file(format === 'esm' ? 'server.mjs' : 'server.cjs');
      const stdin = { contents, resolveDir: root };
      await esbuild.build({
        stdin,
        bundle: true,
        platform: 'node',
        format,
        outfile,
        external,
        logLevel: 'error',
      });
      return runNode([outfile], { timeout: 15_000 });
    }
    expect(await run([])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^worker-failed .*--external:wayfleet.*workers: 0\ncost 3\n$/s),
    });
    expect(await run(['wayfleet'])).toMatchObject({ status: 0, stdout: 'cost 3\ncost 3\n' });
  },
);
