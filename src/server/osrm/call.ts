import { show } from '../../core/errors.js';
import type { WantedPoint, Waypoint, Waypoints } from '../../maps/capabilities.js';
import type { GraphMap, GraphTypes } from '../../maps/graph/model/graph-map.js';
import type { GraphPath } from '../../maps/graph/model/graph-path.js';
import type { Backend } from '../backend.js';
import { Refusal } from '../limits.js';
import { locationOf, tenths } from './geometry.js';
import type { Query } from './query.js';

/** The names by which clients ask for each of an extract's profiles. */
const USUAL_NAMES: Record<string, string[]> = {
  car: ['car', 'driving', 'driving-car', 'auto'],
  truck: ['truck', 'hgv', 'driving-hgv'],
  bike: ['bike', 'bicycle', 'cycling'],
  foot: ['foot', 'walking', 'walk'],
};

/** One request to one of OSRM's services. */
export interface Call {
  readonly backend: Backend;
  readonly map: GraphMap;
  readonly request: Request;
  readonly query: Query;
  readonly profile: string | undefined;
  readonly points: readonly WantedPoint[];
  readonly streets: Waypoints<GraphPath>;
  readonly secondsPerCost: number;
}

export function profileNamed(map: GraphMap, name: string): string | undefined {
  const own = map.rules.profiles?.all.map((profile) => profile.name) ?? [];
  if (own.includes(name)) return name;
  const usual = own.find(
    (profile) => Object.hasOwn(USUAL_NAMES, profile) && USUAL_NAMES[profile].includes(name),
  );
  if (usual || USUAL_NAMES.car.includes(name)) return usual;
  const known = ['driving', ...own].join(', ');
  throw new Refusal('InvalidValue', `the map has no profile ${show(name)}; expected one of ${known}`);
}

export function noSegment(index: number): Refusal {
  return new Refusal('NoSegment', `coordinate ${index} has no street within its radius`);
}

export function joinStreets({ streets, points }: Call): Waypoint[] {
  return streets.join(points).map((waypoint, index) => {
    if (!waypoint) throw noSegment(index);
    return waypoint;
  });
}

export function placeOf({ place }: Waypoint): GraphTypes['place'] {
  return place as GraphTypes['place'];
}

/** Nothing if the client has asked to be spared them. */
export function listed({ query }: Call, waypoints: readonly Waypoint[]): object[] | undefined {
  if (query.flag('skip_waypoints')) return undefined;
  const hint = query.flag('generate_hints', true) ? '' : undefined;
  return waypoints.map(({ position, hop, street = '' }) => ({
    name: street,
    location: locationOf(position),
    distance: tenths(hop),
    hint,
  }));
}
