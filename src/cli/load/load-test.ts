import type { TripFields } from '../../jobs/types.js';
import type { GridMap, GridTypes } from '../../maps/grid/model/grid-map.js';
import type { GridEdit } from '../../maps/grid/types.js';
import { createPlanner } from '../../node.js';
import type { PlannerOptions } from '../../planner/create-planner.js';
import type { Planner } from '../../planner/planner.js';
import type { Latency } from '../../planner/types.js';
import { closePlanner } from '../open-planner.js';
import { type CrowdFigures, runCrowdFrames } from './crowd-loop.js';
import {
  type Agent,
  type FrameFigures,
  type LoadOptions,
  type LoopOptions,
  type Pathfinder,
  runFrames,
} from './frame-loop.js';
import { World } from './world.js';

export const USUAL_PIECE = 64;
/** Between a body and the sides of its cells. */
const BODY_MARGIN = 0.1;

interface PlannerFigures {
  workers: number;
  /** The planner's shared memory and its workers' scratch. */
  memoryBytes: number;
}

export type LoadResult = PlannerFigures & FrameFigures & { latencyMs: Latency };
export type CrowdLoadResult = PlannerFigures & CrowdFigures;

interface Setting {
  planner: Planner<GridTypes>;
  map: GridMap;
  /** Agents take these in turn. */
  profiles: readonly (string | undefined)[];
  loop: LoopOptions;
}

/** Runs the frame loop on a prepared planner. `settings` go into every trip. */
export function testLoad(
  given: GridMap,
  options: LoadOptions,
  plannerOptions: PlannerOptions,
  settings: TripFields<never> = {},
): Promise<LoadResult> {
  return measure(given, options, plannerOptions, settings, async ({ planner, map, profiles, loop }) => {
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
            options.world ? { from, to, profile: profiles[index % profiles.length] } : { from, to },
          );
        }
      },
    };
    return { ...(await runFrames(map, pathfinder, loop)), latencyMs: planner.stats().latencyMs };
  });
}

/** Runs a crowd on a prepared planner. Its routes are approximate and smoothed, as a crowd's are by default. */
export function testCrowdLoad(
  given: GridMap,
  options: LoadOptions,
  plannerOptions: PlannerOptions,
  { profile, size = 1, within, nearest }: TripFields<never> = {},
): Promise<CrowdLoadResult> {
  const settings = { profile, approximate: true, ...(size === 1 ? {} : { size }) };
  return measure(given, options, plannerOptions, settings, ({ planner, map, profiles, loop }) => {
    const bodies = profiles.map((profile) => {
      const ownSize = map.rules.profiles.all.find(({ name }) => name === profile)?.size ?? 1;
      return { profile, radius: Math.max(size, ownSize) / 2 - BODY_MARGIN };
    });
    const edit = (edits: GridEdit[]): void => void planner.edit(edits);
    return runCrowdFrames(map, { crowd: planner.crowd(), edit, bodies, order: { within, nearest } }, loop);
  });
}

async function measure<Figures>(
  given: GridMap,
  options: LoadOptions,
  plannerOptions: PlannerOptions,
  settings: TripFields<never>,
  run: (setting: Setting) => Promise<Figures>,
): Promise<PlannerFigures & Figures> {
  const world = options.world ? new World(given, options.piece ?? USUAL_PIECE, options.seed) : undefined;
  const map = world?.map ?? given;
  const profiles = world && settings.profile === undefined ? world.profiles : [settings.profile];
  const planner = await createPlanner(map, plannerOptions);
  try {
    if (world) planner.edit(world.firstEdits);
    await planner.prepared({ for: profiles.map((profile) => ({ ...settings, profile })) });
    const loop = { ...options, nextEdits: world && ((): GridEdit[] => world.nextEdits()) };
    const figures = await run({ planner, map, profiles, loop });
    const { workers, memory } = planner.stats();
    return {
      workers,
      ...figures,
      memoryBytes: memory.sharedBytes + memory.requestBytes + memory.scratchBytes,
    };
  } finally {
    await closePlanner(planner);
  }
}
