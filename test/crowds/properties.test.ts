import { expect, test } from 'vitest';
import { distance, sharedCrowds } from '../support/crowd-play.js';
import { depthInWall, reachableCells } from '../support/oracles/crowd-checker.js';
import { randomCell, randomPassages, seeded, times } from '../support/random.js';

const crowdOn = sharedCrowds();
const ROUNDS = Number(process.env.WAYFLEET_ROUNDS ?? 1);

function randomGround(random) {
  const [width, height, density] = [
    8 + random.below(32),
    8 + random.below(16),
    random.pick([0.03, 0.1, 0.3]),
  ];
  const prices = random.pick([[1], [1], [1, 1, 3], [0.5, 1, 6]]);
  const costs = times(height, () =>
    times(width, () => (random.fraction() < density ? Infinity : random.pick(prices))),
  );
  const description = {
    costs,
    moves: random.pick([4, 8, 8]),
    corners: random.pick(['avoid', 'avoid', 'cut', 'squeeze']),
  };
  return { description, isWall: (x, y) => (costs[y]?.[x] ?? Infinity) === Infinity };
}

const randomBody = (random) => ({
  radius: random.pick([0.1, 0.4, 0.4, 0.5, 0.7, 1, 1.3]),
  speed: random.pick([1.5, 4, 4, 12, 40]),
});

test.each(times(40 * ROUNDS, (seed) => seed))(
  'a lone agent arrives exactly if there is a way, seed %d',
  async (seed) => {
    const random = seeded(seed);
    const { description, isWall } = randomGround(random);
    const passages = seed % 2 ? randomPassages(random, description) : {};
    const squeezes = description.moves === 8 && description.corners === 'squeeze';
    if (squeezes) passages.barriers = [];
    passages.barriers &&= passages.barriers.filter(({ from, to }) => distance(from, to) === 1);
    const { crowd } = await crowdOn({ ...description, ...passages });
    for (let trip = 0; trip < 12; trip++) {
      const body = randomBody(random);
      const size = Math.ceil(2 * body.radius);
      const [start, end] = times(2, () => randomCell(random, description));
      const [at, to] = [start, end].map((cell) => cell.map((value) => value + (size - 1) / 2));
      if (
        [at, to].some((centre) =>
          times(size * size, (index) =>
            isWall(
              centre[0] - (size - 1) / 2 + (index % size),
              centre[1] - (size - 1) / 2 + Math.floor(index / size),
            ),
          ).includes(true),
        )
      )
        continue;
      const order = { to, smooth: random.below(4) > 0, approximate: random.below(2) > 0 };
      crowd.add(trip, { at, ...body });
      crowd.send([trip], order);
      const story = JSON.stringify({ ...description, costs: undefined, at, body, order });
      for (let step = 0; step < 200 && crowd.agent(trip).state === 'moving'; step++) {
        await crowd.step(2);
        expect(depthInWall({ ...crowd.agent(trip), ...body }, isWall), story).toBeLessThan(1e-6);
      }
      const agent = crowd.agent(trip);
      const hasWay = reachableCells(start, size, isWall, { ...passages, squeezes }).has(String(end));
      expect(agent.state, `${story} at ${agent.at}`).toBe(hasWay ? 'arrived' : 'unreachable');
      if (hasWay) expect(distance(agent.at, to), story).toBeLessThan(0.25);
      crowd.remove(trip);
    }
  },
);

test.each(times(12 * ROUNDS, (seed) => seed))(
  'under random orders and edits no body is in a wall and all come to rest, seed %d',
  async (seed) => {
    const random = seeded(1000 + seed);
    const { description, isWall } = randomGround(random);
    const { planner, crowd } = await crowdOn({
      ...description,
      links: randomPassages(random, description).links,
    });
    const cell = () => randomCell(random, description);
    const bodies = times(20, () => randomBody(random));
    for (const [id, body] of bodies.entries()) crowd.add(id, { at: cell(), ...body });
    const step = async (seconds) => {
      await crowd.step(seconds);
      for (const [id, { radius }] of bodies.entries()) {
        const { at, state } = crowd.agent(id);
        expect(at.every(Number.isFinite)).toBe(true);
        if (state !== 'stuck')
          expect(depthInWall({ at, radius }, isWall), `${id} ${state} at ${at}`).toBeLessThan(1e-6);
      }
    };
    for (let round = 0; round < 30; round++) {
      const first = random.below(17);
      const order = random.pick([
        { to: cell() },
        { to: cell(), nearest: true },
        { to: [...cell(), 2, 2] },
        { to: cell(), within: 3, inSight: true },
        { toAny: times(3, cell) },
        { follow: 19 },
        { follow: 19, within: 4, inSight: true },
      ]);
      crowd.send(
        times(1 + random.below(3), (index) => first + index),
        order,
      );
      if (round % 8 === 0) crowd.send([19], { to: cell(), nearest: true });
      const [[x, y], cost] = [cell(), random.pick([Infinity, Infinity, 1])];
      planner.edit([{ paint: [x, y], cost }]);
      description.costs[y][x] = cost;
      await step(random.pick([0.05, 0.25, 1]));
    }
    const moving = () =>
      bodies
        .map((body, id) => ({ id, ...body, ...crowd.agent(id) }))
        .filter(({ state }) => state === 'moving');
    for (let wait = 0; wait < 100 && moving().length > 0; wait++) await step(5);
    expect(moving()).toEqual([]);
  },
);
