import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { describe, expect, test } from 'vitest';
import { grid, plane } from 'wayfleet';
import { CHROMIUM } from '../support/browser.js';
import { plannerFor, ROOT } from '../support/harness.js';
import { times } from '../support/random.js';
import { FIELD, PHONE, playgrounds, YARD } from './playground-page.js';

const { file, serve, play } = playgrounds();
const wallsOf = ({ rows }) =>
  rows.flatMap((row, y) => [...row].flatMap((mark, x) => (mark === '#' ? [[x, y]] : [])));
const openGrid = (width, height) => ({ kind: 'grid', rows: times(height, () => '.'.repeat(width)) });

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

describe.skipIf(!CHROMIUM)("the playground's scenes", () => {
  test('Route agrees with the library, as ends, options and walls change', async () => {
    const { click, drag, field, saved, expectText, expectFigure, expectMessage } = await play(YARD, 'Route');
    const trip = { from: [2, 10], to: [27, 9] };
    const planner = await plannerFor(grid(YARD));
    const plain = await planner.route({ ...trip, algorithm: 'astar', heuristic: 'octile' });
    await expectText('#legend').toBe('cost 1cost 3wallsearched');
    await click([2.5, 10.5]);
    await click([20.5, 2.5]);
    await drag([20.5, 2.5], [27.5, 9.5]);
    await expectFigure('Cost').toBeCloseTo(plain.cost, 2);
    await expectFigure('Searched').toBe(plain.expansions);
    await field('Turn cost').fill('1');
    await expectFigure('Cost').toBeCloseTo((await planner.route({ ...trip, turnCost: 1 })).cost, 2);
    for (const name of ['greedy', 'jps']) {
      await field('Algorithm').selectOption(name);
      await expectMessage().toMatch(new RegExp(`^This .* The turn cost is off: ${name}`));
    }
    await expectFigure('Cost').toBeCloseTo(plain.cost, 2);
    await field('Tool').selectOption('wall');
    await drag([20.5, 0.5], [20.5, 19.5]);
    await expectMessage().toContain('as near to it as it can');
    await field('Nearest').uncheck();
    await expectMessage().toContain('There is no route');
    expect((await saved()).rows.map((row) => row.slice(18, 23))).toEqual(times(20, () => '.###.'));
  });

  test('Crowd paints every frame, and nobody crosses a thin slanted wall or is born in it', async () => {
    const { drag, field, saved, frames } = await play(openGrid(40, 24), 'Crowd');
    await field('Agents').fill('300');
    await field('Brush size').fill('1');
    await frames(5);
    await drag([10.5, 0.5], [29.5, 23.5]);
    const { rows } = await saved();
    await field('Agents').fill('400');
    const sideOf = ([x, y]) => {
      const row = rows[Math.floor(y)];
      return row[Math.floor(x)] === '#' ? '#' : x < row.indexOf('#') ? 'L' : 'R';
    };
    // Those that were built over step out when the worker has seen the edit.
    await expect.poll(async () => (await frames(1))[0].squares.map(sideOf).join('')).toMatch(/^[LR]{400}$/);
    const seen = await frames(30);
    const sides = seen.map(({ squares }) => squares.map(sideOf).join(''));
    expect(sides[0]).toMatch(/^[LR]{400}$/);
    expect(new Set(sides).size).toBe(1);
    await expect.poll(async () => `${(await frames(1))[0].squares}`).not.toBe(`${seen[0].squares}`);
  });

  test('Crowd outlasts a map that is all wall', async () => {
    const { click, field, visit, press, frames, expectMessage } = await play(openGrid(5, 5), 'Crowd');
    await field('Brush size').fill('9');
    await click([2.5, 2.5]);
    await visit('Tours');
    await visit('Crowd');
    await expectMessage().toContain('no room for agents');
    await press('Undo');
    await expectMessage().toContain('Draw walls');
    expect((await frames(1))[0].squares).toHaveLength(25);
  });

  test('Crowd says that it takes no hexagons', async () => {
    const { expectText, visit } = await play({ ...openGrid(5, 5), moves: 6 }, 'Crowd');
    await expectText('#hint').toContain('needs a grid of squares');
    await visit('Route');
  });

  test('the examples have boats, a building that is refused, and stops joined to streets', async () => {
    const { click, field, visit, saved, frames, expectText, expectMessage } = await play(null, 'Crowd');
    await field('Tool').selectOption('building');
    await click([104.5, 37.5]);
    await expectText('#legend').toMatch(/water.*building.*infantryboat/);
    await click([95.5, 42.5]);
    await expectMessage().toContain('would seal the exit');
    const map = await saved();
    expect(map.things.map(({ area }) => area)).toEqual([[103, 36, 3, 3]]);
    const [town, [{ squares }]] = [grid(map), await frames(1)];
    const groundOf = (colour) =>
      new Set(squares.filter((square) => square[2] === colour).map(([x, y]) => town.tagAt([x | 0, y | 0])));
    expect([...groundOf('#0072b2').add('bridge')].sort()).toEqual(['bridge', 'water']);
    expect([...groundOf('#d55e00').add('bridge')].sort()).toEqual(['bridge', 'forest', null]);
    await visit('Tours');
    await expectMessage().toContain('This is the best plan');
    await expectText('#figures').toContain('Stops18');
    await expectText('#legend').toBe('street');
  });

  test('Tours plans what the library does, and says what stands in its way', async () => {
    const { click, drag, field, expectFigure, expectMessage } = await play(YARD, 'Tours');
    const [depot, ...stops] = [
      [1, 1],
      [25, 3],
      [16, 12],
      [4, 18],
      [27, 17],
    ];
    await field('Stops each').fill('2');
    for (const [x, y] of [depot, [8, 8], ...stops, [8, 8]]) await click([x + 0.5, y + 0.5]);
    const problem = {
      vehicles: [{ start: depot, count: 4, capacity: 2 }],
      stops: stops.map((at) => ({ at, demand: 1 })),
    };
    await expectFigure('Cost').toBeCloseTo((await (await plannerFor(grid(YARD))).tour(problem)).cost, 2);
    await field('Vehicles').fill('1');
    await expectMessage().toContain('2 of the stops cannot be served. The vehicles are full');
    await drag([1.5, 1.5], [13.5, 8.5]);
    await expectMessage().toContain('The depot is in a wall');
  });

  test('Tours scatters stops that can be served, on streets that fill little of the sheet', async () => {
    const nodes = times(41, (id) => ({ id, at: id < 40 ? [id / 1000, (id % 2) / 1000] : [0.5, 0.5] }));
    const edges = times(39, (from) => ({ from, to: from + 1 }));
    const streets = { kind: 'graph', geographic: true, costUnit: 'metres', nodes, edges };
    const { field, press, expectText, expectMessage } = await play(streets, 'Tours');
    await field('Seconds').fill('0.5');
    await press('Scatter 20 stops');
    await expectMessage().toContain('This is the best plan');
    await expectText('#figures').toMatch(/^Cost[\d,.]+ metres.*Stops20$/);
  });

  test('Moves plays back discs that never overlap, and a click follows an agent', async () => {
    const { page, click, field, frames, figure, expectFigure, expectMessage } = await play(YARD, 'Moves');
    await field('Goals').selectOption('one each');
    await expectFigure('Agents').toBe(200);
    expect(await figure('Sum of costs')).toBeGreaterThan(await figure('Lower bound'));
    for (const { discs } of await frames(12)) {
      expect(discs).toHaveLength(200);
      const overlaps = ([x, y, radius], index) =>
        discs.slice(0, index).some((other) => Math.hypot(other[0] - x, other[1] - y) < 2 * radius);
      expect(discs.filter(overlaps)).toEqual([]);
    }
    await click([5.5, 5.5]);
    await expectMessage().toMatch(/Agent \d+ goes/);
    const [, x, y, toX, toY, steps, alone] = (await page.textContent('#message')).match(/\d+/g).map(Number);
    const result = await (await plannerFor(grid(YARD))).moves([{ from: [x, y], to: [toX, toY] }]);
    expect(alone).toBe(result.sumOfCosts);
    expect(steps).toBeGreaterThanOrEqual(alone);
  });

  test('Moves takes the largest area, says why few fit, and drops the figures of an earlier search', async () => {
    const corridor = { kind: 'grid', rows: ['..#........'] };
    const { field, expectText, expectFigure, expectMessage } = await play(corridor, 'Moves');
    await field('Goals').selectOption('one each');
    await field('Agents').fill('1');
    await expectFigure('Agents').toBe(1);
    await field('Agents').fill('1000');
    await expectMessage().toContain(
      'Try fewer agents. There is room for only 4: the largest open area has 8 cells',
    );
    await expectText('#figures').toBe('');
  });

  test('Plane finds the shortest path as obstacles move, by mouse or keyboard, but not off the map', async () => {
    const { canvas, click, drag, field, saved, expectFigure } = await play(FIELD, 'Plane');
    const trip = { from: [100, 300], to: [900, 300] };
    const lengthOn = async (map) => (await (await plannerFor(plane(map))).route(trip)).cost;
    await click(trip.from);
    await click(trip.to);
    await expectFigure('Length').toBeCloseTo(await lengthOn(FIELD), -0.5);
    await expectFigure('Visibility edges').toBe(4);
    await drag([500, 110], [500, 660]);
    expect((await saved()).obstacles[0].rect[1]).toBeCloseTo(300);
    for (const key of ['ArrowDown', 'Shift+ArrowUp', 'Shift+ArrowRight']) await canvas.press(key);
    await field('Margin').fill('20');
    await expect.poll(async () => (await saved()).margin).toBe(20);
    const moved = await saved();
    expect(moved.obstacles[0].rect[0]).toBeGreaterThan(405);
    await expectFigure('Length').toBeCloseTo(await lengthOn(moved), -0.5);
  });
});

describe.skipIf(!CHROMIUM)("the playground's work", () => {
  test('outlasts Generate, Open, other scenes and a reload, and is saved whole', async () => {
    const { page, click, field, press, visit, saved, choose, expectText } = await play(YARD, 'Route');
    await click([2.5, 10.5]);
    await click([27.5, 9.5]);
    await field('Algorithm').selectOption('dijkstra');
    await field('Tool').selectOption('wall');
    await click([5.5, 1.5]);
    const scene = await saved('scene');
    expect(scene).toMatchObject({
      places: { from: [2, 10], to: [27, 9] },
      settings: { Algorithm: 'dijkstra' },
    });
    expect(scene.map.rows[1]).toMatch(/^\.{4}###\./);
    await press('Generate');
    expect((await saved()).rows).toHaveLength(96);
    await press('Undo');
    await visit('Route');
    await visit('Plane');
    await press('Generate');
    await visit('Route');
    await page.reload();
    expect(await saved('scene')).toMatchObject(scene);
    expect(await field('Algorithm').inputValue()).toBe('dijkstra');
    await press('Generate');
    await visit('Tours');
    await choose(file('route.scene.json', scene));
    await expectText('#notes').toContain('route.scene.json');
    expect(await saved('scene')).toMatchObject(scene);
    await press('Undo');
    expect((await saved()).rows).toHaveLength(96);
    await press('Redo');
    expect(await saved()).toEqual(scene.map);
  });

  test('comes from any kind of map file, chosen or dropped, or else the file and cause are named', async () => {
    const { page, canvas, field, saved, choose, expectText, expectFigure, expectMessage } = await play(
      YARD,
      'Route',
    );
    const fixtures = `${ROOT}/test/fixtures`;
    for (const name of ['tiled/layer-offset.tmx', 'images/interlaced.png', 'networks/timed.geojson']) {
      await choose(`${fixtures}/${name}`);
      await expectText('#notes').toContain(`Opened ${name.split('/')[1]}`);
    }
    await choose(file('edges.csv', 'from,to,cost\na,b,7\n'));
    await expectText('#notes').toContain('edges.csv');
    for (const key of ['ArrowUp', 'Enter', 'ArrowDown', 'ArrowDown', 'Enter']) await canvas.press(key);
    await expectFigure('Cost').toBe(7);
    const yaml =
      'image: maps/floor.pgm\nresolution: 1\norigin: [0, 0]\noccupied_thresh: 0.6\nfree_thresh: 0.2';
    await choose(file('floor.yaml', yaml));
    await expectMessage().toContain('Open floor.yaml and floor.pgm together');
    const dataTransfer = await page.evaluateHandle(
      (files) => {
        const transfer = new DataTransfer();
        for (const [name, text] of files) transfer.items.add(new File([text], name));
        return transfer;
      },
      Object.entries({ 'floor.pgm': 'P2 3 1 255 255 0 255', 'floor.yaml': yaml }),
    );
    await canvas.dispatchEvent('drop', { dataTransfer });
    expect(await saved()).toMatchObject({ rows: ['.#.'], units: 'metres' });
    const level = `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
      <tileset firstgid="1" source="art/rocks.tsx"/>
      <layer name="floor" width="2" height="1"><data encoding="csv">1,1</data></layer>
      <layer name="walls" width="2" height="1"><data encoding="csv">0,1</data></layer></map>`;
    await choose(file('level.tmx', level));
    await expectText('#notes').toContain('Open level.tmx and rocks.tsx together');
    await choose(file('cut.osm', readFileSync(`${ROOT}/scenarios/harbour.osm`, 'utf8').slice(0, 500)));
    await expectMessage().toMatch(/^cut\.osm: .{10}/);
    await page.getByText('How to read files').click();
    await field('Walls').fill('1');
    await choose(file('bits.csv', '0,1\n0,0\n'));
    await expectText('#notes').toContain('bits.csv');
    expect((await saved()).rows).toEqual(['.#', '..']);
  });
});

describe.skipIf(!CHROMIUM)('the playground without a mouse', () => {
  test('a finger draws where it is, and a pinch only zooms', async () => {
    const { page, canvas, field, view, pixelOf, saved } = await play(openGrid(60, 40), 'Route', {
      ...PHONE,
      deviceScaleFactor: 2,
    });
    const session = await page.context().newCDPSession(page);
    async function touch(...moments) {
      for (const [index, fingers] of moments.entries()) {
        const type = fingers.length > (moments[index - 1]?.length ?? 0) ? 'touchStart' : 'touchMove';
        await session.send('Input.dispatchTouchEvent', {
          type,
          touchPoints: fingers.map((finger, id) => ({ ...finger, id })),
        });
      }
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    }
    const pixels = (...points) => Promise.all(points.map(pixelOf));
    await page.evaluate(() => scrollTo(0, 0));
    for (const pixel of await pixels([5.5, 5.5], [55.5, 35.5])) await touch([pixel]);
    await field('Tool').selectOption('wall');
    await field('Brush size').fill('1');
    await page.evaluate(() => scrollTo(0, 0));
    const [fitted] = await view();
    const [zoomIn, box] = [await page.locator('#zoom-in').boundingBox(), await canvas.boundingBox()];
    expect(Math.min(zoomIn.y, PHONE.viewport.height - box.y - box.height)).toBeGreaterThanOrEqual(0);
    // The first finger has begun to draw by the time the second lands.
    const [first, left, right, farLeft, farRight] = await pixels(
      [29, 20],
      [25, 20],
      [35, 20],
      [20, 20],
      [40, 20],
    );
    await touch([first], [left], [left, right], [farLeft, farRight]);
    expect(wallsOf(await saved())).toEqual([]);
    const zoomed = await view();
    expect(zoomed[0] / fitted).toBeCloseTo(2, 1);
    await page.evaluate(() => scrollTo(0, 0));
    await touch(...(await pixels([26.5, 22.5], [30.5, 22.5], [33.5, 22.5])).map((pixel) => [pixel]));
    const { map, places } = await saved('scene');
    expect(wallsOf(map)).toEqual(times(8, (step) => [26 + step, 22]));
    expect(places).toEqual({ from: [5, 5], to: [55, 35] });
    expect(await view()).toEqual(zoomed);
    expect(await canvas.evaluate((node) => [node.width / node.clientWidth, node.clientHeight])).toEqual([
      2,
      Math.round(box.height),
    ]);
  });

  test('a phone shows what came of Open, although the button is far below the map', async () => {
    const { page, choose, expectText, expectMessage } = await play(YARD, 'Route', PHONE);
    const topOf = async (selector) => (await page.locator(selector).boundingBox()).y;
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await choose(file('roads.co', 'p aux sp co 1\nv 1 0 0\n'));
    await expectMessage().toMatch(/^roads\.co: .*its arcs are in the \.gr file/);
    expect(await topOf('canvas')).toBeGreaterThanOrEqual(0);
    await page.evaluate(() => {
      window.names = new Set();
      CanvasRenderingContext2D.prototype.fillText = (text) => window.names.add(text);
    });
    await choose(file('roads.gr', 'p sp 2 1\na 1 2 5\n'));
    await expectText('#legend').toContain('nodes have no positions');
    expect(await topOf('canvas')).toBeGreaterThanOrEqual(0);
    expect(await topOf('#notes')).toBeLessThan(PHONE.viewport.height);
    await expect.poll(() => page.evaluate(() => [...window.names])).toEqual(['1', '2']);
  });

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
});
