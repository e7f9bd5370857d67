import { type Fields, isObject } from '../../core/checks.js';
import { RADIANS } from '../../core/earth.js';
import type { Placement } from '../../maps/grid/placement.js';
import { boxOf, cornersOf, type Point } from '../../maps/plane/scene.js';
import { listIn, numberIn, textIn } from './document.js';
import { type Layer, TILE_NUMBER } from './layers.js';
import { readBeside, type Tilesets } from './tilesets.js';

/** An object's outline in the map's pixels. A polyline goes there and back, and a point is just one. */
export interface Shape {
  readonly id: string;
  readonly outline: Point[];
}

const ARC_POINTS = 32;
const SAMPLES_PER_CELL = 8;

/** The object with whatever its template gives. A template's tile counts in the template's own tilesets. */
export async function withTemplate(object: Fields, mapPath: string): Promise<Fields> {
  if (!object.template) return object;
  const { object: template } = await readBeside(mapPath, textIn(object, 'template'));
  return isObject(template)
    ? {
        ...template,
        ...object,
        properties: [...listIn(template, 'properties'), ...listIn(object, 'properties')],
      }
    : object;
}

/** Around its anchor, before it is turned. */
function ownOutline(object: Fields, tilesets: Tilesets, isIsometric: boolean): Point[] {
  const [width, height] = [numberIn(object, 'width', 0), numberIn(object, 'height', 0)];
  const pointsIn = (name: string): Point[] =>
    listIn(object, name).map((point) => [numberIn(point, 'x'), numberIn(point, 'y')]);
  if (object.polygon) return pointsIn('polygon');
  if (object.polyline) return [...pointsIn('polyline'), ...pointsIn('polyline').reverse().slice(1, -1)];
  // On an isometric map, a tile object stands upright on its anchor.
  if (object.point || (width === 0 && height === 0) || (object.gid && isIsometric)) return [[0, 0]];
  if (object.gid) {
    const named = tilesets.setOf(numberIn(object, 'gid') & TILE_NUMBER)?.alignment;
    const alignment = !named || named === 'unspecified' ? 'bottomleft' : named;
    const shareOf = (near: string, far: string): number =>
      alignment.includes(near) ? 0 : alignment.includes(far) ? 1 : 0.5;
    const [left, top] = [-width * shareOf('left', 'right'), -height * shareOf('top', 'bottom')];
    return cornersOf([left, top, left + width, top + height]);
  }
  if (!object.ellipse && !object.capsule) return cornersOf([0, 0, width, height]);
  const [across, down] = object.capsule
    ? [Math.min(width, height) / 2, Math.min(width, height) / 2]
    : [width / 2, height / 2];
  return Array.from({ length: ARC_POINTS }, (_, index) => {
    const angle = (2 * Math.PI * (index + 0.5)) / ARC_POINTS;
    const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
    return [
      (cosine > 0 ? width - across : across) + across * cosine,
      (sine > 0 ? height - down : down) + down * sine,
    ];
  });
}

export function shapeOf(object: Fields, layer: Layer, map: Fields, tilesets: Tilesets): Shape {
  const isIsometric = map.orientation === 'isometric';
  // Rotations and offsets are on the screen, but an isometric map's objects are along its own axes.
  const aspect = numberIn(map, 'tilewidth') / numberIn(map, 'tileheight');
  const toScreen = ([x, y]: Point): Point => (isIsometric ? [(aspect * (x - y)) / 2, (x + y) / 2] : [x, y]);
  const fromScreen = ([x, y]: Point): Point => (isIsometric ? [y + x / aspect, y - x / aspect] : [x, y]);
  const angle = numberIn(object, 'rotation', 0) * RADIANS;
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  const outline = ownOutline(object, tilesets, isIsometric)
    .map(toScreen)
    .map(([x, y]) =>
      fromScreen([layer.offset[0] + x * cosine - y * sine, layer.offset[1] + x * sine + y * cosine]),
    )
    .map(([x, y]): Point => [x + numberIn(object, 'x', 0), y + numberIn(object, 'y', 0)]);
  return { id: textIn(object, 'id'), outline };
}

/** Visits the cells whose centres a shape covers, and those that its outline runs through. */
export function forEachCellUnder(
  { outline }: Shape,
  placement: Placement,
  visit: (x: number, y: number) => void,
): void {
  const { firstX, firstY, width, height, cellSize } = placement;
  const edges = outline.map((end, index): [Point, Point] => [outline[(index || outline.length) - 1], end]);
  if (edges.length === 0) return;
  // An outline that lies on the border between two cells belongs to the one on its inside.
  const area = edges.reduce(
    (sum, [[x, y], [toX, toY]]) =>
      sum + (x - outline[0][0]) * (toY - outline[0][1]) - (toX - outline[0][0]) * (y - outline[0][1]),
    0,
  );
  const inward = Math.abs(area) > 1e-6 ? 1e-4 * Math.sign(area) * Math.min(...cellSize) : 0;
  for (const [[x, y], [toX, toY]] of edges) {
    const length = Math.hypot(toX - x, toY - y) || 1;
    const samples = Math.ceil(
      SAMPLES_PER_CELL * Math.min(length / Math.min(...cellSize), 4 * (width + height)),
    );
    for (let share = 0.5 / samples; share < 1; share += 1 / samples) {
      visit(
        ...placement.toCell([
          x + (toX - x) * share - (inward * (toY - y)) / length,
          y + (toY - y) * share + (inward * (toX - x)) / length,
        ]),
      );
    }
  }
  const [left, top, right, bottom] = boxOf(outline.map((point) => placement.toCell(point)));
  for (let y = Math.max(top - 1, firstY); y <= Math.min(bottom + 1, firstY + height - 1); y++) {
    for (let x = Math.max(left - 1, firstX); x <= Math.min(right + 1, firstX + width - 1); x++) {
      const [centreX, centreY] = placement.toWorld([x, y]);
      const crossed = edges.filter(
        ([from, to]) =>
          from[1] > centreY !== to[1] > centreY &&
          centreX < from[0] + ((to[0] - from[0]) * (centreY - from[1])) / (to[1] - from[1]),
      );
      if (crossed.length % 2 === 1) visit(x, y);
    }
  }
}
