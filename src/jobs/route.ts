import type { WayfleetError } from '../core/errors.js';
import type { LiveMap, MapTypes } from '../maps/map-kind.js';
import { Outcome, STATUSES, type Status } from '../maps/query.js';
import { Region } from '../maps/region.js';
import type { JobKind } from './job-kind.js';
import { readQuery } from './trip.js';

interface Answer {
  /** The trip's position in its batch. */
  index: number;
  /** The version of the map that the trip was planned on. */
  version: number;
  /** How many places the search expanded. */
  expansions: number;
}

export interface FoundRoute<Path> extends Answer {
  status: 'found' | 'partial';
  cost: number;
  /** Whether the method guarantees the cheapest route, to one part in a million. */
  exact: boolean;
  path: Path;
}

export interface NoRoute extends Answer {
  status: Exclude<Status, 'found' | 'partial'>;
}

/** The search threw or killed two workers. The other trips are not affected. */
export interface FailedRoute extends Answer {
  status: 'failed';
  error: WayfleetError;
}

export type Route<Path> = FoundRoute<Path> | NoRoute | FailedRoute;

/** The numbers of an answer, in order. The path follows, and then any region. */
const EXPANSIONS = 1;
const COST = 2;
const EXACT = 3;
const PATH_LENGTH = 4;
const PATH = 5;

const regions = new WeakMap<Route<unknown>, Region>();

/** The region that came with a route, if its trip asked for one. */
export function regionOf(route: Route<unknown>): Region | undefined {
  return regions.get(route);
}

export const job: JobKind = (_, searcher) => {
  const outcome = new Outcome();
  return (input, start, output) => {
    outcome.clear();
    const query = readQuery(input, start);
    searcher().route(query, outcome);
    output.push(STATUSES.indexOf(outcome.status));
    output.push(outcome.expansions);
    output.push(outcome.cost);
    output.push(outcome.exact ? 1 : 0);
    output.push(outcome.path.length);
    output.append(outcome.path.values, 0, outcome.path.length);
    const fellShort = outcome.status === 'unreachable' || outcome.status === 'partial';
    if (query.wantsRegion && fellShort) searcher().regionOf(query)?.write(output);
    return undefined;
  };
};

/** Turns the answers planned on one version of a map into routes. */
export class RouteReader<Types extends MapTypes> {
  private readonly map: LiveMap<Types>;
  private readonly version: number;

  constructor(map: LiveMap<Types>, version: number) {
    this.map = map;
    this.version = version;
  }

  read(index: number, values: Float64Array, start: number, end: number): Route<Types['path']> {
    const pathEnd = start + PATH + (values[start + PATH_LENGTH] | 0);
    const route = this.readRoute(index, values, start, pathEnd);
    if (pathEnd < end) regions.set(route, new Region(values.subarray(pathEnd, end)));
    return route;
  }

  private readRoute(index: number, values: Float64Array, start: number, end: number): Route<Types['path']> {
    const { version } = this;
    const status = STATUSES[values[start]];
    const expansions = values[start + EXPANSIONS] | 0;
    if (status !== 'found' && status !== 'partial') return { status, index, version, expansions };
    const path = this.map.readPath(values, start + PATH, end);
    return {
      status,
      index,
      version,
      expansions,
      cost: values[start + COST],
      exact: values[start + EXACT] === 1,
      path,
    };
  }

  failure(index: number, error: WayfleetError): FailedRoute {
    return { status: 'failed', index, version: this.version, expansions: 0, error };
  }
}
