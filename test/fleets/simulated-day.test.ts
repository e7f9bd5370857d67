import { expect, test } from 'vitest';
import { sharedPlanners } from '../support/harness.js';
import { DayChecker } from '../support/oracles/day-checker.js';
import { seeded, times } from '../support/random.js';

const plannerFor = sharedPlanners();
const DAYS = 60 * Number(process.env.WAYFLEET_FLEET_SCALE ?? 1);
const PLACES = 24;

/** A ring of roads with some across it. Places 0 and 1 are depots. */
function roadsOf(random) {
  const road = (from, to) => ({ from, to, cost: 1 + random.below(9) });
  return [
    ...times(PLACES - 2, (place) => road(place, (place + 1) % (PLACES - 2))),
    ...times(8, () => road(random.below(PLACES - 2), random.below(PLACES - 2))),
    // Dead ends, which one closed road cuts off.
    ...times(2, (index) => road(random.below(PLACES - 2), PLACES - 1 - index)),
  ];
}

function matrixOf(roads) {
  const costs = times(PLACES, (from) => times(PLACES, (to) => (from === to ? 0 : Infinity)));
  for (const { from, to, cost } of roads) costs[from][to] = costs[to][from] = Math.min(cost, costs[from][to]);
  for (let via = 0; via < PLACES; via++)
    for (const row of costs)
      for (let to = 0; to < PLACES; to++) row[to] = Math.min(row[to], row[via] + costs[via][to]);
  return costs;
}

function addOrder(random, problem, id, now) {
  const call = () => {
    const opens = now + random.below(60);
    const window = random.below(3) === 0 ? [opens, opens + 10 + random.below(60)] : undefined;
    return { at: 2 + random.below(PLACES - 2), service: 1 + random.below(4), window };
  };
  const amount = 1 + random.below(4);
  const loads = [
    { demand: amount },
    { demand: amount },
    { pickup: amount },
    { demand: amount, pickup: 2 },
    {},
  ];
  if (random.below(6) > 0) problem.stops.push({ id, ...call(), ...random.pick(loads) });
  else problem.shipments.push({ id, amount, pickup: { ...call(), window: undefined }, delivery: call() });
}

function vehicleOf(random, index) {
  const opens = 30 + random.below(40);
  return {
    id: `van ${index}`,
    start: random.below(2),
    end: random.pick([undefined, undefined, null, 1]),
    capacity: 6 + random.below(12),
    shift: [random.below(20), 120 + random.below(150)],
    ...(random.below(3) > 0 && {
      reload: { service: random.below(5), ...(random.below(3) === 0 && { at: 0 }) },
    }),
    ...(random.below(2) > 0 && { breaks: [{ duration: 8, window: [opens, opens + random.below(25)] }] }),
  };
}

/** From some moment after the last plan on, all that a driver does comes later. */
function delayed(random, round, since) {
  const [from, delay] = [since + random.below(20), random.below(3) === 0 ? random.below(30) : 0];
  const shifted = (time) => (time > from ? time + delay : time);
  const stops = round.stops.map((visit) => ({
    ...visit,
    arrival: shifted(visit.arrival),
    wait: shifted(visit.arrival + visit.wait) - shifted(visit.arrival),
    departure: shifted(visit.departure),
  }));
  return round.stopped
    ? round
    : { ...round, stops, departure: shifted(round.departure), finish: shifted(round.finish) };
}

test(
  'on days with delays, new and cancelled orders, closed roads and stopped vans, every parcel is accounted for',
  async () => {
    const planner = await plannerFor(null);
    const seen = { violations: 0, transfers: 0, undelivered: 0, secondTrips: 0 };
    for (let seed = 0; seed < DAYS; seed++) {
      const random = seeded(seed);
      const [roads, checker] = [roadsOf(random), new DayChecker()];
      const vehicles = times(2 + random.below(3), (index) => vehicleOf(random, index));
      const problem = { matrix: matrixOf(roads), vehicles, stops: [], shipments: [] };
      const travel = (from, to) => problem.matrix[from][to];
      let [orders, now] = [0, 0];
      while (orders < 18) addOrder(random, problem, `order ${orders++}`, 0);
      let plan = await planner.tour(problem, { iterations: 60 });
      checker.check(problem, plan, travel);
      for (let step = 0; step < 6; step++) {
        const rounds = JSON.parse(JSON.stringify(plan.rounds)).map((round) => delayed(random, round, now));
        now += 0.5 + random.below(40);
        const stopped = random.below(5) === 0 ? [random.pick(vehicles).id] : [];
        checker.drive(problem, rounds, now, stopped);
        for (let count = random.below(4); count > 0; count--)
          addOrder(random, problem, `order ${orders++}`, now);
        const cancelled = `order ${random.below(orders)}`;
        const isVisited = rounds.some(({ stops, stopped }) =>
          stops.some(({ id, arrival }) => id === cancelled && (stopped || arrival <= now)),
        );
        for (const list of isVisited ? [] : ['stops', 'shipments'])
          problem[list] = problem[list].filter(({ id }) => id !== cancelled);
        problem.matrix = matrixOf(roads.filter(() => random.below(12) > 0));
        const gone = vehicles.map(({ id }) => id).filter((id) => checker.vans.get(id)?.isStopped);
        plan = await planner.tour(problem, { initial: { rounds }, now, stopped: gone, iterations: 60 });
        const name = `seed ${seed}, step ${step}`;
        expect(() => checker.check(problem, plan, travel), name).not.toThrow();
        // A round does not list its way home, so the leg of one that goes out again by another depot is checked as direct.
        const isByEnd = ({ id, start, end = start, reload }) =>
          reload && (reload.at ?? start) !== end && checker.vans.get(id)?.finish !== undefined;
        if (!vehicles.some(isByEnd))
          expect(await planner.evaluate(problem, plan.rounds, { now }), name).toMatchObject({
            rounds: plan.rounds,
            violations: plan.violations,
          });
        seen.violations += plan.violations.length;
        for (const { stops, undelivered = [] } of plan.rounds) {
          seen.transfers += stops.filter(({ from }) => from).length;
          seen.undelivered += undelivered.length;
          seen.secondTrips += stops.filter(({ kind, wait }) => kind === 'reload' && wait > 0).length;
        }
      }
    }
    for (const count of Object.values(seen)) expect(count).toBeGreaterThan(5);
  },
  1000 * DAYS,
);
