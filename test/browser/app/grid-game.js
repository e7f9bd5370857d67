import { createPlanner, createPool, grid } from 'wayfleet/grid';

const plain = (route) => ({ ...route, error: route.error?.message, path: route.path?.cells() });

async function walk(pool) {
  const planner = await createPlanner(grid({ rows: ['..#..', '..#..', '.....'] }), { pool });
  const crowd = planner.crowd();
  crowd.add('scout', { at: [0, 0] });
  crowd.send(['scout'], { to: [4, 0] });
  const events = [];
  while (events.length === 0) {
    await crowd.step(1 / 2);
    crowd.drain((_, event) => events.push(event));
  }
  return { events, at: crowd.agent('scout').at.map((value) => Math.abs(Math.round(value))) };
}

/** Plays rounds of edits, with each trip in a batch, at once and in a frame. Then a crowd walks. */
globalThis.play = async (description, rounds, options) => {
  const pool = createPool({ workers: 2, ...options });
  const planner = await createPlanner(grid(description), { pool });
  await planner.prepared({ for: [{}, { approximate: true }] });
  const ready = planner.stats().indexes.flatMap(({ name, state }) => (state === 'ready' ? name : []));
  const queue = planner.queue();
  const results = [];
  for (const { edits, trips } of rounds) {
    planner.edit(edits);
    const queued = [];
    for (const [key, trip] of trips.entries()) queue.request(key, trip);
    const lists = [trips.map((trip) => planner.routeSync(trip)), await planner.routes(trips), queued];
    while (queue.pending > 0) {
      await new Promise(requestAnimationFrame);
      queue.drain((key, route) => (queued[key] = route));
    }
    results.push(lists.map((list) => list.map(plain)));
  }
  const outcome = { results, ready, sharedMemory: planner.stats().sharedMemory, crowd: await walk(pool) };
  await pool.close();
  return outcome;
};
