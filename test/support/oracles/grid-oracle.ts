// A slow and plain statement of the grid rules. It shares no code with the product.
import { expect } from 'vitest';

const SIDES_NEEDED = { avoid: 2, cut: 1, squeeze: 0 };
const same = (first, second) => first[0] === second[0] && first[1] === second[1];

/** It runs some million times, and a call of `expect` is slow. */
export function expectClose(actual, wanted) {
  const isClose = wanted === Infinity ? actual === wanted : Math.abs(actual - wanted) <= 1e-6 * wanted;
  if (!isClose) expect.fail(`${actual} against ${wanted}`);
}

export class GridOracle {
  /** `costs` is a list of rows, with Infinity for a wall. */
  constructor({ costs, moves = 8, corners = 'avoid', barriers = [], links = [] }) {
    Object.assign(this, { moves, corners, barriers, links, width: costs[0].length, height: costs.length });
    this.walls = costs.map((row) => row.map((cost) => cost === Infinity));
    this.costs = costs.map((row) => row.map((cost) => (cost === Infinity ? 1 : cost)));
  }

  copy() {
    return Object.assign(Object.create(GridOracle.prototype), structuredClone({ ...this }));
  }

  edit(edits) {
    for (const edit of edits) {
      const [left, top, width = 1, height = 1] = edit.block ?? edit.open ?? edit.paint;
      for (let y = top; y < top + height; y++) {
        for (let x = left; x < left + width; x++) {
          if (edit.paint && edit.cost < Infinity) this.costs[y][x] = edit.cost;
          else this.walls[y][x] = !edit.open;
        }
      }
    }
  }

  contains([x, y]) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  covered([x, y], size) {
    const cells = [];
    for (let down = 0; down < size; down++)
      for (let across = 0; across < size; across++) cells.push([x + across, y + down]);
    return cells;
  }

  fits(place, size = 1) {
    if (size === 1) return this.walls[place[1]]?.[place[0]] === false;
    return this.covered(place, size).every((cell) => this.fits(cell));
  }

  isBarred(from, to) {
    return this.barriers.some(
      (barrier) =>
        (same(barrier.from, from) && same(barrier.to, to)) ||
        (barrier.bothWays && same(barrier.from, to) && same(barrier.to, from)),
    );
  }

  crossesBarrier(from, to) {
    const isBeside = (barrier) =>
      Math.abs(barrier.from[0] - from[0]) <= 1 && Math.abs(barrier.from[1] - from[1]) <= 1;
    if (!this.barriers.some(isBeside)) return false;
    const [[x, y], [toX, toY]] = [from, to];
    if (this.isBarred([x, y], [toX, toY])) return true;
    if (x === toX || y === toY) return false;
    const detours = [
      [toX, y],
      [x, toY],
    ];
    return detours.some((side) => this.isBarred([x, y], side) || this.isBarred(side, [toX, toY]));
  }

  /** The cost of one step between neighbours, or Infinity. */
  step(from, to, size = 1) {
    const across = to[0] - from[0];
    const down = to[1] - from[1];
    if (Math.max(Math.abs(across), Math.abs(down)) !== 1 || !this.fits(to, size)) return Infinity;
    if (across !== 0 && down !== 0) {
      const openSides = Number(this.fits([to[0], from[1]], size)) + Number(this.fits([from[0], to[1]], size));
      if (this.moves === 4 || openSides < SIDES_NEEDED[this.corners]) return Infinity;
    }
    const isStopped = (cell) => this.crossesBarrier(cell, [cell[0] + across, cell[1] + down]);
    if (this.barriers.length > 0 && this.covered(from, size).some(isStopped)) return Infinity;
    return (across && down ? Math.SQRT2 : 1) * this.costAt(to, size);
  }

  /** A large unit pays for the dearest cell that it covers. */
  costAt(place, size) {
    if (size === 1) return this.costs[place[1]][place[0]];
    return Math.max(...this.covered(place, size).map(([x, y]) => this.costs[y][x]));
  }

  /** Every way on from a state. A link leaves the unit with no heading. */
  successors({ at, heading, cost }, { size = 1, turnCost = 0 }) {
    const states = this.links
      .filter((link) => same(link.from, at) && this.fits(link.to, size))
      .map((link) => ({ at: link.to, heading: '', cost: cost + link.cost }));
    for (let index = 0; index < 9; index++) {
      const next = [at[0] + (index % 3) - 1, at[1] + Math.floor(index / 3) - 1];
      const turn = heading !== '' && heading !== index ? turnCost : 0;
      states.push({
        at: next,
        heading: turnCost ? index : '',
        cost: cost + this.step(at, next, size) + turn,
      });
    }
    return states.filter((state) => state.cost < Infinity);
  }

  /** Dijkstra's search with a sorted list: the cheapest state in every reachable cell. */
  reach(from, trip = {}) {
    const cellOf = ({ at }) => at[1] * this.width + at[0];
    const keyOf = (state) => 10 * cellOf(state) + (state.heading === '' ? 9 : state.heading);
    const [best, offered, open] = [new Map(), new Map(), []];
    const offer = (state) => {
      if (offered.get(keyOf(state))?.cost <= state.cost) return;
      offered.set(keyOf(state), state);
      open.splice(open.findLastIndex(({ cost }) => cost >= state.cost) + 1, 0, state);
    };
    if (this.fits(from, trip.size)) offer({ at: from, heading: '', cost: 0 });
    while (open.length > 0) {
      const state = open.pop();
      if (offered.get(keyOf(state)) !== state) continue;
      if (!best.has(cellOf(state))) best.set(cellOf(state), state);
      for (const next of this.successors(state, trip)) offer(next);
    }
    return [...best.values()];
  }

  /** The cheapest cost of every reachable cell, keyed by "x,y". */
  costsFrom(from, trip) {
    return new Map(this.reach(from, trip).map(({ at, cost }) => [`${at}`, cost]));
  }

  /** The right status and cost, with the cells where a route may end. */
  answer(trip) {
    const { from, size = 1, within, nearest } = trip;
    const goals = trip.toAny ?? [trip.to];
    if (!this.contains(from)) return { status: 'outside' };
    const needsOpenGoal = !nearest && within === undefined;
    if (needsOpenGoal && goals.length > 0 && !goals.some((goal) => this.contains(goal)))
      return { status: 'outside' };
    if (!this.fits(from, size)) return { status: 'blocked-start' };
    if (needsOpenGoal && goals.length > 0 && !goals.some((goal) => this.fits(goal, size)))
      return { status: 'blocked-goal' };
    const gapFrom = (cells) => {
      let least = Infinity;
      for (const cell of cells)
        for (const goal of goals)
          least = Math.min(least, (goal[0] - cell[0]) ** 2 + (goal[1] - cell[1]) ** 2);
      return least;
    };
    const reached = this.reach(from, trip).map(({ at, cost }) => {
      return { at, cost, gap: gapFrom(this.covered(at, size)), isThere: gapFrom([at]) === 0 };
    });
    let ends = reached.filter(({ gap, isThere }) => (within === undefined ? isThere : gap <= within ** 2));
    const status = ends.length > 0 ? 'found' : nearest && goals.length > 0 ? 'partial' : 'unreachable';
    if (status === 'unreachable') return { status };
    if (status === 'partial') {
      const least = Math.min(...reached.map(({ gap }) => gap));
      ends = reached.filter(({ gap }) => gap === least);
    }
    return { status, cost: Math.min(...ends.map(({ cost }) => cost)), ends: ends.map(({ at }) => `${at}`) };
  }

  /** The cheapest way to take exactly these cells, or Infinity if a step is illegal. */
  priceOf(cells, trip = {}) {
    let states = this.fits(cells[0], trip.size) ? [{ at: cells[0], heading: '', cost: 0 }] : [];
    for (const cell of cells.slice(1)) {
      const next = states.flatMap((state) => this.successors(state, trip)).filter(({ at }) => same(at, cell));
      next.sort((first, second) => second.cost - first.cost);
      states = [...new Map(next.map((state) => [state.heading, state])).values()];
    }
    return Math.min(...states.map(({ cost }) => cost));
  }

  /** The share of a segment that lies in a cell's closed square, or -1 if they do not touch. */
  shareIn([x, y], [toX, toY], cell) {
    let [enter, leave] = [0, 1];
    for (const [start, change, centre] of [
      [x, toX - x, cell[0]],
      [y, toY - y, cell[1]],
    ]) {
      if (change === 0 && start !== centre) return -1;
      if (change === 0) continue;
      const sides = [(centre - 0.5 - start) / change, (centre + 0.5 - start) / change];
      enter = Math.max(enter, Math.min(...sides));
      leave = Math.min(leave, Math.max(...sides));
    }
    return leave >= enter ? leave - enter : -1;
  }

  /** What a straight segment costs by its length in each cell; Infinity if it touches a wall or crosses a barrier. */
  lineCost(from, to, size = 1) {
    const cells = this.covered([0, 0], Math.max(this.width, this.height)).filter(
      (cell) => this.shareIn(from, to, cell) >= 0,
    );
    if (!cells.every((cell) => this.fits(cell, size))) return Infinity;
    const onward = [
      [Math.sign(to[0] - from[0]), 0],
      [0, Math.sign(to[1] - from[1])],
    ].filter(([x, y]) => x || y);
    for (const cell of cells) {
      const nexts = onward
        .map(([x, y]) => [cell[0] + x, cell[1] + y])
        .filter((next) => cells.some((other) => same(next, other)));
      if (nexts.some((next) => this.step(cell, next, size) === Infinity)) return Infinity;
    }
    const meanCost = cells.reduce(
      (sum, cell) => sum + this.shareIn(from, to, cell) * this.costAt(cell, size),
      0,
    );
    return meanCost * Math.hypot(to[0] - from[0], to[1] - from[1]);
  }

  /** Each segment is a line, a link or a run of steps, and the route's cost lies within what they allow. */
  checkSmooth(trip, route) {
    const points = route.path.points();
    let [least, most] = [0, 0];
    for (const [index, to] of points.slice(1).entries()) {
      const from = points[index];
      const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
      const run = Array.from({ length: steps + 1 }, (_, step) =>
        from.map((start, axis) => start + (step * (to[axis] - start)) / steps),
      );
      const links = this.links
        .filter((link) => same(link.from, from) && same(link.to, to))
        .map(({ cost }) => cost);
      const stepped = run
        .slice(1)
        .reduce((sum, cell, step) => sum + this.step(run[step], cell, trip.size), 0);
      const prices = [this.lineCost(from, to, trip.size), stepped, ...links].filter(Number.isFinite);
      least += Math.min(...prices);
      most += Math.max(...prices);
    }
    expect(least).toBeLessThanOrEqual(route.cost * (1 + 1e-6));
    expect(most).toBeGreaterThanOrEqual(route.cost * (1 - 1e-6));
  }

  /** Checks status, legality and cost, whichever of the equally good paths the route takes. */
  check(trip, route) {
    const answer = this.answer(trip);
    expect(route.status, JSON.stringify(trip)).toBe(answer.status);
    if (!answer.ends) return answer;
    const cells = route.path.cells();
    expect(cells[0]).toEqual(trip.from);
    expect(answer.ends).toContain(`${cells.at(-1)}`);
    if (trip.toAny) {
      const isWhole = trip.within !== undefined || route.status === 'partial';
      const own = this.covered(cells.at(-1), isWhole ? (trip.size ?? 1) : 1);
      const gaps = trip.toAny.map(([x, y]) =>
        Math.min(...own.map((cell) => Math.hypot(x - cell[0], y - cell[1]))),
      );
      expect(gaps[route.goal]).toBeCloseTo(Math.min(...gaps), 9);
    }
    if (trip.smooth) this.checkSmooth(trip, route);
    else if (route.exact || this.links.length === 0) expectClose(route.cost, this.priceOf(cells, trip));
    else expect(this.priceOf(cells, trip)).toBeLessThanOrEqual(route.cost * (1 + 1e-9));
    if (route.exact) expectClose(route.cost, answer.cost);
    return answer;
  }
}
