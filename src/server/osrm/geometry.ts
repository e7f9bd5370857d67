import polyline from '@googlemaps/polyline-codec';
import simplify from 'simplify-js';
import { RADIANS } from '../../core/earth.js';

export type Point = readonly number[];

export const GEOMETRIES = ['polyline', 'polyline6', 'geojson'] as const;
export type GeometryFormat = (typeof GEOMETRIES)[number];

/** An overview is right to about a pixel where it is shown this many pixels wide. */
const OVERVIEW_PIXELS = 500;

export function tenths(value: number): number {
  return Math.round(value * 10) / 10;
}

export function locationOf([longitude, latitude]: Point): number[] {
  return [Math.round(longitude * 1e6) / 1e6, Math.round(latitude * 1e6) / 1e6];
}

export function geometryOf(points: readonly Point[], format: GeometryFormat): string | object {
  // A line needs two points, even if it goes nowhere.
  const line = points.length === 1 ? [points[0], points[0]] : points;
  if (format === 'geojson') return { type: 'LineString', coordinates: line.map(locationOf) };
  return polyline.encode(
    line.map(([longitude, latitude]) => [latitude, longitude]),
    format === 'polyline' ? 5 : 6,
  );
}

export function simplified(points: readonly Point[]): Point[] {
  const [first, middle, last] = [points[0], points[points.length >> 1], points[points.length - 1]];
  const squeeze = Math.cos(first[1] * RADIANS);
  const reach = ([x, y]: Point): number => Math.hypot((x - first[0]) * squeeze, y - first[1]);
  const tolerance = Math.max(reach(middle), reach(last)) / OVERVIEW_PIXELS;
  const flat = points.map((point) => ({ x: point[0] * squeeze, y: point[1] }));
  return simplify(flat, tolerance).map(({ x, y }) => [x / squeeze, y]);
}

/** In whole degrees, clockwise from north. */
export function bearingOf([fromX, fromY]: Point, [toX, toY]: Point): number {
  const degrees = Math.atan2((toX - fromX) * Math.cos(fromY * RADIANS), toY - fromY) / RADIANS;
  return Math.round(degrees + 360) % 360;
}
