import { seeded, times } from '../random.js';

const HOUR = 3600;
const STOPS_PER_VAN = 37.5;

/** Each adds a rule to a day. */
export const DAY_RULES = {
  lunch: { vehicle: { breaks: [{ duration: HOUR / 2, window: [11.5 * HOUR, 13.5 * HOUR] }] } },
  reloads: { vehicle: { capacity: 450, reload: { service: 900 } } },
  maxDuration: { vehicle: { maxDuration: 8.5 * HOUR } },
  costPerTime: { vehicle: { costPerTime: 5 } },
  pickups: { stop: (random) => (random.below(4) === 0 ? { pickup: 5 + random.below(50) } : {}) },
  setup: { stop: () => ({ setup: 60 }) },
};

/** A town's deliveries, in metres and seconds: most have windows, some lie in villages, and some share an address. */
export function dayProblem(count, rules = [], seed = 1) {
  const random = seeded(seed);
  const side = 18_000 * (count / 300) ** 0.25;
  const anywhere = () => times(2, () => random.below(side));
  const villages = times(8, anywhere);
  const places = [];
  while (places.length < count) {
    const choice = random.below(10);
    if (choice === 0 && places.length > 0) places.push(random.pick(places));
    else places.push(choice < 5 ? random.pick(villages).map((at) => at + random.below(2000)) : anywhere());
  }
  const stops = places.map((at, id) => {
    const opens = HOUR * (8 + random.below(7));
    return {
      id,
      at,
      demand: 5 + random.below(50),
      service: 120 + 60 * random.below(5),
      ...(random.below(10) < 7 && { window: [opens, opens + HOUR * (2 + random.below(3))] }),
    };
  });
  const van = {
    id: 'van',
    start: [side / 2, side / 3],
    count: Math.ceil(count / STOPS_PER_VAN) + Number(count < 100),
    capacity: 1400,
    shift: [7.5 * HOUR, 17.5 * HOUR],
  };
  for (const rule of rules) {
    Object.assign(van, DAY_RULES[rule].vehicle);
    for (const stop of stops) Object.assign(stop, DAY_RULES[rule].stop?.(random));
  }
  return { vehicles: [van], stops, speed: 8 };
}
