import { randomCells } from '../../generators/random-places.js';
import { TICKS_PER_SECOND } from '../../maps/grid/crowd/agents.js';
import type { GridMap } from '../../maps/grid/model/grid-map.js';
import type { GridEdit } from '../../maps/grid/types.js';
import type { Crowd } from '../../planner/crowds/crowd.js';
import type { CrowdAgentOptions, CrowdEvent, CrowdOrder } from '../../planner/crowds/types.js';
import { percentiles } from '../../planner/tally.js';
import type { Latency } from '../../planner/types.js';
import {
  type Clock,
  editsByFrame,
  FRAME_MS,
  type LoopOptions,
  pacer,
  timeOf,
  WALL_CLOCK,
} from './frame-loop.js';

/** Time that is owed beyond this is dropped, as in a game, or each step of a slow crowd would be longer than the last. */
const MOST_OWED_MS = 250;

export interface CrowdGame {
  crowd: Pick<Crowd<number>, 'add' | 'send' | 'step' | 'drain'>;
  edit(edits: GridEdit[]): void;
  /** Agents take these in turn. */
  bodies: readonly Omit<CrowdAgentOptions, 'at'>[];
  /** Goes into every order. */
  order: CrowdOrder<number>;
}

export interface CrowdFigures extends Record<CrowdEvent, number> {
  /** The share of the clock's time that was not dropped: 1 if the simulation kept up. */
  pace: number;
  /** From the call of a step until the main thread has its positions. Steps that only interpolate are left out. */
  stepMs: Latency;
  /** The mean time that the main thread spends on the crowd and the edits, in a frame and before the next. */
  mainThreadMs: number;
}

/** A game at 60 Hz, whose agents walk to random goals and get a new one at each event. */
export async function runCrowdFrames(
  map: GridMap,
  { crowd, edit, bodies, order }: CrowdGame,
  options: LoopOptions,
  clock: Clock = WALL_CLOCK,
): Promise<CrowdFigures> {
  const nextCell = randomCells(map, options.seed);
  const editsIn = editsByFrame(map, nextCell, options);
  const send = (id: number): void => crowd.send([id], { ...order, to: nextCell() });
  for (let id = 0; id < options.agents; id++) {
    crowd.add(id, { ...bodies[id % bodies.length], at: nextCell() });
    send(id);
  }
  const events = { arrived: 0, unreachable: 0, stuck: 0 };
  const stepMs: number[] = [];
  let [mainMs, clockMs, droppedMs, owedMs, ticks] = [0, 0, 0, 0, 0];
  // A step that fails stays here, and throws after the loop.
  let running: Promise<void> | undefined;

  async function step(seconds: number, isMeasured: boolean): Promise<void> {
    const [began, lastTick] = [clock.now(), Math.ceil(ticks)];
    ticks += seconds * TICKS_PER_SECOND;
    await crowd.step(seconds);
    if (isMeasured && Math.ceil(ticks) > lastTick) stepMs.push(clock.now() - began);
    running = undefined;
  }

  const nextFrame = pacer(clock);
  for (let frame = -options.warmUp, then = clock.now(); frame < options.frames; frame++) {
    const betweenMs = await nextFrame();
    const [isMeasured, passedMs] = [frame >= 0, clock.now() - then];
    const excessMs = Math.max(0, owedMs + passedMs - MOST_OWED_MS);
    then += passedMs;
    owedMs += passedMs - excessMs;
    const edits = editsIn(frame);
    const callMs = timeOf(clock, () => {
      if (edits.length > 0) edit(edits);
      crowd.drain((id, event) => {
        if (isMeasured) events[event]++;
        send(id);
      });
      if (running) return;
      running = step(owedMs / 1000, isMeasured);
      running.catch(() => {});
      owedMs = 0;
    });
    if (isMeasured) {
      mainMs += callMs + betweenMs;
      clockMs += passedMs;
      droppedMs += excessMs;
    }
    const busyUntil = clock.now() + options.busy * FRAME_MS;
    while (clock.now() < busyUntil);
  }
  await running;
  return {
    pace: 1 - droppedMs / clockMs,
    stepMs: percentiles(Float64Array.from(stepMs)),
    mainThreadMs: mainMs / options.frames,
    ...events,
  };
}
