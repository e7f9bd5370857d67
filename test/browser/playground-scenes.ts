import { describe, expect, test } from 'vitest';
import { grid, plane } from 'wayfleet';
import { CHROMIUM } from '../support/browser.js';
import { times } from '../support/random.js';
import { eventually, FIELD, openGrid, plannerFor, play, YARD } from './playground-page.js';

const AISLE = { kind: 'grid', moves: 4, rows: times(3, () => '.'.repeat(15)) };

describe.skipIf(!CHROMIUM)("the playground's scenes", () => {
  test('Route agrees with the library, as ends, options and walls change', async () => {
    const { click, drag, drawn, field, saved, expectText, expectFigure, expectMessage } = await play(
      YARD,
      'Route',
    );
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
    const { lines, texts } = await drawn();
    expect(Math.max(...lines.flat().map(([x]) => x))).toBe(18.5);
    expect(texts).toContainEqual(['×', 18.5, 9.5]);
    await field('Nearest').uncheck({ force: true });
    await expectMessage().toContain('There is no route');
    expect((await saved()).rows.map((row) => row.slice(18, 23))).toEqual(times(20, () => '.###.'));
  });

  test('Crowd paints every frame, and nobody crosses a thin slanted wall or is born in it', async () => {
    const { drag, field, saved, frames } = await play(openGrid(40, 24), 'Crowd', {
      settings: { Agents: 300, 'Brush size': 1 },
    });
    await frames(5);
    await drag([10.5, 0.5], [29.5, 23.5]);
    const { rows } = await saved();
    await field('Agents').fill('400');
    const sideOf = ([x, y]) => {
      const row = rows[Math.floor(y)];
      return row[Math.floor(x)] === '#' ? '#' : x < row.indexOf('#') ? 'L' : 'R';
    };
    // Those that were built over step out when the worker has seen the edit.
    await eventually(async () => (await frames(1))[0].squares.map(sideOf).join('')).toMatch(/^[LR]{400}$/);
    const seen = await frames(30);
    const sides = seen.map(({ squares }) => squares.map(sideOf).join(''));
    expect(sides[0]).toMatch(/^[LR]{400}$/);
    expect(new Set(sides).size).toBe(1);
    expect(seen.every(({ isNew }) => isNew)).toBe(true);
    await eventually(async () => `${(await frames(1))[0].squares}`).not.toBe(`${seen[0].squares}`);
  });

  test('Crowd outlasts a map that is all wall', async () => {
    const { click, field, visit, press, frames, expectMessage } = await play(openGrid(5, 5), 'Crowd');
    await field('Brush size').fill('9');
    await click([2.5, 2.5]);
    await visit('Tours');
    await visit('Crowd');
    await expectMessage().toContain('no room for agents');
    await press('Undo');
    await expectMessage().toContain('Drag to draw walls');
    expect((await frames(1))[0].squares).toHaveLength(25);
  });

  test('Crowd says that it takes no hexagons', async () => {
    const { expectText, visit } = await play({ ...openGrid(5, 5), moves: 6 }, 'Crowd');
    await expectText('#hint').toContain('needs a grid of squares');
    await visit('Route');
  });

  test('the examples have boats, a building that is refused, and stops joined to streets', async () => {
    const { click, field, press, visit, saved, frames, expectText, expectMessage } = await play(
      AISLE,
      'Crowd',
    );
    await press('Copy');
    await expectText('#legend').toContain('water');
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
    await press('Copy');
    await expectText('#figures').toContain('Stops18');
    await field('Seconds').fill('0.5');
    await expectMessage().toContain('This is the best plan');
    await expectText('#figures').toContain('Stops18');
    await expectText('#legend').toBe('street');
  });

  test('Tours plans what the library does, and says what stands in its way', async () => {
    const { click, drag, drawn, field, expectText, expectFigure, expectMessage } = await play(YARD, 'Tours');
    const [depot, ...stops] = [
      [1, 1],
      [25, 3],
      [16, 12],
      [4, 18],
      [27, 17],
    ];
    await field('Stops each').fill('2');
    for (const [x, y] of [depot, [8, 8], ...stops, [8, 8], depot]) await click([x + 0.5, y + 0.5]);
    const problem = {
      vehicles: [{ start: depot, count: 4, capacity: 2 }],
      stops: stops.map((at) => ({ at, demand: 1 })),
    };
    await expectFigure('Cost').toBeCloseTo((await (await plannerFor(grid(YARD))).tour(problem)).cost, 2);
    await field('Vehicles').fill('1');
    await expectMessage().toContain('2 of the stops cannot be served.\n2 marked "!": The vehicles are full');
    await click([13.5, 12.5]);
    await expectMessage().toMatch(
      /^3 of the stops(?=.*1 marked "×": There is no way there)(?=.*2 marked "!")/s,
    );
    await expectText('#legend').toMatch(/^(?=.*× out of reach)(?=.*! no room)/);
    const { texts } = await drawn();
    expect(texts.map(([sign]) => sign).sort()).toEqual(['!', '!', '1', '2', 'D', '×']);
    expect(texts).toContainEqual(['×', 13.5, 12.5]);
    await drag([1.5, 1.5], [13.5, 8.5]);
    await expectMessage().toContain('The depot is in a wall');
  });

  test('Tours scatters stops that can be served, on streets that fill little of the sheet', async () => {
    const nodes = times(41, (id) => ({ id, at: id < 40 ? [id / 300, (id % 2) / 300] : [0.5, 0.5] }));
    const edges = times(39, (from) => ({ from, to: from + 1 }));
    const streets = { kind: 'graph', geographic: true, costUnit: 'metres', nodes, edges };
    const { canvas, drawn, keys, view, press, expectText, expectMessage } = await play(streets, 'Tours', {
      settings: { Seconds: 0.5 },
    });
    async function expectRoomBetween() {
      const [{ texts }, [scale]] = [await drawn(), await view()];
      const gaps = texts.flatMap(([, x, y], index) =>
        texts.slice(0, index).map(([, toX, toY]) => scale * Math.hypot(toX - x, toY - y)),
      );
      expect(gaps.length).toBeGreaterThan(0);
      expect(Math.min(...gaps)).toBeGreaterThan(20);
    }
    await press('Scatter 20 stops');
    await expectMessage().toMatch(/^At this zoom, only \d more would fit .* This is the best plan/);
    await expectRoomBetween();
    await canvas.focus();
    await keys(...times(10, () => '+'));
    await press('Clear');
    await press('Scatter 20 stops');
    await expectMessage().toMatch(/^This is the best plan/);
    await expectText('#figures').toMatch(/^Cost[\d,.]+ metres.*Stops20$/);
    await expectRoomBetween();
  });

  test('Moves plays back discs that never overlap, and a click follows an agent', async () => {
    const { page, click, field, frames, figure, expectFigure, expectMessage } = await play(YARD, 'Moves', {
      settings: { Robots: 1 },
    });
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
    const { field, expectText, expectFigure, expectMessage } = await play(corridor, 'Moves', {
      settings: { Goals: 'one each', Agents: 1 },
    });
    await expectFigure('Agents').toBe(1);
    await field('Agents').fill('1000');
    await expectMessage().toContain(
      'Try fewer agents. There is room for only 4: the largest open area has 8 cells',
    );
    await expectText('#figures').toBe('');
  });

  test('Moves runs errands while robots are stalled and an aisle is closed', async () => {
    const { canvas, click, drag, field, figure, frames, expectFigure } = await play(AISLE, 'Moves');
    await field('Steps a second').fill('30');
    await field('Robots').fill('8');
    await eventually(async () => (await frames(1))[0].discs.length).toBe(8);
    await expectFigure('Errands').toBeGreaterThan(2);

    await canvas.press('Enter');
    await expectFigure('Stalled').toBe(1);
    // Two steps may have been planned before the stall.
    const stepsPass = async () => expectFigure('Steps').toBeGreaterThan((await figure('Steps')) + 3);
    // The halo of a stalled robot is the first disc to be drawn.
    const stalledPlace = async () => (await frames(1))[0].discs[0].slice(0, 2);
    await stepsPass();
    const place = await stalledPlace();
    await stepsPass();
    expect(await stalledPlace()).toEqual(place);
    await click(place);
    await expectFigure('Stalled').toBe(0);

    // The wall takes in half of the floor, so that it is sure to cut some robot off.
    await field('Steps a second').fill('0');
    for (const y of [0.5, 1.5, 2.5]) await drag([4.5, y], [10.5, y]);
    await field('Steps a second').fill('30');
    await expectFigure('Cut off').toBeGreaterThan(0);
    await field('Tool').selectOption('eraser');
    for (const y of [0.5, 1.5, 2.5]) await drag([4.5, y], [10.5, y]);
    await expectFigure('Cut off').toBe(0);
    await expectFigure('Errands').toBeGreaterThan(await figure('Errands'));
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
    await eventually(async () => (await saved()).margin).toBe(20);
    const moved = await saved();
    expect(moved.obstacles[0].rect[0]).toBeGreaterThan(405);
    await expectFigure('Length').toBeCloseTo(await lengthOn(moved), -0.5);
  });
});
