import { formatPng } from '../formats/output/png.js';
import type { GridMap } from '../maps/grid/model/grid-map.js';
import { type GridSheet, SHADES } from './grid-sheet.js';
import { channelsOf } from './looks.js';
import type { Patch, Sheet } from './sheet.js';
import { element } from './svg.js';
import type { DrawableMap } from './types.js';

/** A grid with more runs of like cells than this is drawn as an image, to keep the file small. */
const MOST_RUNS = 25_000;
const LONGEST_IMAGE_SIDE = 1200;

function needsImage({ width, placement }: GridMap, { shades }: GridSheet): boolean {
  let runs = 0;
  for (let index = 0; index < shades.length && runs <= MOST_RUNS; index++) {
    if (placement.stagger) runs += 4;
    else if (index % width === 0 || shades[index] !== shades[index - 1]) runs++;
  }
  return runs > MOST_RUNS;
}

function imageOf(map: GridMap, { shades, width: sheetWidth, height: sheetHeight }: GridSheet): string {
  const step = Math.ceil(Math.max(map.width, map.height) / LONGEST_IMAGE_SIDE);
  const [width, height] = [Math.ceil(map.width / step), Math.ceil(map.height / step)];
  // A pixel shows the dearest of its cells, so that thin walls stay visible.
  const data = new Uint8Array(width * height);
  for (let index = 0; index < shades.length; index++) {
    const pixel = Math.floor(index / map.width / step) * width + Math.floor((index % map.width) / step);
    data[pixel] = Math.max(data[pixel], shades[index]);
  }
  const palette = SHADES.map(channelsOf);
  const bytes = Array.from(formatPng(data, width, palette), (byte) => String.fromCharCode(byte));
  const href = `data:image/png;base64,${btoa(bytes.join(''))}`;
  return element('image', {
    width: sheetWidth,
    height: sheetHeight,
    preserveAspectRatio: 'none',
    style: 'image-rendering:pixelated',
    href,
  });
}

/** The map's markup in the sheet's own units, and the patches that the legend should name. */
export function drawBackdrop(
  map: DrawableMap | null,
  sheet: Sheet,
  scale: number,
): { markup: string[]; patches: Patch[] } {
  const isImage = map?.kind === 'grid' && needsImage(map, sheet as GridSheet);
  const patches = isImage ? (sheet as GridSheet).overlay() : sheet.patches();
  const isSquare = map?.kind === 'grid' && !map.placement.stagger;
  const paths = patches
    .filter(({ path }) => path)
    .map(({ path, colour, isLine }) =>
      isLine
        ? element('path', {
            d: path,
            fill: 'none',
            stroke: colour,
            'stroke-width': String((map?.kind === 'grid' ? 3 : 1.2) / scale),
          })
        : element('path', { d: path, fill: colour, 'shape-rendering': isSquare ? 'crispEdges' : undefined }),
    );
  return { markup: isImage ? [imageOf(map, sheet as GridSheet), ...paths] : paths, patches };
}
