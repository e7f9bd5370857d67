import type { Arrays } from '../../../core/arrays.js';
import type { PackedMap } from '../../map-file.js';
import { MAP_FORMAT } from '../../map-file.js';
import type { GridFile, GridOptions, LegendEntry } from '../types.js';
import type { GridCells, GridParts, GridRules } from './grid-parts.js';
import type { Placement } from './placement.js';

const LAYER_PREFIX = 'layer:';
const SPARE_MARKS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** A drawing where that loses nothing, and flat arrays otherwise. */
export function toGridFile({ cells, rules }: GridParts, placement: Placement): GridFile {
  const { width, height, walls, costs, tags, layers } = cells;
  const { names } = rules.tags;
  const content = draw(cells, names) ?? {
    width,
    height,
    walls: Array.from(walls),
    costs: costs && Array.from(costs),
    ...(tags && names.length > 1 && { tags: Array.from(tags) }),
  };
  return fileWith(content, layers, rules, placement);
}

/** The fields of a map file, with the cells and layers as columns. */
export function packGrid({ cells, rules }: GridParts, placement: Placement): PackedMap {
  const { width, height, walls, costs, tags, layers = [] } = cells;
  const columns: Arrays = {
    walls,
    ...(costs && { costs }),
    ...(tags && rules.tags.names.length > 1 && { tags }),
  };
  for (const [name, values] of layers) columns[LAYER_PREFIX + name] = values;
  return { fields: fileWith({ width, height }, undefined, rules, placement), columns };
}

/** The description that `grid()` takes. */
export function unpackGrid(fields: object, { walls, costs, tags, ...others }: Arrays): object {
  const layers = Object.entries(others).map(([name, values]) => [name.slice(LAYER_PREFIX.length), values]);
  return { ...fields, walls, costs, tags, layers: Object.fromEntries(layers) };
}

function fileWith(
  content: Pick<GridOptions, 'rows' | 'width' | 'height'>,
  layers: GridCells['layers'],
  rules: GridRules,
  placement: Placement,
): GridFile {
  const {
    moves,
    corners,
    barriers,
    links,
    things,
    tags: { names },
  } = rules;
  const profiles = rules.profiles.toJSON();
  const world = {
    ...(names.length > 1 && { tagNames: [...names] }),
    ...(profiles && { profiles }),
    ...(layers?.size && {
      layers: Object.fromEntries(Array.from(layers, ([name, values]) => [name, Array.from(values)])),
    }),
    ...(things.length > 0 && { things }),
  };
  return {
    kind: 'grid',
    format: MAP_FORMAT,
    moves,
    corners,
    ...placement.toJSON(),
    ...content,
    ...(barriers.length > 0 && { barriers }),
    ...(links.length > 0 && { links }),
    ...world,
  };
}

function draw(
  { width, height, walls, costs, tags }: GridCells,
  tagNames: readonly (string | null)[],
): Pick<GridOptions, 'rows' | 'legend'> | undefined {
  /** By tag, then by cost. */
  const marks = [new Map(Array.from('.23456789', (mark, index) => [index + 1, mark])).set(Infinity, '#')];
  const legend: Record<string, LegendEntry> = {};
  const rows: string[] = [];
  const row: string[] = new Array(width);
  for (let y = 0, index = 0; y < height; y++) {
    for (let x = 0; x < width; x++, index++) {
      const beneath = costs?.[index] ?? 1;
      if (walls[index] && beneath !== 1) return undefined;
      const cost = walls[index] ? Infinity : beneath;
      const number = tags?.[index] ?? 0;
      marks[number] ??= new Map();
      if (!marks[number].has(cost)) {
        const mark = SPARE_MARKS[Object.keys(legend).length];
        if (!mark) return undefined;
        marks[number].set(cost, mark);
        const tag = tagNames[number];
        legend[mark] =
          tag === null ? cost : { tag, ...(cost !== 1 && { cost: walls[index] ? 'wall' : cost }) };
      }
      row[x] = marks[number].get(cost) as string;
    }
    rows.push(row.join(''));
  }
  return Object.keys(legend).length > 0 ? { legend, rows } : { rows };
}
