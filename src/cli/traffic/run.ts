import type { Recording } from '../../formats/traffic/recording.js';
import type { Cell } from '../../maps/grid/types.js';
import type { MapTypes } from '../../maps/types.js';
import type { Planner } from '../../planner/planner.js';
import type { RobotGoal, TrafficOptions, TrafficStep } from '../../planner/traffic/types.js';
import { interruption } from '../early-exit.js';
import { startProgress } from '../output/terminal.js';
import { Tally } from './tally.js';
import type { Workload } from './workloads.js';

interface Run {
  steps: number;
  dwell: number;
  options: TrafficOptions;
  recording: Recording | undefined;
}

/** It ends early at Ctrl-C, or when no errand is left. */
export async function runTraffic(
  planner: Planner<MapTypes>,
  workload: Workload,
  { steps, dwell, options, recording }: Run,
): Promise<Tally> {
  const robots = workload.places.map((at, id) => ({ id, at, heading: workload.headings[id] }));
  const traffic = await planner.traffic<number>(robots, options);
  const goals = robots.map((): RobotGoal<unknown>[] => []);
  function reveal(robot: number): void {
    while (goals[robot].length < workload.revealed) {
      const to = workload.nextGoal(robot);
      if (to === undefined) break;
      goals[robot].push({ to, dwell });
      recording?.assign(robot, to as Cell);
    }
    traffic.send(robot, goals[robot]);
  }
  for (const { id } of robots) reveal(id);
  const tally = new Tally(workload, dwell);
  const interrupted = interruption('stopped; these are the steps so far');
  interrupted.addEventListener('abort', () => traffic.close());
  const progress = startProgress('steps', steps);
  try {
    while (tally.steps < steps) {
      const began = performance.now();
      const step = await traffic.step();
      const milliseconds = performance.now() - began;
      tally.add(step, milliseconds);
      recording?.add(step as TrafficStep<Cell, number>, milliseconds);
      for (const robot of step.arrived) {
        goals[robot].shift();
        reveal(robot);
      }
      progress?.increment();
      if (goals.every((left) => left.length === 0)) break;
    }
  } catch (error) {
    if (!interrupted.aborted) throw error;
  } finally {
    progress?.stop();
  }
  return tally;
}
