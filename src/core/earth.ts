import { checkPair } from './checks.js';
import { problem } from './errors.js';

/** The mean radius, in metres. */
export const EARTH_RADIUS = 6_371_008.8;
export const RADIANS: number = Math.PI / 180;
export const METRES_PER_DEGREE: number = EARTH_RADIUS * RADIANS;

export function checkPosition(value: unknown, field: string, geographic: boolean): [number, number] {
  const [x, y] = checkPair(value, field);
  if (geographic && Math.abs(y) > 90)
    throw problem(`${field}: the latitude ${y} is past 90; positions are [longitude, latitude]`);
  if (geographic && Math.abs(x) > 360) throw problem(`${field}: the longitude ${x} is past 360`);
  return [x, y];
}

/** A position as x, y and z in metres. The straight line between two is a little shorter than the way over ground. */
export function inSpace(longitude: number, latitude: number): [number, number, number] {
  const fromAxis = EARTH_RADIUS * Math.cos(latitude * RADIANS);
  return [
    fromAxis * Math.cos(longitude * RADIANS),
    fromAxis * Math.sin(longitude * RADIANS),
    EARTH_RADIUS * Math.sin(latitude * RADIANS),
  ];
}

/** Great-circle metres between geographic positions, else the straight distance. */
export function distanceBetween(x: number, y: number, toX: number, toY: number, geographic: boolean): number {
  if (!geographic) return Math.sqrt((toX - x) ** 2 + (toY - y) ** 2);
  const across = Math.sin(((toX - x) * RADIANS) / 2) ** 2 * Math.cos(y * RADIANS) * Math.cos(toY * RADIANS);
  return (
    2 * EARTH_RADIUS * Math.asin(Math.min(1, Math.sqrt(Math.sin(((toY - y) * RADIANS) / 2) ** 2 + across)))
  );
}
