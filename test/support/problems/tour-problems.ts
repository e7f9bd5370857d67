import { times } from '../random.js';

export function randomProblem(random, count, isTight = false) {
  const usesMatrix = random.below(2) === 0;
  const missing = random.pick([0, 0, 0.25]);
  const matrix = times(count + 3, () =>
    times(count + 3, () => (random.fraction() < missing ? null : 5 + 40 * random.fraction())),
  );
  const place = () => (usesMatrix ? random.below(count + 3) : [random.below(40), random.below(40)]);
  const [hasLoads, hasWindows] = times(2, () => isTight || random.below(2) === 0);
  const span = (length) => [random.below(60)].flatMap((opens) => [opens, opens + random.below(length)]);
  const stops = times(count, () => ({
    at: place(),
    ...(hasLoads && { demand: [1 + random.below(5), random.fraction()] }),
    ...(hasWindows && { service: random.below(6), window: span(70) }),
  }));
  const vehicles = times(1 + random.below(2), (index) => ({
    id: `van ${index}`,
    start: place(),
    end: random.pick([undefined, null, place()]),
    count: 1 + random.below(2),
    ...(hasLoads && { capacity: [4 + random.below(8), 2] }),
    ...(hasWindows && { shift: span(250) }),
  }));
  return { vehicles, stops, speed: random.pick([1, 2.5]), ...(usesMatrix && { matrix }) };
}
