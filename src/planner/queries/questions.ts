// What the main thread answers at once, from its own copy of the map.
import { checkFields, checkLimit, checkList, checkWhole, type Fields, isObject } from '../../core/checks.js';
import { checking, expected } from '../../core/errors.js';
import { requireCapability, type Waypoints } from '../../maps/capabilities.js';
import { BASE_KEY } from '../../maps/derivation.js';
import type { LiveMap } from '../../maps/map-kind.js';
import type { MapTypes } from '../../maps/types.js';
import { BatchWriter } from '../routes/trips.js';
import type { Session } from '../session.js';

const UNIT_FIELDS = ['profile', 'size'];

/** The present map, as the unit that the options describe sees it. */
function mapFor<Types extends MapTypes>(
  { store, maps, deterministic }: Session<Types>,
  request: string,
  unit: Fields,
): { map: LiveMap<Types>; kind: string } {
  const { settings } = checking('invalid-option', request, () => new BatchWriter(store.map, unit));
  // Only one peer may be asking, so a question must not change which maps and indexes a deterministic planner keeps.
  const { map } = deterministic
    ? maps.mapToCheck(maps.keyOf(settings), store.versionNumber)
    : maps.storeFor(settings);
  return { map, kind: store.kind };
}

function checkOptions(request: string, options: unknown, known: readonly string[]): Fields {
  return checking('invalid-option', request, () => checkFields(options, known));
}

export function isConnected(session: Session, from: unknown, to: unknown, options: unknown): boolean {
  const { ifBlocked = [], ...unit } = checkOptions('connected', options, [...UNIT_FIELDS, 'ifBlocked']);
  const areas = checking('invalid-option', 'connected', () => checkList(ifBlocked, 'ifBlocked'));
  const reach = requireCapability(mapFor(session, 'connected', unit), 'reach', 'connected');
  return checking('invalid-trip', 'connected', () => reach.connected(from, to, areas));
}

export function spreadAround<Types extends MapTypes>(
  session: Session<Types>,
  goal: unknown,
  count: number,
  options: unknown,
): Types['spot'][] {
  const unit = checkOptions('spread', options, UNIT_FIELDS);
  checking('invalid-option', 'spread', () => checkWhole(count, 'count', 0));
  const reach = requireCapability(mapFor(session, 'spread', unit), 'reach', 'spread');
  return checking('invalid-trip', 'spread', () => reach.spread(goal, count));
}

export function castRay<Types extends MapTypes>(
  session: Session<Types>,
  from: unknown,
  to: unknown,
  options: unknown,
): Types['hit'] | null {
  const unit = checkOptions('raycast', options, UNIT_FIELDS);
  const rays = requireCapability(mapFor(session, 'raycast', unit), 'rays', 'raycast');
  return checking('invalid-trip', 'raycast', () => rays.cast(from, to));
}

export function waypointsFor<Types extends MapTypes>(
  session: Session<Types>,
  profile: string | undefined,
): Waypoints<Types['path']> {
  return requireCapability(mapFor(session, 'waypoints', { profile }), 'waypoints');
}

export function isRouteClear({ maps, store }: Session, route: unknown, options: unknown): boolean {
  if (!isObject(route)) throw expected('isClear', 'a route', route);
  const { after: given = 0 } = checkOptions('isClear', options, ['after']);
  const after = checking('invalid-option', 'isClear', () => checkLimit(given, 'after'));
  if (!('path' in route)) return false;
  const key = store.map.derivation?.keyOfPath(route.path) ?? BASE_KEY;
  const { map } = maps.mapToCheck(key, store.versionNumber);
  if (after === 0) return map.isClear(route.path);
  return requireCapability({ map, kind: store.kind }, 'progress', 'isClear: after').isClear(
    route.path,
    after,
  );
}
