import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseMap, parseProblems, parseTrips, readMap, readProblems, readTrips } from 'wayfleet/formats';
import { ROOT, scratchFolder, wayfleet } from '../support/harness.js';

const file = scratchFolder();
const table = (name) => `${ROOT}test/fixtures/tables/${name}`;
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const TRIPS = 'from,to\r\nMühle,Œuvre €\r\n';

test.each([
  ['little-endian UTF-16', utf16(TRIPS), undefined],
  ['big-endian UTF-16', utf16(TRIPS).swap16(), undefined],
  ['UTF-16, whatever else is named', utf16(TRIPS), 'windows-1252'],
  ['UTF-16 without its mark', utf16(TRIPS).subarray(2), 'utf-16le'],
  ['Windows-1252', Buffer.from('from,to\r\nM\xfchle,\x8cuvre \x80\r\n', 'latin1'), 'latin1'],
  ['UTF-8, whatever else is named', Buffer.from(TRIPS), 'windows-1252'],
])('%s is read', async (_, bytes, encoding) => {
  expect(await readTrips(file('trips.csv', bytes), { encoding })).toEqual([{ from: 'Mühle', to: 'Œuvre €' }]);
  expect((await parseMap(bytes, { name: 'edges.csv', encoding })).toJSON().nodes).toEqual([
    { id: 'Mühle' },
    { id: 'Œuvre €' },
  ]);
});

test('every kind of text file may be UTF-16', async () => {
  for (const name of ['town.json', 'harbour.osm']) {
    const path = `${ROOT}scenarios/${name}`;
    expect((await readMap(file(name, utf16(readFileSync(path, 'utf8'))))).toJSON()).toEqual(
      (await readMap(path)).toJSON(),
    );
  }
});

test("Excel's Unicode text is read, and its plain CSV once the code page is named", async () => {
  const [{ problem }] = await readProblems(table('excel-unicode.txt'));
  expect(JSON.stringify(problem.stops)).toMatch(/[äöüé]/);
  const run = (...flags) =>
    wayfleet(['tour', table('excel-ansi.csv'), '--depot', '0,0', '--workers', '0', ...flags]);
  expect(run().stderr).toMatch(/excel-ansi.csv: line 2: .*"CSV UTF-8".*--encoding windows-1252/);
  expect(run('--encoding', 'windows-1252').stdout).toMatch(/[äöüé]/);
  expect(run('--encoding', 'klingon').stderr).toContain('encoding: expected the name of an encoding');
});

test('a bad byte far down a file is reported with its line', async () => {
  const bytes = Buffer.from(`from,to\n${'aaaa,bbbb\n'.repeat(20_000)}caf\xe9,b\n`, 'latin1');
  await expect(readTrips(file('long.csv', bytes))).rejects.toThrow('line 20002: this is not UTF-8');
});

test('a unit in a number format counts, also when its letters are escaped', async () => {
  const [{ problem }] = await readProblems(table('escaped-hours.xlsx'));
  expect(problem.stops[0].service).toBeOneOf([5400, '01:30:00']);
});

test.each([
  [
    'letter.txt',
    'Dear Sam,\n\nthe parcels from the mill, the bakery and the school are late.\n\nYours, Kim\n',
  ],
  ['note.txt', 'see you soon\n'],
  ['README.md', readFileSync(`${ROOT}README.md`, 'utf8')],
  ['LICENSE', readFileSync(`${ROOT}LICENSE`, 'utf8')],
  ['object.json', '{"a":1}'],
  ['list.json', '[{"a":1}]'],
  ['number.json', '7'],
  ['people.csv', 'name,age,town\nKim,30,Krems\n'],
])('%s is said not to be a map', async (name, text) => {
  await expect(readMap(file(name, text))).rejects.toThrow(/this is not a map; wayfleet opens .*GeoJSON/);
});

test('every reader refuses an option that it does not know', async () => {
  const path = file('any.csv', TRIPS);
  for (const read of [readMap, readTrips, readProblems, parseMap, parseTrips, parseProblems])
    await expect(read(path, { colums: {} })).rejects.toThrow('unknown field "colums"');
});
