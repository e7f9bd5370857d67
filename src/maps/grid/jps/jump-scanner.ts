import type { Layout } from '../arrays/geometry.js';
import { costMask, type GridArrays } from '../arrays/grid-data.js';
import type { JumpRules } from '../arrays/jump-rules.js';
import { ScanLines } from '../arrays/scan-lines.js';
import * as gridPath from '../model/grid-path.js';
import type { JumpSource } from './jump-sources.js';

const { pointX, pointY } = gridPath;

/** Works out from the scan bitmaps what the jump table would hold, for a map that has no table. */
export class JumpScanner implements JumpSource {
  private readonly lines: ScanLines;
  private readonly rules: JumpRules;
  private readonly offsets: Int32Array;
  private readonly steps: Uint8Array;
  private readonly stops: Int32Array;
  private readonly open: Uint8Array;
  private readonly uniform: Uint8Array;

  constructor(layout: Layout, rules: JumpRules, { steps, stops, open, uniform }: GridArrays) {
    this.lines = new ScanLines(layout);
    this.rules = rules;
    this.offsets = layout.offsets;
    this.steps = steps;
    this.stops = stops;
    this.open = open;
    this.uniform = uniform;
  }

  ray(cell: number, point: number, direction: number): number {
    const { steps } = this;
    if (((steps[cell] >> direction) & 1) === 0) return 0;
    const distance = distanceToStop(this.stops, this.lines.bitAt(direction, pointX(point), pointY(point)));
    return this.open[cell + distance * this.offsets[direction]] === 0 ? 1 - distance : distance;
  }

  sweep(origin: number, point: number, direction: number): number {
    const { steps, stops, open, uniform, offsets, lines, rules } = this;
    const uniformMask = costMask(uniform);
    const left = (direction - rules.branch) & 7;
    const right = (direction + rules.branch) & 7;
    const offset = offsets[direction];
    const leftOffset = offsets[left];
    const rightOffset = offsets[right];
    const leftStride = lines.bitsPerStep(left, direction);
    const rightStride = lines.bitsPerStep(right, direction);
    const { cutsCorners } = rules;
    let leftBit = lines.bitAt(left, pointX(point), pointY(point));
    let rightBit = lines.bitAt(right, pointX(point), pointY(point));
    let taken = 0;
    for (let cell = origin; ((steps[cell] >> direction) & 1) !== 0; ) {
      cell = (cell + offset) | 0;
      leftBit = (leftBit + leftStride) | 0;
      rightBit = (rightBit + rightStride) | 0;
      taken++;
      const leftEnd = open[(cell + Math.imul(distanceToStop(stops, leftBit), leftOffset)) | 0];
      const rightEnd = open[(cell + Math.imul(distanceToStop(stops, rightBit), rightOffset)) | 0];
      if ((leftEnd | rightEnd) !== 0 || uniform[cell & uniformMask] === 0) return taken;
      if (cutsCorners && rules.forced(direction, steps[cell], steps[cell - offset]) !== 0) return taken;
    }
    return 0 - taken;
  }
}

/** How many cells after `bit` the next stop is. The border always is one. */
function distanceToStop(stops: Int32Array, bit: number): number {
  const first = (bit + 1) | 0;
  let wordIndex = first >> 5;
  let word = stops[wordIndex] & (-1 << first);
  while (word === 0) word = stops[++wordIndex];
  return ((wordIndex << 5) + 31 - Math.clz32(word & -word) - bit) | 0;
}
