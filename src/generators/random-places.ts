import { inputError } from '../core/errors.js';
import { Random } from '../core/random.js';
import type { GridMap } from '../maps/grid/model/grid-map.js';
import type { Cell } from '../maps/grid/types.js';
import { openPlane } from '../maps/plane/live/live-plane.js';
import type { PlaneMap } from '../maps/plane/model/plane-map.js';
import type { Point } from '../maps/plane/model/types.js';

const MOST_TRIES = 10_000;

/** @internal */
export function cellOfIndex({ width, placement }: GridMap, index: number): Cell {
  return [placement.firstX + (index % width), placement.firstY + Math.floor(index / width)];
}

/** A seeded source of open cells. */
export function randomCells(map: GridMap, seed = 1): () => Cell {
  const { walls } = map.cells;
  if (!walls.includes(0)) throw inputError('the map has no open cell');
  const random = new Random(seed);
  return () => {
    for (;;) {
      const index = random.below(walls.length);
      if (!walls[index]) return cellOfIndex(map, index);
    }
  };
}

/** A seeded source of points outside the obstacles. */
export function randomPoints(map: PlaneMap, seed = 1): () => Point {
  const live = openPlane(map);
  const [minX, minY, maxX, maxY] = map.bounds ?? live.facts().extent;
  const random = new Random(seed);
  return () => {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const point = [minX + random.fraction() * (maxX - minX), minY + random.fraction() * (maxY - minY)].map(
        (value) => Number(value.toPrecision(9)),
      );
      if (!live.raycast(point, point)) return point as Point;
    }
    throw inputError('the plane has next to no free space');
  };
}
