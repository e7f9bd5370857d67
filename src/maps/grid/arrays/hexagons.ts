import { squared } from '../../exact-math.js';
import type { Cell, Stagger } from '../types.js';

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

/** How many steps lead from a hexagon to the nearest one of a rectangle of columns and rows. */
export function stepsToRectangle(
  stagger: Stagger,
  x: number,
  y: number,
  left: number,
  top: number,
  right: number,
  bottom: number,
): number {
  const [toX, toY] = [Math.min(Math.max(x, left), right), Math.min(Math.max(y, top), bottom)];
  const shift = (Number(isPushed(stagger, toX, toY)) - Number(isPushed(stagger, x, y))) / 2;
  const [place, first, last, lines] = stagger.endsWith('r')
    ? [x, left, right, toY - y]
    : [y, top, bottom, toX - x];
  // Each step to the next line also goes half a cell along it.
  const along = Math.max(first + shift - place, place - last - shift, 0);
  return Math.abs(lines) + Math.max(along - Math.abs(lines) / 2, 0);
}

/** The hexagon that lies `share` of the way along the line between two. A tiny `nudge` decides where that runs on an edge. */
export function hexagonBetween(stagger: Stagger, from: Cell, to: Cell, share: number, nudge: number): Cell {
  const isByRows = stagger.endsWith('r');
  const offsetOf = (line: number): number => (line + (stagger.startsWith('odd') ? 0 : 1)) >> 1;
  const [start, end] = [from, to].map(([x, y]) => (isByRows ? [x - offsetOf(y), y] : [y - offsetOf(x), x]));
  const [along, line] = [0, 1].map(
    (axis) => start[axis] + share * (end[axis] - start[axis]) + nudge * (1 + axis),
  );
  // Of the three cube coordinates, the one that rounds worst follows from the others.
  const exact = [along, line, -along - line];
  const whole = exact.map(Math.round);
  const errors = exact.map((value, axis) => Math.abs(value - whole[axis]));
  whole[errors.indexOf(Math.max(...errors))] -= whole[0] + whole[1] + whole[2];
  const place = whole[0] + offsetOf(whole[1]);
  return isByRows ? [place | 0, whole[1] | 0] : [whole[1] | 0, place | 0];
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
