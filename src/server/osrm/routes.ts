// OSRM's route object, which the route and trip services both give.
import type { FoundRoute } from '../../jobs/types.js';
import type { Stretch, Waypoint } from '../../maps/capabilities.js';
import type { GraphPath } from '../../maps/graph/model/graph-path.js';
import { Refusal } from '../limits.js';
import { type Call, placeOf } from './call.js';
import { GEOMETRIES, geometryOf, type Point, simplified, tenths } from './geometry.js';
import { badOption, lacking, type Query } from './query.js';
import { type StepStyle, stepsOf, summaryOf } from './steps.js';

export const ROUTE_OPTIONS: readonly string[] = ['steps', 'geometries', 'overview', 'annotations'];

const MODES = new Map([
  ['bike', 'cycling'],
  ['foot', 'walking'],
]);
const ANNOTATIONS: Record<string, (metres: number, seconds: number) => number> = {
  distance: (metres) => metres,
  duration: (_, seconds) => seconds,
  weight: (_, seconds) => seconds,
  speed: (metres, seconds) => (seconds > 0 ? metres / seconds : 0),
};

type Leg = FoundRoute<GraphPath>;

let gathering: Promise<void> | undefined;

/** Requests that arrive in one turn of the event loop go on together, so that they wake a worker only once. */
function endOfTurn(): Promise<void> {
  gathering ??= new Promise((resolve) =>
    setImmediate(() => {
      gathering = undefined;
      resolve();
    }),
  );
  return gathering;
}

function annotationsOf(query: Query): string[] {
  const text = query.text('annotations') ?? 'false';
  if (text === 'false') return [];
  if (text === 'true') return Object.keys(ANNOTATIONS);
  return [...new Set(text.split(','))].map((name) => {
    if (Object.hasOwn(ANNOTATIONS, name)) return name;
    if (name === 'nodes' || name === 'datasources') throw lacking(`annotations=${name}`);
    throw badOption('annotations', `true, false or some of ${Object.keys(ANNOTATIONS).join(', ')}`, name);
  });
}

/** It reads its options first, so that a bad one is refused before any search. */
export class RouteWriter {
  private readonly call: Call;
  private readonly style: StepStyle;
  private readonly overview: string;
  private readonly hasSteps: boolean;
  private readonly annotations: string[];

  constructor(call: Call) {
    const { query, map, profile, secondsPerCost } = call;
    this.call = call;
    this.style = {
      format: query.choice('geometries', GEOMETRIES),
      mode: MODES.get(profile ?? '') ?? 'driving',
      drivingSide: map.rules.drivingSide ?? 'right',
      secondsPerCost,
    };
    this.overview = query.choice('overview', ['simplified', 'full', 'false']);
    this.hasSteps = query.flag('steps');
    this.annotations = annotationsOf(query);
  }

  /** `failure` is the code for waypoints that no route joins. */
  async through(waypoints: readonly Waypoint[], failure: string): Promise<object> {
    const legs = await this.plan(waypoints, failure);
    const lines = legs.map(({ path }) => path.points());
    const { format, secondsPerCost } = this.style;
    const duration = tenths(legs.reduce((sum, { cost }) => sum + cost, 0) * secondsPerCost);
    const overviews = this.overview === 'simplified' ? lines.map(simplified) : lines;
    const overview = overviews[0].concat(...overviews.slice(1).map((line) => line.slice(1)));
    return {
      geometry: this.overview === 'false' ? undefined : geometryOf(overview, format),
      legs: legs.map((leg, index) => this.legOf(leg, lines[index])),
      distance: tenths(legs.reduce((sum, leg) => sum + metresOf(leg), 0)),
      duration,
      weight: duration,
      weight_name: 'duration',
    };
  }

  private async plan(waypoints: readonly Waypoint[], failure: string): Promise<Leg[]> {
    const { backend, profile, request } = this.call;
    const trips = waypoints
      .slice(1)
      .map((to, index) => ({ from: placeOf(waypoints[index]), to: placeOf(to), profile }));
    await endOfTurn();
    // One search is over too soon to be worth cancelling, and single routes share a job.
    const routes =
      trips.length === 1
        ? [await backend.planner.route(trips[0])]
        : await backend.planner.routes(trips, { signal: request.signal });
    return routes.map((route, index) => {
      if (route.status === 'failed') throw route.error;
      if (route.status === 'found') return route;
      throw new Refusal(failure, `there is no route from waypoint ${index} to the next`);
    });
  }

  private legOf(leg: Leg, points: readonly Point[]): object {
    const { hasSteps, annotations, style } = this;
    const stretches = hasSteps || annotations.length > 0 ? this.call.streets.stretchesOf(leg.path) : [];
    const duration = tenths(leg.cost * style.secondsPerCost);
    return {
      steps: hasSteps ? stepsOf(points, stretches, style) : [],
      summary: hasSteps ? summaryOf(stretches) : '',
      annotation: annotations.length > 0 ? this.annotate(stretches) : undefined,
      distance: tenths(metresOf(leg)),
      duration,
      weight: duration,
    };
  }

  private annotate(stretches: readonly Stretch[]): object {
    const valuesOf = (name: string): number[] =>
      stretches.map(({ length, cost }) =>
        tenths(ANNOTATIONS[name](length, cost * this.style.secondsPerCost)),
      );
    return Object.fromEntries(this.annotations.map((name) => [name, valuesOf(name)]));
  }
}

function metresOf({ distance, path }: Leg): number {
  return distance ?? path.length;
}
