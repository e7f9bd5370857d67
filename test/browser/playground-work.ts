import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CHROMIUM } from '../support/browser.js';
import { ROOT } from '../support/harness.js';
import { eventually, FIELD, file, openGrid, pageOn, play, wallsOf, YARD } from './playground-page.js';

const levelWith = (
  layer,
  tileset,
) => `<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" ${tileset}/>
  <layer name="floor" width="3" height="1"><data encoding="csv">1,1,2</data></layer>
  <layer name="${layer}" width="3" height="1"><data encoding="csv">0,1,0</data></layer></map>`;

describe.skipIf(!CHROMIUM)("the playground's work", () => {
  test('outlasts Generate, Open, other scenes and a reload, and is saved whole', async () => {
    const { page, click, field, press, visit, saved, choose, expectText, expectMessage } = await pageOn();
    expect((await saved()).rows).toEqual(YARD.rows);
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
    await field('Size').fill('32');
    await press('Generate');
    await expectMessage().toBe('Click a start.');
    expect(await field('Tool').inputValue()).toBe('start and goal');
    expect((await saved()).rows).toHaveLength(24);
    await press('Undo');
    await visit('Route');
    await visit('Plane');
    await press('Generate');
    await visit('Route');
    page.once('dialog', (dialog) => dialog.accept());
    await page.reload();
    await expectMessage().toContain('route');
    expect(await saved('scene')).toMatchObject(scene);
    expect(await field('Algorithm').inputValue()).toBe('dijkstra');
    await field('Size').fill('32');
    await press('Generate');
    await visit('Tours');
    await choose(file('route.scene.json', scene));
    await expectText('#notes').toContain('route.scene.json');
    expect(await saved('scene')).toMatchObject(scene);
    await press('Undo');
    expect((await saved()).rows).toHaveLength(24);
    expect(await field('Tool').inputValue()).toBe('start and goal');
    await press('Redo');
    expect(await saved()).toEqual(scene.map);
  });

  test('is not left without a word, until it is saved', async () => {
    const { page, click, visit, saved, expectMessage } = await play(YARD, 'Route');
    const asks = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
    expect(await asks()).toBe(false);
    await click([2.5, 10.5]);
    await saved('map');
    await visit('Tours');
    await Promise.all([
      page.waitForEvent('dialog').then((dialog) => dialog.dismiss()),
      page.evaluate(() => location.reload()),
    ]);
    await expectMessage().toContain('Your changes in Route are not saved');
    await Promise.all([page.waitForEvent('dialog').then((dialog) => dialog.accept()), page.reload()]);
    await expectMessage().toContain('depot');
    expect(await asks()).toBe(true);
    await visit('Route');
    await saved('scene');
    expect(await asks()).toBe(false);
    for (const [name, description] of [
      ['Save map', /map alone/],
      ['Save scene', /markers and settings/],
    ]) {
      const id = await page.getByRole('button', { name }).getAttribute('aria-describedby');
      expect(await page.textContent(`#${id}`)).toMatch(description);
    }
  });

  test('gets a prompt that is true of the tool in hand', async () => {
    const { field, expectMessage } = await play(YARD, 'Route', { settings: { Tool: 'wall' } });
    await expectMessage().toBe('Drag to draw walls. For a route, set Tool to "start and goal".');
    await field('Tool').selectOption('start and goal');
    await expectMessage().toBe('Click a start.');
    await play(YARD, 'Crowd', { settings: { Tool: 'building', Agents: 10 } });
    await expectMessage().toMatch(/^Click to put up a building/);
    await play(YARD, 'Moves', { settings: { Tool: 'eraser', Robots: 1 } });
    await expectMessage().toContain('Drag over walls to erase them');
  });

  test('is undone edit by edit, while later settings stay', async () => {
    const map = {
      kind: 'grid',
      rows: ['......', '.#3~..', '......'],
      legend: { '~': { tag: 'water', cost: 2 } },
      things: [{ id: 'hut', area: [4, 1, 1, 1] }],
    };
    const { drag, click, field, press, saved, expectText, expectFigure } = await play(map, 'Route', {
      places: { from: [0, 0] },
      settings: { Tool: 'terrain', 'Brush size': 1 },
    });
    const before = await saved();
    await click([1.5, 1.5]);
    await field('Tool').selectOption('eraser');
    await drag([1.5, 1.5], [4.5, 1.5]);
    await field('Tool').selectOption('start and goal');
    await click([5.5, 0.5]);
    await expectFigure('Cost').toBe(5);
    await field('Turn cost').fill('7');
    const after = await saved('scene');
    expect(after.map.rows[1]).toBe('......');
    await press('Undo');
    await expectText('#figures').toBe('');
    await press('Undo');
    await press('Undo');
    expect(await saved('scene')).toEqual({ ...after, map: before, places: { from: [0, 0], stops: [] } });
    for (let step = 0; step < 3; step++) await press('Redo');
    expect(await saved('scene')).toEqual(after);

    await play(FIELD, 'Plane');
    await drag([500, 200], [700, 200]);
    await field('Margin').fill('20');
    await eventually(async () => (await saved()).margin).toBe(20);
    await press('Undo');
    expect(await saved()).toMatchObject({ margin: 20, obstacles: FIELD.obstacles });

    await play(YARD, 'Tours', { places: { depot: [1, 1], stops: [[5, 5]] } });
    await click([20.5, 5.5]);
    await field('Vehicles').fill('2');
    await press('Undo');
    await expectFigure('Stops').toBe(1);
    expect(await field('Vehicles').inputValue()).toBe('2');
  });

  test('is undone while agents and robots go on from where they are', async () => {
    const { page, click, drag, drawn, field, figure, press, saved, expectFigure } = await play(
      openGrid(60, 40),
      'Crowd',
      { settings: { Agents: 10 } },
    );
    await click([30.5, 20.5]);
    await field('Agents').fill('20');
    await eventually(async () => (await drawn()).squares).toHaveLength(20);
    // A frame shows at most a tenth of a second's walk, so any longer move is a jump.
    const longestMove = await page.evaluate(async () => {
      let longest = 0;
      document.querySelector('#undo').click();
      for (let frame = 0; frame < 10; frame++) {
        const before = window.drawn.squares;
        await new Promise(requestAnimationFrame);
        const moves = before.map(([x, y], id) =>
          Math.hypot(window.drawn.squares[id][0] - x, window.drawn.squares[id][1] - y),
        );
        longest = Math.max(longest, ...moves);
      }
      return longest;
    });
    expect(longestMove).toBeLessThan(4);
    expect(wallsOf(await saved())).toEqual([]);

    await play(openGrid(12, 6), 'Moves', { settings: { Robots: 3, 'Steps a second': 30 } });
    await expectFigure('Steps').toBeGreaterThan(0);
    await click([0.5, 0.5]);
    await drag([5.5, 0.5], [5.5, 2.5]);
    await press('Undo');
    expect(wallsOf(await saved())).toEqual([]);
    await expectFigure('Steps').toBeGreaterThan(await figure('Steps'));
    expect(await figure('Stalled')).toBe(1);
  });

  test('comes from a Tiled map whose walls are chosen in a form, and no choice outlasts its file', async () => {
    const { page, drop, field, keys, press, saved, expectText } = await play(YARD, 'Route');
    const expectRows = async (rows) => {
      await expectText('dialog[open]').toBeUndefined();
      expect((await saved()).rows).toEqual(rows);
    };
    await drop({
      'cave.tmx': levelWith('&lt;b>rocks', 'name="art" tilewidth="8" tileheight="8" tilecount="2"'),
    });
    await expectText('dialog[open] [role="alert"]').toBe('cave.tmx: nothing is marked as a wall');
    await keys('Space', 'Enter');
    await expectText('[role="alert"]').toBe('cave.tmx: with layer:floor, every cell would be a wall');
    await keys('Space');
    await field('The tile layer "<b>rocks"').check({ force: true });
    await press('Open the map');
    await expectRows(['.#.']);
    await press('Read again');
    await field('The tile layer "<b>rocks"').uncheck({ force: true });
    await press('Open the map');
    await expectRows(['...']);
    await press('Read again');
    await field('Wall tiles').fill('2');
    await field('Options').fill('{"moves": 4');
    await keys('Enter');
    await expectText('[role="alert"]').toMatch(/^Options: /);
    await field('Options').fill('{"moves": 4}');
    await keys('Enter');
    await expectRows(['..#']);
    await drop({ 'bits.csv': '0,1\n0,0\n' });
    await expectText('dialog[open] [role="alert"]').toMatch(/say which is the wall, under "Wall mark"$/);
    await field('Wall mark').fill('1');
    await keys('Enter');
    await expectRows(['.#', '..']);
    await drop({ 'edges.csv': 'from,to,cost\na,b,7\nb,a,7\nb,c,1\n' });
    await expectText('#notes').toMatch(/^Opened edges.csv.*use the option \{"directed": true\}/s);
    expect(await page.locator('dialog[open]').count()).toBe(0);
  });

  test('comes from any kind of map file, chosen or dropped, or else the file and cause are named', async () => {
    const { canvas, drop, saved, choose, expectText, expectFigure, expectMessage } = await play(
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
    await drop({ 'floor.pgm': 'P2 3 1 255 255 0 255', 'floor.yaml': yaml });
    expect(await saved()).toMatchObject({ rows: ['.#.'], units: 'metres' });
    await choose(file('level.tmx', levelWith('walls', 'source="art/rocks.tsx"')));
    await expectText('#notes').toContain('Open level.tmx and rocks.tsx together');
    await choose(file('cut.osm', readFileSync(`${ROOT}/scenarios/harbour.osm`, 'utf8').slice(0, 500)));
    await expectMessage().toMatch(/^cut\.osm: .{10}/);
  });
});
