import type { WayfleetError } from '../core/errors.js';
import type { NumberList } from '../core/structures/number-list.js';
import type { LiveMap } from '../maps/map-kind.js';
import { Region } from '../maps/network/region.js';
import { Outcome } from '../maps/query.js';
import { STATUSES } from '../maps/settings.js';
import type { MapTypes } from '../maps/types.js';
import type { GoalTable } from './goal-table.js';
import type { JobKind } from './job-kind.js';
import { hasGoalList, TripReader } from './trip.js';
import type { FailedRoute, Route, RouteOn } from './types.js';

/** The numbers of an answer, in order. The path follows, then any trace, then any region. */
const EXPANSIONS = 1;
const COST = 2;
const FLAGS = 3;
/** These two are -1 for a trip without `toAny`, and without `trace`. */
const GOAL = 4;
const TRACE_LENGTH = 5;
const PATH_LENGTH = 6;
/** NaN on a map without lengths. */
const DISTANCE = 7;
const PATH = 8;

const IS_EXACT = 1;
const LACKED_INDEX = 2;

const regions = new WeakMap<Route<unknown>, Region>();

/** The region that came with a route, if its trip asked for one. */
export function regionOf(route: Route<unknown>): Region | undefined {
  return regions.get(route);
}

export function writeAnswer(outcome: Outcome, hasGoal: boolean, hasTrace: boolean, output: NumberList): void {
  const { path, trace } = outcome;
  const start = output.extend(PATH);
  const { values } = output;
  values[start] = STATUSES.indexOf(outcome.status);
  values[start + EXPANSIONS] = outcome.expansions;
  values[start + COST] = outcome.cost;
  values[start + FLAGS] = (outcome.exact ? IS_EXACT : 0) | (outcome.lackedIndex ? LACKED_INDEX : 0);
  values[start + GOAL] = hasGoal ? outcome.goal : -1;
  values[start + TRACE_LENGTH] = hasTrace ? trace.length : -1;
  values[start + PATH_LENGTH] = path.length;
  values[start + DISTANCE] = outcome.distance;
  output.append(path.values, 0, path.length);
  if (trace.length > 0) output.append(trace.values, 0, trace.length);
}

export const job: JobKind = (_, searcher, resources) => {
  const outcome = new Outcome();
  const reader = new TripReader(resources);
  return (input, start, output) => {
    outcome.clear();
    const query = reader.read(input, start);
    searcher().route(query, outcome);
    if (reader.entries) outcome.goal = reader.entries[outcome.goal] ?? 0;
    writeAnswer(outcome, hasGoalList(input, start), query.settings.trace, output);
    const fellShort = outcome.status === 'unreachable' || outcome.status === 'partial';
    if (query.wantsRegion && fellShort) searcher().regionOf(query)?.write(output);
    return undefined;
  };
};

/** Turns the answers planned on one version of a map into routes. */
export class RouteReader<Types extends MapTypes> {
  private readonly map: LiveMap<Types>;
  private readonly version: number;
  private readonly onSlowSearch: (expansions: number) => void;

  constructor(map: LiveMap<Types>, version: number, onSlowSearch: (expansions: number) => void) {
    this.onSlowSearch = onSlowSearch;
    this.map = map;
    this.version = version;
  }

  read(index: number, values: Float64Array, start: number, end: number, table?: GoalTable): RouteOn<Types> {
    const pathEnd = start + PATH + (values[start + PATH_LENGTH] | 0);
    const route = this.readRoute(index, values, start, pathEnd);
    const traceLength = values[start + TRACE_LENGTH];
    const traceEnd = pathEnd + Math.max(traceLength, 0);
    if (traceLength >= 0) route.trace = this.map.readTrace(values.subarray(pathEnd, traceEnd));
    if (values[start + GOAL] >= 0 && 'path' in route)
      route.goal = table ? table.ids[values[start + GOAL]] : values[start + GOAL];
    if (values[start + DISTANCE] >= 0 && 'path' in route) route.distance = values[start + DISTANCE];
    if (traceEnd < end) regions.set(route, new Region(values.subarray(traceEnd, end)));
    return route;
  }

  private readRoute(
    index: number,
    values: Float64Array,
    start: number,
    end: number,
  ): Exclude<RouteOn<Types>, FailedRoute> {
    const { version } = this;
    const status = STATUSES[values[start]];
    const expansions = values[start + EXPANSIONS] | 0;
    if (values[start + FLAGS] & LACKED_INDEX) this.onSlowSearch(expansions);
    if (status !== 'found' && status !== 'partial') return { status, index, version, expansions };
    const path = this.map.readPath(values, start + PATH, end);
    return {
      status,
      index,
      version,
      expansions,
      cost: values[start + COST],
      exact: (values[start + FLAGS] & IS_EXACT) !== 0,
      path,
    };
  }

  failure(index: number, error: WayfleetError): FailedRoute {
    return { status: 'failed', index, version: this.version, expansions: 0, error };
  }
}
