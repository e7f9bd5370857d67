import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import { type Browser, chromium } from 'playwright-core';
import { build, preview } from 'vite';
import { printTable, type Row } from '../support/measure.js';

const ENTRIES = { wayfleet: 'browser.js', 'wayfleet/grid': 'grid-browser.js' };
const gameWith = (entry: string): string => `
  import { createPlanner, grid } from ${JSON.stringify(fileURLToPath(new URL(`../../dist/src/${entry}`, import.meta.url)))};
  globalThis.play = async (rows) => {
    const planner = await createPlanner(grid({ rows }));
    const trip = { from: [0, 0], to: [3, 2] };
    await planner.prepared();
    planner.edit([{ block: [1, 1, 1, 1] }]);
    planner.routeSync(trip);
    await planner.route(trip);
    await planner.prepared();
  };`;
const MAPS = { 'walls only': ['....', '..#.', '....'], 'with terrain': ['.23.', '.4#.', '.5..'] };

const PAGE = '<script type="module" src="./game.js"></script>';

/** Each writes the folder `dist` in a project. */
const BUNDLERS: Record<string, (root: string) => Promise<unknown>> = {
  Vite: (root) => build({ root, configFile: false, logLevel: 'error' }),
  async esbuild(root) {
    const outdir = join(root, 'dist');
    await esbuild.build({ entryPoints: [join(root, 'game.js')], bundle: true, minify: true, outdir });
    writeFileSync(join(outdir, 'index.html'), PAGE);
  },
};

async function downloads(browser: Browser, address: string, map: string[]): Promise<Row> {
  const page = await browser.newPage();
  const scripts: Promise<Buffer>[] = [];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.body()));
  await page.goto(address);
  await page.evaluate(`play(${JSON.stringify(map)})`);
  const bytes = (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0);
  await page.close();
  return { files: scripts.length, 'kB gzipped': bytes / 1000 };
}

/** Builds a game in each way, plays it in Chromium, and adds up every script that the server is asked for. */
export async function run(): Promise<void> {
  const root = mkdtempSync(join(tmpdir(), 'wayfleet-'));
  writeFileSync(join(root, 'index.html'), PAGE);
  const server = await preview({
    root,
    configFile: false,
    logLevel: 'error',
    preview: { host: '127.0.0.1', port: 0 },
  });
  const address = server.resolvedUrls?.local[0] as string;
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM_PATH ?? '/usr/bin/chromium' });
  const rows: Row[] = [];
  try {
    for (const [entry, file] of Object.entries(ENTRIES)) {
      writeFileSync(join(root, 'game.js'), gameWith(file));
      for (const [bundler, bundle] of Object.entries(BUNDLERS)) {
        await bundle(root);
        for (const [name, map] of Object.entries(MAPS))
          rows.push({ entry, bundler, 'grid game': name, ...(await downloads(browser, address, map)) });
      }
    }
  } finally {
    await Promise.all([browser.close(), server.close()]);
    rmSync(root, { recursive: true });
  }
  printTable('What a page and its workers download', rows);
}
