import { checking, expected, inputError, show } from '../../core/errors.js';
import { checkGridSize } from '../../maps/grid/model/cells.js';
import type { Barrier, GridOptions } from '../../maps/grid/types.js';
import type { LineBlock } from '../lines.js';
import type { TripEntry } from '../problems/entries.js';
import { splitLines } from '../text.js';
import type { AnyMap } from '../types.js';

const LEGEND = { G: 1, S: 1, E: 1, '@': 'wall', O: 'wall', T: 'wall', W: 1 } as const;
const LAND = new Set('.GSE');
const UNKNOWN_MARK = /[^.GSE@OTW]/;

export function parseMovingAiMap(text: string): GridOptions {
  const lines = splitLines(text)
    .map((line, index) => ({ text: line.trim().toUpperCase(), place: `line ${index + 1}` }))
    .filter((line) => line.text !== '');
  const headerEnd = lines.findIndex((line) => line.text === 'MAP');
  const header = headerEnd < 0 ? lines.slice(0, 4) : lines.slice(0, headerEnd);
  const [height, width] = ['height', 'width'].map((name) => {
    const line = header.find((candidate) => candidate.text.startsWith(name.toUpperCase()));
    if (!line) throw inputError(`the header gives no ${name}`);
    const value = line.text.slice(name.length).trim();
    if (!/^\d+$/.test(value)) throw expected(`${line.place}: ${name}`, 'a whole number', value);
    return Number(value);
  });
  checking('invalid-file', 'header', () => checkGridSize(width, height));
  if (headerEnd < 0) throw inputError('the line "map" is missing after the header');
  const rows = lines.slice(headerEnd + 1);
  for (const { text: row, place } of rows) {
    const unknown = UNKNOWN_MARK.exec(row);
    if (unknown) {
      throw inputError(
        `${place}, column ${unknown.index + 1}: unknown mark ${show(unknown[0])}; expected . G S E @ O T or W`,
      );
    }
    if (row.length !== width)
      throw inputError(`${place} has ${row.length} cells, but the header says width ${width}`);
  }
  if (rows.length !== height) {
    const { place } = lines[lines.length - 1];
    throw inputError(
      `the map ends at ${place} after ${rows.length} rows, but the header says height ${height}`,
    );
  }
  const drawing = rows.map((row) => row.text);
  return { rows: drawing, legend: LEGEND, barriers: shoresOf(drawing) };
}

/** Water can be crossed and left, but not entered from land. */
function shoresOf(rows: readonly string[]): Barrier[] {
  const barriers: Barrier[] = [];
  for (const [y, row] of rows.entries()) {
    for (let x = row.indexOf('W'); x >= 0; x = row.indexOf('W', x + 1)) {
      for (let fromY = y - 1; fromY <= y + 1; fromY++) {
        for (let fromX = x - 1; fromX <= x + 1; fromX++)
          if (LAND.has(rows[fromY]?.[fromX])) barriers.push({ from: [fromX, fromY], to: [x, y] });
      }
    }
  }
  return barriers;
}

export const SCENARIO_HEADER = /^version\s+[\d.]+$/i;

/** Some files give lengths with only two decimals. */
const SCENARIO_TOLERANCE = 0.006;
const SCENARIO_NUMBERS = ['start x', 'start y', 'goal x', 'goal y', 'length'];
const SCENARIO_COLUMNS = 9;

export function parseScenarioLines({ first, lines }: LineBlock): TripEntry[] {
  return lines.flatMap((line, index) => {
    const text = line.trim();
    if (text === '' || SCENARIO_HEADER.test(text)) return [];
    const place = `line ${first + index}`;
    const cells = text.split(text.includes('\t') ? /\s*\t\s*/ : /\s+/);
    if (cells.length < SCENARIO_COLUMNS) {
      throw inputError(`${place} has ${cells.length} columns, but a scenario line has ${SCENARIO_COLUMNS}`);
    }
    // Counted from the end, since a map's name may hold spaces.
    const [fromX, fromY, toX, toY, best] = cells.slice(-SCENARIO_NUMBERS.length).map((cell, column) => {
      if (!Number.isFinite(Number(cell)))
        throw expected(`${place}: ${SCENARIO_NUMBERS[column]}`, 'a number', cell);
      return Number(cell);
    });
    const mapSize = cells.slice(-SCENARIO_NUMBERS.length - 2, -SCENARIO_NUMBERS.length).map(Number);
    return {
      trip: { from: [fromX, fromY], to: [toX, toY] },
      place,
      best,
      tolerance: SCENARIO_TOLERANCE,
      mapSize,
    };
  });
}

/** A scenario's trips and lengths mean nothing on another map. */
export function checkScenarioMap({ mapSize, place }: TripEntry, map: AnyMap): void {
  if (!mapSize?.every((side) => side > 0) || map.kind !== 'grid') return;
  if (mapSize[0] !== map.width || mapSize[1] !== map.height) {
    throw inputError(
      `${place}: the scenario is for a map of ${mapSize.join(' × ')} cells, but this map has ${map.width} × ${map.height}; give the map that it names`,
    );
  }
}
