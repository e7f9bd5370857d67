import { show } from '../../core/errors.js';
import type { Backend } from '../backend.js';
import { checkPlaceCount, Refusal } from '../limits.js';
import { type Call, joinStreets, listed, noSegment, placeOf, profileNamed } from './call.js';
import { tenths } from './geometry.js';
import { badOption, lacking, Query, readCoordinates } from './query.js';
import { ROUTE_OPTIONS, RouteWriter } from './routes.js';
import { trip } from './trip.js';

const MOST_NEAREST = 100;
const LACKING_SERVICES = ['match', 'tile'];

interface Service {
  readonly options: readonly string[];
  readonly leastPoints: number;
  answer(call: Call): Promise<object> | object;
}

const SERVICES = new Map<string, Service>([
  [
    'route',
    { options: [...ROUTE_OPTIONS, 'alternatives', 'continue_straight'], leastPoints: 2, answer: route },
  ],
  ['table', { options: ['sources', 'destinations', 'annotations'], leastPoints: 1, answer: table }],
  ['nearest', { options: ['number'], leastPoints: 1, answer: nearest }],
  [
    'trip',
    { options: [...ROUTE_OPTIONS, 'roundtrip', 'source', 'destination'], leastPoints: 2, answer: trip },
  ],
]);

async function route(call: Call): Promise<object> {
  const writer = new RouteWriter(call);
  const goesStraight = call.query.choice('continue_straight', ['default', 'false', 'true']) === 'true';
  // It bears only on waypoints between the ends.
  if (goesStraight && call.points.length > 2) throw lacking('continue_straight=true');
  const waypoints = joinStreets(call);
  return { routes: [await writer.through(waypoints, 'NoRoute')], waypoints: listed(call, waypoints) };
}

async function table(call: Call): Promise<object> {
  const { backend, query, points, profile, request, map, secondsPerCost } = call;
  const wanted = query.choice('annotations', [
    'duration',
    'distance',
    'duration,distance',
    'distance,duration',
  ]);
  const chosen = ['sources', 'destinations'].map((name) => query.indexes(name, points.length));
  for (const { length } of chosen) checkPlaceCount(length, backend.limits);
  const waypoints = joinStreets(call);
  const [sources, destinations] = chosen.map((indexes) => indexes.map((index) => waypoints[index]));
  const { metres } = backend.units;
  const hasDistances = wanted.includes('distance');
  const matrix = await backend.planner.matrix(sources.map(placeOf), destinations.map(placeOf), {
    profile,
    distances: hasDistances && (map.columns.lengths.length > 0 || !metres),
    signal: request.signal,
  });
  const rowsOf = (values: Float64Array, factor: number): (number | null)[][] =>
    sources.map((_, row) =>
      Array.from(values.subarray(row * matrix.columns, (row + 1) * matrix.columns), (value) =>
        value < Infinity ? tenths(value * factor) : null,
      ),
    );
  const lengths = (): object =>
    matrix.distances ? rowsOf(matrix.distances, 1) : rowsOf(matrix.costs, metres ?? 1);
  return {
    durations: wanted.includes('duration') ? rowsOf(matrix.costs, secondsPerCost) : undefined,
    distances: hasDistances ? lengths() : undefined,
    sources: listed(call, sources),
    destinations: listed(call, destinations),
  };
}

function nearest(call: Call): object {
  const { query, points, streets } = call;
  if (points.length > 1) throw badOption('nearest', 'one coordinate', points.length);
  const number = query.text('number') ?? '1';
  if (!/^[1-9]\d*$/.test(number)) throw badOption('number', 'a whole number above 0', number);
  if (Number(number) > MOST_NEAREST) throw new Refusal('TooBig', `number: the most is ${MOST_NEAREST}`);
  const waypoints = streets.nearest(points[0], Number(number));
  if (waypoints.length === 0) throw noSegment(0);
  return { waypoints: listed(call, waypoints) };
}

function partsOf(pathname: string): string[] {
  const parts = /^\/([^/]+)\/([^/]+)\/([^/]+)\/(.+?)(?:\.(json|flatbuffers))?$/.exec(pathname);
  if (!parts)
    throw new Refusal('InvalidUrl', 'expected an address such as /route/v1/driving/1.52,42.5;1.53,42.51');
  if (parts[5] === 'flatbuffers') throw lacking('the format flatbuffers');
  try {
    return parts.slice(1, 5).map(decodeURIComponent);
  } catch {
    throw new Refusal('InvalidUrl', 'the address has a % that encodes no character');
  }
}

export async function answerOsrm(backend: Backend, request: Request): Promise<object> {
  const { map, planner, units, limits } = backend;
  const { pathname, searchParams } = new URL(request.url);
  const [name, version, profileName, text] = partsOf(pathname);
  const service = SERVICES.get(name);
  if (LACKING_SERVICES.includes(name)) throw lacking(`the service ${name}`);
  if (!service)
    throw new Refusal(
      'InvalidService',
      `there is no service ${show(name)}; expected one of ${[...SERVICES.keys()].join(', ')}`,
    );
  if (version !== 'v1') throw new Refusal('InvalidVersion', `expected the version v1, got ${show(version)}`);
  if (!map) throw new Refusal('InvalidService', `the service ${name} needs a map, and the server has none`);
  const coordinates = readCoordinates(text);
  checkPlaceCount(coordinates.length, limits);
  if (coordinates.length < service.leastPoints)
    throw badOption(name, `at least ${service.leastPoints} coordinates`, coordinates.length);
  const query = new Query(searchParams, service.options);
  const profile = profileNamed(map, profileName);
  const points = query.wantedPoints(coordinates);
  const streets = planner.waypoints(profile);
  const secondsPerCost = units.seconds as number;
  return {
    code: 'Ok',
    ...(await service.answer({ backend, map, request, query, profile, points, streets, secondsPerCost })),
  };
}
