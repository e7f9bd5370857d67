import type { Corners, Moves } from '../types.js';
import * as geometry from './geometry.js';
import { NORTH, SOUTH } from './geometry.js';

const { bitOf, DIRECTIONS } = geometry;

const known = new Map<string, JumpRules>();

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

  /** At `256 * direction + clue`. The clue is the cell's legal steps, less those of `hiddenBehind` in the cell before. */
  private readonly forcedTurns: Uint8Array;
  private readonly hiddenBehind: number;
  private readonly naturalTurns: Uint8Array;

  /** The rules are made once, since they hold tables. */
  static of(moves: Moves, corners: Corners): JumpRules {
    const rules = known.get(moves + corners) ?? new JumpRules(moves, corners);
    known.set(moves + corners, rules);
    return rules;
  }

  private constructor(moves: Moves, corners: Corners) {
    this.sweeps = moves === 8 ? 0b10101010 : 0b00010001;
    this.rays = moves === 8 ? 0b01010101 : bitOf(NORTH) | bitOf(SOUTH);
    this.branch = moves === 8 ? 1 : 2;
    this.cutsCorners = moves === 8 && corners !== 'avoid';
    this.hiddenBehind = this.cutsCorners ? 0 : 0xff;
    this.forcedTurns = new Uint8Array(256 * DIRECTIONS).map(
      (_, index) => this.forcedToSide(index >> 8, -1, index) | this.forcedToSide(index >> 8, 1, index),
    );
    this.naturalTurns = new Uint8Array(DIRECTIONS).map(
      (_, direction) =>
        bitOf(direction) |
        (this.isSweep(direction) ? bitOf(direction - this.branch) | bitOf(direction + this.branch) : 0),
    );
  }

  isSweep(direction: number): boolean {
    return (this.sweeps & bitOf(direction)) !== 0;
  }

  /** The forced turns on arriving at a cell, given the legal steps there and in the cell before. */
  forced(direction: number, here: number, behind: number): number {
    return this.forcedTurns[(direction << 8) | (here & ~(behind & this.hiddenBehind))];
  }

  /** Every direction worth following after arriving at a cell. */
  successors(direction: number, here: number, behind: number): number {
    return (this.naturalTurns[direction] | this.forced(direction, here, behind)) & here;
  }

  private forcedToSide(direction: number, turn: number, clue: number): number {
    if (this.cutsCorners) {
      const wall = direction + (this.isSweep(direction) ? 3 : 2) * turn;
      return clue & bitOf(wall) ? 0 : clue & bitOf(wall - turn);
    }
    const side = bitOf(direction + 2 * turn);
    const sideOpens = (clue & side) !== 0 && !this.isSweep(direction);
    return sideOpens ? side | bitOf(direction + turn) : 0;
  }
}
