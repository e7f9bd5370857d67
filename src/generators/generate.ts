import { checkChoice, checkFields, checkWhole } from '../core/checks.js';
import { checking, expected, problem } from '../core/errors.js';
import { Random } from '../core/random.js';
import { checkGridSize } from '../maps/grid/cells.js';
import type { Cell } from '../maps/grid/geometry.js';
import type { GridMap } from '../maps/grid/grid-map.js';
import { Canvas } from './canvas.js';
import { drawDungeon, drawMaze, drawRandom, drawTerrain, drawWarehouse } from './grids.js';

const DRAWINGS = {
  random: drawRandom,
  dungeon: drawDungeon,
  maze: drawMaze,
  warehouse: drawWarehouse,
  terrain: drawTerrain,
};

export type GeneratedKind = keyof typeof DRAWINGS;
export const GENERATED_KINDS = Object.keys(DRAWINGS) as GeneratedKind[];

export interface GenerateOptions {
  /** One side, or `[width, height]`. 256 by default. */
  size?: number | readonly [number, number] | undefined;
  /** 1 by default. */
  seed?: number | undefined;
  /** For `random`, the probability that a cell is a wall. 0.2 by default. */
  density?: number | undefined;
}

const SMALLEST_SIDE = 3;

/** The same kind and options give the same map on every machine. */
export function generate(kind: GeneratedKind, options: GenerateOptions = {}): GridMap {
  return checking('invalid-option', 'generate', () => {
    checkChoice(kind, 'kind', GENERATED_KINDS);
    checkFields(options, ['size', 'seed', 'density']);
    const { size = 256, seed = 1, density } = options;
    const [width, height] = (Array.isArray(size) ? size : [size, size]).map((side) =>
      checkWhole(side, 'size', SMALLEST_SIDE),
    );
    checkGridSize(width, height);
    if (density !== undefined) {
      if (kind !== 'random') throw problem(`density applies to the kind "random", not to "${kind}"`);
      if (!(density >= 0 && density <= 1)) throw expected('density', 'a number from 0 to 1', density);
    }
    const canvas = new Canvas(width, height);
    DRAWINGS[kind](canvas, new Random(checkWhole(seed, 'seed', 0)), density);
    return canvas.toGrid();
  });
}

/** A seeded source of open cells. */
export function randomCells(map: GridMap, seed = 1): () => Cell {
  const { walls } = map.cells;
  if (!walls.includes(0)) throw problem('the map has no open cell');
  const random = new Random(seed);
  return () => {
    for (;;) {
      const index = random.below(walls.length);
      if (!walls[index]) return cellOfIndex(map, index);
    }
  };
}

export function cellOfIndex({ width, placement }: GridMap, index: number): Cell {
  return [placement.firstX + (index % width), placement.firstY + Math.floor(index / width)];
}
