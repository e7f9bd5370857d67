import type { WallNotes } from '../../capabilities.js';
import { Clustering } from '../arrays/clusters.js';
import { Layout } from '../arrays/geometry.js';
import type { GridArrays, GridFacts } from '../arrays/grid-data.js';

/** On the main thread: notes which cells of a map each edit makes walls of, since a later map cannot tell them from older walls. */
export class WallWatcher implements WallNotes {
  private readonly open: Uint8Array;
  private readonly layout: Layout;
  private readonly walledAt: Map<number, number> = new Map();
  private arrays: GridArrays;
  private version: number;

  constructor(arrays: GridArrays, facts: GridFacts, version: number) {
    this.open = arrays.open.slice();
    this.layout = new Layout(facts);
    this.arrays = arrays;
    this.version = version;
  }

  /** A map that has been derived anew has other arrays, and is compared whole. */
  look(arrays: GridArrays, version: number): this {
    const { open, layout, walledAt } = this;
    const clustering = new Clustering(layout);
    for (let cluster = 0; cluster < clustering.count; cluster++) {
      if (arrays === this.arrays && arrays.editedAt[cluster] <= this.version) continue;
      const { left, top, right, bottom } = clustering.boxOf(cluster);
      for (let y = top; y <= bottom; y++) {
        for (let cell = layout.cellAt(left, y), last = layout.cellAt(right, y); cell <= last; cell++) {
          if (open[cell] === arrays.open[cell]) continue;
          open[cell] = arrays.open[cell];
          if (open[cell] === 0) walledAt.set(cell, version);
          else walledAt.delete(cell);
        }
      }
    }
    this.arrays = arrays;
    this.version = version;
    return this;
  }

  take(): Int32Array {
    const walled = new Int32Array(2 * this.walledAt.size);
    let length = 0;
    for (const [cell, version] of this.walledAt) {
      walled[length++] = cell;
      walled[length++] = version;
    }
    this.walledAt.clear();
    return walled;
  }
}
