import type { GridMap } from 'wayfleet';
import { testLoad } from '../../dist/src/cli/load/load-test.js';
import { loadTerrains } from '../support/inputs.js';
import { printTable, type Row } from '../support/measure.js';

const USUAL_REQUESTS = 200;
const STEP = 50;
const MOST_REQUESTS = 2000;
const WANTED_SHARE = 0.95;

export async function run(): Promise<void> {
  const rows: Row[] = [];
  for (const { name, map } of await loadTerrains<GridMap>()) {
    const shareAt = async (agents: number): Promise<number> =>
      (
        await testLoad(
          map,
          { agents, frames: 300, warmUp: 60, edits: 1, busy: 0.5, seed: 1 },
          { workers: 2 },
          { approximate: true },
        )
      ).answeredByNextFrame;
    const usual = await shareAt(USUAL_REQUESTS);
    let [enough, tooMany] =
      usual >= WANTED_SHARE ? [USUAL_REQUESTS, MOST_REQUESTS + STEP] : [0, USUAL_REQUESTS];
    while (tooMany - enough > STEP) {
      const middle = STEP * Math.round(Math.sqrt(Math.max(enough, STEP) * tooMany) / STEP);
      if ((await shareAt(middle)) >= WANTED_SHARE) enough = middle;
      else tooMany = middle;
    }
    rows.push({
      map: name,
      [`% by next frame at ${USUAL_REQUESTS}`]: 100 * usual,
      'most requests a frame at 95%': enough,
    });
  }
  printTable('Approximate routes with one edit a frame, two workers', rows);
}
