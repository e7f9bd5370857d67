import { describe, expect, test } from 'vitest';
import { CHROMIUM } from '../support/browser.js';
import { times } from '../support/random.js';
import { file, openGrid, PHONE, play, wallsOf, YARD } from './playground-page.js';

/** Each moment lists the fingers that are down. Its time is given, so that a slow machine changes nothing. */
async function toucher({ page, pixelsOf }) {
  const session = await page.context().newCDPSession(page);
  return async (moments, secondsApart = 0.01) => {
    const began = Date.now() / 1000;
    const pixels = await Promise.all([...moments, []].map((points) => pixelsOf(...points)));
    for (const [index, fingers] of pixels.entries()) {
      const type = fingers.length > (pixels[index - 1]?.length ?? 0) ? 'touchStart' : 'touchMove';
      await session.send('Input.dispatchTouchEvent', {
        type: fingers.length > 0 ? type : 'touchEnd',
        touchPoints: fingers.map((finger, id) => ({ ...finger, id })),
        timestamp: began + index * secondsApart,
      });
    }
  };
}

describe.skipIf(!CHROMIUM)('the playground without a mouse', () => {
  test('the keyboard draws cell by cell, pans and undoes', async () => {
    const { canvas, field, view, saved } = await play(openGrid(201, 151), 'Route');
    await field('Tool').selectOption('wall');
    await field('Brush size').fill('1');
    for (const key of ['Enter', 'ArrowRight', 'Enter', 'Shift+ArrowDown']) await canvas.press(key);
    const walls = [
      [100, 75],
      [101, 75],
      [101, 76],
    ];
    expect(wallsOf(await saved())).toEqual(walls);
    const [scale, left, top] = await view();
    for (const key of ['d', 'Control+z']) await canvas.press(key);
    expect(wallsOf(await saved())).toEqual(walls.slice(0, 2));
    expect(await view()).toEqual([scale, left - 40, top]);
  });

  test('the map is the first stop for Tab, and Escape leads back to it', async () => {
    const { page, field, keys } = await play(YARD, 'Route');
    const focused = () => page.evaluate(() => document.activeElement.tagName);
    await field('Algorithm').focus();
    await keys('Escape');
    expect(await focused()).toBe('CANVAS');
    await keys('Shift+Tab');
    expect(await focused()).toBe('BODY');
    await keys('Tab');
    expect(await focused()).toBe('CANVAS');
  });

  test('a finger draws where it is, and a pinch only zooms', async () => {
    const user = await play(openGrid(60, 40), 'Route', { device: PHONE });
    const { page, canvas, field, view, saved } = user;
    const touch = await toucher(user);
    await touch([[[5.5, 5.5]]]);
    await touch([[[55.5, 35.5]]]);
    await field('Tool').selectOption('wall');
    await field('Brush size').fill('1');
    await page.evaluate(() => scrollTo(0, 0));
    const [fitted] = await view();
    const [zoomIn, box] = [await page.locator('#zoom-in').boundingBox(), await canvas.boundingBox()];
    expect(Math.min(zoomIn.y, PHONE.viewport.height - box.y - box.height)).toBeGreaterThanOrEqual(0);
    const row = (y, ...columns) => columns.map((x) => [x + 0.5, y + 0.5]);
    // The first finger has begun to move by the time the second lands.
    await touch([row(20, 29), row(20, 25), row(20, 25, 35), row(20, 20, 40)]);
    expect(wallsOf(await saved())).toEqual([]);
    const zoomed = await view();
    expect(zoomed[0] / fitted).toBeCloseTo(2, 1);
    await touch([row(22, 26), row(22, 30), row(22, 33)]);
    const { map, places } = await saved('scene');
    expect(wallsOf(map)).toEqual(times(8, (step) => [26 + step, 22]));
    expect(places).toMatchObject({ from: [5, 5], to: [55, 35] });
    expect(await view()).toEqual(zoomed);
    expect(await canvas.evaluate((node) => [node.width / node.clientWidth, node.clientHeight])).toEqual([
      2,
      Math.round(box.height),
    ]);
  });

  test('a stroke leaves a marker beside it alone, and outlasts a second finger', async () => {
    const places = { from: [10, 10], to: [50, 30] };
    const user = await play(openGrid(60, 40), 'Route', {
      device: PHONE,
      places,
      settings: { Tool: 'wall', 'Brush size': 1 },
    });
    const touch = await toucher(user);
    const stroke = (y, from, to) => [[[from + 0.5, y + 0.5]], [[to + 0.5, y + 0.5]]];
    const withSecondFinger = (moments) => [...moments, [...moments.at(-1), [40, 35]]];
    await touch(stroke(10, 11, 14));
    await touch(withSecondFinger(stroke(15, 10, 29)));
    await touch(withSecondFinger(stroke(20, 10, 13)), 0.5);
    const scene = await user.saved('scene');
    expect(scene.places).toMatchObject(places);
    expect(wallsOf(scene.map)).toEqual([
      ...times(4, (step) => [11 + step, 10]),
      ...times(20, (step) => [10 + step, 15]),
      ...times(4, (step) => [10 + step, 20]),
    ]);
  });

  test('a phone shows what came of Open, although the button is far below the map', async () => {
    const { page, canvas, choose, drawn, drop, expectText, expectMessage } = await play(YARD, 'Route', {
      device: PHONE,
    });
    const topOf = async (selector) => (await page.locator(selector).boundingBox()).y;
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await choose(file('roads.co', 'p aux sp co 1\nv 1 0 0\n'));
    await expectMessage().toMatch(/^roads\.co: .*its arcs are in the \.gr file/);
    expect(await topOf('canvas')).toBeGreaterThanOrEqual(0);
    const { height } = await canvas.boundingBox();
    await drop(Object.fromEntries(times(4, (index) => [`part${index}.co`, 'p aux sp co 1\nv 1 0 0\n'])));
    await expectMessage().toContain('part3.co');
    const isWhole = (node) =>
      node.scrollHeight <= node.clientHeight && node.getBoundingClientRect().bottom <= innerHeight;
    expect(await page.locator('#message').evaluate(isWhole)).toBe(true);
    expect((await canvas.boundingBox()).height).toBe(height);
    await choose(file('roads.gr', 'p sp 2 1\na 1 2 5\n'));
    await expectText('#legend').toContain('nodes have no positions');
    expect(await topOf('canvas')).toBeGreaterThanOrEqual(0);
    expect(await topOf('#notes')).toBeLessThan(PHONE.viewport.height);
    expect((await drawn()).texts.map(([name]) => name)).toEqual(['1', '2']);
  });
});
