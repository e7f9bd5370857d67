import * as geometry from './geometry.js';
import { type Corners, type Moves, NORTH, SOUTH } from './geometry.js';

const { bitOf } = geometry;

/**
 * The pruning rules of jump point search (Harabor and Grastien), for every move and corner rule.
 *
 * Of equally short paths only one is followed: it first sweeps, then branches off along a ray. With eight
 * moves sweeps are diagonal and rays are straight; with four, sweeps are horizontal and rays vertical.
 * A path makes any other turn only where a wall forces it to.
 */
export class JumpRules {
  /** The set of directions that sweep. */
  readonly sweeps: number;
  /** The set of directions that are rays. */
  readonly rays: number;
  /** A sweep's two rays lie this many directions to its left and right. */
  readonly branch: number;
  /** Whether a diagonal step may pass a wall. Only then can a sweep be forced to turn. */
  readonly cutsCorners: boolean;

  constructor(moves: Moves, corners: Corners) {
    this.sweeps = moves === 8 ? 0b10101010 : 0b00010001;
    this.rays = moves === 8 ? 0b01010101 : bitOf(NORTH) | bitOf(SOUTH);
    this.branch = moves === 8 ? 1 : 2;
    this.cutsCorners = moves === 8 && corners !== 'avoid';
  }

  isSweep(direction: number): boolean {
    return (this.sweeps & bitOf(direction)) !== 0;
  }

  /** The forced turns on arriving at a cell, given the legal steps there and in the cell before. */
  forced(direction: number, here: number, behind: number): number {
    return this.forcedToSide(direction, -1, here, behind) | this.forcedToSide(direction, 1, here, behind);
  }

  /** Every direction worth following after arriving at a cell. */
  successors(direction: number, here: number, behind: number): number {
    const branches = this.isSweep(direction)
      ? bitOf(direction - this.branch) | bitOf(direction + this.branch)
      : 0;
    return (bitOf(direction) | branches | this.forced(direction, here, behind)) & here;
  }

  private forcedToSide(direction: number, turn: number, here: number, behind: number): number {
    if (this.cutsCorners) {
      const wall = direction + (this.isSweep(direction) ? 3 : 2) * turn;
      return here & bitOf(wall) ? 0 : here & bitOf(wall - turn);
    }
    const side = bitOf(direction + 2 * turn);
    const sideOpens = (here & ~behind & side) !== 0 && !this.isSweep(direction);
    return sideOpens ? side | bitOf(direction + turn) : 0;
  }
}
