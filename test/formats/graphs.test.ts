import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readMap } from 'wayfleet/formats';
import { scratchFolder, wayfleet } from '../support/harness.js';

const file = scratchFolder();
const line = (coordinates, properties = {}, type = 'LineString') => ({
  type: 'Feature',
  properties,
  geometry: { type, coordinates },
});
const collection = (...features) => ({ type: 'FeatureCollection', features });
const edgesOf = async (path, options) => (await readMap(path, options)).toJSON().edges;

test('DIMACS arcs come with the positions beside them, gzipped or not', async () => {
  file('a.co', 'p aux sp co 2\nv 2 3 4\nv 1 0 0\n');
  const map = await readMap(file('a.GR.gz', gzipSync('c roads\r\np sp 2 1\r\na 1 2 9\r\n')));
  expect(map.toJSON()).toMatchObject({
    directed: true,
    nodes: [
      { id: 1, at: [0, 0] },
      { id: 2, at: [3, 4] },
    ],
    edges: [{ from: 1, to: 2, cost: 9 }],
  });
});

test('an edge table keeps the spelling of ids, and reads one-way marks', async () => {
  expect(
    await edgesOf(file('edges.csv', 'Source;Target;Length (m);One way\n007;b;1,5;\nb;c;2;-1\n')),
  ).toEqual([
    { id: 0, from: '007', to: 'b', cost: 1.5 },
    { id: 1, from: 'c', to: 'b', cost: 2, directed: true },
  ]);
});

test('GeoJSON lines join at shared vertices, and take costs or speeds', async () => {
  const path = file(
    'a.geojson',
    collection(
      line(
        [
          [0, 0, 9],
          [3, 0],
          [4, 0],
        ],
        { cost: 8, limit: 2 },
      ),
      line(
        [
          [
            [3, 0],
            [3, 6],
          ],
        ],
        { cost: '1', limit: 3, oneway: '-1' },
        'MultiLineString',
      ),
    ),
  );
  expect(await edgesOf(path, { planar: true })).toMatchObject([
    { cost: 6 },
    { cost: 2 },
    { id: '1:0', from: 3, to: 1, cost: 1, directed: true },
  ]);
  expect((await edgesOf(path, { planar: true, speedProperty: 'limit' })).map(({ cost }) => cost)).toEqual([
    1.5, 0.5, 2,
  ]);
  const [{ cost }] = await edgesOf(
    file(
      'b.geojson',
      collection(
        line(
          [
            [0, 0],
            [0, 1],
          ],
          { speed: 36 },
        ),
      ),
    ),
  );
  expect(cost).toBeCloseTo(11_119.5, 1);
});

test.each([
  ['b.gr', 'p sp 2 2\na 1 2 9\n', 'has 1 arcs, but'],
  ['c.gr', 'p sp 2 1\na 1 3 9\n', 'line 2: to: unknown node 3'],
  ['d.gr.gz', gzipSync('p sp 2 1\na 1 2 9\n').subarray(0, 20), 'ends too early'],
  ['e.csv', 'from,to,cost\na,b,-2', 'line 2: cost: expected'],
  ['f.csv', 'from,to,length,time\na,b,1,2', 'could be the cost'],
  [
    'g.geojson',
    collection(
      line([
        [0, 0],
        [0, 95],
      ]),
    ),
    'features.0.: the latitude 95 .* --planar',
  ],
  [
    'h.geojson',
    collection(
      line(
        [
          [0, 0],
          [0, 1],
        ],
        { oneway: 'maybe' },
      ),
    ),
    'features.0.: oneway',
  ],
])('%s is refused with its name and the cause', async (name, content, cause) => {
  await expect(readMap(file(name, content))).rejects.toThrow(new RegExp(`${name}: .*${cause}`));
});

test('the command routes points on streets as GeoJSON, and speaks of islands', () => {
  const map = file(
    'streets.geojson',
    collection(
      line([
        [0, 0],
        [0.001, 0],
        [0.001, 0.001],
      ]),
      line([
        [0.005, 0],
        [0.006, 0],
      ]),
    ),
  );
  const input = 'From Longitude,From Latitude,to_lng,to_lat\n0.0005,-0.00002,0.001,0.001\n0,0,0.006,0\n';
  const { stdout, stderr } = wayfleet(['route', map, '-', '--format', 'geojson'], { input });
  expect(JSON.parse(stdout).features).toMatchObject([
    {
      properties: { edges: ['0:0', '0:1'] },
      geometry: {
        coordinates: [
          [expect.closeTo(0.0005, 12), 0],
          [0.001, 0],
          [0.001, 0.001],
        ],
      },
    },
    { properties: { status: 'unreachable' }, geometry: null },
  ]);
  expect(stderr).toContain('2 islands');
  expect(wayfleet(['info', map]).lines()).toMatchObject([
    { nodes: 5, edges: 3, islands: 2, largestIslands: [3, 2] },
  ]);
});
