import type { Fleet, TourModel } from '../../../solvers/vrp/model.js';
import type { CheckedCall } from './orders.js';
import { addressOf, type GivenPlace } from './reading.js';
import type { CheckedVehicle } from './vehicles.js';

type Model = Omit<TourModel, 'tables'>;

/** What solvers see of checked calls and vehicles. It has only the features that they use. */
export function modelOf(
  calls: readonly CheckedCall[],
  vehicles: readonly CheckedVehicle[],
  places: readonly GivenPlace[],
  { dimensions, speed, balance }: Required<Pick<Model, 'dimensions' | 'speed' | 'balance'>>,
): Model {
  const skillNumbers = new Map<string, number>();
  function numberOf(skill: string): number {
    if (!skillNumbers.has(skill)) skillNumbers.set(skill, skillNumbers.size);
    return skillNumbers.get(skill) as number;
  }
  const numbered = (skills: readonly string[]): number[] => [...new Set(skills)].map(numberOf);
  const column = (value: (call: CheckedCall) => number): Float64Array => new Float64Array(calls.map(value));
  function amounts(side: 'loaded' | 'unloaded'): Float64Array {
    const all = new Float64Array(dimensions * calls.length);
    for (const [stop, { [side]: amount }] of calls.entries()) if (amount) all.set(amount, dimensions * stop);
    return all;
  }
  const model: { -readonly [Key in keyof Model]: Model[Key] } = {
    stops: calls.length,
    fleets: vehicles.map((vehicle) => fleetOf(vehicle, dimensions, speed, numbered(vehicle.skills))),
    dimensions,
    demands: amounts('unloaded'),
    services: column(({ service }) => service),
    earliest: column(({ windows }) => windows[0][0]),
    latest: column(({ windows }) => windows[windows.length - 1][1]),
    speed,
    balance,
  };
  if (calls.some(({ setup }) => setup > 0)) model.setups = column(({ setup }) => setup);
  const numbers = new Map<string, number>();
  const addresses = Int32Array.from(places, ({ at }, place) => {
    const address = addressOf(at);
    if (!numbers.has(address)) numbers.set(address, place);
    return numbers.get(address) as number;
  });
  if (addresses.some((first, place) => first < place && (model.setups || place < calls.length)))
    model.addresses = addresses;
  if (calls.some(({ loaded }) => loaded)) model.pickups = amounts('loaded');
  if (calls.some(({ kind }) => kind))
    model.partners = Int32Array.from(calls, ({ kind }, stop) =>
      kind ? stop + (kind === 'pickup' ? 1 : -1) : -1,
    );
  if (calls.some(({ windows }) => windows.length > 1))
    model.windows = calls.map(({ windows }) => (windows.length > 1 ? windows.flat() : undefined));
  if (calls.some(({ skills }) => skills.length > 0))
    model.skills = calls.map(({ skills }) => numbered(skills));
  if (calls.some(({ priority }) => priority !== 0)) model.priorities = column(({ priority }) => priority);
  if (calls.some(({ prize }) => prize !== undefined)) model.prizes = column(({ prize = Infinity }) => prize);
  return model;
}

function fleetOf(vehicle: CheckedVehicle, dimensions: number, speed: number, skills: number[]): Fleet {
  const { start, end, count, capacity, shift, breaks, reload } = vehicle;
  const { maxStops, maxDistance, maxDuration, fixedCost, costPerDistance, costPerLength, costPerTime } =
    vehicle;
  return {
    start,
    end,
    count,
    capacity: capacity ?? new Array(dimensions).fill(Infinity),
    from: shift[0],
    until: shift[1],
    skills,
    maxStops,
    maxDistance,
    maxDuration,
    maxTravelTime: vehicle.maxTravelTime,
    fixedCost,
    speedFactor: vehicle.speedFactor,
    // Without durations, the time of a leg follows from its cost.
    costPerDistance:
      costPerDistance * vehicle.pace + vehicle.costPerTravelTime / (speed * vehicle.speedFactor),
    costPerLength,
    costPerTime,
    breaks: breaks.map(({ duration, window: [opens, closes] }) => ({ duration, opens, closes })),
    ...(reload && { reload }),
  };
}
