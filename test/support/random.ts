/** The Park and Miller generator, with a few conveniences. */
export function seeded(seed) {
  let state = (seed * 7919 + 104729) % 2147483647;
  const fraction = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  fraction();
  const below = (limit) => Math.floor(fraction() * limit);
  return { fraction, below, pick: (items) => items[below(items.length)] };
}

export function times(count, make) {
  const items = [];
  for (let index = 0; index + 1 <= count; index++) items.push(make(index));
  return items;
}

const COST_STYLES = {
  uniform: () => 1,
  dear: () => 2.7,
  digits: (random) => 1 + random.below(9),
  fractions: (random) => 0.05 + 3 * random.fraction(),
  extremes: (random) => 10 ** (random.below(19) - 9),
};

export function randomGrid(random, { side = 14, styles = ['uniform', ...Object.keys(COST_STYLES)] } = {}) {
  const [width, height] = [1 + random.below(side), 1 + random.below(side)];
  const density = random.pick([0, 0.1, 0.2, 0.35]);
  const cost = COST_STYLES[random.pick(styles)];
  return {
    costs: times(height, () => times(width, () => (random.fraction() < density ? Infinity : cost(random)))),
    moves: random.pick([4, 8, 8]),
    corners: random.pick(['avoid', 'cut', 'squeeze']),
  };
}

export function randomCell(random, { costs }) {
  return [random.below(costs[0].length), random.below(costs.length)];
}

export function randomTrips(random, description, count) {
  return times(count, () => ({ from: randomCell(random, description), to: randomCell(random, description) }));
}

export function randomEdit(random, description, mayPaint) {
  const [x, y] = randomCell(random, description);
  const fitting = (start, side) => 1 + random.below(Math.min(3, side - start));
  const area = random.below(2)
    ? [x, y]
    : [x, y, fitting(x, description.costs[0].length), fitting(y, description.costs.length)];
  const action = random.pick(['block', 'open', ...(mayPaint ? ['paint'] : [])]);
  return action === 'paint'
    ? { paint: area, cost: random.pick([0.25, 1, 1, 7, Infinity]) }
    : { [action]: area };
}

export function randomPassages(random, description) {
  const inside = ([x, y]) => description.costs[y]?.[x] !== undefined;
  const barriers = times(random.pick([0, 4, 25]), () => {
    const from = randomCell(random, description);
    const [across, down] = random.pick([
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
      [1, 1],
      [1, -1],
    ]);
    return { from, to: [from[0] + across, from[1] + down], bothWays: random.below(2) === 0 };
  });
  const links = randomTrips(random, description, random.pick([0, 1, 4])).map((ends) => ({
    ...ends,
    cost: random.pick([0, 0.5, 3, 20]),
  }));
  return {
    barriers: barriers.filter(({ to }) => inside(to)),
    links: links.filter(({ from, to }) => `${from}` !== `${to}`),
  };
}

/** A trip with up to `count` of the options that games use. */
export function randomGameTrip(random, description, count) {
  const nearby = () =>
    randomCell(random, description).map(
      (value) => value + (random.below(12) === 0 ? random.pick([-9, 9]) : 0),
    );
  const options = [
    () => ({ nearest: true }),
    () => ({ within: random.pick([0, 1, 1.5, 4]) }),
    () => ({ size: 2 + random.below(2) }),
    () => ({ turnCost: random.pick([0.3, 2, 50]), smooth: false }),
    () => ({ smooth: true, turnCost: 0 }),
    () => ({ approximate: true, algorithm: 'auto' }),
    () => ({ algorithm: random.pick(['astar', 'dijkstra']), approximate: false }),
    () => ({ to: undefined, toAny: times(random.pick([1, 3, 20]), nearby) }),
  ];
  return Object.assign(
    { from: randomCell(random, description), to: nearby() },
    ...times(count, () => random.pick(options)()),
  );
}
