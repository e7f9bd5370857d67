// A user's project with the packed package in it, and the game that every toolchain must play.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { beforeAll, expect, onTestFinished } from 'vitest';
import { ROOT, scratchFolder } from '../support/harness.js';
import { GridOracle } from '../support/oracles/grid-oracle.js';
import { randomEdit, randomTrips, seeded, times } from '../support/random.js';

export const HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};
const random = seeded(1);
export const description = { costs: times(12, () => times(12, () => (random.below(5) ? 1 : Infinity))) };
export const rounds = times(8, (round) => ({
  edits: times(2, () => randomEdit(random, description, round > 4)),
  trips: randomTrips(random, description, 10),
}));

const terrain = { costs: description.costs.map((row) => row.map((cost) => cost + random.below(4))) };

/** A program for servers. It prints a route's cost, or why it has none. */
export const SERVER_PROGRAM = `
  import { createPlanner, grid } from 'wayfleet';
  export async function answer(options) {
    try {
      const planner = await createPlanner(grid({ rows: ['....'] }), options);
      const { cost } = await planner.route({ from: [0, 0], to: [3, 0] });
      await planner.close();
      return 'cost ' + cost;
    } catch (error) {
      return error.code + ' ' + error.message;
    }
  }`;

export function packedProject() {
  const file = scratchFolder();
  beforeAll(() => {
    const root = file('');
    cpSync(`${ROOT}/test/browser/app`, root, { recursive: true });
    file('package.json', { type: 'module' });
    const packed = file('node_modules/wayfleet');
    mkdirSync(packed, { recursive: true });
    execFileSync('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', root], { cwd: ROOT });
    const archive = readdirSync(root).find((name) => name.endsWith('.tgz'));
    execFileSync('tar', ['xzf', file(archive), '-C', packed, '--strip-components=1']);
    // The dependencies come from this checkout, so that the test needs no network.
    const { packages } = JSON.parse(readFileSync(`${ROOT}/package-lock.json`, 'utf8'));
    for (const [path, { dev }] of Object.entries(packages)) {
      if (path && !dev && existsSync(`${ROOT}/${path}`))
        cpSync(`${ROOT}/${path}`, file(path), { recursive: true });
    }
  });
  return file;
}

/** Serves a folder, with `html` as its page. `headersFor` takes a path. */
export async function serveFolder(folder, html, headersFor = () => HEADERS, onPost = () => {}) {
  const server = createServer(async (request, response) => {
    const { url, method } = request;
    if (method === 'POST') onPost(Buffer.concat(await request.toArray()).toString());
    const type = { '.js': 'text/javascript', '.mjs': 'text/javascript' }[extname(url)] ?? 'text/html';
    const isPage = url === '/';
    if (!isPage && !existsSync(join(folder, url))) return response.writeHead(404).end();
    response.writeHead(200, { ...headersFor(url), 'Content-Type': `${type}; charset=utf-8` });
    response.end(
      isPage ? `<!doctype html><link rel="icon" href="data:,">${html}` : readFileSync(join(folder, url)),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

export async function serveVite(vite, root, mode, headers) {
  const settings = { host: '127.0.0.1', port: 0, headers };
  const config = { root, configFile: false, logLevel: 'error', server: settings, preview: settings };
  const server =
    mode === 'dev' ? await (await vite.createServer(config)).listen() : await vite.preview(config);
  onTestFinished(() => server.close());
  return server.resolvedUrls.local[0];
}

export function checkGame({ results, stats, others }, sharedMemory) {
  expect(results.flat(2).filter(({ error }) => error)).toEqual([]);
  expect(stats).toMatchObject({ sharedMemory, replacedWorkers: 1 });
  expect(others).toEqual({ plane: 10, tour: 8, level: 4, atOnce: 4 });
  checkRoutes(results, description);
}

function checkRoutes(results, map) {
  const oracle = new GridOracle(map);
  for (const [round, { edits, trips }] of rounds.entries()) {
    oracle.edit(edits);
    for (const routes of results[round]) {
      for (const [index, trip] of trips.entries())
        oracle.check(trip, { ...routes[index], path: { cells: () => routes[index].path } });
    }
  }
}

/** `trustedUrl` becomes the option `workerUrl`, as a TrustedScriptURL. */
export async function play({ page }, options = {}, map = description) {
  await page.waitForFunction(() => globalThis.play, undefined, { timeout: 20_000 });
  // By a timer, since code that the debugger calls may use eval whatever the policy.
  return page.evaluate(
    async ([map, rounds, { trustedUrl, ...options }]) => {
      await new Promise((resolve) => setTimeout(resolve));
      if (trustedUrl) {
        const policy = globalThis.trustedTypes.createPolicy('game', { createScriptURL: (url) => url });
        options.workerUrl = policy.createScriptURL(trustedUrl);
      }
      return globalThis.play(map, rounds, options);
    },
    [map, rounds, options],
  );
}

export async function expectGame(opened, sharedMemory = true, options = {}) {
  checkGame(await play(opened, options), sharedMemory);
  expect(opened.errors).toEqual([]);
}

/** For a page with app/grid-game.js. */
export async function expectGridGame(opened, sharedMemory = true, options = {}) {
  const { results, ...rest } = await play(opened, options, terrain);
  expect(rest).toEqual({
    sharedMemory,
    ready: expect.arrayContaining(['hierarchy', 'portals']),
    crowd: { events: ['arrived'], at: [4, 0] },
  });
  checkRoutes(results, terrain);
  expect(opened.errors).toEqual([]);
}
