import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { graph } from 'wayfleet';
import { drawPage } from '../../dist/src/pictures/page/page.js';
import { browserPages, CHROMIUM } from '../support/browser.js';
import { plannerFor, scratchFolder, wayfleet } from '../support/harness.js';
import { times } from '../support/random.js';

const file = scratchFolder();
const open = browserPages();
const MARKUP = '</script><img src=x.png onerror=alert(1)>"&amp;';

test.skipIf(!CHROMIUM)('the page of a plan zooms, pans, tells details and prints, offline', async () => {
  const map = graph({
    nodes: times(9, (id) => ({ id, at: [id % 3, Math.floor(id / 3)] })),
    edges: times(8, (from) => ({ from, to: from + 1, cost: 600, name: `${from}<b>&amp;` })),
    costUnit: 'seconds',
    credit: `© ${MARKUP}`,
  });
  const problem = {
    name: MARKUP,
    vehicles: [
      {
        id: MARKUP,
        start: 0,
        capacity: 2,
        shift: ['08:00', '18:00'],
        reload: { service: 300 },
        breaks: [{ duration: 900, window: ['09:00', '09:30'] }],
      },
    ],
    stops: [
      {
        id: 'first',
        at: 4,
        demand: 2,
        service: 300,
        window: ['08:00', '08:45'],
        data: { [MARKUP]: `${MARKUP}\nback door` },
      },
      { id: 'second', at: 4, demand: 2, service: 300, window: ['14:00', '15:00'] },
      { id: 'piano', at: 8, demand: 9 },
    ],
  };
  const plan = await (await plannerFor(map)).tour(problem);
  writeFileSync(file('plan.html'), drawPage(map, { plan, problem }));
  // The page's policy turns any request into an error.
  const { page, errors } = await open(pathToFileURL(file('plan.html')).href, {
    offline: true,
    hasTouch: true,
  });
  const textOf = (selector) => page.locator(selector).allTextContents();
  expect([await textOf('h1'), await textOf('.lane button'), await textOf('.stage .credit')]).toEqual([
    [MARKUP],
    [MARKUP],
    [`© ${MARKUP}`],
  ]);
  expect((await textOf('.keys span:has(i)')).join()).toBe('driving,waiting,service,break,reload');
  expect(await textOf('.unserved td b')).toEqual(['piano']);
  expect(await textOf('#map .street')).toContain('0<b>&amp;');

  const [size, markers] = [page.viewportSize(), page.locator('#map .marker:visible')];
  const count = await markers.count();
  for (const viewport of [{ width: 200, height: 700 }, size]) {
    await page.setViewportSize(viewport);
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    expect(await markers.count()).toBe(count);
  }

  // Both stops are at one place, and each can be reached.
  await page.locator('#map .marker', { hasText: 'second' }).tap();
  expect(await textOf('#details dd')).toContain('14:00–15:00');
  await page.locator('#map .marker', { hasText: 'first' }).click();
  expect(await textOf('#details dd')).toEqual(expect.arrayContaining(['08:45', `${MARKUP}\nback door`]));
  await page.keyboard.press('Escape');
  expect(await page.locator('#details').isVisible()).toBe(false);

  const view = async () => {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const [x, , width] = (await page.locator('#map').getAttribute('viewBox')).split(' ').map(Number);
    return { x, width };
  };
  const whole = await view();
  await page.mouse.move(300, 200);
  await page.mouse.down();
  await page.mouse.move(200, 200);
  await page.mouse.up();
  const dragged = await view();
  expect(dragged.x).toBeGreaterThan(whole.x);
  await page.keyboard.press('ArrowLeft');
  expect((await view()).x).toBeLessThan(dragged.x);
  await page.mouse.wheel(0, -300);
  await expect.poll(async () => (await view()).width).toBeLessThan(whole.width);
  await page.keyboard.press('0');
  expect(await view()).toEqual(whole);
  const session = await page.context().newCDPSession(page);
  for (const [type, reach] of [
    ['touchStart', 50],
    ['touchMove', 100],
  ])
    await session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: [-1, 1].map((side) => ({ x: 300 + side * reach, y: 200 })),
    });
  await expect.poll(async () => (await view()).width).toBeCloseTo(whole.width / 2);

  await page.emulateMedia({ media: 'print' });
  expect([
    await page.locator('#map').isVisible(),
    await page.locator('.paper .credit:visible').count(),
  ]).toEqual([false, 2]);
  expect(errors).toEqual([]);
});

const DESKTOP = { width: 1280, height: 720 };
const PHONE = { width: 360, height: 640 };
/** A4 inside the page's margins. */
const PAPER = { width: 703, height: 1031 };
const LONG_NAME = 'Blue refrigerated van from the northern depot';

/** A street that runs east, with a van at each end and many long columns. */
async function widePage() {
  const map = graph({
    nodes: times(7, (id) => ({ id, at: [id, id === 0 ? 6 : 0] })),
    edges: times(6, (from) => ({ from, to: from + 1, cost: 60, name: from < 3 ? 'West Road' : 'East Road' })),
    costUnit: 'seconds',
  });
  const data = Object.fromEntries(times(25, (column) => [`Column ${column}`, 'unbroken'.repeat(column)]));
  const problem = {
    vehicles: [
      { id: LONG_NAME, start: 1, end: 6, skills: ['east'] },
      { id: 'W'.repeat(60), start: 1, end: null, skills: ['north'] },
    ],
    stops: [
      { id: 'east', at: 5, skills: ['east'], data },
      { id: 'north', at: 0, skills: ['north'], data },
      { id: 'nobody', at: 2, skills: ['other'], data },
    ],
  };
  const plan = await (await plannerFor(map, { workers: 0 })).tour(problem, { iterations: 10 });
  writeFileSync(file('wide.html'), drawPage(map, { plan, problem }));
  return (await open(pathToFileURL(file('wide.html')).href, { viewport: DESKTOP })).page;
}

const drawn = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** The texts that reach past the window or past their own box. */
const cutOff = (page) =>
  page.$$eval('table, td, dd, .lane button, h2', (parts) =>
    parts
      .filter(
        (part) => part.getBoundingClientRect().right > innerWidth || part.scrollWidth > part.clientWidth + 1,
      )
      .map((part) => part.textContent),
  );

const isInSight = (locator) =>
  locator.evaluate((part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    return part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

test.skipIf(!CHROMIUM)('long names and many columns fit, and the card leaves its stop in sight', async () => {
  const page = await widePage();
  const marker = page.locator('#map .marker', { hasText: 'north' });
  for (const viewport of [DESKTOP, PHONE]) {
    await page.setViewportSize(viewport);
    for (const target of [marker, page.locator('tr[data-title^=north] b')]) {
      await page.keyboard.press('0');
      await target.click();
      await drawn(page);
      expect([await isInSight(marker), await isInSight(page.locator('#details h2'))]).toEqual([true, true]);
      expect(await page.locator('#details dt').count()).toBeGreaterThan(24);
      expect(await cutOff(page)).toEqual([]);
    }
  }

  // This round only goes east, and ends at another place. The other ends at its stop.
  await page.getByRole('button', { name: LONG_NAME }).click();
  const turns = await page.$$eval('#map .arrow', (arrows) =>
    arrows.map((arrow) => Math.round(Math.atan2(arrow.getCTM().b, arrow.getCTM().a))),
  );
  expect(turns.length).toBeGreaterThan(1);
  expect(turns.filter(Boolean)).toEqual([]);
  const [west, east] = await Promise.all(
    ['West Road', 'East Road'].map((hasText) => page.locator('#map .street', { hasText }).boundingBox()),
  );
  expect(west.x).toBeLessThan(east.x);
  expect((await page.locator('.round td b').allTextContents()).join()).toBe(
    'Leave the depot,east,End of the round,Leave the depot,north',
  );
  expect(await page.locator('.drive').first().textContent()).toMatch(/: West Road › East Road$/);

  await page.setViewportSize(PAPER);
  await page.emulateMedia({ media: 'print' });
  expect(await cutOff(page)).toEqual([]);
});

describe.skipIf(!CHROMIUM)('the page of the example', () => {
  beforeAll(() => {
    const inputs =
      '--fleet scenarios/harbour.vans.csv --map scenarios/harbour.osm --iterations 200 --workers 0';
    wayfleet(['tour', 'scenarios/harbour.orders.csv', ...inputs.split(' '), '--html', file('harbour.html')]);
  });
  const openExample = async (viewport) =>
    (await open(pathToFileURL(file('harbour.html')).href, { viewport })).page;

  test('draws the red van red and the blue van blue', async () => {
    const page = await openExample(DESKTOP);
    for (const [name, channel] of [
      ['Red van', 0],
      ['Blue van', 2],
    ]) {
      const round = await page.getByRole('button', { name }).getAttribute('data-choose');
      const colours = await page.$$eval(
        `[data-round="${round}"] :is(.track path, .swatch path), .marker[data-round="${round}"] circle`,
        (parts) => [...new Set(parts.map((part) => getComputedStyle(part).stroke))],
      );
      expect(colours).toHaveLength(1);
      const channels = colours[0].match(/\d+/g).map(Number);
      expect(channels[channel]).toBeGreaterThan(2 * Math.max(...channels.toSpliced(channel, 1)));
    }
  });

  test('gives each driver a full page, with streets, arrows, and the times of leaving and returning', async () => {
    const page = await openExample(PAPER);
    await page.emulateMedia({ media: 'print' });
    const rounds = await page.locator('.round').all();
    expect(rounds.length).toBeGreaterThan(2);
    for (const round of rounds) {
      const [whole, map, table] = await Promise.all(
        [round, round.locator('.paper svg'), round.locator('table')].map((part) => part.boundingBox()),
      );
      expect(table.y + table.height - whole.y).toBeGreaterThan(0.98 * PAPER.height);
      expect(map.height + table.height).toBeGreaterThan(0.9 * PAPER.height);
      expect(await round.locator('.street').allTextContents()).toContain('Quay Road');
      expect(await round.locator('.arrow').count()).toBeGreaterThan(5);
      const [, leaves, returns] = /(\d\d:\d\d)–(\d\d:\d\d)/.exec(await round.locator('> p').textContent());
      const rows = await round.locator('tbody tr').allTextContents();
      expect(rows[0]).toMatch(new RegExp(`^Leave the depot.*${leaves}$`));
      expect(rows.at(-1)).toBe(`Return to the depot ${returns}`);
    }
    const pdf = (await page.pdf({ format: 'A4' })).toString('latin1');
    expect(pdf.match(/\/Type \/Page\b/g)).toHaveLength(rounds.length + 1);
  });
});
