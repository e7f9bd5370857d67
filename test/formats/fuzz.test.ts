import { readFileSync } from 'node:fs';
import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { WayfleetError } from 'wayfleet';
import { readMap, readProblems, readTrips } from 'wayfleet/formats';
import { scratchFolder } from '../support/harness.js';
import { seeded } from '../support/random.js';
import { ENCODINGS, layer, tmx, workbook } from '../support/tiled-files.js';

const file = scratchFolder();
/** Set WAYFLEET_MUTATIONS for a longer run. */
const MUTATIONS = Number(process.env.WAYFLEET_MUTATIONS ?? 200);
const WORDS = [
  '-1',
  '0',
  '1e999',
  '99999999999',
  '0.5',
  'null',
  '[]',
  '{}',
  'true',
  '""',
  'x',
  '',
  '\n',
  '__proto__',
  '[[]]',
];
const TILES = [1, 2, 1, 3, 4, 1];
const objects =
  '<objectgroup name="walls"><object x="1" y="2" rotation="9"><polygon points="0,0 5,1 2,4"/></object><object x="3" y="3" width="4" height="2"><ellipse/></object></objectgroup>';
const tiledJson = {
  orientation: 'hexagonal',
  staggeraxis: 'x',
  staggerindex: 'odd',
  infinite: true,
  width: 3,
  height: 2,
  tilewidth: 8,
  tileheight: 8,
  tilesets: [{ firstgid: 1, tiles: [{ id: 1, properties: [{ name: 'solid', value: true }] }] }],
  layers: [
    {
      type: 'group',
      layers: [
        { type: 'tilelayer', name: 'a', chunks: [{ x: 0, y: 0, width: 3, height: 2, data: TILES }] },
        {
          type: 'objectgroup',
          name: 'walls',
          objects: [
            {
              x: 1,
              y: 1,
              polyline: [
                { x: 0, y: 0 },
                { x: 2, y: 2 },
              ],
            },
          ],
        },
      ],
    },
  ],
};
const shape = (type, coordinates) => ({
  type: 'FeatureCollection',
  crs: { properties: { name: 'local' } },
  features: [{ id: 1, properties: { oneway: 'yes', speed: 3 }, geometry: { type, coordinates } }],
});
file('image.pgm', 'P2 2 1 255 0 255');

const SAMPLES = [
  [readMap, 'a.map', 'type octile\nheight 2\nwidth 3\nmap\n.@.\n...'],
  [
    readMap,
    'a.tmx',
    tmx(
      layer('a', ENCODINGS.zlib(TILES)) +
        layer('b', ENCODINGS.zstd(TILES)) +
        layer('c', ENCODINGS.xml(TILES)) +
        objects,
    ),
  ],
  [readMap, 'a.tmj', tiledJson],
  [
    readMap,
    'grid.json',
    {
      kind: 'grid',
      rows: ['.a', '#.'],
      legend: { a: 2 },
      cellSize: 2,
      firstCell: [0, 0],
      links: [{ from: [0, 0], to: [1, 1], cost: 1 }],
      barriers: [{ from: [0, 0], to: [1, 0] }],
    },
  ],
  [
    readMap,
    'graph.json',
    { kind: 'graph', nodes: [{ id: 1, at: [0, 0] }, 2], adjacency: { 1: { 2: 3 }, 2: [1] } },
  ],
  [
    readMap,
    'plane.json',
    {
      kind: 'plane',
      bounds: [0, 0, 9, 9],
      obstacles: [
        { rect: [1, 1, 2, 2] },
        {
          polygon: [
            [0, 0],
            [1, 0],
            [0, 1],
          ],
          holes: [],
        },
      ],
    },
  ],
  [
    readMap,
    'a.geojson',
    shape('MultiLineString', [
      [
        [0, 0],
        [1, 1],
      ],
    ]),
  ],
  [
    readMap,
    'b.geojson',
    shape('MultiPolygon', [
      [
        [
          [0, 0],
          [1, 1],
          [0, 1],
        ],
      ],
    ]),
  ],
  [readMap, 'a.gr', 'p sp 2 1\na 1 2 9\n'],
  [
    readMap,
    'a.yaml',
    'image: image.pgm\nresolution: 0.5\norigin: [0, 0, 0]\noccupied_thresh: 0.6\nfree_thresh: 0.2\n',
  ],
  [readMap, 'a.pgm', 'P5\n# note\n2 2\n255\nabcd'],
  [readMap, 'a.png', encode({ width: 2, height: 1, channels: 1, data: Uint8Array.of(0, 255) })],
  [readMap, 'edges.csv', 'from,to,cost,oneway\na,"b",1.5,yes\n'],
  [
    readMap,
    'cells.json',
    [
      [1, 2],
      [3, '#'],
    ],
  ],
  [readTrips, 'a.scen', 'version 1\n0\tm.map\t9\t9\t1\t2\t3\t4\t2.83\n'],
  [
    readTrips,
    'a.xlsx',
    workbook([
      ['from', 'to'],
      ['a', 2],
    ]),
  ],
  [readProblems, 'stops.csv', readFileSync('scenarios/town.stops.csv').subarray(0, 200)],
  [
    readProblems,
    'a.vrp',
    'TYPE: CVRP\nDIMENSION: 2\nCAPACITY: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: UPPER_ROW\nEDGE_WEIGHT_SECTION\n4\nDEMAND_SECTION\n1 0\n2 1\nDEPOT_SECTION\n1\n-1\n',
  ],
  [readProblems, 'a.hcp', 'TYPE: HCP\nDIMENSION: 2\nEDGE_DATA_SECTION\n1 2\n-1\n'],
  [readProblems, 'a.txt', 'T\nVEHICLE\nNUMBER CAPACITY\n2 10\nCUSTOMER\n0 0 0 0 0 99 0\n1 1 1 5 20 30 2\n'],
];

function mutate(random, text) {
  const at = random.below(text.length);
  const parts = [...text.matchAll(random.pick([/[\w.]+/g, /"[^"]*"|\[[^[\]]*\]|\{[^{}]*\}/g]))];
  const part = random.pick(parts) ?? { 0: '', index: 0 };
  const replaced = text.slice(0, part.index) + random.pick(WORDS) + text.slice(part.index + part[0].length);
  const damaged = text.slice(0, at) + String.fromCharCode(random.below(256)) + text.slice(at + 1);
  return random.pick([
    replaced,
    replaced,
    replaced,
    damaged,
    text.slice(0, at),
    text.slice(0, at) + text.slice(at + random.below(20)),
  ]);
}

test.each(SAMPLES.map(([read, name, content]) => [name, read, content]))(
  'a damaged %s is read, or refused with a message',
  async (name, read, content) => {
    const original = readFileSync(file(name, content), 'latin1');
    await read(file(name));
    const random = seeded(name.length);
    for (let count = 0; count < MUTATIONS; count++) {
      const text = random.below(3) ? mutate(random, original) : mutate(random, mutate(random, original));
      const error = await read(file(name, Buffer.from(text, 'latin1'))).then(
        () => undefined,
        (reason) => reason,
      );
      if (error)
        expect(
          error instanceof WayfleetError && error.message.includes(name),
          `${error.stack}\n${text}`,
        ).toBe(true);
    }
  },
);

test('a workbook with a stray byte after its end gives its rows', { timeout: 10_000 }, async () => {
  const bytes = Buffer.concat([
    workbook([
      ['from', 'to'],
      ['a', 2],
    ]),
    Buffer.from('\n'),
  ]);
  expect(await readTrips(file('tail.xlsx', bytes))).toEqual([{ from: 'a', to: '2' }]);
});
