import { Roster } from '../formats/output/roster.js';
import type { PlaneMap } from '../maps/plane/model/plane-map.js';
import { graphSheet } from './graph-sheet.js';
import { gridSheet } from './grid-sheet.js';
import { placesOf, trackOf } from './markers.js';
import { FLOOR, type Patch, pathOf, type Sheet, type SheetPoint, sheetAround, WALL } from './sheet.js';
import type { DrawableMap, Drawing } from './types.js';

const MARGIN = '#cfd6e2';

function planeSheet(map: PlaneMap, others: readonly number[][], earlier: Sheet | undefined): Sheet {
  const { bounds, margin } = map;
  const grown = map.outlines();
  const sheet = bounds
    ? sheetAround([bounds.slice(0, 2), bounds.slice(2)], { isExact: true })
    : (earlier ?? sheetAround([...grown.flat(2), ...others]));
  // One patch for each obstacle, since overlaps in one path would be left unfilled.
  const patchesOf = (solids: typeof grown, colour: string, label: string): Patch[] =>
    solids.map((rings) => ({
      path: rings
        .map((ring) => `${pathOf(ring.map((point) => sheet.pointOf(point) as SheetPoint))}z`)
        .join(''),
      colour,
      label,
    }));
  const ground = { path: `M0 0h${sheet.width}v${sheet.height}H0z`, colour: FLOOR };
  return {
    ...sheet,
    patches: () => [
      ground,
      ...patchesOf(margin > 0 ? grown : [], MARGIN, `margin ${margin}`),
      ...patchesOf(map.outlines(0), WALL, 'obstacle'),
    ],
  };
}

/** A plane without bounds keeps the frame of an `earlier` sheet, or else gets one that also holds `others`. */
export function sheetOf(map: DrawableMap, others: readonly number[][] = [], earlier?: Sheet): Sheet {
  if (map.kind === 'grid') return gridSheet(map);
  return map.kind === 'graph' ? graphSheet(map) : planeSheet(map, others, earlier);
}

/** The sheet for a drawing. A network is cropped to its plan. */
export function sheetFor(map: DrawableMap | null, { routes = [], plan, problem }: Drawing): Sheet {
  const roster = problem && new Roster(problem, plan?.rounds);
  const places = roster ? [...roster.callPlaces(), ...roster.depotPlaces()] : [];
  if (map?.kind === 'graph' && plan && roster && routes.length === 0) {
    // An order that is far off the map would shrink the rounds to a speck.
    const served = plan.rounds.flatMap((round) => [...trackOf(round, roster), ...roster.placesOf(round)]);
    return graphSheet(
      map,
      served.filter((place) => place !== null),
      places,
      plan.rounds.map(({ vehicle }) => roster.vehicleOf(vehicle).profile ?? problem?.profile),
    );
  }
  if (map)
    return sheetOf(
      map,
      map.kind === 'plane' ? [...places, ...routes.flatMap(placesOf)].filter(Array.isArray) : [],
    );
  // The rows of a matrix have no positions, so they stand in a circle.
  const turn = (2 * Math.PI) / (problem?.matrix?.length ?? 1);
  const positionOf = (place: unknown): unknown => {
    if (typeof place === 'number') return [Math.sin(turn * place), Math.cos(turn * place)];
    return problem?.metric === 'tsplib-geo' && Array.isArray(place) ? place.toReversed() : place;
  };
  const sheet = sheetAround(places.map(positionOf).filter(Array.isArray), {
    geographic: problem?.geographic ?? false,
    yUp: true,
    isRoomy: true,
  });
  return { ...sheet, pointOf: (place) => sheet.pointOf(positionOf(place)) };
}
