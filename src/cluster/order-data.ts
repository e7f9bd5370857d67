import { type Fields, isObject } from '../core/checks.js';
import { endsOf } from '../planner/tours/replanning/driven-legs.js';
import type { Plan } from '../planner/tours/types.js';

/** Changes the objects of a list. Whatever has another shape is left for the planner to refuse. */
function mapObjects(list: unknown, change: (entry: Fields) => Fields): unknown {
  return Array.isArray(list) ? list.map((entry) => (isObject(entry) ? change(entry) : entry)) : list;
}

/** Rounds without the paths and data that a plan's own have, and that no server reads. */
export function bareRounds(rounds: unknown): unknown {
  return mapObjects(rounds, (round) => ({
    ...round,
    legs: mapObjects(round.legs, (leg) => ({ cost: leg.cost, distance: leg.distance, points: endsOf(leg) })),
    stops: mapObjects(round.stops, (visit) => ({ ...visit, data: undefined })),
  }));
}

/** The `data` of orders may be anything, so it stays with the sender and a number travels in its place. */
export class OrderData {
  /** By the position of each problem that has been sent and not yet answered. */
  private readonly kept: Map<number, unknown[]> = new Map();
  private sent = 0;

  detach(problem: unknown): unknown {
    const values: unknown[] = [];
    this.kept.set(this.sent++, values);
    if (!isObject(problem)) return problem;
    const [stops, shipments] = [problem.stops, problem.shipments].map((orders) =>
      mapObjects(orders, (order) =>
        order.data === undefined ? order : { ...order, data: values.push(order.data) - 1 },
      ),
    );
    return { ...problem, stops, shipments };
  }

  attach({ index, rounds = [], unassigned = [] }: Partial<Plan> & { index: number }): void {
    const values = this.kept.get(index) ?? [];
    this.kept.delete(index);
    for (const order of [...rounds.flatMap(({ stops }) => stops), ...unassigned])
      if (order.data !== undefined) order.data = values[order.data as number];
  }
}
