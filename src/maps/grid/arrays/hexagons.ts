import { squared } from '../../exact-math.js';
import type { Stagger } from '../types.js';

/** Rows or columns of hexagons interlock, and lie this share of a cell apart. */
export const HEXAGON_PITCH = 0.75;

export function isPushed(stagger: Stagger, x: number, y: number): boolean {
  return ((stagger.endsWith('r') ? y : x) & 1) === Number(stagger.startsWith('odd'));
}

/** The squared distance between the centres of two regular hexagons, where neighbours are 1 apart. It is exact. */
export function hexagonGap(stagger: Stagger, x: number, y: number, toX: number, toY: number): number {
  const shift = (Number(isPushed(stagger, toX, toY)) - Number(isPushed(stagger, x, y))) / 2;
  const [along, across] = stagger.endsWith('r') ? [toX - x, toY - y] : [toY - y, toX - x];
  return squared(along + shift) + (3 * squared(across)) / 4;
}

/** The same layout, for cells counted from `firstX, firstY`. */
export function staggerFrom(stagger: Stagger, firstX: number, firstY: number): Stagger {
  return `${isPushed(stagger, firstX, firstY) ? 'even' : 'odd'}-${stagger.endsWith('r') ? 'r' : 'q'}`;
}

/** A hexagon's six neighbours: the four straight ones, and the two diagonal ones on the side it leans to. */
export function hexagonDirections(stagger: Stagger, x: number, y: number): number {
  const [pushed, others] = stagger.endsWith('r') ? [0b10000010, 0b00101000] : [0b00001010, 0b10100000];
  return 0b01010101 | (isPushed(stagger, x, y) ? pushed : others);
}
