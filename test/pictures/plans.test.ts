import { expect, test } from 'vitest';
import { graph, grid, plane } from 'wayfleet';
import { drawSvg } from 'wayfleet/pictures';
import { drawPage } from '../../dist/src/pictures/page/page.js';
import { sharedPlanners } from '../support/harness.js';
import { times } from '../support/random.js';

const plannerFor = sharedPlanners();
const drawingOf = async (map, problem) => ({
  problem,
  plan: await (await plannerFor(map)).tour(problem, { iterations: 10 }),
});
const leastGap = (spots) =>
  Math.min(
    ...spots.flatMap(([x, y], index) =>
      spots.slice(0, index).map((other) => Math.hypot(x - other[0], y - other[1])),
    ),
  );
const road = (length) =>
  graph({
    nodes: times(length, (id) => ({ id, at: [id, id % 2] })),
    edges: times(length - 1, (from) => ({ from, to: from + 1 })),
    credit: '© The surveyors',
  });

test('markers keep apart, and the picture names the vehicles and gives credit', async () => {
  const map = road(10);
  const stops = times(40, (index) => ({ at: index % 3, demand: index === 0 ? 99 : 1 }));
  const svg = drawSvg(
    map,
    await drawingOf(map, { vehicles: [{ id: 'Blue van', start: 0, capacity: 50 }], stops }),
  );
  const spots = Array.from(svg.matchAll(/translate\((\S+) (\S+)\) scale/g), ([, x, y]) => [+x, +y]);
  expect(spots).toHaveLength(41);
  expect(leastGap(spots)).toBeGreaterThan(18);
  expect(svg).toContain('>Blue van: 39 stops, ');
  expect(svg).toContain('>© The surveyors<');
});

test('a throng shrinks to dots, which keep apart and inside the frame', async () => {
  const stops = [...times(100, () => ({ at: [0, 0] })), { at: [9, 9] }];
  const svg = drawSvg(null, await drawingOf(null, { depot: [9, 0], stops }));
  const dots = Array.from(svg.matchAll(/translate\((\S+) (\S+)\) scale.*r="3.6"/g), ([, x, y]) => [+x, +y]);
  expect(dots).toHaveLength(100);
  expect(leastGap(dots)).toBeGreaterThan(7.9);
  expect(dots.flat().filter((value) => value < 0 || value > 900)).toEqual([]);
});

test('streets far from the plan add nothing to its page', async () => {
  const problem = { depot: 3, stops: [{ at: 20 }] };
  const [small, large] = await Promise.all(
    [road(100), road(5000)].map(async (map) => drawPage(map, await drawingOf(map, problem))),
  );
  expect(large).toBe(small);
  expect(/id="ground".*?d="(.*?)"/.exec(large)[1].split('l').length).toBeGreaterThan(20);
});

const ON_POINTS = { depot: [0, 0], stops: [{ at: [2, 1] }] };
test.each([
  ['a grid', grid({ rows: ['.#.', '...'] }), ON_POINTS, 2],
  ['a plane', plane({ obstacles: [{ rect: [1, 0.2, 0.5, 2] }] }), ON_POINTS, 2],
  [
    'a graph without positions',
    graph({ edges: [{ from: 'a', to: 'b' }] }),
    { depot: 'a', stops: [{ at: 'b' }] },
    2,
  ],
  ['no map', null, ON_POINTS, 2],
  ['the globe, with no speed', null, { ...ON_POINTS, geographic: true }, 2],
  [
    'a matrix',
    null,
    {
      depot: 0,
      stops: [{ at: 1 }],
      matrix: [
        [0, 1],
        [1, 0],
      ],
    },
    2,
  ],
  ['one place', road(3), { depot: 0, stops: [{ at: 0 }] }, 2],
  ['no stops', null, { depot: [0, 0], stops: [] }, 1],
])('a plan on %s has a page', async (_, map, problem, markers) => {
  const page = drawPage(map, await drawingOf(map, problem)).split('<script>')[0];
  expect(page).not.toMatch(/NaN|Infinity|undefined/);
  expect(page.match(/class="marker"/g)).toHaveLength(markers);
});

test('a van is drawn in the colour that its name holds, and no other van looks like it', async () => {
  const names = ['Fred', 'BlueVan', 'RED_2', 'Red van', 'Grüner Bus', 'white van', 'Redditch'];
  const vehicles = names.map((id) => ({ id, start: [0, 0], skills: [id] }));
  const stops = names.map((id, index) => ({ at: [index, 5], skills: [id] }));
  const svg = drawSvg(null, await drawingOf(null, { vehicles, stops }));
  const keyOf = (name) => svg.split('\n').find((line) => line.includes(`>${name}: 1 stop`));
  const strokesOf = (name) => Array.from(keyOf(name).matchAll(/stroke="(.*?)"/g), ([, colour]) => colour);
  expect(names.map(strokesOf)).toEqual([
    ['#cc79a7'],
    ['#1f5fd0'],
    ['#d7191c'],
    ['#d7191c'],
    ['#1a9641'],
    ['#22272e', '#ffffff'],
    ['#e69f00'],
  ]);
  expect(['RED_2', 'Red van'].map((name) => keyOf(name).includes('dasharray'))).toEqual([false, true]);
});
