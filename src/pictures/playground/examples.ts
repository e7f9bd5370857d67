// What each scene starts with.
import { type GraphMap, graph, grid, plane } from '../../browser.js';
import { Random } from '../../core/random.js';
import { parseMap } from '../../formats/browser.js';
import { generate } from '../../generators/generate.js';
import { sheetOf } from '../map-sheets.js';
import { spacedOut } from './scenes/scatter.js';
import type { Work } from './work/work.js';

export type Example = Pick<Work, 'map'> & Partial<Work>;

const TOWN_STOPS = 18;
/** As a share of the sheet's width: a marker's width on a phone. */
const TOWN_GAP = 0.065;

export function hills(): Example {
  return { map: generate('terrain', { size: [120, 84], seed: 4 }) };
}

/** A river with two bridges runs through a town, and the exit lies in a yard with one gate. */
function riverMark(x: number, y: number): string {
  const fromBank = Math.abs(x - 54 - 11 * Math.sin(y / 11)) - 6 - 7 * Math.exp(-(((y - 42) / 12) ** 2));
  const fromYard = Math.max(Math.abs(x - 104), Math.abs(y - 42)) - 9;
  if (fromBank < 0) return Math.abs(Math.abs(y - 42) - 26) < 3 ? '=' : '~';
  if (fromYard === 0) return x < 104 && Math.abs(y - 42) < 2 ? '.' : '#';
  if (fromBank < 4 || fromYard < 5) return '.';
  if (Math.sin(x / 9) * Math.sin(y / 8) > 0.6) return 'T';
  return x % 11 > 5 && y % 9 > 4 ? '#' : '.';
}

export function riverTown(): Example {
  const map = grid({
    rows: Array.from({ length: 84 }, (_, y) =>
      Array.from({ length: 120 }, (_, x) => riverMark(x, y)).join(''),
    ),
    legend: { '=': { tag: 'bridge' }, T: { tag: 'forest' }, '~': { tag: 'water' } },
    profiles: {
      infantry: { costs: { water: 'wall', forest: 3 } },
      boat: { costs: { water: 1, bridge: 1 }, others: 'wall' },
    },
  });
  return { map, places: { from: [3, 38], to: [106, 42] } };
}

export async function harbour(): Promise<Example> {
  const response = await fetch(new URL('../../../../scenarios/harbour.osm', import.meta.url));
  const streets = (await parseMap(response, { name: 'harbour.osm' })) as GraphMap;
  // The town is made up, so it is owed to nobody.
  const map = graph({ ...streets.toJSON(), credit: undefined });
  const [sheet, random] = [sheetOf(map), new Random(1)];
  const inside = (side: number): number => side * (0.08 + 0.84 * random.fraction());
  const candidates = Array.from({ length: 10 * TOWN_STOPS }, () =>
    sheet.placeAt([inside(sheet.width), inside(sheet.height)]),
  );
  const [depot, ...stops] = spacedOut(sheet, candidates, [], 1 + TOWN_STOPS, TOWN_GAP * sheet.width);
  return { map, places: { depot, stops }, settings: { 'Stops each': 7 } };
}

export function warehouse(): Example {
  return { map: grid({ ...generate('warehouse', { size: [48, 32] }).toJSON(), moves: 4 }) };
}

export function obstacles(): Example {
  return { map: plane({ ...generate('obstacles', { size: [300, 210] }).toJSON(), margin: 2 }) };
}
