import { expect, test } from 'vitest';
import { generate, randomCells } from 'wayfleet/generate';
import { collect, plannerFor as ownPlanner } from '../support/harness.js';
import { times } from '../support/random.js';
import { drainAll } from '../support/threads.js';

test.each([1, 2])('a crowd costs one search on each of %i workers', async (workers) => {
  const map = generate('terrain', { size: 150 });
  const planner = await ownPlanner(map, { workers, expectedTrips: 0 });
  const nextCell = randomCells(map);
  const goals = times(2, nextCell);
  const trips = times(600, (index) => ({ from: nextCell(), to: goals[index % 2] }));
  const work = (routes) => routes.reduce((sum, { expansions }) => sum + expansions, 0);
  const alone = work(await planner.routes(trips, { algorithm: 'astar' }));
  // Workers begin on these as they come, so a pause between two crowds that took turns would cost a search.
  const byGoal = goals.flatMap((goal) => trips.filter(({ to }) => to === goal));
  const queue = planner.queue();
  for (const [key, trip] of byGoal.entries()) queue.request(key, trip);
  expect(work((await drainAll(queue)).map(([, route]) => route))).toBeLessThan(alone / 5);
  expect(work(await collect(planner.stream(byGoal)))).toBeLessThan(alone / 5);
  // Timing decides how many of the workers take part in each crowd.
  expect(work(await planner.routes(trips))).toBeLessThanOrEqual(workers * goals.length * 150 ** 2);
});
