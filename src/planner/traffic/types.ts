import type { SolverOptions } from '../types.js';

/** Where a robot faces. East is toward higher x, and south toward higher y. */
export type Heading = 'east' | 'south' | 'west' | 'north';

/** The options of `planner.traffic`. The limits are for each step. */
export interface TrafficOptions extends SolverOptions {
  /** One of the map's `profiles`. The robots keep off what it forbids. */
  profile?: string | undefined;
}

/** A robot, as it is added. */
export interface Robot<Place, Id = string> {
  /** Names it in calls and results. */
  id: Id;
  /** Where it stands. */
  at: Place;
  /** With a heading, a step goes forward, turns a quarter or waits. It needs a grid with four moves. */
  heading?: Heading | undefined;
}

/** A place that a robot is sent to. */
export interface RobotGoal<Place> {
  /** Many robots may have the same one. */
  to: Place;
  /** How many steps it stays after the one in which it arrives. 0 by default. */
  dwell?: number | undefined;
}

/** The robots after one time step. */
export interface TrafficStep<Spot, Id = string> {
  /** The robots, in the order in which they were added. */
  ids: Id[];
  /** Where each stands, in that order. */
  places: Spot[];
  /** Where each faces, in that order, or `undefined` for one without a heading. */
  headings: (Heading | undefined)[];
  /** The robots that reached a goal in this step. */
  arrived: Id[];
  /** The robots that have no goal left and have ended their last dwell. */
  idle: Id[];
  /** The robots that walls or held robots cut off from their goal. They keep it, and go on when a way opens. */
  unreachable: Id[];
}
