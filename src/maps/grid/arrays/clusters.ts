import type { Box, Layout } from './geometry.js';

/** Neighbouring clusters share their border cells, so every step lies inside one cluster. */
export const CLUSTER_STEP = 32;
export const CLUSTER_SIDE: number = CLUSTER_STEP + 1;

/** Divides a grid into square clusters, numbered row by row. */
export class Clustering {
  readonly columns: number;
  readonly count: number;
  private readonly layout: Layout;

  constructor(layout: Layout) {
    this.layout = layout;
    this.columns = Math.ceil(layout.width / CLUSTER_STEP);
    this.count = this.columns * Math.ceil(layout.height / CLUSTER_STEP);
  }

  /** How many cells lie on the clusters' top and left borders. Those on both count twice. */
  get borderCells(): number {
    return (this.count / this.columns) * this.layout.width + this.columns * this.layout.height;
  }

  /** A number below `borderCells`, for a cell on a border. */
  borderNumberOf(x: number, y: number): number {
    const { width, height } = this.layout;
    if (y % CLUSTER_STEP === 0) return ((y / CLUSTER_STEP) * width + x) | 0;
    return (this.borderCells - (1 + x / CLUSTER_STEP) * height + y) | 0;
  }

  clusterAt(x: number, y: number): number {
    return ((y / CLUSTER_STEP) | 0) * this.columns + ((x / CLUSTER_STEP) | 0);
  }

  clusterHolding(cell: number): number {
    return this.clusterAt(this.layout.xOf(cell), this.layout.yOf(cell));
  }

  boxOf(cluster: number): Box {
    const left = (cluster % this.columns) * CLUSTER_STEP;
    const top = ((cluster / this.columns) | 0) * CLUSTER_STEP;
    return this.layout.around({ left, top, right: left + CLUSTER_STEP, bottom: top + CLUSTER_STEP }, 0);
  }

  /** A cell's number among those of a cluster that holds it, row by row. */
  positionIn(cluster: number, cell: number): number {
    const x = this.layout.xOf(cell) - (cluster % this.columns) * CLUSTER_STEP;
    const y = this.layout.yOf(cell) - ((cluster / this.columns) | 0) * CLUSTER_STEP;
    return x + CLUSTER_SIDE * y;
  }

  /** The clusters that hold a cell of the box, as one range for each row of clusters. */
  forEachRun({ left, top, right, bottom }: Box, visit: (start: number, end: number) => void): void {
    const last = this.clusterAt(right, bottom);
    const first = this.clusterAt(Math.max(left - 1, 0), Math.max(top - 1, 0));
    const length = (last % this.columns) - (first % this.columns) + 1;
    for (let start = first; start <= last; start += this.columns) visit(start, start + length);
  }
}
