import { readFileSync } from 'node:fs';
import { crc32, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { graph, grid } from 'wayfleet';
import { parseMap, readMap } from 'wayfleet/formats';
import { ROOT, scratchFolder, sharedPlanners, wayfleet } from '../../support/harness.js';
import { seeded, times } from '../../support/random.js';

const plannerFor = sharedPlanners();
const file = scratchFolder();
const random = seeded(5);
const SIDE = 24;
const PROFILES = { dry: { costs: { water: 'wall' } }, wet: { costs: { water: 0.5 } } };
const cell = () => [random.below(SIDE), random.below(SIDE)];
const rowsOf = (marks) => times(SIDE, () => times(SIDE, () => marks[random.below(marks.length)]).join(''));
const tripsOf = (place) => times(30, () => ({ from: place(), to: place() }));

const lattice = graph({
  profiles: PROFILES,
  edges: times(SIDE * (SIDE - 1), (node) => node).flatMap((from) =>
    [from + 1, from + SIDE].map((to) => ({
      from,
      to,
      cost: 1 + random.below(9),
      ...(random.below(6) === 0 && { tag: 'water' }),
    })),
  ),
});
const harbour = await readMap(`${ROOT}scenarios/harbour.osm`);
const streets = harbour.toJSON();
const obstacles = await readMap(`${ROOT}scenarios/obstacles.json`);

const CASES = {
  'a plain grid': {
    map: grid({ rows: rowsOf('.......#') }),
    kinds: [{}, { size: 2 }],
    trips: tripsOf(cell),
    edit: () => ({ block: cell() }),
  },
  'terrain with profiles': {
    map: grid({ rows: rowsOf('..2345#w'), legend: { w: { tag: 'water' } }, profiles: PROFILES }),
    kinds: [{}, { profile: 'dry' }, { profile: 'wet' }],
    trips: tripsOf(cell),
    edit: () => ({ block: cell() }),
  },
  'a graph with profiles': {
    map: lattice,
    kinds: [{}, { profile: 'dry' }, { profile: 'wet' }],
    trips: tripsOf(() => random.below(SIDE * SIDE)),
    edit: () => ({ block: random.below(lattice.edgeCount) }),
  },
  'an extract': {
    map: harbour,
    kinds: [{}, { profile: 'bike' }, { profile: 'foot' }],
    trips: tripsOf(() => streets.nodes[random.below(streets.nodes.length)].at),
    edit: () => ({ block: streets.edges[random.below(streets.edges.length)].id }),
  },
};

const statesOf = (planner) => planner.stats().indexes.filter(({ state }) => state !== 'absent');
const answersOf = async (planner, { kinds, trips }) =>
  (await planner.routes(kinds.flatMap((kind) => trips.map((trip) => ({ ...trip, ...kind }))))).map(
    ({ status, cost }) => [status, cost?.toFixed(6)],
  );

async function savedBytes({ map, kinds }, edits = []) {
  const planner = await plannerFor(map);
  await planner.prepared({ for: kinds });
  if (edits.length > 0) planner.edit(edits);
  return planner.save();
}

/** A build would still be running when `prepared` returns its promise. */
async function openReady(map, kinds, options) {
  const planner = await plannerFor(map, options);
  planner.prepared({ for: kinds });
  const states = statesOf(planner);
  expect(states.filter(({ state }) => state !== 'ready')).toEqual([]);
  expect(new Set(states.map(({ profile, size }) => `${profile} ${size}`)).size).toBe(kinds.length);
  return planner;
}

test.each(Object.entries(CASES))(
  '%s opens ready, and answers as a fresh planner through edits',
  async (_, own) => {
    const map = await parseMap(await savedBytes(own));
    expect(JSON.stringify(map)).toBe(JSON.stringify((await plannerFor(own.map)).map()));
    // Derived maps may be asked for in any order.
    const opened = await openReady(map, own.kinds.toReversed());
    const fresh = await plannerFor(own.map, { expectedTrips: 0 });
    const unedited = await answersOf(fresh, own);
    expect(unedited.filter(([status]) => status === 'found').length).toBeGreaterThan(20);
    expect(await answersOf(opened, own)).toEqual(unedited);
    for (let round = 0; round < 4; round++) {
      const edits = times(3, own.edit);
      for (const planner of [opened, fresh]) planner.edit(edits);
      await opened.prepared();
      expect(await answersOf(opened, own)).toEqual(await answersOf(fresh, own));
    }
    // Those repairs have left the map's own arrays alone.
    const second = await openReady(map, own.kinds, { deterministic: true });
    expect(await answersOf(second, own)).toEqual(unedited);
  },
);

test.each(Object.entries(CASES))('%s is saved with its edits, and with indexes for them', async (_, own) => {
  const edits = times(8, own.edit);
  const opened = await openReady(await parseMap(await savedBytes(own, edits)), own.kinds);
  const fresh = await plannerFor(own.map, { expectedTrips: 0 });
  fresh.edit(edits);
  expect(await answersOf(opened, own)).toEqual(await answersOf(fresh, own));
});

test('a plane opens ready', async () => {
  await openReady(await parseMap(await savedBytes({ map: obstacles, kinds: [{}] })), [{}]);
});

test('an edit after the call is not saved', async () => {
  const planner = await plannerFor(grid({ rows: ['...'] }));
  const saving = planner.save();
  planner.edit([{ block: [1, 0] }]);
  expect((await parseMap(await saving)).costAt([1, 0])).toBe(1);
});

test.each([
  ['a plain grid', { moves: 4 }],
  ['a graph with profiles', { profiles: { dry: { costs: { water: 7 } }, wet: {} } }],
  ['an extract', { snapDistance: 0.5 }],
])('on %s, the option %j takes effect', async (name, options) => {
  const own = CASES[name];
  const opened = await plannerFor(await parseMap(await savedBytes(own), options));
  await opened.prepared({ for: own.kinds });
  const fresh = await plannerFor(await parseMap(JSON.stringify(own.map), options), { expectedTrips: 0 });
  expect(opened.map().toJSON()).toMatchObject(options);
  expect(await answersOf(opened, own)).toEqual(await answersOf(fresh, own));
});

test("another release's indexes are built again, with a note", async () => {
  const own = CASES['an extract'];
  const bytes = Buffer.from(await savedBytes(own));
  bytes.write('other', bytes.indexOf('stamp') + 10);
  bytes.writeUInt32LE(crc32(bytes.subarray(20)), 16);
  const notes = [];
  const planner = await plannerFor(await parseMap(bytes, { onNote: (note) => notes.push(note) }));
  expect(statesOf(planner).map(({ state }) => state)).toContain('building');
  expect(notes).toEqual([expect.stringContaining('built again')]);
  await planner.prepared();
  expect(await answersOf(planner, own)).toEqual(await answersOf(await plannerFor(own.map), own));
});

test('a cut or damaged file is refused with its name', async () => {
  const bytes = readFileSync(`${ROOT}test/fixtures/saved-1/streets.wayfleet`);
  const positions = [
    ...times(24, (index) => index),
    ...times(40, () => random.below(bytes.length)),
    bytes.length - 1,
  ];
  for (const at of positions) {
    for (const bad of [bytes.subarray(0, at), bytes.map((byte, index) => (index === at ? byte ^ 4 : byte))])
      await expect(parseMap(bad, { name: 'city.wayfleet' })).rejects.toMatchObject({
        code: 'invalid-file',
        message: expect.stringMatching(/^city\.wayfleet: .*damaged/),
      });
  }
  expect((await readMap(file('city.wayfleet.gz', gzipSync(bytes)))).nodeCount).toBe(3);
});

test('convert saves a map that commands open', async () => {
  const path = file('harbour.wayfleet');
  const words = ['convert', 'scenarios/harbour.osm', '--all-profiles', '--workers', '1', '-o', path];
  expect(wayfleet(words).status).toBe(0);
  const own = CASES['an extract'];
  const opened = await openReady(await readMap(path), own.kinds);
  const { from, to } = own.trips[0];
  const [line] = wayfleet(['route', path, `--from=${from}`, `--to=${to}`, '--workers', '1']).lines();
  expect(line.cost).toBeCloseTo((await opened.route({ from, to })).cost, 2);
});
