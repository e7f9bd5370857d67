import { createPlanner, grid } from 'wayfleet';

const workers = [];
globalThis.Worker = class extends Worker {
  constructor(...parameters) {
    super(...parameters);
    workers.push(this);
  }
};

const plain = (route) => ({ ...route, error: route.error?.message, path: route.path?.cells() });

/** Plays rounds of edits with a batch, a stream and frame requests in each, and loses a worker on the way. */
globalThis.play = async (description, rounds) => {
  const planner = await createPlanner(grid({ ...description }), { workers: 2 });
  const queue = planner.queue();
  const results = [];
  for (const [index, { edits, trips }] of rounds.entries()) {
    if (index % 3 === 0) await planner.prepared();
    planner.edit(edits);
    const batch = planner.routes(trips);
    if (index === 4) workers[0].terminate();
    const routes = [];
    for await (const route of planner.stream(trips, { ordered: true })) routes.push(route);
    const queued = [];
    for (const [key, trip] of trips.entries()) queue.request(key, trip);
    while (queue.pending > 0) {
      await new Promise(requestAnimationFrame);
      queue.drain((key, route) => (queued[key] = route));
    }
    results.push([await batch, routes, queued].map((list) => list.map(plain)));
  }
  while (planner.stats().replacedWorkers === 0) await new Promise(requestAnimationFrame);
  const stats = planner.stats();
  await planner.close();
  return { results, stats };
};
