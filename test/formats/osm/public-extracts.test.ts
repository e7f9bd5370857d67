import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { graph } from 'wayfleet';
import { readMap } from 'wayfleet/formats';
import { DATA, plannerFor } from '../../support/harness.js';
import { isForbidden, membersOf, replayer, restrictionsOf } from '../../support/oracles/street-replay.js';
import { readExtract } from '../../support/osm-files.js';
import { seeded, times } from '../../support/random.js';

const PROFILES = ['car', 'truck', 'bike', 'foot'];
const EXTRACTS = ['krems.osm.gz', 'moscow.osm.gz', 'bautzen.osm', 'andorra.osm.pbf'];
const pathOf = (name) => join(DATA, 'streets', name);

const opened = new Map();

async function open(name) {
  if (!opened.has(name))
    opened.set(name, { map: await readMap(pathOf(name)), extract: readExtract(pathOf(name)) });
  return { ...opened.get(name), planner: await plannerFor(opened.get(name).map, { workers: 1 }) };
}

describe.skipIf(!DATA)('public extracts', () => {
  test.each(EXTRACTS.flatMap((name) => PROFILES.map((profile) => [name, profile])))(
    'routes and whole rounds on %s by %s obey its tags',
    async (name, profile) => {
      const { extract, planner } = await open(name);
      const replay = replayer(extract, profile);
      const { pick } = seeded(2);
      const { nodes, edges } = (await readMap(pathOf(name), { profile })).toJSON();
      const places = new Map(nodes.map(({ id, at }) => [id, at]));
      const middleOf = ({ from, to }) =>
        places.get(from).map((value, axis) => (value + places.get(to)[axis]) / 2);
      const faults = [];
      let served = 0;
      for (let day = 0; day < (name.startsWith('andorra') ? 1 : 3); day++) {
        const { rounds } = await planner.tour(
          { depot: middleOf(pick(edges)), stops: times(40, () => ({ at: middleOf(pick(edges)) })), profile },
          { iterations: 20 },
        );
        for (const { legs, stops } of rounds) {
          served += stops.length;
          faults.push(...replay(...legs.map(({ path }) => path.toJSON())));
        }
      }
      expect(faults).toEqual([]);
      const trips = times(200, () => ({ from: pick(edges).from, to: pick(edges).to, profile }));
      const found = (await planner.routes(trips)).filter(({ status }) => status === 'found');
      for (const { path } of found) faults.push(...replay(path.toJSON()));
      expect(faults.filter(isForbidden)).toEqual([]);
      expect(Math.min(served, found.length)).toBeGreaterThan(20);
    },
    60_000,
  );

  test("each of Moscow's restrictions is tried from every side", async () => {
    const { map, extract, planner } = await open('moscow.osm.gz');
    const replay = replayer(extract);
    const unbanned = await plannerFor(graph({ ...map.toJSON(), bannedTurns: [] }), { workers: 0 });
    const { edges } = map.toJSON();
    const tempting = new Set();
    for (const restriction of restrictionsOf(extract)) {
      const via = membersOf(restriction, 'via').flatMap(({ type, ref }) =>
        type === 'node' ? ref : (extract.ways.find(({ id }) => id === ref)?.refs ?? []),
      );
      const around = edges
        .filter(({ from, to }) => via.includes(from) || via.includes(to))
        .flatMap(({ from, to }) => [from, to]);
      for (const from of new Set(around))
        for (const to of new Set(around)) {
          const [route, free] = [planner.routeSync({ from, to }), unbanned.routeSync({ from, to })];
          if (route.status === 'found') expect(replay(route.path.toJSON()).filter(isForbidden)).toEqual([]);
          if (free.status === 'found') for (const fault of replay(free.path.toJSON())) tempting.add(fault);
        }
    }
    // The replay does see these turns where nothing bans them.
    expect(tempting.size).toBeGreaterThan(20);
  });

  test.each(PROFILES)('both encodings of Krems give the same graph by %s', async (profile) => {
    const [xml, pbf] = await Promise.all(
      ['krems.osm.gz', 'krems.osm.pbf'].map((name) => readMap(pathOf(name), { profile })),
    );
    expect(JSON.stringify(pbf) === JSON.stringify(xml)).toBe(true);
  });

  test("a car reaches 99% of Krems's addresses, and gets back", async () => {
    const { extract, planner } = await open('krems.osm.gz');
    const places = new Map(extract.nodes.map(({ id, lon, lat }) => [id, [lon, lat]]));
    const addresses = [...extract.nodes, ...extract.ways]
      .filter(({ tags }) => tags['addr:housenumber'])
      .map(({ id, refs }) => places.get(refs[0] ?? id))
      .filter(Boolean);
    const isFound = (from, to) => planner.routeSync({ from, to }).status === 'found';
    const depot = [15.6145, 48.4085];
    const served = addresses.filter((at) => isFound(depot, at) && isFound(at, depot));
    expect(served.length / addresses.length).toBeGreaterThanOrEqual(0.99);
  });
});
