import { readFileSync } from 'node:fs';
import { read, utils } from '@e965/xlsx';
import { expect, test } from 'vitest';
import { readMap, readProblems } from 'wayfleet/formats';
import { fileAt } from '../../dist/src/formats/files.js';
import { FleetTable } from '../../dist/src/formats/fleets/fleet-table.js';
import { scratchFolder, wayfleet } from '../support/harness.js';

const file = scratchFolder();
const HARBOUR = 'scenarios/harbour.osm';
const harbour = await readMap(HARBOUR);
const UNITS = { byClock: true, metres: 1, pricedMetres: undefined };
const vehiclesOf = async (text, options: object = { map: harbour }) =>
  (await FleetTable.read(fileAt(file('fleet.csv', text)), options)).vehicles(UNITS, undefined, [0, 0]);
const tour = (orders, ...flags) =>
  wayfleet([
    ...['tour', file('orders.csv', orders), '--map', HARBOUR, '--depot', '3.01643,55.00021'],
    ...['--workers', '0', '--iterations', '50', ...flags],
  ]);

test.each([
  ['Type', 'Cargo bike', { profile: 'bike' }],
  ['Mode', 'on foot', { profile: 'foot' }],
  ['Vehicle type', '7,5t Lorry', { profile: 'truck', weight: 7.5 }],
  ['Class', '3,500 kg van', { profile: 'car', weight: 3.5 }],
  ['Whatever', '18\u00a0t truck', { profile: 'truck', weight: 18 }],
  ['Type;GVW (kg)', '7.5 t truck;7490', { profile: 'truck', weight: 7.49 }],
  ['Payload (t);Weight', '1;3.5', { capacity: 1, weight: 3.5 }],
  ['Gross weight', '11000 lb', { weight: expect.closeTo(4.99, 2) }],
  ['Height (cm);Width mm;Length', '320;2100;6,5', { height: 3.2, width: 2.1, length: 6.5 }],
  ['Height;Length (ft)', '10 ft 6 in;20', { height: 3.2004, length: 6.096 }],
  ['Speed factor', '80%', { speedFactor: 0.8 }],
])('a vehicle with %s: %s', async (headers, cells, vehicle) => {
  expect(await vehiclesOf(`id;max stops;${headers}\na;9;${cells}`)).toMatchObject([vehicle]);
});

test.each([
  ['Type', 'Sprinter', /line 2: the column "Type" .*"Sprinter".* lorry, .*keep=Type/],
  ['Whatever', 'motor bike', /"motor bike" cannot be used/],
  ['Type', '5 ton truck', /tons differ/],
  ['Type;Mode', 'van;bike', /different kinds/],
  ['Weight (kg)', '900', /carries or what it weighs/],
  ['Height', '320', /height with its unit/],
  ['Length (cargo)', '3', /no known unit/],
])('a vehicle with %s: %s is refused', async (headers, cells, message) => {
  await expect(vehiclesOf(`id;max stops;${headers}\na;9;${cells}`)).rejects.toThrow(message);
});

test('names give the kinds where nothing else does, and notes never do', async () => {
  const fleet = 'Vehicle,max stops,Notes\nRed van,9,Wash the van\nCargo bike 2,9,';
  expect(await vehiclesOf(fleet)).toMatchObject([{ profile: 'car' }, { profile: 'bike' }]);
  expect((await vehiclesOf(fleet, { map: harbour, hasProfile: true }))[1].profile).toBeUndefined();
});

test("off an extract, a kind is one of the map's profiles", async () => {
  const map = await readMap(file('lake.txt', '..\n..\n'), { profiles: { boat: {} } });
  expect(await vehiclesOf('id,Type\na,Boat', { map })).toMatchObject([{ profile: 'boat' }]);
  await expect(vehiclesOf('id,Type\na,van', { map })).rejects.toThrow(/profiles are "boat"/);
  await expect(vehiclesOf('id,Type\na,van', {})).rejects.toThrow(/without a map/);
});

test('orders may ask for the kerbside', async () => {
  const [{ problem }] = await readProblems(file('kerb.csv', 'x,y,Curbside\n1,1,yes\n2,2,no\n3,3,'));
  expect(problem.stops.map(({ kerbside }) => kerbside)).toEqual([true, false, undefined]);
});

test('one run names the unusable columns of both tables', () => {
  const fleet = file('vans.csv', 'id,Type,Zone,Axle load\na,van,north,\nb,tram,,4');
  const { stderr } = tour('lon,lat,Driver,Hazmat,Day\n3,55,D1,,Mon\n3,55,,yes,Tue', '--fleet', fleet);
  const named = Array.from(
    stderr.matchAll(/^(?:wayfleet| {2}also): .*?the column "(.*?)"/gm),
    (found) => found[1],
  );
  expect(named).toEqual(['Zone', 'Axle load', 'Type', 'Driver', 'Hazmat', 'Day']);
});

test('a street is closed by its name or its ways, also in a converted map', () => {
  const trip = ['--from', '3.0043,55.0003', '--to', '3.03,55.0003', '--workers', '0'];
  const costOn = (map, ...flags) => wayfleet(['route', map, ...trip, ...flags]).lines()[0].cost;
  const saved = file('closed.json');
  const { stderr } = wayfleet(['convert', HARBOUR, '--close', '1', '--close', '2', '-o', saved]);
  expect(stderr).toContain('closed: "1", "2"');
  const cost = costOn(HARBOUR, '--close', 'quay road');
  expect(cost).not.toBe(costOn(HARBOUR));
  expect(costOn(saved)).toBe(cost);
  expect(tour('lon,lat\n3,55', '--close', 'Nowhere').stderr).toMatch(/--close: .*"Nowhere"/);
});

test("the summary's load counts every trip", () => {
  const flags = ['--capacity', '100', '--reload', '5min', '--height', '9ft', '--sheets', file('plan.xlsx')];
  const { stderr } = tour('lon,lat,kg\n3.01,55.005,70\n3.02,55.005,80', ...flags);
  expect(utils.sheet_to_csv(read(readFileSync(file('plan.xlsx'))).Sheets.Summary), stderr).toContain(
    '150 kg',
  );
});

test("the page has a bike's ways under its round", () => {
  const fleet = file('bike.csv', 'id,Type\na,bike');
  tour('lon,lat\n3.03,55.013', '--fleet', fleet, '--html', file('plan.html'));
  expect(readFileSync(file('plan.html'), 'utf8')).toContain('stroke="#c5d6c0"');
});

test('every output names the street of a stop', () => {
  const orders = 'id,lon,lat,street\nA,3.00673,55.00732,mine\nB,3.0065,54.9988,';
  const files = ['--sheets', file('plan.xlsx'), '--html', file('plan.html')];
  const { stdout, stderr } = tour(orders, '--format', 'csv', ...files);
  expect(stdout, stderr).toMatch(/,street,data.street\n[\s\S]*,High Street,mine\n/);
  expect(stderr).toMatch(/B \(\d+ m from Quay Road\)/);
  expect(utils.sheet_to_csv(read(readFileSync(file('plan.xlsx'))).Sheets['Vehicle 1'])).toContain(
    'A,High Street',
  );
  expect(readFileSync(file('plan.html'), 'utf8')).toContain('>High Street</dd>');
  expect(tour(orders, '--format', 'text').stdout).toContain('A (High Street)');
});
