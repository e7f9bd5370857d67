import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { grid, plane } from 'wayfleet';
import { browserPages, CHROMIUM } from '../support/browser.js';
import { COMMAND, plannerFor, scratchFolder } from '../support/harness.js';
import { times } from '../support/random.js';

const file = scratchFolder();
const open = browserPages();
const YARD = {
  kind: 'grid',
  rows: times(20, (y) => (y > 3 && y < 17 ? '..........333#................' : '.'.repeat(30))),
};
const FIELD = { kind: 'plane', bounds: [0, 0, 1000, 600], obstacles: [{ rect: [400, 100, 200, 300] }] };

async function serve(map) {
  const child = spawn(process.execPath, [COMMAND, 'play', ...(map ? [file('map.json', map)] : [])]);
  onTestFinished(() => void child.kill());
  return /http:\S+/.exec((await once(child.stdout, 'data'))[0])[0];
}

/** Points are in the units of the drawing: cells for a grid. */
async function play(map, scene) {
  const url = await serve(map);
  const { page, errors } = await open(url, { viewport: { width: 1200, height: 800 }, deviceScaleFactor: 2 });
  const outside = [];
  page.on(
    'request',
    (request) =>
      /^(blob|data):/.test(request.url()) || request.url().startsWith(url) || outside.push(request.url()),
  );
  onTestFinished(() => expect([errors, outside]).toEqual([[], []]));
  await page.waitForLoadState('networkidle');
  await page.getByRole('button', { name: scene, exact: true }).click();
  await page.getByRole('button', { name: scene, exact: true, pressed: true }).waitFor();
  const canvas = page.locator('canvas');
  async function moveTo([x, y]) {
    const [scale, left, top] = (await canvas.getAttribute('data-view')).split(' ').map(Number);
    const box = await canvas.boundingBox();
    await page.mouse.move(box.x + left + scale * x, box.y + top + scale * y, { steps: 3 });
  }
  async function drag(from, to) {
    await moveTo(from);
    await page.mouse.down();
    if (to) await moveTo(to);
    await page.mouse.up();
  }
  async function saved() {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Save' }).click(),
    ]);
    return JSON.parse(readFileSync(await download.path(), 'utf8'));
  }
  const figure = async (name) =>
    Number.parseFloat((await page.locator(`dt:text-is("${name}") + dd`).textContent()).replaceAll(',', ''));
  const expectFigure = (name) => expect.poll(() => figure(name), { timeout: 20_000 });
  const expectMessage = () => expect.poll(() => page.getByRole('status').textContent(), { timeout: 20_000 });
  return { page, canvas, drag, click: drag, saved, figure, expectFigure, expectMessage };
}

test('the server gives out only its own files and the map, to its own name', async () => {
  const url = await serve(YARD);
  const ask = (path, headers) =>
    new Promise((resolve) => get(url, { path, headers }, (response) => resolve(response.resume())));
  expect((await ask('/')).headers).toMatchObject({
    'cross-origin-embedder-policy': 'require-corp',
    'cross-origin-opener-policy': 'same-origin',
  });
  const paths = ['/map.json', '/../../package.json', '/%2e%2e/src/node.js', '/assets'];
  expect(await Promise.all(paths.map(async (path) => (await ask(path)).statusCode))).toEqual([
    200, 404, 404, 404,
  ]);
  expect((await ask('/map.json', { host: 'elsewhere.example' })).statusCode).toBe(403);
});

describe.skipIf(!CHROMIUM)('the playground', () => {
  test('routes as the library does, follows the brush, and saves a map that opens again', async () => {
    const { page, canvas, click, drag, saved, expectFigure, expectMessage } = await play(YARD, 'Route');
    const trip = { from: [2, 10], to: [27, 9] };
    const planner = await plannerFor(grid(YARD));
    await click([2.5, 10.5]);
    await click([27.5, 9.5]);
    await expectFigure('Cost').toBeCloseTo((await planner.route(trip)).cost, 2);
    await page.getByLabel('Turn cost').press('ArrowRight');
    await expectFigure('Cost').toBeCloseTo((await planner.route({ ...trip, turnCost: 1 })).cost, 2);
    await page.getByLabel('Tool').selectOption('wall');
    await drag([20.5, 0.5], [20.5, 19.5]);
    await expectMessage().toContain('There is no route');
    const map = await saved();
    expect(map.rows.map((row) => row.slice(18, 23))).toEqual(times(20, () => '.###.'));
    await page.getByRole('button', { name: 'Generate' }).click();
    await expect.poll(async () => (await saved()).rows.length).toBe(96);
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      page.getByRole('button', { name: 'Open' }).click(),
    ]);
    await chooser.setFiles(file('saved.json', map));
    await expect.poll(saved).toEqual(map);
    for (const key of ['Enter', 'ArrowUp', 'ArrowUp', 'ArrowUp', 'Enter']) await canvas.press(key);
    await expectFigure('Cost').toBeGreaterThan(0);
    expect(await canvas.evaluate((node) => node.width / node.clientWidth)).toBe(2);
  });

  test('keeps a crowd walking while walls go up', async () => {
    const { page, drag, saved, expectFigure } = await play(YARD, 'Crowd');
    await drag([5.5, 2.5], [25.5, 2.5]);
    expect((await saved()).rows[2]).toBe(`....${'#'.repeat(23)}...`);
    await expectFigure('Routes a frame').toBeGreaterThan(10);
    await page.getByLabel('Agents').press('Home');
    await expectFigure('Routes a frame').toBeLessThan(3);
  });

  test('plans the tour that the library does', async () => {
    const { page, click, expectFigure } = await play(YARD, 'Tours');
    const [depot, ...stops] = [
      [1, 1],
      [25, 3],
      [16, 12],
      [4, 18],
      [27, 17],
    ];
    await page.getByLabel('Stops each').fill('2');
    for (const [x, y] of [depot, ...stops]) await click([x + 0.5, y + 0.5]);
    const problem = {
      vehicles: [{ start: depot, count: 4, capacity: 2 }],
      stops: stops.map((at) => ({ at, demand: 1 })),
    };
    await expectFigure('Cost').toBeCloseTo((await (await plannerFor(grid(YARD))).tour(problem)).cost, 2);
  });

  test('moves: a solution plays back, and a click follows an agent', async () => {
    const { page, click, figure, expectFigure, expectMessage } = await play(YARD, 'Moves');
    await expectFigure('Agents').toBe(200);
    expect(await figure('Sum of costs')).toBeGreaterThan(await figure('Lower bound'));
    await click([5.5, 5.5]);
    await expectMessage().toMatch(/Agent \d+ goes/);
    const [, x, y, toX, toY, steps, alone] = (await page.textContent('#message')).match(/\d+/g).map(Number);
    const result = await (await plannerFor(grid(YARD))).moves([{ from: [x, y], to: [toX, toY] }]);
    expect(alone).toBe(result.sumOfCosts);
    expect(steps).toBeGreaterThanOrEqual(alone);
  });

  test('finds the shortest path on a plane as obstacles and the margin change', async () => {
    const { page, click, drag, saved, expectFigure } = await play(FIELD, 'Plane');
    const trip = { from: [100, 300], to: [900, 300] };
    const lengthOn = async (map) => (await (await plannerFor(plane(map))).route(trip)).cost;
    await click(trip.from);
    await click(trip.to);
    await expectFigure('Length').toBeCloseTo(await lengthOn(FIELD), -0.5);
    await expectFigure('Visibility edges').toBe(4);
    await drag([500, 200], [500, 260]);
    await page.getByLabel('Margin').fill('20');
    await expect.poll(async () => (await saved()).margin).toBe(20);
    const moved = await saved();
    expect(moved.obstacles[0].rect[1]).toBeCloseTo(160, -0.5);
    await expectFigure('Length').toBeCloseTo(await lengthOn(moved), -0.5);
  });
});
