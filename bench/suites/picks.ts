import { grid, type Planner } from 'wayfleet';
import { generate, randomCells } from 'wayfleet/generate';
import { createEasystar } from '../peers/easystar.js';
import { costOf, pathLength } from '../support/inputs.js';
import { checked, mean, measure, printTable, type Row } from '../support/measure.js';
import { preparedPlanner } from '../support/runs.js';

const ORDERS = 1000;
const PICKS = 10;
const PEER_ORDERS = 5;

async function compare(moves: 4 | 8): Promise<Row> {
  const map = grid({ ...generate('warehouse', { size: [300, 400] }).toJSON(), moves });
  const nextCell = randomCells(map);
  const orders = Array.from({ length: ORDERS }, () => ({
    depot: [0, 0],
    stops: Array.from({ length: PICKS }, () => ({ at: nextCell() })),
  }));
  const solveAll = (planner: Planner): (() => unknown) =>
    checked(
      async () => {
        const plans = [];
        for await (const plan of planner.tours(orders)) plans.push(plan);
        return plans;
      },
      (plans) => {
        const isWhole = ({ exact, cost, rounds: [{ stops, legs }] }): boolean =>
          exact &&
          stops.length === PICKS &&
          Math.abs(legs.map(costOf).reduce((sum, leg) => sum + leg) - cost) < 1e-6;
        if (plans.length !== ORDERS || !plans.every(isWhole))
          throw new Error('a plan is not exact, or its legs do not add up');
      },
    );
  const { find } = createEasystar(map);
  // Each pair once, since the warehouse is the same both ways.
  const findDistances = ({ depot, stops }): unknown =>
    [depot, ...stops.map(({ at }) => at)].map((from, index, places) =>
      places.slice(0, index).map((to) => find(from, to)),
    );
  const [one, two] = [await preparedPlanner(map), await preparedPlanner(map, { workers: 2 })];
  const times = await measure({
    peer: () => orders.slice(0, PEER_ORDERS).map(findDistances),
    one: solveAll(one),
    two: solveAll(two),
  });
  const picked = orders[0].stops.map(({ at }) => at);
  const cheapest = await one.matrix(picked);
  const isLonger = picked.flatMap((from, row) =>
    picked
      .slice(0, row)
      .map((to, column) => Number(pathLength(find(from, to) ?? []) > cheapest.get(row, column) + 1e-6)),
  );
  await Promise.all([one.close(), two.close()]);
  return {
    moves,
    'easystarjs ms an order': times.peer / PEER_ORDERS,
    'its % not cheapest': 100 * mean(isLonger),
    'wayfleet ms an order': times.one / ORDERS,
    ratio: times.peer / PEER_ORDERS / (times.one / ORDERS),
    'speed of two workers ÷ one': times.one / times.two,
  };
}

export async function run(): Promise<void> {
  printTable(`${ORDERS} orders of ${PICKS} picks in a 300 × 400 warehouse`, [
    await compare(4),
    await compare(8),
  ]);
}
