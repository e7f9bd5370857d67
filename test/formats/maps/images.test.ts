import { decode, encode } from 'fast-png';
import { expect, test } from 'vitest';
import { readMap } from 'wayfleet/formats';
import { formatPng } from '../../../dist/src/formats/output/png.js';
import { scratchFolder } from '../../support/harness.js';

const file = scratchFolder();
const rowsOf = async (name, content, options) => (await readMap(file(name, content), options)).toJSON().rows;

test('in a plain PNG of any kind, dark is wall', async () => {
  const images = [
    { channels: 4, data: Uint8Array.of(0, 0, 0, 0, 40, 60, 20, 255, 200, 200, 200, 255) },
    { channels: 1, depth: 16, data: Uint16Array.of(65_535, 255, 40_000) },
    { channels: 1, depth: 1, data: Uint8Array.of(0b10100000) },
    {
      channels: 1,
      data: Uint8Array.of(0, 1, 0),
      palette: [
        [255, 255, 255],
        [0, 0, 0],
      ],
    },
  ];
  for (const image of images)
    expect(await rowsOf('a.png', encode({ width: 3, height: 1, ...image }))).toEqual(['.#.']);
});

test("a PNG's transparent colour is unknown ground, and an interlaced one loads", async () => {
  expect((await readMap('test/fixtures/images/trns-grey.yaml')).toJSON().rows).toEqual(['.#.']);
  expect(await readMap('test/fixtures/images/interlaced.png')).toMatchObject({ width: 16, height: 8 });
});

test("a picture's PNG keeps its pixels and colours", () => {
  const data = Uint8Array.of(0, 1, 1, 1, 0, 0);
  const palette = [
    [1, 2, 3],
    [250, 251, 252],
  ];
  expect(decode(formatPng(data, 3, palette), { checkCrc: true })).toMatchObject({
    width: 3,
    height: 2,
    data,
    palette,
  });
});
