import { Roster } from '../formats/output/roster.js';
import type { Plan, TourProblem, TourRound } from '../planner/tours/types.js';
import type { Look } from './looks.js';
import { type Box, pathOf, type SheetPoint } from './sheet.js';
import { spread } from './spread.js';
import { element, escapeText, INK, shortNumber, text } from './svg.js';
import type { DrawnRoute } from './types.js';

export type PointOf = (place: unknown) => SheetPoint | undefined;

export interface Marker {
  readonly point: SheetPoint;
  /** Markup around 0, 0, in pixels. */
  readonly symbol: string;
  readonly title: string;
  readonly round?: number | undefined;
  /** That of its round. */
  readonly look?: Look | undefined;
  /** Names its visit or unserved order within the plan. A depot has none. */
  readonly stop?: string | undefined;
}

const RED = '#b00020';

export const SYMBOLS = {
  start: (stroke = INK): string => element('circle', { r: 4, fill: '#fff', stroke, 'stroke-width': 2 }),
  goal: (fill = INK): string => element('path', { d: 'M0 -6L6 0L0 6L-6 0z', fill, stroke: '#fff' }),
  depot: (): string =>
    element('path', { d: 'M-8 8V-2L0 -9L8 -2V8z', fill: INK, stroke: '#fff', 'stroke-width': 1.5 }),
  stop: (stroke = INK): string => element('circle', { r: 8, fill: '#fff', stroke, 'stroke-width': 2 }),
  pickup: (fill = INK): string => element('circle', { r: 9, fill }),
  break: (stroke = INK): string =>
    element('circle', { r: 11.5, fill: 'none', stroke, 'stroke-width': 1.5, 'stroke-dasharray': '3 2' }),
  'not served': (): string =>
    element('circle', { r: 8, fill: RED, stroke: '#fff' }) +
    element('path', { d: 'M-3.5 -3.5l7 7m0 -7l-7 7', stroke: '#fff', 'stroke-width': 2 }),
};

export function placesOf(route: DrawnRoute): unknown[] {
  if (!('path' in route)) return [];
  const [points, nodes = []] = [route.path.points(), route.path.nodes?.()];
  return points.length >= nodes.length ? points : nodes;
}

/** The places that a round's line runs through. */
export function trackOf(round: TourRound<DrawnRoute>, roster: Roster): unknown[] {
  const { start } = roster.vehicleOf(round.vehicle);
  return round.legs?.flatMap(placesOf) ?? [start, ...roster.placesOf(round), roster.endOf(round)];
}

export function pointsOf(places: readonly unknown[], pointOf: PointOf): SheetPoint[] {
  return places
    .map((place) => (place === undefined || place === null ? undefined : pointOf(place)))
    .filter((point) => point !== undefined);
}

/** Depots and unserved orders come first, so that they keep their places. Breaks and reloads have no numbers. */
export function markersOf(
  { rounds, unassigned }: Plan,
  problem: TourProblem,
  pointOf: PointOf,
  looks: readonly Look[],
): Marker[] {
  const roster = new Roster(problem, rounds);
  const depots = new Map(pointsOf(roster.depotPlaces(), pointOf).map((point) => [String(point), point]));
  const markers: Marker[] = [...depots.values()].map((point) => ({
    point,
    symbol: SYMBOLS.depot(),
    title: 'depot',
  }));
  for (const [index, order] of unassigned.entries()) {
    const places = roster.visitsOf(order).map((visit) => roster.callOf(visit)?.at);
    const [symbol, title] = [SYMBOLS['not served'](), `${order.id}: not served`];
    for (const point of pointsOf(places, pointOf)) markers.push({ point, symbol, title, stop: `u${index}` });
  }
  for (const [round, { stops }] of rounds.entries()) {
    const look = looks[round];
    const { colour, outline } = look;
    let number = 0;
    for (const [index, visit] of stops.entries()) {
      const call = roster.callOf(visit);
      if (!call) continue;
      const isPickup = visit.kind === 'pickup';
      const symbol =
        (stops[index + 1]?.kind === 'break' ? SYMBOLS.break(outline ?? colour) : '') +
        (outline ? element('circle', { r: 9.8, fill: outline }) : '') +
        SYMBOLS[isPickup ? 'pickup' : 'stop'](colour) +
        text(String(++number), 0, 3.4, {
          'text-anchor': 'middle',
          'font-size': number < 100 ? 9.5 : 7.5,
          'font-weight': 600,
          fill: isPickup && !outline ? '#fff' : INK,
        });
      const title = visit.kind ? `${visit.kind} ${visit.id}` : String(visit.id);
      for (const point of pointsOf([call.at], pointOf))
        markers.push({ point, symbol, title, round, look, stop: `${round}.${index}` });
    }
  }
  return markers;
}

interface MarkerOptions {
  /** The size of a pixel. */
  unit?: number;
  /** Whether stops in a throng become dots. */
  mayShrink?: boolean;
  attributesOf?: (marker: Marker) => Record<string, string | number | undefined>;
  /** Markup to go under the markers, given where they have ended up. */
  beneath?: (spots: SheetPoint[]) => string;
}

/** A marker that has to move aside keeps a line to its place. */
export function drawMarkers(
  markers: readonly Marker[],
  box: Box,
  { unit = 1, mayShrink = true, attributesOf, beneath }: MarkerOptions = {},
): string {
  const spots = spread(
    markers.map(({ point, round }) => ({ point, mayShrink: mayShrink && round !== undefined })),
    box,
    unit,
  );
  const moves = spots
    .map(({ at }, index) => [markers[index].point, at])
    .filter(([from, to]) => `${from}` !== `${to}`);
  const leaders = element('path', {
    class: 'leaders',
    d: moves.map(pathOf).join(''),
    stroke: '#59626e',
    'stroke-width': 0.7,
    'vector-effect': 'non-scaling-stroke',
  });
  const drawn = markers.map((marker, index) => {
    const { at, isDot } = spots[index];
    const transform = `translate(${at.map(shortNumber).join(' ')}) scale(${Number(unit.toPrecision(3))})`;
    return element(
      'g',
      { transform, ...attributesOf?.(marker) },
      element('title', {}, escapeText(marker.title)),
      isDot
        ? element('circle', { r: 3.6, fill: marker.look?.colour, stroke: marker.look?.outline ?? '#fff' })
        : marker.symbol,
    );
  });
  return (beneath?.(spots.map(({ at }) => at)) ?? '') + [leaders, ...drawn.toReversed()].join('\n');
}
