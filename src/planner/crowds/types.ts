import type { GoalSet } from '../../jobs/types.js';

/** A position in cells, where a cell's centre is at whole numbers. */
export type CrowdPoint = readonly number[];

/** An agent as it joins a crowd. */
export interface CrowdAgentOptions {
  /** Where its centre is. */
  at: CrowdPoint;
  /** In cells: 0.4 by default. It walks where a unit of `size` twice this, rounded up, would fit. */
  radius?: number | undefined;
  /** In cells a second on ground that costs 1: 4 by default. Dearer ground is slower. */
  speed?: number | undefined;
  /** One of the map's profiles. */
  profile?: string | undefined;
}

/** Where agents are sent. It needs one of `to`, `toAny` and `follow`. */
export interface CrowdOrder<Id = unknown> {
  /** A position, or an area `[x, y, width, height]`. */
  to?: readonly number[] | undefined;
  /** The cheapest of these goals for each agent. If its goal is taken from a set, it goes to another. */
  toAny?: readonly (readonly number[])[] | GoalSet<readonly number[]> | undefined;
  /** Another agent to keep up with, until the next order. */
  follow?: Id | undefined;
  /** They stop this close to the goal. A follower otherwise stops where it touches its target. */
  within?: number | undefined;
  /** With `within`: they must also have a clear line to the goal. */
  inSight?: boolean | undefined;
  /** With no route, they go to the closest place that they can reach, and arrive there. */
  nearest?: boolean | undefined;
  /** A goal that costs more is `unreachable`. */
  maxCost?: number | undefined;
  /** True by default: on terrain, routes trade a few percent of cost for speed. */
  approximate?: boolean | undefined;
  /** True by default: routes run at any angle. */
  smooth?: boolean | undefined;
}

/** What `drain` tells of. */
export type CrowdEvent = 'arrived' | 'unreachable' | 'stuck';

/** An agent is `idle` until it is sent somewhere, and `moving` until one of the events. */
export type CrowdState = 'idle' | 'moving' | CrowdEvent;

/** An agent as of the last step. */
export interface CrowdAgent {
  /** Where its centre is. */
  at: [x: number, y: number];
  /** In cells a second. */
  velocity: [x: number, y: number];
  /** What it is doing. */
  state: CrowdState;
}
