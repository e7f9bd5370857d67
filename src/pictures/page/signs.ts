import type { Box, SheetPoint } from '../sheet.js';

/** A round's line, with what its signs need. */
export interface Track {
  readonly points: readonly SheetPoint[];
  readonly colour: string;
  readonly outline: string;
  /** Each has its name as markup, that name's width in pixels, and the indexes of its first and last points. */
  readonly streets: readonly (readonly [markup: string, width: number, first: number, last: number])[];
}

/**
 * Street names beside the tracks and arrows on them, wherever they have room in `box` among the `markers`.
 * `unit` is the size of a pixel. The page runs this function's text, so it may use nothing outside itself.
 */
export function drawSigns(
  tracks: readonly Track[],
  markers: readonly SheetPoint[],
  [left, top, width, height]: Box,
  unit: number,
): string {
  // All in pixels.
  const [step, cell, arrowGap, nameGap] = [6, 4, 70, 420];
  const inPixels = ([x, y]: SheetPoint): SheetPoint => [(x - left) / unit, (y - top) / unit];
  const isInside = ([x, y]: SheetPoint): boolean =>
    Math.min(x, y, width / unit - x, height / unit - y) > step;
  const taken = new Set<number>();
  const cellsAround = ([x, y]: SheetPoint, reach: number): number[] => {
    const cells: number[] = [];
    for (let column = Math.round((x - reach) / cell); column <= Math.round((x + reach) / cell); column++)
      for (let row = Math.round((y - reach) / cell); row <= Math.round((y + reach) / cell); row++)
        cells.push(column * 4096 + row);
    return cells;
  };
  const take = (spots: SheetPoint[]): boolean => {
    if (!spots.every((spot) => isInside(spot) && cellsAround(spot, 4).every((key) => !taken.has(key))))
      return false;
    for (const spot of spots) for (const key of cellsAround(spot, 4)) taken.add(key);
    return true;
  };
  for (const marker of markers) for (const key of cellsAround(inPixels(marker), 7)) taken.add(key);

  /** Evenly spaced spots on the part of a line that is in view, each with the line's direction there. */
  const walk = (points: readonly SheetPoint[]): { at: SheetPoint; angle: number }[] => {
    const spots: { at: SheetPoint; angle: number }[] = [];
    let ahead = step / 2;
    for (let index = 1; index < points.length; index++) {
      const [[x, y], [toX, toY]] = [inPixels(points[index - 1]), inPixels(points[index])];
      if (Math.max(x, toX) < 0 || Math.min(x, toX) > width / unit) continue;
      if (Math.max(y, toY) < 0 || Math.min(y, toY) > height / unit) continue;
      const [length, angle] = [Math.hypot(toX - x, toY - y), Math.atan2(toY - y, toX - x)];
      for (; ahead < length; ahead += step) {
        const at: SheetPoint = [x + (ahead / length) * (toX - x), y + (ahead / length) * (toY - y)];
        if (isInside(at)) spots.push({ at, angle });
      }
      ahead -= length;
    }
    return spots;
  };
  const placed = ([x, y]: SheetPoint, angle: number): string =>
    `transform="translate(${x.toFixed(1)} ${y.toFixed(1)}) rotate(${Math.round((angle * 180) / Math.PI)})"`;
  const signs: string[] = [];

  const named = new Map<string, SheetPoint[]>();
  const streets = tracks.flatMap(({ points, streets: own }) =>
    own.map(([markup, size, first, last]) => ({ markup, size, spots: walk(points.slice(first, last + 1)) })),
  );
  for (const { markup, size, spots } of streets.sort((one, other) => other.spots.length - one.spots.length)) {
    // A name may jut out past a short street's ends, so long as its middle half lies beside it.
    const span = Math.min(spots.length - 1, Math.ceil(size / step));
    if (span * step < size / 2) continue;
    const starts = spots.length - span;
    for (let tried = 0; tried < starts; tried++) {
      const first = (tried + (starts >> 1)) % starts;
      const [[x, y], [toX, toY]] = [spots[first].at, spots[first + span].at];
      if (Math.abs(Math.hypot(toX - x, toY - y) / (span * step) - 1) > 0.05) continue;
      const [middleX, middleY] = [(x + toX) / 2, (y + toY) / 2];
      const earlier = named.get(markup) ?? [];
      if (earlier.some((other) => Math.hypot(other[0] - middleX, other[1] - middleY) < nameGap)) continue;
      // Never upside down.
      const angle = Math.atan((toY - y) / (toX - x));
      const beside = (along: number, aside: number): SheetPoint => [
        middleX + along * Math.cos(angle) - aside * Math.sin(angle),
        middleY + along * Math.sin(angle) + aside * Math.cos(angle),
      ];
      // Further out, it clears the markers on its street.
      const side = [-12, 12, -18, 18].find((aside) =>
        take(
          Array.from({ length: Math.ceil(size / 8) + 1 }, (_, part) => beside(8 * part - size / 2, aside)),
        ),
      );
      if (side === undefined) continue;
      named.set(markup, [...earlier, [middleX, middleY]]);
      signs.push(`<text class="street" y="4" ${placed(beside(0, side), angle)}>${markup}</text>`);
    }
  }

  // The more tracks there are, the fewer arrows each gets.
  const gap = arrowGap * Math.sqrt(tracks.length);
  for (const { points, colour, outline } of tracks) {
    let since = gap;
    for (const { at, angle } of walk(points)) {
      since += step;
      if (since < gap || !take([at])) continue;
      since = 0;
      signs.push(
        `<path class="arrow" d="M7 0L-5 5.5L-2.5 0L-5 -5.5z" fill="${colour}" stroke="${outline}" ${placed(at, angle)}/>`,
      );
    }
  }
  return `<g transform="translate(${left} ${top}) scale(${unit})">${signs.join('')}</g>`;
}
