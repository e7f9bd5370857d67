// A crowd's state, and what the main thread tells the worker that moves it. Positions count from the grid's first cell.
import { type ArrayType, type NumberArray, shareableBuffer } from '../../../core/arrays.js';

/** The length of a tick is fixed, since the way that agents pass each other depends on it. */
export const TICKS_PER_SECOND = 20;
/** An agent keeps so many points of its route, and plans again when it runs short. */
export const CORRIDOR_POINTS = 24;

export const STATES = ['idle', 'moving', 'arrived', 'unreachable', 'stuck'] as const;
export const STATE = { free: -1, idle: 0, moving: 1, arrived: 2, unreachable: 3, stuck: 4 } as const;
export const GOAL = { none: 0, place: 1, set: 2, agent: 3 } as const;
export const FLAG = {
  inSight: 1,
  nearest: 2,
  exact: 4,
  unsmoothed: 8,
  /** The route goes on beyond the corridor. */
  truncated: 16,
  /** The route ends short of the goal. */
  partial: 32,
  /** It was put where it is since the last tick. */
  placed: 64,
  /** It was built over, and there was no way out. */
  buried: 128,
} as const;

/** A command is its code, a slot and the numbers that are named here. */
export const COMMAND = {
  /** x, y, radius, speed, map, serial. */
  add: 0,
  remove: 1,
  /** x, y. */
  place: 2,
  stop: 3,
  /** The `ORDER_FIELDS`. */
  send: 4,
} as const;

/** A goal is an area, or a position with a width of 0. `target` is a goal set or a slot. `within` is -1 if not given. */
export const ORDER_FIELDS = [
  'goalKind',
  'goalX',
  'goalY',
  'goalWidth',
  'goalHeight',
  'target',
  'targetSerial',
  'within',
  'maxCost',
  'flags',
] as const;

type Make = <Kind extends NumberArray>(type: ArrayType<Kind>, perSlot?: number) => Kind;

/** One entry for each slot. A literal has a fixed shape, which the hot loops read faster than a record made from a list. */
function agentsOf(make: Make) {
  return {
    state: make(Int32Array),
    serial: make(Int32Array),
    map: make(Int32Array),
    flags: make(Int32Array),
    radius: make(Float64Array),
    speed: make(Float64Array),
    x: make(Float64Array),
    y: make(Float64Array),
    lastX: make(Float64Array),
    lastY: make(Float64Array),
    velocityX: make(Float64Array),
    velocityY: make(Float64Array),
    goalKind: make(Int32Array),
    goalX: make(Float64Array),
    goalY: make(Float64Array),
    goalWidth: make(Int32Array),
    goalHeight: make(Int32Array),
    target: make(Int32Array),
    targetSerial: make(Int32Array),
    within: make(Float64Array),
    maxCost: make(Float64Array),
    /** Agents with one goal have one group. */
    group: make(Int32Array),
    /** The tick since which it has wanted a route, or -1. */
    waitsSince: make(Int32Array),
    /** The corridor: packed cells of its own map, and what the segment up to each cost when it was planned. */
    points: make(Int32Array, CORRIDOR_POINTS),
    segmentCosts: make(Float32Array, CORRIDOR_POINTS),
    pointCount: make(Int32Array),
    cursor: make(Int32Array),
    /** Where the route ends, and the point that the agent is steering for. */
    endX: make(Float64Array),
    endY: make(Float64Array),
    aimX: make(Float64Array),
    aimY: make(Float64Array),
    /** The route's length after the present point, and the least that has been left on this route and on any. */
    beyond: make(Float64Array),
    leastLeft: make(Float64Array),
    leastEver: make(Float64Array),
    /** Ticks without progress, and how often it has lost its route since it last got farther. */
    stalled: make(Float64Array),
    setbacks: make(Int32Array),
    linkTicks: make(Float64Array),
    /** Above 0 while it makes way for oncoming agents. */
    veering: make(Int32Array),
  };
}

export type Agents = ReturnType<typeof agentsOf>;

const BYTES_PER_SLOT = Object.values(
  agentsOf((type, perSlot = 1) => new type(new ArrayBuffer(8 * perSlot), 0, perSlot)),
).reduce((sum, array) => sum + array.byteLength, 0);

/** A state is one buffer, which is quick to send. `capacity` must be even. */
export function allocateState(capacity: number): ArrayBufferLike {
  return shareableBuffer(BYTES_PER_SLOT * capacity);
}

export function agentsIn(state: ArrayBufferLike): Agents {
  let offset = 0;
  return agentsOf((type, perSlot = 1) => {
    const array = new type(state, offset, (perSlot * state.byteLength) / BYTES_PER_SLOT);
    offset += array.byteLength;
    return array;
  });
}

export function copyAgents(source: Agents, target: Agents, slots: number): void {
  const capacity = source.x.length;
  for (const name of Object.keys(source) as (keyof Agents)[])
    target[name].set(source[name].subarray(0, (slots * source[name].length) / capacity));
}

/** A turn's goal sets have so many numbers each. */
export const NUMBERS_PER_SET = 4;

/** What has happened to one of a crowd's maps since its last tick. */
export interface MapNews {
  /** The version that the agents' routes were last checked on. */
  readonly checkedAt: number;
  /** Each cell that has become a wall, then the version in which it did. */
  readonly walled: Int32Array;
}

/** Some ticks, with the commands that come before them. It reads one state and writes another, so it can be run again. */
export interface Turn {
  readonly before: ArrayBufferLike;
  /** Missing without shared memory. */
  readonly after: ArrayBufferLike | undefined;
  readonly capacity: number;
  /** How many slots have ever been used, before the commands and after. */
  readonly slotsBefore: number;
  readonly slots: number;
  readonly commands: Float64Array;
  readonly firstTick: number;
  readonly ticks: number;
  /** Whether the clock may end a tick's searches. */
  readonly isTimed: boolean;
  readonly news: readonly MapNews[];
}

export interface TurnResult {
  /** Only without shared memory. */
  readonly after: ArrayBufferLike | undefined;
  /** Each slot whose state has changed, then that state, in the order of the changes. */
  readonly changes: Int32Array;
  readonly searches: number;
}
