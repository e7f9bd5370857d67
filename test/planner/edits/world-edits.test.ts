import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { withClearance } from '../../../dist/src/maps/grid/making/clearance.js';
import { DEFAULT_SETTINGS } from '../../../dist/src/maps/query.js';
import { sharedPlanners } from '../../support/harness.js';
import { PROFILES, WorldOracle, withTags } from '../../support/oracles/world-oracle.js';
import { randomTrips, seeded, times } from '../../support/random.js';

const plannerFor = sharedPlanners();
const HARBOUR = {
  rows: ['..~~..', '.T~~D.'],
  legend: { '~': { tag: 'water' }, T: { tag: 'forest', cost: 2 }, D: { tag: 'red-door' } },
  profiles: {
    boat: { costs: { water: 1 }, others: 'wall' },
    blue: { costs: { water: 'wall', 'red-door': 'wall' }, layers: { danger: 2 } },
  },
};

test('demolishing a dock leaves the water beneath it', async () => {
  const planner = await plannerFor(grid(HARBOUR));
  const trip = { from: [2, 0], to: [3, 1], profile: 'boat' };
  planner.edit([{ add: { id: 'dock', area: [3, 0, 2, 2] } }, { open: [3, 1] }]);
  expect((await planner.route(trip)).status).toBe('blocked-goal');
  planner.edit([{ remove: 'dock' }]);
  expect((await planner.route(trip)).status).toBe('found');
  expect(planner.map().tagAt([3, 1])).toBe('water');
});

test.each([
  [{ paint: [0, 0], tag: 'lava' }, 'unknown tag "lava"'],
  [{ add: { id: 1, area: [0, 0], tag: 'lava' } }, 'unknown tag "lava"'],
  [{ layer: 'fog', area: [0, 0], values: 1 }, 'unknown layer "fog"'],
  [{ remove: 'ghost' }, '"ghost"'],
  [{ add: { id: 'hut', area: [1, 0] } }, 'already a thing with the id "hut"'],
  [{ layer: 'danger', area: [0, 0, 2, 2], values: [1, 2, 3] }, 'values has 3 cells, but width × height is 4'],
  [{ layer: 'danger', area: [0, 0, 2, 1], values: [1, -1] }, 'values[1]'],
  [{ layer: 'danger', area: [0, 0, 2, 1], values: [1, null] }, 'values[1]'],
  [{ paint: [0, 0, 2, 1], costs: [1] }, 'costs has 1 cells'],
  [{ paint: [0, 0, 2, 1], costs: [1, 0] }, 'costs[1]'],
  [{ block: [0, 0], tag: 'water' }, 'tag goes with paint'],
])('%j is refused, and changes nothing', async (edit, message) => {
  const planner = await plannerFor(grid(HARBOUR));
  expect(() => planner.edit([{ add: { id: 'hut', area: [0, 0] } }, edit])).toThrow(message);
  expect(planner.map().toJSON()).toEqual(grid(HARBOUR).toJSON());
});

test('an unknown profile is named', async () => {
  const planner = await plannerFor(grid(HARBOUR));
  await expect(planner.route({ from: [0, 0], to: [1, 0], profile: 'red' })).rejects.toThrow('"red"');
});

test('a radius widens a building, which still goes without a trace', async () => {
  const map = grid({ ...HARBOUR, things: [{ id: 'hut', area: [0, 0] }] });
  const planner = await plannerFor(withClearance(map, 1));
  expect(planner.map().costAt([1, 0])).toBe(Infinity);
  planner.edit([{ remove: 'hut' }]);
  expect(planner.map().toJSON()).toEqual(grid(HARBOUR).toJSON());
});

test('an edit that means nothing to a profile writes nothing to its map', () => {
  const live = grid(HARBOUR).open();
  const boat = live.derivation.derive(live.derivation.keyOf({ ...DEFAULT_SETTINGS, profile: 'boat' }));
  const entriesFor = (edits) => {
    const entries = [];
    const note = (...entry) => entries.push(entry);
    const journal = { version: 1, touch: note, replace: note, noteCost: note, noteUpheaval: note };
    const replace = (name, array) => Object.assign(live.arrays, { [name]: array });
    live.checkEdits(edits, (_, check) => check())({ ...journal, replace });
    entries.length = 0;
    boat.follow(journal);
    return entries;
  };
  const onLand = [
    { layer: 'danger', area: [0, 0, 6, 2], values: 3 },
    { add: { id: 1, area: [0, 0] } },
    { paint: [5, 0], tag: 'forest' },
  ];
  expect(entriesFor(onLand)).toEqual([]);
  expect(entriesFor([{ block: [2, 0] }])).not.toEqual([]);
});

test('a profile takes the searches of a map made for it alone', async () => {
  const random = seeded(1);
  const description = withTags(random, { costs: times(60, () => times(90, () => 1 + random.below(3))) });
  const layer = { layer: 'danger', area: [10, 10, 50, 40], values: 2 };
  const shared = await plannerFor(grid({ ...description, profiles: PROFILES }), { expectedTrips: 1e6 });
  shared.edit([layer]);
  const { costs, walls } = new WorldOracle(description).after([layer]).gridFor('blue');
  const alone = await plannerFor(grid({ costs, walls }), { expectedTrips: 1e6 });
  const trips = randomTrips(random, description, 40);
  for (const approximate of [false, true]) {
    const [own, others] = await Promise.all(
      [shared, alone].map(async (planner) => {
        const options = { approximate, profile: planner === shared ? 'blue' : undefined };
        await planner.routes(trips, options);
        await planner.prepared();
        return (await planner.routes(trips, options)).map(({ expansions }) => expansions);
      }),
    );
    expect(own).toEqual(others);
    expect(Math.max(...own)).toBeGreaterThan(0);
  }
});
