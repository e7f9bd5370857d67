import { Clustering } from '../arrays/clusters.js';
import { type Box, DIRECTIONS, legalStepTable } from '../arrays/geometry.js';
import type { GridFacts } from '../arrays/grid-data.js';
import type { Ground } from '../regions/region-map.js';

/** Puts walls on the main thread's copy of a grid for the length of one question about its regions. */
export class TrialWalls {
  private readonly legalSteps: Uint8Array;
  /** Versions count up from 0 and trials down, so regions never take one for another. */
  private stamp = 0;

  constructor({ moves, corners }: Pick<GridFacts, 'moves' | 'corners'>) {
    this.legalSteps = legalStepTable(moves, corners);
  }

  /** Only `open`, `steps` and `editedAt` show the walls, which is all that regions read. */
  ask<Answer>(ground: Ground, boxes: readonly Box[], question: () => Answer): Answer {
    const { layout } = ground.movement;
    const { open, steps, editedAt } = ground.arrays;
    const clustering = new Clustering(layout);
    const undo: (() => void)[] = [];
    const save = (array: Uint8Array | Int32Array, start: number, end: number): void => {
      const before = array.slice(start, end);
      undo.push(() => array.set(before, start));
    };
    this.stamp = this.stamp > -(2 ** 31) ? this.stamp - 1 : -1;
    try {
      for (const box of boxes) {
        for (let y = box.top; y <= box.bottom; y++) {
          const [start, end] = [layout.cellAt(box.left, y), layout.cellAt(box.right, y) + 1];
          save(open, start, end);
          open.fill(0, start, end);
        }
        const { left, top, right, bottom } = layout.around(box, 1);
        for (let y = top; y <= bottom; y++) {
          const [start, end] = [layout.cellAt(left, y), layout.cellAt(right, y) + 1];
          save(steps, start, end);
          for (let cell = start; cell < end; cell++) {
            let neighbours = 0;
            for (let direction = 0; direction < DIRECTIONS; direction++)
              neighbours |= open[cell + layout.offsets[direction]] << direction;
            // A wall only ever takes steps away, so barriers need no second look.
            steps[cell] &= open[cell] * this.legalSteps[neighbours];
          }
        }
        clustering.forEachRun(box, (start, end) => {
          save(editedAt, start, end);
          editedAt.fill(this.stamp, start, end);
        });
      }
      return question();
    } finally {
      for (const restore of undo.reverse()) restore();
    }
  }
}
