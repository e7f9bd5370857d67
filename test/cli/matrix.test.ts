import { expect, test } from 'vitest';
import { scratchFolder, wayfleet } from '../support/harness.js';

const file = scratchFolder();
const map = file('map.json', { kind: 'grid', rows: ['.3#.'] });

test('matrix prints a row for each place, with nothing where there is no route', () => {
  const places = file('places.csv', 'ID;X;Y\n007;0;0\nb;1;0\nc;3;0\n');
  expect(wayfleet(['matrix', map, places]).lines()[0]).toEqual({ index: 0, id: '007', costs: [0, 3, null] });
  expect(wayfleet(['matrix', map, places, '--format', 'csv']).stdout).toBe(
    'id,007,b,c\n007,0,3,\nb,1,0,\nc,,,0\n',
  );
});

test('a bad place is named by its line', () => {
  const { status, stderr } = wayfleet(['matrix', map, file('bad.csv', 'x,y\n0,0\n0.5,0\n')]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/bad.csv: line 3: .*expected a cell/)]);
});
