import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readMap, writeMap } from 'wayfleet/formats';
import { ROOT, scratchFolder } from '../../support/harness.js';

const file = scratchFolder();

// These files were saved by the releases that wrote each format. They are never to be written again.
const SAVED = [
  '1/grid',
  '1/hexagons',
  '1/graph',
  '1/plane',
  '2/world',
  '2/graph',
  '2/streets',
  '3/streets',
  '3/extract',
];

test.each(SAVED)('the map of format %s opens whole, and is saved in format 2 or its own', async (name) => {
  const path = `${ROOT}test/fixtures/format-${name}.json`;
  await writeMap(file('map.json'), await readMap(path));
  const jsonOf = (saved) => JSON.parse(readFileSync(saved, 'utf8'));
  expect(jsonOf(file('map.json'))).toEqual({ ...jsonOf(path), format: Math.max(Number(name[0]), 2) });
});

test.each(['3/extract', '3/streets', '2/world', '2/graph', '1/plane'])(
  'the binary file of format 1 that was made from %s holds the same map',
  async (name) => {
    const map = await readMap(`${ROOT}test/fixtures/saved-1/${name.slice(2)}.wayfleet`);
    expect(JSON.parse(JSON.stringify(map))).toEqual(
      JSON.parse(JSON.stringify(await readMap(`${ROOT}test/fixtures/format-${name}.json`))),
    );
  },
);
