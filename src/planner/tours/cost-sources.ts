import {
  checkBoolean,
  checkChoice,
  checkFields,
  checkList,
  checkWhole,
  type Fields,
  isList,
  isObject,
} from '../../core/checks.js';
import { checkPosition } from '../../core/earth.js';
import { checking, conflict, expected, inputError, show } from '../../core/errors.js';
import { NumberList } from '../../core/structures/number-list.js';
import { checkEdgeCost } from '../../maps/map-file.js';
import type { LiveMap } from '../../maps/map-kind.js';
import { DEFAULT_SETTINGS } from '../../maps/query.js';
import { METRICS } from '../../solvers/types.js';
import type { Table, TourModel } from '../../solvers/vrp/model.js';
import { refuseStreetRules } from './input/builds.js';
import type { CheckedProblem } from './problem.js';

/** A whole table of costs for more places would pass 200 MB in each worker. */
const MOST_TABLE_PLACES = 5000;

function checkTableSize(places: number): void {
  if (places > MOST_TABLE_PLACES)
    throw inputError(`it has ${places} places, and on a map or a matrix the most is ${MOST_TABLE_PLACES}`);
}

function entryOf(field: string): string {
  return field.replace(/: at$/, '');
}

/** The problem's places as the map writes them. */
export function placesOnMap({ fields, places }: CheckedProblem, map: LiveMap): Float64Array {
  for (const name of ['matrix', 'matrices', 'durations', 'distances', 'metric'])
    if (fields[name] !== undefined) throw conflict(name, "the planner's map");
  checkTableSize(places.length);
  const written = new NumberList(2 * places.length);
  for (const { at, field, within } of places) {
    map.writePlace(at, field, written);
    if (within !== undefined)
      checking('invalid-problem', entryOf(field), () => map.admit({ ...DEFAULT_SETTINGS, within }));
  }
  return written.copy();
}

function readRow(
  field: string,
  row: ArrayLike<unknown>,
  from: number,
  columns: readonly number[],
  costs: Float64Array,
): void {
  for (let index = 0; index < columns.length; index++) {
    const to = columns[index];
    const cost = from === to ? 0 : row[to];
    if (typeof cost === 'number' && cost >= 0 && cost < 1e100) costs[index] = cost;
    else if (cost === null || cost === Infinity) costs[index] = Infinity;
    else costs[index] = checkEdgeCost(cost, `${field}[${from}][${to}]`);
  }
}

function checkSquare(given: unknown, field: string): readonly ArrayLike<unknown>[] {
  const rows = checkList(given, field, 'a list of rows');
  const ragged = rows.findIndex((row) => !isList(row) || row.length !== rows.length);
  if (ragged >= 0)
    throw inputError(`${field} is not square: ${field}[${ragged}] should have ${rows.length} entries`);
  return rows as ArrayLike<unknown>[];
}

function readTable(
  field: string,
  rows: readonly ArrayLike<unknown>[],
  numbers: readonly number[],
): Float64Array {
  const table = new Float64Array(numbers.length ** 2);
  for (const [index, from] of numbers.entries())
    readRow(field, rows[from], from, numbers, table.subarray(index * numbers.length));
  return table;
}

function readMatrices(fields: Fields, given: CheckedProblem['places']): Table {
  const places = given.length;
  checkTableSize(places);
  const rows = checkSquare(fields.matrix, 'matrix');
  const numbers = given.map(({ at, field }) => checkWhole(at, field, 0, rows.length - 1));
  const matrix = readTable('matrix', rows, numbers);
  const [durations, lengths] = ['durations', 'distances'].map((field) => {
    if (fields[field] === undefined) return undefined;
    const own = checkSquare(fields[field], field);
    if (own.length !== rows.length)
      throw inputError(`${field} has ${own.length} rows, and matrix has ${rows.length}`);
    return { places, matrix: readTable(field, own, numbers) };
  });
  const all = [matrix, ...[durations, lengths].flatMap((table) => (table ? [table.matrix] : []))];
  for (let leg = 0; all.length > 1 && leg < matrix.length; leg++)
    if (matrix[leg] + (durations?.matrix[leg] ?? 0) + (lengths?.matrix[leg] ?? 0) === Infinity)
      for (const table of all) table[leg] = Infinity;
  return { costs: { places, matrix }, ...(durations && { durations }), ...(lengths && { lengths }) };
}

/** The problem's model with its tables. `keys` are each vehicle's, and the tables are in the order of their first use. */
export function withTables(
  { model }: CheckedProblem,
  keys: readonly unknown[],
  tables: readonly Table[],
): TourModel {
  const used = [...new Set(keys)];
  const fleets = model.fleets.map((fleet, index) => ({ ...fleet, table: used.indexOf(keys[index]) }));
  return { ...model, fleets, tables };
}

/** The model of a problem without a map. Its costs are from its matrices, or straight lines. */
export function ownModel(problem: CheckedProblem): TourModel {
  const { fields, places, calls, vehicles } = problem;
  const loose = places.find(({ within }) => within !== undefined);
  if (loose) throw inputError(`${entryOf(loose.field)}: within needs a map`);
  for (const { entry, size } of vehicles)
    checking('invalid-problem', entry, () => refuseStreetRules({ size, isKerbside: false }));
  refuseStreetRules({ size: {}, isKerbside: calls.some(({ isKerbside }) => isKerbside) });
  const profiles = vehicles.map(({ profile }) => profile ?? fields.profile);
  const tables = [...new Set(profiles)].map((profile) => {
    if (profile !== undefined) return tableOfProfile(problem, profile);
    if (fields.matrices === undefined || fields.matrix !== undefined) return ownTable(problem);
    throw inputError(
      `${vehicles[profiles.indexOf(profile)].entry}: it needs a profile, to choose one of the matrices`,
    );
  });
  const model = withTables(problem, profiles, tables);
  for (const [index, { table = 0 }] of model.fleets.entries())
    if (vehicles[index].costPerTravelTime > 0 && tables[table].durations)
      throw conflict(`${vehicles[index].entry}: costPerTravelTime`, 'durations');
  return model;
}

function tableOfProfile({ fields: { matrices, metric }, places }: CheckedProblem, profile: unknown): Table {
  if (matrices === undefined)
    throw inputError(`profile ${show(profile)} needs a map that has it, or matrices`);
  if (!isObject(matrices)) throw expected('matrices', 'an object with a table for each profile', matrices);
  if (metric !== undefined) throw conflict('matrices', 'metric');
  const name = checkChoice(profile, 'profile', Object.keys(matrices));
  return checking('invalid-problem', `matrices.${name}`, () =>
    readMatrices(checkFields(matrices[name], ['matrix', 'durations', 'distances']), places),
  );
}

function ownTable({ fields, places }: CheckedProblem): Table {
  const { matrix, geographic = false, metric } = fields;
  if (matrix !== undefined) {
    if (metric !== undefined) throw conflict('matrix', 'metric');
    return readMatrices(fields, places);
  }
  for (const name of ['durations', 'distances'])
    if (fields[name] !== undefined) throw inputError(`${name} needs a matrix of costs beside it`);
  if (checkBoolean(geographic, 'geographic') && metric !== undefined) throw conflict('geographic', 'metric');
  const rule = checkChoice(metric ?? (geographic ? 'geographic' : 'euclidean'), 'metric', METRICS);
  const points = new Float64Array(2 * places.length);
  for (let place = 0; place < places.length; place++) {
    const position = checkPosition(places[place].at, places[place].field, rule === 'geographic');
    points[2 * place] = position[0];
    points[2 * place + 1] = position[1];
  }
  if (points.some((value) => Math.abs(value) > 1e100)) throw inputError('a coordinate is past 1e100');
  return { costs: { places: places.length, points, metric: rule } };
}
