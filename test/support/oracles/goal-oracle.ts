// The rules of goals, by brute force over every cell. It shares no code with the product.
import { expect } from 'vitest';
import { expectClose } from './grid-oracle.js';

const cellsOf = ([left, top, width = 1, height = 1]) =>
  Array.from({ length: width * height }, (_, index) => [
    left + (index % width),
    top + Math.floor(index / width),
  ]);
const isIn = ([x, y], [left, top, width = 1, height = 1]) =>
  x >= left && y >= top && x < left + width && y < top + height;

export class GoalOracle {
  /** `ground` is a `GridOracle`, or one for hexagons. */
  constructor(ground) {
    this.ground = ground;
  }

  /** The cheapest cost of every cell that can be reached, by relaxing steps until none gains. */
  reach(from, size = 1) {
    const costs = new Map(
      this.ground.fits(from, size) ? [[`${from}`, { at: from, heading: '', cost: 0 }]] : [],
    );
    const queue = new Set(costs.keys());
    for (const key of queue) {
      queue.delete(key);
      for (const next of this.ground.successors(costs.get(key), { size })) {
        if (next.cost >= (costs.get(`${next.at}`)?.cost ?? Infinity) - 1e-12) continue;
        costs.set(`${next.at}`, next);
        queue.add(`${next.at}`);
      }
    }
    return [...costs.values()];
  }

  distance(from, to) {
    if (!this.ground.stagger) return Math.hypot(to[0] - from[0], to[1] - from[1]);
    const [[x, y], [toX, toY]] = [this.ground.centre(from), this.ground.centre(to)];
    const [along, across] = this.ground.stagger.endsWith('r') ? [toX - x, toY - y] : [toY - y, toX - x];
    const lines = Math.abs(across) / Math.sqrt(0.75);
    return Math.round(lines + Math.max(0, Math.abs(along) - lines / 2));
  }

  /** The cells that a line touches, in groups that it comes to at once. */
  touched(from, to) {
    const { ground } = this;
    const [left, top] = [0, 1].map((axis) => Math.min(from[axis], to[axis]) - 1);
    const around = cellsOf([left, top, ...[0, 1].map((axis) => Math.abs(to[axis] - from[axis]) + 3)]);
    if (ground.stagger) {
      const steps = this.distance(from, to);
      const [start, end] = [ground.centre(from), ground.centre(to)];
      return Array.from({ length: steps }, (_, step) => {
        const point = start.map((value, axis) => value + ((step + 1) / steps) * (end[axis] - value));
        const gaps = around.map((cell) =>
          Math.hypot(...ground.centre(cell).map((at, axis) => at - point[axis])),
        );
        const closest = around.filter((_, index) => gaps[index] < Math.min(...gaps) + 1e-9);
        return closest.some((cell) => ground.contains(cell))
          ? closest.filter((cell) => ground.contains(cell))
          : closest;
      });
    }
    const entry = (cell) =>
      Math.max(
        ...[0, 1].map((axis) => (Math.abs(cell[axis] - from[axis]) - 0.5) / Math.abs(to[axis] - from[axis])),
      );
    const cells = around.filter((cell) => ground.shareIn(from, to, cell) >= 0);
    const times = [...new Set(cells.map(entry))].sort((first, second) => first - second);
    return times.map((time) => cells.filter((cell) => entry(cell) === time));
  }

  /** Whether nothing but the goal's own walls stand between. */
  sees(from, to, goal) {
    for (const group of isIn(from, goal) ? [] : this.touched(from, to)) {
      if (group.some((cell) => !isIn(cell, goal) && !this.ground.fits(cell))) return false;
      const entered = group.filter(
        (cell) => this.ground.stagger || this.ground.shareIn(from, to, cell) > 1e-12,
      );
      if (entered.every((cell) => isIn(cell, goal))) return true;
    }
    return true;
  }

  gap(place, goal, size = 1) {
    const [own, theirs] = [cellsOf([...place, size, size]), cellsOf(goal)];
    return Math.min(...own.flatMap((cell) => theirs.map((other) => this.distance(cell, other))));
  }

  hasArrived(place, goal, { within, inSight, size = 1 }) {
    if (within === undefined) return isIn(place, goal);
    const margin = Math.ceil(within) + size;
    if (
      !isIn(place, [
        goal[0] - margin,
        goal[1] - margin,
        (goal[2] ?? 1) + 2 * margin,
        (goal[3] ?? 1) + 2 * margin,
      ])
    )
      return false;
    return cellsOf([...place, size, size]).some((cell) =>
      cellsOf(goal).some(
        (other) => this.distance(cell, other) <= within + 1e-9 && (!inSight || this.sees(cell, other, goal)),
      ),
    );
  }

  /** The right status and cost, and whether a route may end at a place for a goal. `reached` is from `reach`. */
  answer(trip, reached) {
    const { ground } = this;
    const { size = 1, within, nearest, maxCost = Infinity } = trip;
    const goals = trip.toAny ?? [trip.to];
    const needed = !nearest && within === undefined && goals.length > 0 ? goals.flatMap(cellsOf) : undefined;
    if (needed?.every((cell) => !ground.contains(cell))) return { status: 'outside' };
    if (reached.length === 0) return { status: 'blocked-start' };
    if (needed?.every((cell) => !ground.fits(cell, size))) return { status: 'blocked-goal' };
    const least = (states) => Math.min(...states.map(({ cost }) => cost));
    const cost = least(reached.filter(({ at }) => goals.some((goal) => this.hasArrived(at, goal, trip))));
    if (cost <= maxCost && cost < Infinity)
      return { status: 'found', cost, mayEnd: (place, goal) => this.hasArrived(place, goal, trip) };
    if (!nearest || goals.length === 0) return { status: cost < Infinity ? 'limit-reached' : 'unreachable' };
    const affordable = reached.filter(({ cost }) => cost <= maxCost);
    const gaps = affordable.map(({ at }) => Math.min(...goals.map((goal) => this.gap(at, goal, size))));
    const gap = Math.min(...gaps) + 1e-9;
    return {
      status: 'partial',
      cost: least(affordable.filter((_, index) => gaps[index] <= gap)),
      mayEnd: (place, goal) => this.gap(place, goal, size) <= gap,
    };
  }

  check(trip, route, reached) {
    const { ground } = this;
    const { status, cost, mayEnd } = this.answer(trip, reached);
    const label = JSON.stringify(trip);
    expect(route.status, label).toBe(status);
    if (!mayEnd) return status;
    const cells = route.path.cells();
    expect(cells[0], label).toEqual(trip.from);
    expect(mayEnd(cells.at(-1), trip.to ?? trip.toAny[route.goal]), label).toBe(true);
    expect(route.cost, label).toBeLessThanOrEqual((trip.maxCost ?? Infinity) + 1e-6);
    if (!trip.smooth && ground.links.length === 0) expectClose(route.cost, ground.priceOf(cells, trip));
    if (!trip.smooth) expect(route.cost, label).toBeGreaterThanOrEqual(cost * (1 - 1e-6));
    expect(route.cost, label).toBeLessThanOrEqual(cost * (trip.approximate ? 1.5 : 1 + 1e-6));
    return status;
  }
}
