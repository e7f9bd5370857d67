import { expect, test } from 'vitest';
import { distance, drained, drawn, sharedCrowds, walk } from '../support/crowd-play.js';
import { depthInWall } from '../support/oracles/crowd-checker.js';
import { seeded, times } from '../support/random.js';

const crowdOn = sharedCrowds();

test('an edit sends only those whose way it blocks another way', async () => {
  const { planner, crowd } = await crowdOn({ width: 30, height: 30 });
  for (const y of [2, 8, 14, 20, 26]) {
    crowd.add(y, { at: [0, y] });
    crowd.send([y], { to: [29, y] });
  }
  await crowd.step(2);
  expect(planner.stats().routes).toBe(5);
  planner.edit([{ block: [20, 13, 1, 3] }, { block: [20, 5] }]);
  await crowd.step(10);
  expect(planner.stats().routes).toBe(6);
  expect(drained(crowd).map(([, event]) => event)).toEqual(times(5, () => 'arrived'));
});

test('an edit behind an agent, on the line that it has walked, costs no search', async () => {
  const { planner, crowd } = await crowdOn({ width: 30, height: 5 });
  crowd.add(0, { at: [0, 2] });
  crowd.send([0], { to: [29, 2] });
  await crowd.step(3);
  planner.edit([{ block: [3, 2] }]);
  expect((await walk(crowd, 0, 1)).state).toBe('arrived');
  expect(planner.stats().routes).toBe(1);
});

test.each([0.4, 0.9, 1.4])(
  'a body of radius %d that is built over leaves on its own side of an old wall',
  async (radius) => {
    const rows = drawn(24, 7, (x) => (x === 6 ? '#' : '.'));
    const { planner, crowd } = await crowdOn({ rows });
    crowd.add(0, { at: [6.5 + Math.ceil(2 * radius) / 2, 3], radius });
    await crowd.step(0.05);
    planner.edit([{ block: [7, 0, 9, 7] }]);
    await crowd.step(0.05);
    const [x, y] = crowd.agent(0).at;
    expect(x - radius).toBeCloseTo(15.5, 1);
    expect(y).toBeCloseTo(3, 0);
  },
);

test('a wall counts as old even if it was built since the last step', async () => {
  const { planner, crowd } = await crowdOn({ width: 24, height: 3 });
  crowd.add(0, { at: [7, 1] });
  planner.edit([{ block: [6, 0, 1, 3] }]);
  planner.edit([{ block: [7, 0, 9, 3] }]);
  await crowd.step(0.05);
  expect(crowd.agent(0).at[0]).toBeGreaterThan(15.5);
});

test('an agent whose pen is filled is stuck, and can walk again once it is cleared', async () => {
  const { planner, crowd } = await crowdOn({ rows: ['.#...#.'] });
  crowd.add(0, { at: [2, 0] });
  planner.edit([{ add: { id: 'house', area: [2, 0, 3, 1] } }]);
  await crowd.step(1);
  expect(crowd.agent(0)).toMatchObject({ at: [2, 0], state: 'stuck' });
  planner.edit([{ remove: 'house' }]);
  crowd.send([0], { to: [4, 0] });
  expect(distance((await walk(crowd, 0)).at, [4, 0])).toBeLessThan(0.05);
});

test('no run of buildings puts an agent on the other side of a pen', async () => {
  const rows = drawn(24, 24, (x, y) => (x % 8 === 7 || y % 8 === 7 ? '#' : '.'));
  const penOf = ({ at }) => at.map((value) => Math.floor((value + 0.5) / 8));
  for (let seed = 1; seed <= 8; seed++) {
    const random = seeded(seed);
    const { planner, crowd } = await crowdOn({ rows });
    const radii = times(18, () => random.pick([0.3, 0.5, 0.9]));
    for (const [id, radius] of radii.entries())
      crowd.add(id, { at: times(2, () => 8 * random.below(3) + 1 + 4 * random.fraction()), radius });
    const pens = radii.map((_, id) => penOf(crowd.agent(id)));
    for (let round = 0; round < 6; round++) {
      for (let edit = random.below(3); edit >= 0; edit--)
        planner.edit([{ block: [random.below(20), random.below(20), 4, 4] }]);
      await crowd.step(0.1);
      const map = planner.map();
      const isWall = (x, y) => rows[y]?.[x] === undefined || map.costAt([x, y]) === Infinity;
      for (const [id, radius] of radii.entries()) {
        const agent = crowd.agent(id);
        expect(penOf(agent)).toEqual(pens[id]);
        if (agent.state !== 'stuck') expect(depthInWall({ ...agent, radius }, isWall)).toBeLessThan(1e-6);
      }
    }
  }
});
