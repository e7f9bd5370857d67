import { expect, test } from 'vitest';
import { readMap } from 'wayfleet/formats';
import { scratchFolder, wayfleet } from '../../support/harness.js';
import { ENCODINGS, layer, property, TILES, tmx } from '../../support/tiled-files.js';

const file = scratchFolder();
const FLIPPED = 0xe0000000;
const { csv } = ENCODINGS;
const floor = layer('Ground', csv([1, 1, 1, 1, 1, 1]));
const rowsOf = async (name, content, options) => (await readMap(file(name, content), options)).toJSON().rows;

test.each(Object.keys(ENCODINGS))('a Tiled layer in %s gives the same grid', async (encoding) => {
  const notes = [];
  expect(
    await rowsOf('a.TMX', tmx(layer('Ground', ENCODINGS[encoding]([1, 2 + FLIPPED, 1, 0, 3, 1]))), {
      onNote: (note) => notes.push(note),
    }),
  ).toEqual(['.#.', '#..']);
  expect(notes).toEqual(['walls are property:collides and empty']);
});

test('rules choose walls, costs and barriers', async () => {
  const group = `<group name="Built">${property('solid', true)}${layer('Fence', csv([0, 0, 1, 0, 0, 0]))}</group>`;
  const path = file('b.tmx', tmx(layer('Ground', csv([4, 2, 1, 1, 3, 1])) + group));
  expect((await readMap(path, { costs: 'property:cost' })).toJSON()).toMatchObject({
    rows: ['.##', '.a.'],
    legend: { a: 2.5 },
    barriers: [{ from: [0, 1], to: [0, 0] }],
  });
  expect(await rowsOf('b.tmx', undefined, { walls: ['layer:built/fence', 'tiles:3'] })).toEqual([
    '..#',
    '.#.',
  ]);
});

test('objects block the cells they cover, turned clockwise, and load as a plane', async () => {
  file('crate.tx', '<template><object width="10" height="10"/></template>');
  const objects =
    '<object id="1" x="10" y="0" width="20" height="10" rotation="90"/><object id="2" template="crate.tx" x="20" y="0"/>';
  const text = tmx(`${floor}<objectgroup name="Things">${objects}</objectgroup>`);
  expect(await rowsOf('c.tmx', text, { walls: 'objects:Things' })).toEqual(['#.#', '#..']);
  const map = await readMap(file('c.tmx'), { obstacles: 'Things' });
  expect([map.bounds, map.obstacles[1]]).toEqual([
    [0, 0, 30, 20],
    {
      id: '2',
      polygon: [
        [20, 0],
        [30, 0],
        [30, 10],
        [20, 10],
      ],
    },
  ]);
  expect(
    await rowsOf(
      'd.tmx',
      tmx(
        `${floor}<objectgroup name="Collision"><object gid="1" x="10" y="10" width="10" height="10"/></objectgroup>`,
      ),
    ),
  ).toEqual(['.#.', '...']);
});

test('an infinite JSON map keeps its negative places, with an XML tileset beside it', async () => {
  file('tiles.tsx', `<tileset>${TILES}</tileset>`);
  const chunks = [
    { x: -4, y: -2, width: 2, height: 2, data: [0, 1, 0, 2] },
    { x: -2, y: -2, width: 2, height: 2, data: [1, 0, 1, 0] },
  ];
  const json = {
    orientation: 'isometric',
    infinite: true,
    width: 9,
    height: 9,
    tilewidth: 32,
    tileheight: 16,
    tilesets: [{ firstgid: 1, source: 'tiles.tsx' }],
    layers: [{ type: 'tilelayer', name: 'a', chunks }],
  };
  expect(wayfleet(['route', file('e.tmj', json), '--from', '-3,-2', '--to', '-2,-1']).lines()).toMatchObject([
    {
      points: [
        [-3, -2],
        [-2, -2],
        [-2, -1],
      ],
    },
  ]);
});

test('a missing tileset matters only when its contents are needed', async () => {
  const text = tmx(
    floor + layer('Walls', csv([1, 0, 0, 0, 0, 0])),
    'orientation="hexagonal" staggeraxis="x" staggerindex="even"',
    '<tileset firstgid="1" source="lost.tsx"/>',
  );
  expect((await readMap(file('f.tmx', text))).toJSON()).toMatchObject({
    moves: 6,
    stagger: 'even-q',
    rows: ['#..', '...'],
  });
  await expect(readMap(file('f.tmx'), { walls: ['property:collides'] })).rejects.toThrow(
    'lost.tsx: no such file',
  );
});

test.each([
  ['a.tmx', tmx(floor), 'nothing is marked as a wall; choose with --walls from "layer:Ground", "empty"'],
  ['b.tmx', tmx(layer('walls', csv([1, 1, 1, 1, 1, 1]))), 'every cell would be a wall'],
  ['c.tmx', tmx(floor, 'orientation="spiral"'), 'orientation "spiral" is not supported'],
  ['d.tmx', tmx(layer('a', ENCODINGS.gzip(new Array(1e6).fill(0)))), 'unpacks to more than 24 bytes'],
  ['e.tmx', tmx(`${'<group>'.repeat(200)}${'</group>'.repeat(200)}`), 'nest at most 64 deep'],
  ['f.tmx', tmx(floor).slice(0, -9), 'not valid XML'],
  ['g.csv', '0,1\n1,0', 'say which is the wall'],
  ['h.txt', '..\n.?', 'line 2, cell 2: unknown mark'],
  ['i.pgm', 'P5 4 4 255 abc', 'ends after 3 of its 4 × 4 pixels'],
])('%s is refused with its name and the cause', async (name, content, cause) => {
  await expect(readMap(file(name, content))).rejects.toThrow(new RegExp(`${name}: .*${cause}`));
});
