import { inputError } from '../../core/errors.js';
import { Random } from '../../core/random.js';
import { cellNumbered, type TrafficInstance, taskDealer } from '../../formats/traffic/instance.js';
import type { MainPart } from '../../planner/moves/main-part.js';
import type { Heading } from '../../planner/traffic/types.js';
import { countOf } from '../output/terminal.js';

/** Where robots start, and the errands that they get. */
export interface Workload {
  readonly places: unknown[];
  readonly headings: (Heading | undefined)[];
  /** How many of its errands a robot knows at a time. */
  readonly revealed: number;
  /** Nothing once there are no more. */
  nextGoal(robot: number): unknown;
}

export function instanceWorkload(instance: TrafficInstance): Workload {
  const { map, starts, revealed } = instance;
  const deal = taskDealer(instance);
  return {
    places: starts.map((start) => cellNumbered(map, start)),
    headings: starts.map(() => 'east'),
    revealed,
    nextGoal(robot) {
      const task = deal(robot);
      return task === undefined ? undefined : cellNumbered(map, task);
    },
  };
}

/** Each robot draws its own errands, so runs with one seed have the same ones however the robots fare. */
export function randomWorkload(
  { size, placeAt }: MainPart<unknown>,
  robots: number,
  { seed = 1, headings = false }: { seed?: number; headings?: boolean },
): Workload {
  if (size < Math.max(robots, 2))
    throw inputError(
      `too small for ${countOf(robots, 'robot')} with errands: its largest connected part has ${countOf(size, 'place')}`,
    );
  const order = new Int32Array(size).map((_, index) => index);
  new Random(seed).shuffle(order);
  const latest = Array.from(order.subarray(0, robots));
  const randoms = latest.map((_, robot) => new Random(seed + 2 ** 32 * (robot + 1)));
  return {
    places: latest.map(placeAt),
    headings: latest.map(() => (headings ? 'east' : undefined)),
    revealed: 1,
    nextGoal(robot) {
      // Never the place that it has just reached, which would be an errand for nothing.
      latest[robot] = (latest[robot] + randoms[robot].between(1, size - 1)) % size;
      return placeAt(latest[robot]);
    },
  };
}
