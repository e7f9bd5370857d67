import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { afterAll, expect, onTestFinished } from 'vitest';
import { browserPages } from '../support/browser.js';
import { COMMAND, scratchFolder, sharedPlanners } from '../support/harness.js';
import { times } from '../support/random.js';

export const YARD = {
  kind: 'grid',
  rows: times(20, (y) => (y > 3 && y < 17 ? '..........333#................' : '.'.repeat(30))),
};
export const FIELD = {
  kind: 'plane',
  bounds: [0, 0, 1000, 600],
  obstacles: [{ rect: [400, 100, 200, 300] }],
};
export const PHONE = {
  viewport: { width: 390, height: 780 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 2,
};
const DESKTOP = { viewport: { width: 1000, height: 700 } };
const POLLING = { timeout: 10_000, interval: 10 };

export const wallsOf = ({ rows }) =>
  rows.flatMap((row, y) => [...row].flatMap((mark, x) => (mark === '#' ? [[x, y]] : [])));
export const openGrid = (width, height) => ({ kind: 'grid', rows: times(height, () => '.'.repeat(width)) });
export const eventually = (read) => expect.poll(read, POLLING);

/** Runs in the page before its own code: notes what is drawn on the map, in the units of the drawing. */
function watchCanvas() {
  const prototype = CanvasRenderingContext2D.prototype;
  const notes = {
    reset: () => (window.drawn = { squares: [], discs: [], lines: [], texts: [] }),
    fillRect: (pen, x, y, side) => window.drawn.squares.push([x + side / 2, y + side / 2, pen.fillStyle]),
    arc: (_, x, y, radius) => window.drawn.discs.push([x, y, radius]),
    moveTo: (_, x, y) => window.drawn.lines.push([[x, y]]),
    lineTo: (_, x, y) => window.drawn.lines.at(-1).push([x, y]),
    translate: (pen, x, y) => (pen.origin = [x, y]),
    fillText: (pen, text) => window.drawn.texts.push([text, ...pen.origin]),
  };
  for (const [name, note] of Object.entries(notes)) {
    const draw = prototype[name];
    prototype[name] = function (...values) {
      if (this.canvas.isConnected) note(this, ...values);
      draw.apply(this, values);
    };
  }
}

/** Runs in the page: what is on the map after each of the next frames, as JSON, which crosses fastest. */
async function nextFrames(count) {
  const frames = [];
  while (frames.length < count) {
    await new Promise(requestAnimationFrame);
    frames.push({ ...window.drawn, isNew: !window.drawn?.isSeen });
    if (window.drawn) window.drawn.isSeen = true;
  }
  return JSON.stringify(frames);
}

/** Runs in the page: drops files on the map. */
function dropFiles(files) {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  document.querySelector('canvas').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
}

/** What a user does on the page. Points are in the units of the drawing: cells for a grid. */
function userOf(page) {
  const canvas = page.locator('canvas');
  const button = (name) => page.locator(`button:text-is("${name}")`);
  // Without `force`, each click would first wait for two frames.
  const press = (name) => button(name).click({ force: true });
  const view = () =>
    page.evaluate(() => document.querySelector('canvas').dataset.view.split(' ').map(Number));
  const pixelsOf = (...points) =>
    page.evaluate((points) => {
      scrollTo(0, 0);
      const node = document.querySelector('canvas');
      const [[scale, left, top], box] = [
        node.dataset.view.split(' ').map(Number),
        node.getBoundingClientRect(),
      ];
      return points.map(([x, y]) => ({ x: box.x + left + scale * x, y: box.y + top + scale * y }));
    }, points);
  async function drag(...points) {
    const [start, end] = await pixelsOf(...points);
    if (!end) return page.mouse.click(start.x, start.y);
    const { mouse } = page;
    await Promise.all([mouse.move(start.x, start.y), mouse.down()]);
    await mouse.move(end.x, end.y, { steps: 2 });
    await mouse.up();
  }
  async function visit(scene) {
    await press(scene);
    await expectText('#scenes [aria-pressed="true"]').toBe(scene);
  }
  async function saved(what = 'map') {
    const [download] = await Promise.all([page.waitForEvent('download'), press(`Save ${what}`)]);
    return JSON.parse(readFileSync(await download.path(), 'utf8'));
  }
  async function choose(...paths) {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press('Open')]);
    await chooser.setFiles(paths);
  }
  const field = (label) => page.getByLabel(label, { exact: true });
  const textOf = (selector) =>
    page.evaluate((selector) => document.querySelector(selector)?.textContent, selector);
  const figure = async (name) =>
    Number.parseFloat(
      new RegExp(`${name}([\\d,.]+)`).exec(await textOf('#figures'))?.[1].replaceAll(',', ''),
    );
  const expectText = (selector) => eventually(() => textOf(selector));
  const frames = async (count) => JSON.parse(await page.evaluate(nextFrames, count));
  return {
    ...{ page, canvas, press, view, pixelsOf, drag, click: drag, visit, saved, choose, field, figure },
    ...{ expectText, frames },
    drawn: async () => (await frames(1))[0],
    drop: (files) => page.evaluate(dropFiles, files),
    keys: async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    },
    expectFigure: (name) => eventually(() => figure(name)),
    expectMessage: () => expectText('#message'),
  };
}

export const file = scratchFolder();
export const plannerFor = sharedPlanners();
const open = browserPages({ closesAfterTest: false });
const servers = new Map();
const visits = new Map();
let sceneCount = 0;

afterAll(() => {
  for (const { child } of servers.values()) child.kill();
});

/** The address of the one server for this map, or for none. */
export function serve(map) {
  if (!servers.has(map)) {
    const child = spawn(process.execPath, [COMMAND, 'play', ...(map ? [file('map.json', map)] : [])]);
    servers.set(map, { child, url: once(child.stdout, 'data').then(([text]) => /http:\S+/.exec(text)[0]) });
  }
  return servers.get(map).url;
}

async function firstVisit(device) {
  const [url, { page, errors }] = await Promise.all([
    serve(device === DESKTOP ? YARD : undefined),
    open('about:blank', device),
  ]);
  page.setDefaultTimeout(POLLING.timeout);
  page.on('request', (request) => {
    if (!/^(blob|data):/.test(request.url()) && !request.url().startsWith(url)) errors.push(request.url());
  });
  await page.addInitScript(watchCanvas);
  await page.goto(url);
  const user = userOf(page);
  await user.expectMessage().toBe('Click a start.');
  return { user, errors };
}

/** All tests share one page for each device. The desktop's server has the yard, and the phone's has no map. */
export async function pageOn(device = DESKTOP) {
  if (!visits.has(device)) visits.set(device, firstVisit(device));
  const { user, errors } = await visits.get(device);
  onTestFinished(() => expect(errors.splice(0)).toEqual([]));
  return user;
}

/** Opens a saved scene, which leaves nothing of an earlier test's map, places or settings. */
export async function play(map, scene, { device, ...work } = {}) {
  const [user, name] = [await pageOn(device), `${++sceneCount}.json`];
  await user.drop({ [name]: JSON.stringify({ playground: 1, scene, map, ...work }) });
  await user.expectText('#notes').toBe(`Opened ${name}.`);
  return user;
}
