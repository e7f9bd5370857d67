import { times } from '../random.js';

/** No window of these problems opens later, so no vehicle gains by leaving later. */
export const LAST_OPENING = 24;

const span = (random, longest) => {
  const opens = random.below(LAST_OPENING);
  return [opens, opens + random.below(longest)];
};
const some = (random, list) => list.filter(() => random.below(3) > 0);
const callsIn = ({ stops, shipments = [] }) => [
  ...stops,
  ...shipments.flatMap((each) => [each.pickup, each.delivery]),
];

function addLoads(random, { stops, vehicles }, room) {
  for (const stop of stops) stop.demand ??= random.below(4);
  for (const vehicle of vehicles)
    vehicle.capacity = Math.min(vehicle.capacity ?? Infinity, 3 + random.below(room));
}

function addWindows(random, problem) {
  for (const call of some(random, problem.stops)) if (!call.windows) call.window = span(random, 16);
}

/** Each adds itself to a problem, with what it needs in order to matter. All times are whole. */
export const FEATURES = {
  shipments(random, problem) {
    const ends = problem.stops.splice(0, 2 * (1 + random.below(Math.floor(problem.stops.length / 2))));
    problem.shipments = times(ends.length / 2, (index) => ({
      id: `parcel ${index}`,
      amount: 1 + random.below(3),
      pickup: ends[2 * index],
      delivery: { ...ends[2 * index + 1], ...(random.below(3) === 0 && { window: span(random, 30) }) },
    }));
    addLoads(random, problem, 8);
  },
  capacity: (random, problem) => addLoads(random, problem, 8),
  pickup(random, problem) {
    addLoads(random, problem, 8);
    for (const stop of some(random, problem.stops)) stop.pickup = random.below(5);
  },
  window: addWindows,
  windows(random, problem) {
    for (const call of some(random, callsIn(problem)))
      if (!call.window)
        call.windows = [
          ...times(random.below(2), () => span(random, 4)),
          span(random, 5),
          [LAST_OPENING, 30],
        ];
  },
  shift(random, { vehicles }) {
    for (const vehicle of vehicles) vehicle.shift = [random.below(6), 12 + random.below(30)];
  },
  skills(random, { stops, shipments = [], vehicles }) {
    for (const order of some(random, [...stops, ...shipments]))
      order.skills = [random.pick(['cold', 'lift'])];
    for (const vehicle of vehicles) vehicle.skills = some(random, ['cold', 'lift']);
  },
  priority(random, problem) {
    addLoads(random, problem, 4);
    for (const order of some(random, [...problem.stops, ...(problem.shipments ?? [])]))
      order.priority = random.below(3);
  },
  prize(random, { stops }) {
    for (const stop of some(random, stops)) stop.prize = random.below(12);
  },
  durations(random, problem) {
    problem.durations = problem.matrix.map((row) =>
      row.map((cost) => (cost === null ? null : random.below(7))),
    );
    addWindows(random, problem);
  },
  balance(_, problem) {
    problem.balance = true;
  },
  maxStops(random, { vehicles }) {
    for (const vehicle of vehicles) vehicle.maxStops = 2 + random.below(5);
  },
  maxDistance(random, { vehicles }) {
    for (const vehicle of vehicles) vehicle.maxDistance = 8 + random.below(20);
  },
  maxDuration(random, problem) {
    for (const vehicle of problem.vehicles) vehicle.maxDuration = 8 + random.below(20);
    addWindows(random, problem);
  },
  costs(random, { vehicles }) {
    for (const vehicle of vehicles)
      Object.assign(vehicle, { fixedCost: random.below(20), costPerDistance: random.pick([0, 0.5, 1, 3]) });
  },
  costPerTime(random, problem) {
    for (const vehicle of problem.vehicles) vehicle.costPerTime = random.pick([0.5, 1, 4]);
    addWindows(random, problem);
  },
  breaks(random, { vehicles }) {
    for (const vehicle of vehicles)
      vehicle.breaks = times(1 + random.below(2), (index) => {
        const opens = 2 + 13 * index + random.below(4);
        return { duration: 1 + random.below(4), window: [opens, opens + random.below(6)] };
      });
  },
  reload(random, problem) {
    addLoads(random, problem, 3);
    for (const vehicle of problem.vehicles)
      vehicle.reload = {
        at: random.pick([vehicle.start, problem.matrix.length - 1]),
        service: random.below(3),
      };
  },
  unload(random, problem) {
    FEATURES.pickup(random, problem);
    FEATURES.reload(random, problem);
    for (const { reload } of problem.vehicles) reload.last = true;
  },
  setup(random, problem) {
    const calls = callsIn(problem);
    for (const call of calls) {
      call.setup = random.below(4);
      if (random.below(3) === 0) call.at = random.pick(calls).at;
    }
    addWindows(random, problem);
  },
  speedFactor(random, problem) {
    for (const vehicle of problem.vehicles) vehicle.speedFactor = random.pick([0.25, 0.5, 1]);
    addWindows(random, problem);
  },
  profiles(random, problem) {
    const { matrix, durations, vehicles } = problem;
    const table = (gaps) =>
      matrix.map((row) => row.map(() => (random.fraction() < gaps ? null : random.below(8))));
    if (vehicles.length === 1) vehicles.push({ ...vehicles[0], id: 'bike', count: 1 });
    problem.matrices = {
      bike: { matrix: table(random.pick([0, 0.4])), ...(durations && { durations: table(0) }) },
    };
    random.pick(vehicles).profile = 'bike';
  },
};

/** The matrix is asymmetric and full of gaps, and detours pay. An end of a shipment counts as a stop. */
export function fleetProblem(random, count, features) {
  const gaps = random.pick([0.1, 0.3, 0.5]);
  const cost = () => (random.fraction() < gaps ? null : random.pick([0, 1, 2, 2, 3, 4, 5, 7, 20]));
  const depot = () => count + random.below(2);
  const problem = {
    matrix: times(count + 3, () => times(count + 3, cost)),
    stops: times(count, (at) => ({ at, service: random.below(3) })),
    vehicles: times(1 + random.below(2), (index) => ({
      id: `van ${index}`,
      start: depot(),
      end: random.pick([undefined, null, depot()]),
      count: 1 + random.below(2),
    })),
  };
  for (const [name, add] of Object.entries(FEATURES)) if (features.includes(name)) add(random, problem);
  for (const { pickup, delivery } of problem.shipments ?? [])
    if (pickup.windows && delivery.window) delivery.window[1] += LAST_OPENING;
  return problem;
}
