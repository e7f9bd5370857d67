import { createPlanner } from 'wayfleet';
import { generate, randomCells } from 'wayfleet/generate';
import { measure, printTable, type Row } from '../support/measure.js';

const EDITS = 200;
const REPORTED_EDITS = [2000, 6000, 10_000, 20_000, 30_000];

/** Edits one cell and submits a trip, which is when the snapshot catches up. Only those two calls are timed. */
async function editRun(size: number): Promise<{ run(): Promise<object>; close(): Promise<void> }> {
  const map = generate('dungeon', { size });
  const nextCell = randomCells(map);
  const planner = await createPlanner(map, { workers: 1, expectedTrips: 0 });
  async function run(): Promise<object> {
    let overriddenDuration = 0;
    for (let count = 0; count < EDITS; count++) {
      const cell = nextCell();
      const began = performance.now();
      planner.edit([{ block: cell }]);
      const answer = planner.routes([{ from: cell, to: cell }]);
      overriddenDuration += performance.now() - began;
      if ((await answer)[0].status !== 'blocked-start') throw new Error('the worker did not see the edit');
    }
    return { overriddenDuration };
  }
  return { run, close: () => planner.close() };
}

async function memoryOverTime(): Promise<Row[]> {
  const map = generate('dungeon', { size: 1024 });
  const nextCell = randomCells(map);
  const planner = await createPlanner(map, { workers: 2 });
  await planner.prepared();
  const rows: Row[] = [];
  const batches: Promise<unknown>[] = [];
  for (let count = 1; count <= Math.max(...REPORTED_EDITS); count++) {
    planner.edit([count % 2 ? { block: nextCell() } : { open: [count % 1024, (7 * count) % 1024] }]);
    const batch = planner.routes([{ from: nextCell(), to: nextCell() }]);
    if (batches.push(batch) === 10) await Promise.all(batches.splice(0));
    if (count % 500 === 0) await planner.prepared();
    if (!REPORTED_EDITS.includes(count)) continue;
    const { sharedBytes, requestBytes, scratchBytes } = planner.stats().memory;
    rows.push({
      edits: count,
      'planner MiB': (sharedBytes + requestBytes + scratchBytes) / 2 ** 20,
      'process MiB': process.memoryUsage().rss / 2 ** 20,
    });
  }
  await planner.close();
  return rows;
}

export async function run(): Promise<void> {
  printTable('Memory over edits and batches at 1024 × 1024', await memoryOverTime());
  const [small, large] = [await editRun(512), await editRun(4096)];
  const times = await measure({ small: small.run, large: large.run });
  await Promise.all([small.close(), large.close()]);
  const [at512, at4096] = [times.small, times.large].map((time) => (1000 * time) / EDITS);
  printTable('A one-cell edit', [{ 'µs at 512': at512, 'µs at 4096': at4096, ratio: at4096 / at512 }]);
}
