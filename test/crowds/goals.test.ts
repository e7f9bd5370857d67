import { expect, test } from 'vitest';
import { distance, drained, drawn, sharedCrowds, walk, walkAlone } from '../support/crowd-play.js';
import { times } from '../support/random.js';

const crowdOn = sharedCrowds();
/** A wall at column 15 with a way round at the bottom, and a sealed cell at [25, 8]. */
const rows = drawn(30, 12, (x, y) =>
  (x === 15 && y < 9) || Math.max(Math.abs(x - 25), Math.abs(y - 8)) === 1 ? '#' : '.',
);

test.each([
  [{ to: [10.3, 2.2] }, [10.3, 2.2]],
  [{ to: [10, 2], smooth: false, approximate: false }, [10, 2]],
  [{ to: [8, 0, 4, 6] }, [8, 2]],
  [{ to: [17, 2], within: 5 }, [12, 2]],
  [{ to: [15, 2], nearest: true }, [14, 2]],
  [{ to: [12, 2], maxCost: 10.5 }, [12, 2]],
  [
    {
      toAny: [
        [16, 2],
        [2, 11],
        [25, 8],
      ],
    },
    [2, 11],
  ],
])('%j ends at %j', async (order, end) => {
  const { crowd } = await crowdOn({ rows });
  const { state, at } = await walkAlone(crowd, { at: [2, 2] }, order);
  expect(state).toBe('arrived');
  expect(distance(at, end)).toBeLessThan(0.05);
});

test.each([{ to: [25, 8] }, { to: [15, 2] }, { to: [500, 2] }, { to: [12, 2], maxCost: 9 }, { toAny: [] }])(
  '%j is unreachable',
  async (order) => {
    const { crowd } = await crowdOn({ rows });
    expect(await walkAlone(crowd, { at: [2, 2] }, order)).toMatchObject({ state: 'unreachable', at: [2, 2] });
  },
);

test.each([{ to: [17, 2] }, { follow: 'target' }])('inSight takes it round the wall: %j', async (goal) => {
  const { crowd } = await crowdOn({ rows });
  crowd.add('target', { at: [17, 2] });
  const blind = await walkAlone(crowd, { at: [2, 2] }, { ...goal, within: 5 });
  const seeing = await walkAlone(crowd, { at: [2, 2] }, { ...goal, within: 5, inSight: true });
  expect([blind.state, seeing.state]).toEqual(['arrived', 'arrived']);
  expect(blind.at[0]).toBeLessThan(15);
  expect(seeing.at[0]).toBeGreaterThan(15);
  for (const { at } of [blind, seeing]) expect(Math.abs(distance(at, [17, 2]) - 4.7)).toBeLessThan(0.7);
});

test('a detour that an edit forces must be within maxCost too', async () => {
  const { planner, crowd } = await crowdOn({ width: 20, height: 20 });
  crowd.add(0, { at: [0, 0] });
  crowd.send([0], { to: [19, 0], maxCost: 25 });
  await crowd.step(0.5);
  planner.edit([{ block: [10, 0, 1, 19] }]);
  expect((await walk(crowd, 0)).state).toBe('unreachable');
});

test('an agent whose goal is taken from its set goes to another, and is unreachable when none is left', async () => {
  const { planner, crowd } = await crowdOn({ width: 40, height: 3 });
  const mines = planner.goals();
  mines.add('near', [5, 1]);
  mines.add('far', [39, 1]);
  crowd.add(0, { at: [15, 1] });
  crowd.send([0], { toAny: mines });
  await crowd.step(1);
  expect(crowd.agent(0).at[0]).toBeLessThan(12);
  mines.remove('near');
  expect(distance((await walk(crowd, 0, 1)).at, [39, 1])).toBeLessThan(0.05);
  crowd.place(0, [0, 1]);
  crowd.send([0], { toAny: mines });
  await crowd.step(1);
  mines.remove('far');
  expect((await walk(crowd, 0)).state).toBe('unreachable');
});

test('a group shares its searches', async () => {
  const { planner, crowd } = await crowdOn({
    rows: drawn(60, 30, (x, y) => (x === 30 && y < 20 ? '#' : '.')),
  });
  const ids = times(144, (id) => id);
  for (const id of ids) crowd.add(id, { at: [id % 12, Math.floor(id / 12)] });
  crowd.send(ids, { to: [50, 8] });
  await crowd.step(0.5);
  expect(planner.stats().routes).toBeLessThan(20);
  for (const id of ids) expect((await walk(crowd, id, 2)).state).toBe('arrived');
  expect(crowd.near([50, 8], 10)).toEqual(ids);
});

test('a follower keeps up with few searches, sets out again, and is told when its target has gone', async () => {
  const { planner, crowd } = await crowdOn({
    rows: drawn(90, 12, (x, y) => (x % 20 === 10 && y < 9 ? '#' : '.')),
  });
  crowd.add('hare', { at: [25, 2], speed: 3 });
  crowd.add('hound', { at: [1, 2], speed: 5 });
  crowd.send(['hound'], { follow: 'hare' });
  for (const to of [
    [85, 2],
    [45, 2],
  ]) {
    crowd.send(['hare'], { to });
    expect((await walk(crowd, 'hare', 0.5)).state).toBe('arrived');
    await crowd.step(2);
    expect(crowd.agent('hound').state).toBe('arrived');
    expect(distance(crowd.agent('hound').at, crowd.agent('hare').at)).toBeLessThan(1.2);
  }
  expect(planner.stats().routes).toBeLessThan(40);
  drained(crowd);
  crowd.remove('hare');
  crowd.add('heir to its slot', { at: [1, 2] });
  await crowd.step(0.1);
  expect(drained(crowd)).toEqual([['hound', 'unreachable']]);
});

test('a follower is not stuck behind a target that is as fast', async () => {
  const { crowd } = await crowdOn({ width: 200, height: 3 });
  crowd.add('hare', { at: [30, 1] });
  crowd.add('hound', { at: [1, 1] });
  crowd.send(['hare'], { to: [199, 1] });
  crowd.send(['hound'], { follow: 'hare' });
  expect((await walk(crowd, 'hound', 0.5)).at[0]).toBeGreaterThan(197);
});

test('a follower crosses a link after its target', async () => {
  const { crowd } = await crowdOn({
    rows: drawn(15, 3, (x) => (x === 7 ? '#' : '.')),
    links: [{ from: [6, 1], to: [8, 1], cost: 12 }],
  });
  crowd.add('target', { at: [13, 1] });
  const { state, at } = await walkAlone(crowd, { at: [0, 1] }, { follow: 'target' });
  expect([state, at[0] > 11]).toEqual(['arrived', true]);
});
