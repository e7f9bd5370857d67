import { expect, test } from 'vitest';
import { graph } from 'wayfleet';
import { plannerFor, scratchFolder, wayfleet } from '../../support/harness.js';

const file = scratchFolder();
/** In thousandths of a degree, which are 111 m each. */
const at = (x, y) => [20 + x / 1000, y / 1000];
const UNIT = 111.195;
const nodes = Object.entries({
  west: [0, 0],
  east: [20, 0],
  stub: [4, 2],
  stubEnd: [6, 2],
  trap: [20, 3],
  far: [0, 50],
  farEnd: [1, 50],
}).map(([id, place]) => ({ id, at: at(...place) }));
const edges = [
  { from: 'west', to: 'east' },
  { from: 'stub', to: 'stubEnd' },
  { from: 'east', to: 'trap', directed: true },
  { from: 'far', to: 'farEnd' },
];
const town = (options) => graph({ nodes, edges, geographic: true, ...options });

test.each([
  ['to a stub', at(0, 0), at(5, 2), 5],
  ['out of a trap', at(20, 2), at(0, 0), 20],
  ['into a trap', at(0, 0), at(20, 2), 20],
  ['between small components', at(5, 2), at(20, 2), 15],
  ['within a trap', at(20, 1), at(20, 2), 1],
  ['against a trap', at(20, 2), at(20, 1), Infinity],
  ['from a node of the same stub', 'stub', at(5, 2), 1],
  ['to a node of a stub', at(0, 0), 'stub', Infinity],
  ['to a real island', at(0, 0), at(0.5, 50), Infinity],
])('routes, matrices and fields agree %s', async (_, from, to, units) => {
  const planner = await plannerFor(town());
  const costs = [
    (await planner.route({ from, to })).cost ?? Infinity,
    (await planner.matrix([from], [to])).get(0, 0),
    (await planner.field({ to: [to] })).cost(from),
    (await planner.field({ from: [from] })).cost(to),
  ];
  for (const cost of costs) expect(cost / UNIT).toBeCloseTo(units, 3);
});

test.each([{ streets: false }, { geographic: false }, { snapDistance: 100 }])(
  'with %o a stub stays apart',
  async (options) => {
    const planner = await plannerFor(town(options));
    expect((await planner.route({ from: at(0, 0), to: at(5, 2) })).status).toBe('unreachable');
  },
);

test('a round is unbroken where two stops share a small component', async () => {
  const planner = await plannerFor(town());
  const stops = [{ at: at(4.5, 2) }, { at: at(5.5, 2) }];
  const {
    cost,
    rounds: [{ legs }],
  } = await planner.tour({ depot: at(0, 0), stops });
  expect(cost / UNIT).toBeCloseTo(11, 3);
  expect(legs[1].path.points()[0]).toEqual(legs[0].path.points().at(-1));
  expect(legs[1].path.hops.to / UNIT).toBeCloseTo(2, 3);
  const local = await planner.tour({ depot: at(4, 2), stops });
  expect(local.rounds[0].legs[0].path.hops.to).toBeCloseTo(0);
});

test('the commands list long hops, and refuse a depot off the map', () => {
  const map = file('town.json', town().toJSON());
  const tour = ['tour', file('stops.csv', 'id,lon,lat\nmill,20.005,0.002\n'), '--map', map, '--depot'];
  expect(wayfleet([...tour, '20,0']).stderr).toContain('mill (222 m)');
  expect(wayfleet([...tour, '0,20'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/off the map.*swapped/),
  });
  expect(wayfleet(['route', map, '--from', '20,0', '--to', '20.005,0.002']).stderr).toContain(
    'trip 0 (222 m)',
  );
});
