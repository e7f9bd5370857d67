import { expect, test } from 'vitest';
import { distance, drawn, sharedCrowds, walk, walkAlone } from '../support/crowd-play.js';
import { depthInWall } from '../support/oracles/crowd-checker.js';

const crowdOn = sharedCrowds();
const lowest = ({ trail }) => Math.max(...trail.map(([, y]) => y));
const longestStep = ({ trail }) => Math.max(...trail.slice(1).map((at, index) => distance(at, trail[index])));

test('dear ground is slow, and a profile says what is dear or forbidden', async () => {
  const { crowd } = await crowdOn({
    rows: ['~'.repeat(13)],
    legend: { '~': { tag: 'mud', cost: 2 } },
    profiles: { cart: { costs: { mud: 2 } }, car: { costs: { mud: 'wall' } } },
  });
  expect((await walkAlone(crowd, { at: [0, 0], speed: 6 }, { to: [12, 0] })).seconds).toBeCloseTo(4, 0);
  const cart = await walkAlone(crowd, { at: [0, 0], speed: 6, profile: 'cart' }, { to: [12, 0] });
  expect(cart.seconds).toBeCloseTo(8, 0);
  expect((await walkAlone(crowd, { at: [0, 0], profile: 'car' }, { to: [12, 0] })).state).toBe('stuck');
});

test('an agent goes round dear ground', async () => {
  const { crowd } = await crowdOn({ rows: drawn(20, 9, (x, y) => (x > 4 && x < 15 && y < 5 ? '9' : '.')) });
  const { state, seconds } = await walkAlone(crowd, { at: [1, 1] }, { to: [18, 1] });
  expect(state).toBe('arrived');
  expect(seconds).toBeLessThan(7);
});

test.each([
  [0.5, 2],
  [0.51, 7],
  [1, 7],
  [1.5, 13],
])('a body of radius %d takes the first gap that it fits, at row %d', async (radius, row) => {
  const rows = drawn(15, 16, (x, y) => (x === 7 && ![2, 6, 7, 12, 13, 14].includes(y) ? '#' : '.'));
  const { crowd } = await crowdOn({ rows });
  const { state, trail } = await walkAlone(crowd, { at: [2, 2], radius }, { to: [12, 2] });
  expect(state).toBe('arrived');
  expect(Math.abs(trail.find(([x]) => x >= 7)[1] - row)).toBeLessThan(0.8);
  for (const at of trail)
    expect(depthInWall({ at, radius }, (x, y) => rows[y]?.[x] !== '.')).toBeLessThan(1e-6);
});

test('a door that shuts stops only the profile that it forbids', async () => {
  const { planner, crowd } = await crowdOn({
    rows: drawn(15, 3, (_, y) => (y === 1 ? '#' : '.')),
    profiles: { red: {}, blue: { costs: { door: 'wall' } } },
  });
  for (const [y, profile] of [
    [0, 'red'],
    [2, 'blue'],
  ]) {
    crowd.add(profile, { at: [0, y], profile });
    crowd.send([profile], { to: [14, y] });
  }
  await crowd.step(0.5);
  planner.edit([{ add: { id: 'gate', area: [9, 0, 1, 3], tag: 'door' } }]);
  expect((await walk(crowd, 'red')).state).toBe('arrived');
  expect(crowd.agent('blue').state).toBe('unreachable');
});

test('a one-way barrier is crossed one way, and gone round the other', async () => {
  const barriers = [0, 1, 2, 3].map((y) => ({ from: [4, y], to: [5, y], bothWays: false }));
  const { crowd } = await crowdOn({ width: 10, height: 6, barriers });
  const there = await walkAlone(crowd, { at: [1, 0] }, { to: [8, 0] });
  const back = await walkAlone(crowd, { at: [8, 0] }, { to: [1, 0] });
  expect([there.state, back.state]).toEqual(['arrived', 'arrived']);
  expect(lowest(there)).toBeGreaterThan(3.5);
  expect(lowest(back)).toBeLessThan(0.5);
  expect(longestStep(back)).toBeLessThan(0.21);
});

test('a link takes as long as it costs, goes one way, and is not taken once it has gone', async () => {
  const things = [{ id: 'ferry', link: { from: [3, 0], to: [5, 0], cost: 8 } }];
  const { planner, crowd } = await crowdOn({ rows: ['....#....'], things });
  const { state, seconds } = await walkAlone(crowd, { at: [0, 0] }, { to: [8, 0] });
  expect(state).toBe('arrived');
  expect(seconds).toBeCloseTo(14 / 4, 0);
  expect((await walkAlone(crowd, { at: [8, 0] }, { to: [0, 0] })).state).toBe('unreachable');
  crowd.add('late', { at: [2, 0] });
  crowd.send(['late'], { to: [8, 0] });
  await crowd.step(1);
  planner.edit([{ remove: 'ferry' }]);
  expect((await walk(crowd, 'late')).state).toBe('unreachable');
});

test.each([2, 60])('a group gets through a link of cost %d', async (cost) => {
  const rows = drawn(21, 8, (x) => (x === 10 ? '#' : '.'));
  const { crowd } = await crowdOn({ rows, links: [{ from: [8, 4], to: [12, 4], cost }] });
  const ids = Array.from({ length: 20 }, (_, id) => id);
  for (const id of ids) crowd.add(id, { at: [id % 4, id >> 2] });
  crowd.send(ids, { to: [17, 4] });
  for (const id of ids) expect((await walk(crowd, id, 1)).state).toBe('arrived');
  expect(crowd.near([17, 4], 5)).toEqual(ids);
});

test.each([{ to: [-93.7, 50.2] }, { toAny: [[-94, 50]] }, { to: [-94, 50, 1, 1] }])(
  'places count from firstCell: %j',
  async (order) => {
    const { crowd } = await crowdOn({ rows: ['...#....', '........'], firstCell: [-100, 50] });
    const result = await walkAlone(crowd, { at: [-100, 50] }, order);
    expect(distance(result.at, order.to?.slice(0, 2) ?? [-94, 50])).toBeLessThan(0.05);
    expect(lowest(result)).toBeGreaterThan(50.5);
  },
);

test.each([{ moves: 4 }, { corners: 'cut' }])('a staircase is walked with %j', async (rules) => {
  const rows = drawn(8, 8, (x, y) => (x === y || x === y + 1 ? '.' : '#'));
  const { crowd } = await crowdOn({ rows, ...rules });
  const { state, at, trail } = await walkAlone(crowd, { at: [0, 0] }, { to: [7, 7] });
  expect(state).toBe('arrived');
  expect(distance(at, [7, 7])).toBeLessThan(0.05);
  for (const at of trail)
    expect(depthInWall({ at, radius: 0.4 }, (x, y) => rows[y]?.[x] !== '.')).toBeLessThan(1e-6);
});
