import { grid } from 'wayfleet';
import { sharedPlanners } from './harness.js';
import { times } from './random.js';

export const drawn = (width, height, cellAt = (_x, _y) => '.') =>
  times(height, (y) => times(width, (x) => cellAt(x, y)).join(''));

export const distance = (first, second) => Math.hypot(first[0] - second[0], first[1] - second[1]);

/** Returns a function that makes a planner and its crowd from a grid's description. They share two threads. */
export function sharedCrowds() {
  const plannerFor = sharedPlanners();
  return async (description) => {
    const planner = await plannerFor(grid(description));
    return { planner, crowd: planner.crowd() };
  };
}

/** Steps until an agent stops moving, and gives it with the seconds that took and its position after each step. */
export async function walk(crowd, id, step = 1 / 20) {
  const trail = [crowd.agent(id).at];
  while (crowd.agent(id).state === 'moving') {
    if (trail.length * step > 600)
      throw new Error(`${id} is still moving: ${JSON.stringify(crowd.agent(id))}`);
    await crowd.step(step);
    trail.push(crowd.agent(id).at);
  }
  return { ...crowd.agent(id), trail, seconds: (trail.length - 1) * step };
}

/** The walk of an agent that is there for this order alone. */
export async function walkAlone(crowd, agent, order) {
  crowd.add('alone', agent);
  crowd.send(['alone'], order);
  const result = await walk(crowd, 'alone');
  crowd.remove('alone');
  return result;
}

export function drained(crowd) {
  const events = [];
  crowd.drain((...event) => events.push(event));
  return events;
}
