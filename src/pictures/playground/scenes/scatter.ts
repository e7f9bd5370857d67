import type { GraphMap } from '../../../browser.js';
import type { Random } from '../../../core/random.js';
import type { Sheet, SheetPoint } from '../../sheet.js';
import { gapBetween } from '../view/viewport.js';
import type { Place } from '../work/work.js';
import type { Stage } from './stage.js';
import { randomRoom, type Unit } from './units.js';

const CANDIDATES = 400;
const DEPOT_CANDIDATES = 7;

/** The first `count` candidates that lie `gap` or more, on the sheet, from each other and from those `taken`. */
export function spacedOut(
  sheet: Sheet,
  candidates: readonly Place[],
  taken: readonly Place[],
  count: number,
  gap: number,
): Place[] {
  const points = taken.map((place) => sheet.pointOf(place) as SheetPoint);
  const chosen: Place[] = [];
  for (const place of candidates) {
    if (chosen.length === count) break;
    const point = sheet.pointOf(place) as SheetPoint;
    if (points.some((other) => gapBetween(point, other) < gap)) continue;
    points.push(point);
    chosen.push(place);
  }
  return chosen;
}

/** Most of a street map's sheet may be far from any street, so places are drawn from its nodes. */
function randomNode(stage: Stage, random: Random): Place | undefined {
  const { list } = (stage.map as GraphMap).columns.nodeIds;
  if (list.length === 0) return undefined;
  const node = list[Math.floor(random.fraction() * list.length)];
  return stage.hasPositions ? stage.placeAt(stage.pointOf(node)) : node;
}

/** Up to `count` new stops whose markers cover no others, and a depot if there is none yet. */
export function randomStops(
  stage: Stage,
  random: Random,
  count: number,
  profile: Unit,
): { depot: Place | undefined; stops: Place[] } {
  const { map, planner, places, sheet } = stage;
  const drawn = Array.from({ length: CANDIDATES }, () =>
    map.kind === 'grid' ? randomRoom(stage, random, profile) : randomNode(stage, random),
  ).filter((place) => place !== undefined);
  const servedFrom = (depot: Place, stops: Place[]): Place[] =>
    stops.filter(
      (stop) => planner.connected(depot, stop, { profile }) && planner.connected(stop, depot, { profile }),
    );
  const depots = places.depot === undefined ? drawn.slice(0, DEPOT_CANDIDATES) : [places.depot];
  const reaches = depots.map((candidate) => servedFrom(candidate, depots).length);
  const depot = depots[reaches.indexOf(Math.max(...reaches))];
  if (depot === undefined) return { depot, stops: [] };
  const taken = [depot, ...(places.stops ?? [])];
  const served = servedFrom(depot, drawn);
  const stops: Place[] = [];
  const { now, fitted } = stage.markerWidth;
  // Stops keep clear of each other in the whole view too, for as long as there is room.
  for (const gap of [Math.max(now, fitted), now])
    stops.push(...spacedOut(sheet, served, [...taken, ...stops], count - stops.length, gap));
  return { depot, stops };
}
