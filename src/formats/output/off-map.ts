import { isInputError } from '../../core/errors.js';
import { NumberList } from '../../core/structures/number-list.js';
import type { LiveMap } from '../../maps/map-kind.js';
import type { AnyMap } from '../types.js';
import { pointOf } from './plan-places.js';

/** Whether the planner would take a point for a depot, which must be on the map. */
function isOn(live: LiveMap, point: number[]): boolean {
  try {
    const written = new NumberList(2);
    live.writePlace(point, 'at', written);
    live.capabilities.tourPlaces?.settle(
      written.copy(),
      0,
      () => 'at',
      () => false,
    );
    return true;
  } catch (error) {
    if (isInputError(error)) return false;
    throw error;
  }
}

/** Says why a place is off a street map, or nothing if it is on it. The map is opened only when first asked. */
export function offMapCauses(map: AnyMap | null | undefined): (place: unknown) => string | undefined {
  let live: LiveMap | undefined;
  return (place) => {
    const point = pointOf(place);
    if (!point || map?.kind !== 'graph' || !map.rules.geographic) return undefined;
    live ??= map.open() as LiveMap;
    if (isOn(live, point)) return undefined;
    return isOn(live, [point[1], point[0]])
      ? 'It is outside the map: its latitude and longitude seem to be swapped.'
      : 'It is outside the map, too far from any of its streets. Check its position, or use a larger extract.';
  };
}
