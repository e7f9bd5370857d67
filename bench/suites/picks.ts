import { grid, type Planner } from 'wayfleet';
import { generate, randomCells } from 'wayfleet/generate';
import { createEasystar } from '../peers/easystar.js';
import { costOf, pathLength } from '../support/inputs.js';
import { checked, mean, measure, printTable, type Row } from '../support/measure.js';
import { preparedPlanner } from '../support/runs.js';

const ORDERS = 1000;
const PICKS = 10;
const PEER_ORDERS = 5;
const MIXED = { orders: 360, fewest: 5, most: 40, longSearch: 1000 };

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

/** Rounds with no options, against their tables of costs alone and against a long search. */
async function byDefault(size: [number, number], moves: 4 | 8): Promise<Row> {
  const map = grid({ ...generate('warehouse', { size }).toJSON(), moves });
  const nextCell = randomCells(map);
  const orders = Array.from({ length: MIXED.orders }, (_, index) => ({
    depot: [0, 0],
    stops: Array.from({ length: MIXED.fewest + (index % (MIXED.most - MIXED.fewest + 1)) }, () => ({
      at: nextCell(),
    })),
  }));
  const planner = await preparedPlanner(map, { workers: 2 });
  async function totalCost(options = {}): Promise<number> {
    let total = 0;
    for await (const plan of planner.tours(orders, options)) {
      if (plan.error) throw plan.error;
      total += plan.cost;
    }
    return total;
  }
  const times = await measure({
    tables: () =>
      Promise.all(orders.map(({ depot, stops }) => planner.matrix([depot, ...stops.map(({ at }) => at)]))),
    tours: () => totalCost(),
  });
  const [usual, long] = [await totalCost(), await totalCost({ iterations: MIXED.longSearch })];
  await planner.close();
  return {
    warehouse: size.join(' × '),
    moves,
    'tables ms': times.tables,
    'tours ms': times.tours,
    'tours ÷ tables': times.tours / times.tables,
    '% above a long search': 100 * (usual / long - 1),
  };
}

export async function run(): Promise<void> {
  printTable(`${ORDERS} orders of ${PICKS} picks in a 300 × 400 warehouse`, [
    await compare(4),
    await compare(8),
  ]);
  printTable(`${MIXED.orders} orders of ${MIXED.fewest} to ${MIXED.most} picks, with no options`, [
    await byDefault([60, 100], 8),
    await byDefault([300, 400], 4),
  ]);
}
