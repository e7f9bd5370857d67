/** Sorts points into square bins. The bins repeat in both directions, so their number follows the points and not the map. */
export class Bins {
  /** The points' numbers, bin by bin, and where each bin begins. */
  order: Int32Array = new Int32Array(0);
  starts: Int32Array = new Int32Array(0);
  /** The bins in a row and in a column: a power of two. */
  side = 0;
  count = 0;
  private perCell = 1;
  private binOf: Int32Array = new Int32Array(0);

  /** Leaves out the points whose x is NaN. Each point's numbers are `stride` after those of the one before. */
  fill(xs: Float64Array, ys: Float64Array, stride: number, points: number, binSize: number): void {
    let side = 16;
    while (side * side < 2 * points) side *= 2;
    if (side !== this.side) {
      this.side = side;
      this.starts = new Int32Array(side * side + 2);
      this.order = new Int32Array((side * side) / 2);
      this.binOf = new Int32Array((side * side) / 2);
    }
    this.perCell = 1 / binSize;
    const { starts, order, binOf } = this;
    starts.fill(0);
    for (let point = 0; point < points; point++) {
      const x = xs[stride * point];
      binOf[point] = Number.isNaN(x) ? -1 : this.binAt(this.lineOf(x), this.lineOf(ys[stride * point]));
      if (binOf[point] >= 0) starts[binOf[point] + 2]++;
    }
    for (let bin = 2; bin < starts.length; bin++) starts[bin] += starts[bin - 1];
    for (let point = 0; point < points; point++)
      if (binOf[point] >= 0) order[starts[binOf[point] + 1]++] = point;
    this.count = starts[side * side];
  }

  /** The column or row that holds a coordinate, before it repeats. */
  lineOf(coordinate: number): number {
    return Math.floor(coordinate * this.perCell) | 0;
  }

  /** The last of the columns or rows from `first` to a coordinate, without any twice. */
  lastLine(first: number, coordinate: number): number {
    return Math.min(Math.floor(coordinate * this.perCell), first + this.side - 1) | 0;
  }

  binAt(column: number, row: number): number {
    const mask = this.side - 1;
    return (row & mask) * this.side + (column & mask);
  }
}
