import type { TripFields } from '../../jobs/types.js';
import type { GridMap } from '../../maps/grid/model/grid-map.js';
import { createPlanner } from '../../node.js';
import type { PlannerOptions } from '../../planner/create-planner.js';
import type { Latency } from '../../planner/types.js';
import { type Agent, type FrameFigures, type LoadOptions, type Pathfinder, runFrames } from './frame-loop.js';
import { World } from './world.js';

export const USUAL_PIECE = 64;

export interface LoadResult extends FrameFigures {
  workers: number;
  latencyMs: Latency;
  /** The planner's shared memory and its workers' scratch. */
  memoryBytes: number;
}

/** Runs the frame loop on a prepared planner. `settings` go into every trip. */
export async function testLoad(
  given: GridMap,
  options: LoadOptions,
  plannerOptions: PlannerOptions,
  settings: TripFields<never> = {},
): Promise<LoadResult> {
  const world = options.world ? new World(given, options.piece ?? USUAL_PIECE, options.seed) : undefined;
  const map = world?.map ?? given;
  const profiles = world && settings.profile === undefined ? world.profiles : [settings.profile];
  const planner = await createPlanner(map, plannerOptions);
  try {
    if (world) planner.edit(world.firstEdits);
    await planner.prepared({ for: profiles.map((profile) => ({ ...settings, profile })) });
    const queue = planner.queue<Agent>(settings);
    const pathfinder: Pathfinder = {
      edit: (edits) => planner.edit(edits),
      drain: () =>
        queue.drain((agent, route) => {
          agent.answer = 'path' in route ? route.path : 'none';
        }),
      request(agents) {
        for (let index = 0; index < agents.length; index++) {
          const { at: from, goal: to } = agents[index];
          queue.request(
            agents[index],
            world ? { from, to, profile: profiles[index % profiles.length] } : { from, to },
          );
        }
      },
    };
    const figures = await runFrames(map, pathfinder, {
      ...options,
      nextEdits: world && (() => world.nextEdits()),
    });
    const { workers, latencyMs, memory } = planner.stats();
    return {
      workers,
      ...figures,
      latencyMs,
      memoryBytes: memory.sharedBytes + memory.requestBytes + memory.scratchBytes,
    };
  } finally {
    await planner.close();
  }
}
