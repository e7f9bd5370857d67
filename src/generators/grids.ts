import { mix, type Random } from '../core/random.js';
import { type Canvas, FLOOR, WALL } from './canvas.js';

/** Each cell is a wall with the given probability. */
export function drawRandom({ cells }: Canvas, random: Random, density = 0.2): void {
  for (let cell = 0; cell < cells.length; cell++) cells[cell] = random.fraction() < density ? WALL : FLOOR;
}

const SMALLEST_PLOT = 8;

/** Splits the map into plots, puts a room in each, and joins the two halves of every split by a corridor. */
export function drawDungeon(canvas: Canvas, random: Random): void {
  /** Returns a cell in one of the plot's rooms. */
  function dig(left: number, top: number, width: number, height: number): [number, number] {
    const longer = Math.max(width, height);
    if (longer < 2 * SMALLEST_PLOT + random.below(SMALLEST_PLOT)) {
      const roomWidth = random.between(Math.ceil(width / 2) - 1, width - 2);
      const roomHeight = random.between(Math.ceil(height / 2) - 1, height - 2);
      const x = left + random.between(1, width - roomWidth - 1);
      const y = top + random.between(1, height - roomHeight - 1);
      canvas.fill(x, y, x + roomWidth - 1, y + roomHeight - 1, FLOOR);
      return [x + random.below(roomWidth), y + random.below(roomHeight)];
    }
    const cut = random.between(SMALLEST_PLOT, longer - SMALLEST_PLOT);
    const first = width === longer ? dig(left, top, cut, height) : dig(left, top, width, cut);
    const second =
      width === longer
        ? dig(left + cut, top, width - cut, height)
        : dig(left, top + cut, width, height - cut);
    canvas.fill(first[0], first[1], second[0], first[1], FLOOR);
    canvas.fill(second[0], first[1], second[0], second[1], FLOOR);
    return random.pick([first, second]);
  }
  dig(0, 0, canvas.width, canvas.height);
}

/** A random depth-first walk, so that exactly one path joins any two cells. */
export function drawMaze({ cells, width, height }: Canvas, random: Random): void {
  const trail = [width + 1];
  cells[trail[0]] = FLOOR;
  while (trail.length > 0) {
    const cell = trail[trail.length - 1];
    const x = cell % width;
    const y = Math.floor(cell / width);
    const inside = [x > 1 && -1, x < width - 3 && 1, y > 1 && -width, y < height - 3 && width];
    const unvisited = inside.filter(
      (step): step is number => step !== false && cells[cell + 2 * step] === WALL,
    );
    if (unvisited.length === 0) trail.pop();
    else {
      const step = random.pick(unvisited);
      cells[cell + step] = cells[cell + 2 * step] = FLOOR;
      trail.push(cell + 2 * step);
    }
  }
}

const AISLE = 2;
const SHELF_DEPTH = 2;

/** Rows of shelves between aisles, cut by cross aisles at seeded distances. */
export function drawWarehouse(canvas: Canvas, random: Random): void {
  const { width, height } = canvas;
  canvas.cells.fill(FLOOR);
  for (let left = AISLE; left + AISLE < width; ) {
    const right = Math.min(left + random.between(8, 16), width - AISLE) - 1;
    for (let top = AISLE; top + SHELF_DEPTH + AISLE <= height; top += SHELF_DEPTH + AISLE) {
      canvas.fill(left, top, right, top + SHELF_DEPTH - 1, WALL);
    }
    left = right + 1 + AISLE;
  }
}

/** From low ground to high: lake, marsh, plain, forest, hill, mountain, peak. */
const BANDS: readonly [top: number, value: number][] = [
  [0.27, WALL],
  [0.33, 4],
  [0.52, FLOOR],
  [0.6, 2],
  [0.68, 3],
  [0.76, 6],
  [1, WALL],
];
const WAVELENGTHS = [48, 24, 12];

/** Bands of cost over a height map of value noise. */
export function drawTerrain({ cells, width }: Canvas, random: Random): void {
  const salts = WAVELENGTHS.map(() => random.below(2 ** 30));
  const totalWeight = WAVELENGTHS.reduce((sum, wavelength) => sum + wavelength);
  for (let cell = 0; cell < cells.length; cell++) {
    let altitude = 0;
    for (const [octave, wavelength] of WAVELENGTHS.entries()) {
      altitude +=
        wavelength * noise((cell % width) / wavelength, Math.floor(cell / width) / wavelength, salts[octave]);
    }
    cells[cell] = BANDS.find(([top]) => altitude / totalWeight <= top)?.[1] ?? WALL;
  }
}

function noise(x: number, y: number, salt: number): number {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const corner = (across: number, down: number): number =>
    (mix(mix(left + across + salt) + top + down) >>> 0) / 2 ** 32;
  const blend = (from: number, to: number, share: number): number =>
    from + (to - from) * share * share * (3 - 2 * share);
  return blend(
    blend(corner(0, 0), corner(1, 0), x - left),
    blend(corner(0, 1), corner(1, 1), x - left),
    y - top,
  );
}
