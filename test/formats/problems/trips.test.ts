import { expect, test } from 'vitest';
import { readTrips } from 'wayfleet/formats';
import { scratchFolder } from '../../support/harness.js';
import { times } from '../../support/random.js';

const file = scratchFolder();
const TRIPS = [
  { from: [1, 2], to: [3, 4] },
  { from: [5, 6], to: [7, 8] },
];
const HEADER = 'from_x,from_y,to_x,to_y';
test.each([
  ['a.csv', `${HEADER}\n1,2,3,4\n5,6,7,8`],
  [
    'b.CSV',
    '\ufeffsep=;\r\nMonday, early\r\n\r\nTo X;To Y;note;From X;FROM-Y\r\n3,0;4;"a;\r\nb";1;2\r\n;;;;\r\n7;8;;5;6\r\n',
  ],
  ['c.tsv', 'fromX\tfromY\ttoX\ttoY\r1\t2\t3\t4\r 5 \t6\t7\t8.0\r'],
  ['d.json', JSON.stringify(TRIPS, null, 2)],
  ['e.ndjson', `${JSON.stringify(TRIPS[0])}\r\n\r\n${JSON.stringify({ ...TRIPS[1], best: 3 })}`],
  ['f.scen', 'version 1\n0\tmy map.map\t9\t9\t1\t2\t3\t4\t2.83\n0\tm.map\t9\t9\t5\t6\t7\t8\t2.83\n\n'],
  ['g.txt', 'version 1.0\r\n0 m.map 9 9 1 2 3 4 2.83\r\n0 m.map 9 9 5 6 7 8 2.83'],
])('%s holds the same trips', async (name, text) => {
  expect(await readTrips(file(name, text))).toEqual(TRIPS);
});

test('quoted line breaks survive the joins between blocks, and lines are still counted', async () => {
  const text = `id,${HEADER}\r\n${times(20_000, (index) => `"0${index}\r\né",1,2,3,4\r\n`).join('')}`;
  expect((await readTrips(file('long.csv', text))).map(({ id }) => id)).toEqual(
    times(20_000, (index) => `0${index}\né`),
  );
  await expect(readTrips(file('long.csv', `${text}x,1,2,3,y`))).rejects.toThrow('line 40002: to_y');
});

test.each([
  ['a.csv', '', 'the file is empty'],
  ['b.csv', 'from_x,from_y,to_x\n1,2,3', 'line 1 lacks to_y'],
  ['c.csv', `${HEADER}\n1,2,3`, 'line 2: to_y is empty'],
  ['d.csv', `${HEADER}\n1,2,3,"1,024"`, 'could be a fraction or thousands'],
  ['e.csv', `${HEADER}\n1,2,3,1,024`, 'line 2 has 5 cells'],
  ['f.csv', `${HEADER}\n1,2,3,"4\n5,6,7,8`, 'line 2: a quote is never closed'],
  ['g.csv', Buffer.from('from,to', 'utf16le'), 'UTF-16 text without a byte-order mark'],
  ['h.ndjson', '{}\n{"from": [1,', 'line 2: not valid JSON'],
  ['i.scen', 'version 1\n0 m.map 9 9 1 2', 'line 2 has 6 columns'],
])('%s is refused with its name and the cause', async (name, text, cause) => {
  await expect(readTrips(file(name, text))).rejects.toThrow(new RegExp(`${name}: .*${cause}`));
});
