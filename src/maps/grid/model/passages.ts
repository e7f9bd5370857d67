import { checkBoolean, checkFields } from '../../../core/checks.js';
import { inputError, show } from '../../../core/errors.js';
import { checkEdgeCost } from '../../map-file.js';
import { type Box, bitOf, DELTA_X, DELTA_Y, directionOf, type Layout } from '../arrays/geometry.js';
import { hexagonDirections } from '../arrays/hexagons.js';
import type { LinkArrays, PassageArrays } from '../arrays/links.js';
import type { Barrier, Cell, Link } from '../types.js';
import type { Placement } from './placement.js';

function checkEnds(fields: Record<string, unknown>, field: string, placement: Placement): [Cell, Cell] {
  return [
    placement.checkInside(fields.from, `${field}.from`),
    placement.checkInside(fields.to, `${field}.to`),
  ];
}

export function checkBarrier(barrier: unknown, field: string, placement: Placement): Barrier {
  const fields = checkFields(barrier, ['from', 'to', 'bothWays'], field);
  const [from, to] = checkEnds(fields, field, placement);
  const directions = placement.stagger ? hexagonDirections(placement.stagger, ...from) : 0xff;
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  if (Math.max(Math.abs(across), Math.abs(down)) !== 1 || !(directions & bitOf(directionOf(across, down))))
    throw inputError(`${field}: ${show(from)} and ${show(to)} are not neighbours`);
  return { from, to, bothWays: checkBoolean(fields.bothWays ?? false, `${field}.bothWays`) };
}

export function checkLink(link: unknown, field: string, placement: Placement): Link {
  const fields = checkFields(link, ['from', 'to', 'cost', 'bothWays'], field);
  const [from, to] = checkEnds(fields, field, placement);
  if (from[0] === to[0] && from[1] === to[1])
    throw inputError(`${field} leads from ${show(from)} to the same cell`);
  const bothWays = checkBoolean(fields.bothWays ?? false, `${field}.bothWays`);
  return { from, to, cost: checkEdgeCost(fields.cost, `${field}.cost`), ...(bothWays && { bothWays }) };
}

/** Works out which steps barriers forbid from the cells of a box. */
export class BarredBox {
  /** Row by row. */
  readonly directions: Uint8Array;
  private readonly box: Box;
  private readonly placement: Placement;

  constructor(box: Box, placement: Placement) {
    this.box = box;
    this.placement = placement;
    this.directions = new Uint8Array((box.right - box.left + 1) * (box.bottom - box.top + 1));
    if (!isStaggered(placement)) return;
    // Staggered diamonds lie as hexagons do, but two of the six neighbours touch only at a corner.
    const direction = placement.stagger?.endsWith('r') ? directionOf(1, 0) : directionOf(0, 1);
    this.directions.fill(bitOf(direction) | bitOf(direction + 4));
  }

  add({ from, to, bothWays }: Barrier): void {
    this.addOneWay(from, to);
    if (bothWays) this.addOneWay(to, from);
  }

  private addOneWay([x, y]: readonly number[], [toX, toY]: readonly number[]): void {
    const direction = directionOf(toX - x, toY - y);
    this.bar(x, y, direction);
    if (direction % 2 === 1 || this.placement.stagger) return;
    // A straight step is the first or the second half of a detour round four diagonal steps.
    for (const turn of [-1, 1]) {
      const side = (direction + 2 * turn) & 7;
      this.bar(x, y, direction + turn);
      this.bar(x - DELTA_X[side], y - DELTA_Y[side], direction + turn);
    }
  }

  private bar(placeX: number, placeY: number, direction: number): void {
    const { left, top, right, bottom } = this.box;
    const [x, y] = [placeX - this.placement.firstX, placeY - this.placement.firstY];
    if (x >= left && x <= right && y >= top && y <= bottom)
      this.directions[(y - top) * (right - left + 1) + x - left] |= bitOf(direction);
  }
}

function isStaggered({ stagger, diamond }: Placement): boolean {
  return stagger !== undefined && diamond !== undefined;
}

export function layOutLinks(layout: Layout, placement: Placement, links: readonly Link[]): LinkArrays {
  const cellOf = ([x, y]: readonly number[]): number =>
    layout.cellAt(x - placement.firstX, y - placement.firstY);
  const oneWay = links.flatMap((link) =>
    link.bothWays ? [link, { ...link, from: link.to, to: link.from }] : [link],
  );
  return {
    linkEnds: Int32Array.from(oneWay.flatMap(({ from, to }) => [cellOf(from), cellOf(to)])),
    linkCosts: Float64Array.from(oneWay, ({ cost }) => cost),
  };
}

export function layOutPassages(
  layout: Layout,
  placement: Placement,
  barriers: readonly Barrier[],
  links: readonly Link[],
): PassageArrays {
  const linkArrays = layOutLinks(layout, placement, links);
  if (barriers.length === 0 && !isStaggered(placement)) return { barred: new Uint8Array(0), ...linkArrays };
  const barred = new BarredBox(layout.whole, placement);
  for (const barrier of barriers) barred.add(barrier);
  return { barred: layout.pad(barred.directions, Uint8Array), ...linkArrays };
}
