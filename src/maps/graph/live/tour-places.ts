import { inputError, show } from '../../../core/errors.js';
import type { MovedPlace } from '../../capabilities.js';
import { PLACE_NUMBERS } from '../../query.js';
import type { Snapping } from '../arrays/snapping.js';

/** See `TourPlaces.settle`. Stops on a small component move to the network, or a round would jump between the two. */
export function settleTour(
  snapping: Snapping,
  written: Float64Array,
  stops: number,
  fieldOf: (place: number) => string,
): Map<number, MovedPlace> {
  const footings = snapping.footingsAt(written, 0, written.length / PLACE_NUMBERS);
  const lost = footings.findIndex(({ own }, place) => place >= stops && own.length === 0);
  if (lost >= 0) throw offTheMap(snapping, snapping.positionAt(written, PLACE_NUMBERS * lost), fieldOf(lost));
  const isOneComponent = footings.every(
    ({ own, component }) => own.length === 0 || component === footings[stops].component,
  );
  const stranded = new Set(
    footings
      .slice(stops)
      .flatMap(({ own, joined, component }) => (isOneComponent || joined === own ? component : [])),
  );
  const moved = new Map<number, MovedPlace>();
  for (const [place, { own, joined, component }] of footings.entries())
    if (joined !== own && !stranded.has(component))
      moved.set(place, { at: snapping.positionOf(joined[0]), hop: joined[0].hop });
  return moved;
}

function offTheMap(snapping: Snapping, [x, y]: [number, number], field: string): Error {
  const { geographic, snapDistance } = snapping.facts;
  const fitsSwapped =
    geographic && Math.abs(x) <= 90 && snapping.snapsAt(Float64Array.of(y, x), 0).length > 0;
  const advice = fitsSwapped
    ? `latitude and longitude seem to be swapped: longitude comes first, as in ${y},${x}`
    : 'move it, or raise snapDistance (--snap-distance)';
  const reach = `${Number(snapDistance.toFixed(2))}${geographic ? ' m' : ''}`;
  return inputError(`${field}: ${show([x, y])} is off the map, with no open edge within ${reach}; ${advice}`);
}
