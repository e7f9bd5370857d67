// Small inputs on which pathfinders commonly go wrong.
import { expect, test } from 'vitest';
import { graph, grid, plane } from 'wayfleet';
import { sharedPlanners } from '../support/harness.js';

const plannerFor = sharedPlanners();
const ROOT_TWO = Math.SQRT2;
const TWO_GAPS = '...#... ....... ...#... ....... .......';
const four = (rows, more) => grid({ rows: rows.split(' '), moves: 4, ...more });
const eight = (rows, more) => grid({ rows: rows.split(' '), ...more });
const rectangles = (bounds, ...rects) => plane({ bounds, obstacles: rects.map((rect) => ({ rect })) });
const trip = (fromX, fromY, toX, toY, more) => ({ from: [fromX, fromY], to: [toX, toY], ...more });

// biome-ignore format: one case a line
const CASES = [
  ['a corridor, asked twice', four('....'), trip(0, 0, 3, 0), { cost: 3 }],
  ['an estimate that must not overshoot', eight('.... .#.. ...# ..#.'), trip(0, 2, 3, 0), { cost: 3 + ROOT_TWO }],
  ['a tempting first meeting', eight('..... ##... ....#'), trip(0, 2, 4, 0), { cost: 2 + 2 * ROOT_TWO }],
  ['a cheap road off the direct line', four('....... ....... rrrrrrr', { legend: { r: 0.25 } }), trip(0, 0, 6, 0), { cost: 4.75 }],
  ['a dear cell worth crossing', four('..2.. .....'), trip(0, 0, 4, 0), { cost: 5 }],
  ['a dear cell worth avoiding', four('.9. ...'), trip(0, 0, 2, 0), { cost: 4 }],
  ['a pillar with four moves', four('... .#. ...'), trip(0, 1, 2, 1), { cost: 4 }],
  ['staying put', four('..'), trip(0, 0, 0, 0), { cost: 0, points: [[0, 0]] }],
  ['no needless bends', eight('...... ...... ......'), trip(0, 1, 5, 1), { cost: 5, points: [[0, 1], [5, 1]] }],
  ['walls that meet at a corner', eight('.# #.'), trip(0, 0, 1, 1), { status: 'unreachable' }],
  ['a goal past the edge', four('..... .....'), trip(0, 0, 1, 4), { status: 'outside' }],
  ['starting in a wall', four('#..'), trip(0, 0, 2, 0), { status: 'blocked-start' }],
  ['ending in a wall', four('..#'), trip(0, 0, 2, 0), { status: 'blocked-goal' }],
  ['up to a wall', four('..#'), trip(0, 0, 2, 0, { nearest: true }), { status: 'partial', cost: 1, points: [[0, 0], [1, 0]] }],
  ['nothing to smooth', four('.#.'), trip(0, 0, 2, 0, { smooth: true }), { status: 'unreachable' }],
  ['a corner that smoothing may not clip', eight('... .#.'), trip(0, 0, 2, 1, { smooth: true }), { cost: 3, points: [[0, 0], [2, 0], [2, 1]] }],
  ['one bend on a wide map', four('..## ....'), trip(0, 0, 3, 1, { turnCost: 5 }), { cost: 9 }],
  ['one bend on a tall map', four('.. .. #. #.'), trip(0, 0, 1, 3, { turnCost: 5 }), { cost: 9 }],
  ['a gap for one cell', four(TWO_GAPS), trip(0, 0, 5, 0), { cost: 7 }],
  ['a gap for two cells', four(TWO_GAPS), trip(0, 0, 5, 0, { size: 2 }), { cost: 11 }],
  ['a link behind the start', four('......', { links: [trip(0, 0, 5, 0, { cost: 1 })] }), trip(1, 0, 5, 0), { cost: 2 }],
  ['against a one-way barrier', eight('...', { barriers: [trip(2, 0, 1, 0)] }), trip(2, 0, 0, 0), { status: 'unreachable' }],
  ['with a one-way barrier', eight('...', { barriers: [trip(2, 0, 1, 0)] }), trip(0, 0, 2, 0), { cost: 2 }],
  ['slanting through a thin wall', eight('.. ..', { barriers: [0, 1].map((y) => trip(0, y, 1, y, { bothWays: true })) }), trip(0, 0, 1, 1), { status: 'unreachable' }],
  ['parallel edges', graph({ directed: true, edges: [{ id: 'slow', from: 'A', to: 'B', cost: 5 }, { id: 'quick', from: 'A', to: 'B', cost: 2 }] }), { from: 'A', to: 'B' }, { cost: 2, edges: ['quick'] }],
  ['stops on either side of one street', graph({ nodes: [{ id: 'W', at: [0, 0] }, { id: 'E', at: [10, 0] }], edges: [{ from: 'W', to: 'E' }] }), trip(2, 1, 7, -1), { cost: 5 }],
  ['the nearer way round', rectangles([-5, -5, 15, 10], [4, -1, 2, 4]), trip(0, 0, 10, 0), { cost: 2 + 2 * Math.sqrt(17), points: [[0, 0], [4, -1], [6, -1], [10, 0]] }],
  ['a pocket that opens backward', rectangles([-10, -10, 20, 10], [0, -3, 6, 1], [0, 2, 6, 1], [5, -3, 1, 6]), trip(3, 0, 10, 0), { cost: 12 + Math.sqrt(13) }],
  ['corners that touch', rectangles([0, 0, 10, 10], [4, 0, 1, 5], [5, 5, 1, 5]), trip(1, 8, 9, 2), { status: 'unreachable' }],
];

test.each(CASES)('%s', async (_, map, asked, { status = 'found', cost, points, edges }) => {
  const planner = await plannerFor(map);
  const early = await planner.route(asked);
  await planner.prepared();
  for (const route of [early, await planner.route(asked)]) {
    expect(route.status).toBe(status);
    if (cost !== undefined) expect(route.cost).toBeCloseTo(cost, 9);
    if (points) expect(route.path.points()).toEqual(points);
    if (edges) expect(route.path.edges()).toEqual(edges);
  }
});
