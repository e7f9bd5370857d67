import { performance } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { Random } from '../../core/random.js';
import { cellOfIndex, randomCells } from '../../generators/random-places.js';
import type { GridMap } from '../../maps/grid/model/grid-map.js';
import type { Cell, GridEdit } from '../../maps/grid/types.js';
import { percentiles } from '../../planner/tally.js';

export const FRAME_MS: number = 1000 / 60;
/** A built wall comes down again after this many others have gone up. */
const STANDING_WALLS = 30;
const PATCH_SIDE = 4;

export interface LoadOptions {
  agents: number;
  frames: number;
  /** Frames to run first and leave out of the figures, while the workers' code is compiled. */
  warmUp: number;
  /** For each frame. Edits add and remove walls in turn. */
  edits: number;
  /** Edits come only in every so many frames. */
  editEvery?: number;
  /** Every other edit gives a patch of ground the cost of some other cell. */
  paint?: boolean;
  /** Removes the map's own walls, not those that were added. */
  demolish?: boolean;
  /** Agents take the map's profiles in turn, and the edits are buildings and layers: see world.ts. */
  world?: boolean;
  /** The side of the piece of a layer that such an edit replaces. */
  piece?: number;
  /** The share of each frame that the game's own work takes. */
  busy: number;
  seed: number;
}

/** `nextEdits` replaces the edits that the other options describe. */
export type LoopOptions = LoadOptions & { nextEdits?: (() => GridEdit[]) | undefined };

export interface Agent {
  at: Cell;
  goal: Cell;
  /** Set by the pathfinder: a path's turning points, or none if there is no route. */
  answer: { points(): number[][] } | 'none' | undefined;
}

/** What the loop drives. Each is called once a frame, in this order. */
export interface Pathfinder {
  edit(edits: GridEdit[]): void;
  /** Sets `answer` on the agents whose routes are ready. */
  drain(): void;
  request(agents: readonly Agent[]): void;
}

/** In milliseconds. */
export interface Clock {
  now(): number;
  sleep(duration: number): Promise<void>;
}

export const WALL_CLOCK: Clock = { now: () => performance.now(), sleep: setTimeout };

export interface FrameFigures {
  routesPerSecond: number;
  /** The share of requests whose routes were delivered in the frame after them. */
  answeredByNextFrame: number;
  /** The median time a frame spends in the pathfinder's calls. */
  mainThreadMs: number;
  /** The median time the main thread is active between frames, taking in the workers' messages. */
  betweenFramesMs: number;
}

/** A game at 60 Hz, in which every agent takes a step and asks for a new route in every frame. */
export async function runFrames(
  map: GridMap,
  pathfinder: Pathfinder,
  options: LoopOptions,
  clock: Clock = WALL_CLOCK,
): Promise<FrameFigures> {
  const nextCell = randomCells(map, options.seed);
  const editsIn = editsByFrame(map, nextCell, options);
  const agents = Array.from(
    { length: options.agents },
    (): Agent => ({ at: nextCell(), goal: nextCell(), answer: undefined }),
  );
  const callMs = new Float64Array(options.frames);
  const betweenMs = new Float64Array(options.frames);
  let answered = 0;
  pathfinder.request(agents);
  const nextFrame = pacer(clock);
  let began = clock.now();
  // A typed array ignores the negative frames of the warm-up.
  for (let frame = -options.warmUp; frame < options.frames; frame++) {
    if (frame === 0) [began, answered] = [clock.now(), 0];
    betweenMs[frame] = await nextFrame();
    const edits = editsIn(frame);
    callMs[frame] = timeOf(clock, () => {
      if (edits.length > 0) pathfinder.edit(edits);
      pathfinder.drain();
    });
    const gameMs = timeOf(clock, () => {
      for (const agent of agents) if (walk(agent, nextCell)) answered++;
    });
    callMs[frame] += timeOf(clock, () => pathfinder.request(agents));
    const busyUntil = clock.now() + options.busy * FRAME_MS - gameMs;
    while (clock.now() < busyUntil);
  }
  return {
    routesPerSecond: (1000 * answered) / (clock.now() - began),
    answeredByNextFrame: answered / (options.agents * options.frames),
    mainThreadMs: percentiles(callMs).p50,
    betweenFramesMs: percentiles(betweenMs).p50,
  };
}

/** Returns what waits for the next frame, and tells how long the main thread was active meanwhile. */
export function pacer(clock: Clock): () => Promise<number> {
  let frameStart = clock.now();
  return async () => {
    const before = performance.eventLoopUtilization();
    await clock.sleep(Math.ceil(frameStart + FRAME_MS - clock.now()) - 0.5);
    // A late frame pushes the later ones back, as a display would.
    frameStart = Math.max(frameStart + FRAME_MS, clock.now() - 1);
    return performance.eventLoopUtilization(before).active;
  };
}

export function editsByFrame(
  map: GridMap,
  nextCell: () => Cell,
  options: LoopOptions,
): (frame: number) => GridEdit[] {
  const nextWall = editsOn(map, nextCell, options);
  let edited = 0;
  const nextEdit = (): GridEdit =>
    options.paint && edited++ % 2 === 1 ? patchAt(map, nextCell(), nextCell()) : nextWall();
  const { nextEdits = (): GridEdit[] => Array.from({ length: options.edits }, nextEdit) } = options;
  return (frame) => (frame % (options.editEvery ?? 1) === 0 ? nextEdits() : []);
}

export function timeOf(clock: Clock, action: () => void): number {
  const began = clock.now();
  action();
  return clock.now() - began;
}

/** Takes a step, or starts afresh if there is none to take. False if the agent has had no answer. */
function walk(agent: Agent, nextCell: () => Cell): boolean {
  const { answer, at } = agent;
  const toward = answer === 'none' ? undefined : answer?.points()[1];
  agent.answer = undefined;
  if (toward) agent.at = [at[0] + Math.sign(toward[0] - at[0]), at[1] + Math.sign(toward[1] - at[1])];
  else {
    // An unanswered agent changes its mind too, so that every frame brings the same number of new requests.
    if (answer === 'none') agent.at = nextCell();
    agent.goal = nextCell();
  }
  return answer !== undefined;
}

function patchAt(map: GridMap, [x, y]: Cell, sample: Cell): GridEdit {
  const width = Math.min(PATCH_SIDE, map.placement.firstX + map.width - x);
  const height = Math.min(PATCH_SIDE, map.placement.firstY + map.height - y);
  return { paint: [x, y, width, height], cost: map.costAt(sample) };
}

function editsOn(map: GridMap, nextCell: () => Cell, { demolish, seed }: LoadOptions): () => GridEdit {
  const random = new Random(seed + 1);
  const { walls } = map.cells;
  const standing: Cell[] = [];
  const hasWalls = walls.includes(1);
  let count = 0;
  return () => {
    const removes = count++ % 2 === 1;
    if (removes && demolish && hasWalls) {
      let wall = random.below(walls.length);
      while (!walls[wall]) wall = random.below(walls.length);
      return { open: cellOfIndex(map, wall) };
    }
    if (removes && standing.length > Math.min(STANDING_WALLS, count / 4))
      return { open: standing.shift() as Cell };
    standing.push(nextCell());
    return { block: standing[standing.length - 1] };
  };
}
