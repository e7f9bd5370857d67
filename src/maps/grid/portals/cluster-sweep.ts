import * as clusters from '../arrays/clusters.js';
import * as geometry from '../arrays/geometry.js';
import { costMask, type GridView } from '../arrays/grid-data.js';

const { CLUSTER_SIDE } = clusters;
const { DIRECTIONS, EAST, NORTH, SOUTH, STRAIGHT, WEST } = geometry;

/** A tree gives each cell of a cluster, row by row, the direction back toward its root, or one of these two. */
export const AT_ROOT = 8;
export const UNREACHED = 9;
export const TREE_CELLS: number = CLUSTER_SIDE ** 2;

/** A tree is stored with two cells in a byte. */
export const TREE_BYTES: number = (TREE_CELLS + 1) >> 1;

export function packTree(tree: Uint8Array, trees: Uint8Array, start: number): Uint8Array {
  for (let byte = 0; byte < TREE_BYTES; byte++)
    trees[start + byte] = tree[2 * byte] | (tree[2 * byte + 1] << 4);
  return trees;
}

export function directionAt(trees: Uint8Array, start: number, position: number): number {
  return (trees[(start + (position >> 1)) | 0] >> ((position & 1) << 2)) & 15;
}

/** As a local constant it stays an unboxed double in a conditional. */
const NO_WAY = Infinity;

const NONE = -1;
const FOR_BELOW = 0;
const FOR_ABOVE = 1;

/**
 * The cheapest ways from one cell to all others inside a cluster. It sweeps down and up the rows until nothing
 * changes, which in so small a square is several times faster than a search with a queue.
 */
export class ClusterSweep {
  /** From the last root, by position in a tree. */
  readonly distances: Float64Array = new Float64Array(TREE_CELLS);
  /** Whether every step of the loaded cluster can be taken back. */
  isTwoWay = true;
  private readonly layout: geometry.Layout;
  private readonly view: GridView;
  private readonly clustering: clusters.Clustering;
  /** For each position, the directions of the neighbours in the cluster that can step to it. */
  private readonly sources: Uint8Array = new Uint8Array(TREE_CELLS);
  private readonly costs: Float64Array = new Float64Array(TREE_CELLS);
  private readonly tree: Uint8Array = new Uint8Array(2 * TREE_BYTES);
  /** For each row, the span of columns that have changed since the row below last looked, and since the one above did. */
  private readonly newsFrom: Int8Array = new Int8Array(2 * CLUSTER_SIDE);
  private readonly newsTo: Int8Array = new Int8Array(2 * CLUSTER_SIDE);
  private loaded = -1;

  constructor(layout: geometry.Layout, view: GridView) {
    this.layout = layout;
    this.view = view;
    this.clustering = new clusters.Clustering(layout);
  }

  /** Returns the tree, which is good until the next call. */
  grow(cluster: number, rootCell: number): Uint8Array {
    const { newsFrom, tree } = this;
    if (cluster !== this.loaded) this.load(cluster);
    const root = this.clustering.positionIn(cluster, rootCell);
    this.distances.fill(Infinity)[root] = 0;
    tree.fill(UNREACHED)[root] = AT_ROOT;
    const rootRow = (root / CLUSTER_SIDE) | 0;
    newsFrom.fill(CLUSTER_SIDE);
    this.newsTo.fill(NONE);
    this.spreadAlong(rootRow, root, root);
    for (let hasChanged = true; hasChanged; ) {
      for (let row = 1; row < CLUSTER_SIDE; row++) this.pull(row, NORTH);
      hasChanged = false;
      for (let row = CLUSTER_SIDE - 2; row >= 0; row--) if (this.pull(row, SOUTH)) hasChanged = true;
    }
    return tree;
  }

  /** Tries the steps into a row from the changed cells of the one on the given side. True if a cell got cheaper. */
  private pull(row: number, side: number): boolean {
    const { distances, sources, costs, tree, newsFrom, newsTo } = this;
    const news = side === NORTH ? 2 * (row - 1) + FOR_BELOW : 2 * (row + 1) + FOR_ABOVE;
    if (newsTo[news] === NONE) return false;
    const first = CLUSTER_SIDE * row + Math.max(newsFrom[news] - 1, 0);
    const last = CLUSTER_SIDE * row + Math.min(newsTo[news] + 1, CLUSTER_SIDE - 1);
    newsFrom[news] = CLUSTER_SIDE;
    newsTo[news] = NONE;
    const diagonal = this.layout.lengths[1];
    const offset = side === NORTH ? -CLUSTER_SIDE : CLUSTER_SIDE;
    const westward = side === NORTH ? NORTH - 1 : SOUTH + 1;
    const eastward = side === NORTH ? NORTH + 1 : SOUTH - 1;
    let changedFrom = NONE;
    let changedTo = NONE;
    for (let position = first; position <= last; position++) {
      const legal = sources[position];
      if (legal === 0) continue;
      const beyond = (position + offset) | 0;
      const known = distances[position];
      // No way through a neighbour that is as far as this cell can be cheaper, and most are so on the way back.
      const west = legal & (1 << westward) ? distances[(beyond - 1) | 0] : NO_WAY;
      const east = legal & (1 << eastward) ? distances[(beyond + 1) | 0] : NO_WAY;
      const ahead = legal & (1 << side) ? distances[beyond] : NO_WAY;
      if (ahead >= known && west >= known && east >= known) continue;
      const straight = ahead + STRAIGHT * costs[position];
      const isWest = west < east;
      const slanted = (isWest ? west : east) + diagonal * costs[position];
      if (straight <= slanted) {
        if (straight >= known) continue;
        distances[position] = straight;
        tree[position] = side;
      } else {
        if (slanted >= known) continue;
        distances[position] = slanted;
        tree[position] = isWest ? westward : eastward;
      }
      if (changedFrom === NONE) changedFrom = position;
      changedTo = position;
    }
    if (changedTo !== NONE) this.spreadAlong(row, changedFrom, changedTo);
    return changedTo !== NONE;
  }

  /** Tries the steps within a row, from a span of changed positions outward for as long as they help. */
  private spreadAlong(row: number, changedFrom: number, changedTo: number): void {
    const { distances, sources, costs, tree, newsFrom, newsTo } = this;
    const first = CLUSTER_SIDE * row;
    const last = first + CLUSTER_SIDE - 1;
    let from = changedFrom;
    let to = changedTo;
    for (let position = from + 1; position <= last && position <= to + 1; position++) {
      const reached = distances[position - 1] + STRAIGHT * costs[position];
      if (reached >= distances[position] || (sources[position] & (1 << WEST)) === 0) continue;
      distances[position] = reached;
      tree[position] = WEST;
      if (position > to) to = position;
    }
    for (let position = changedTo - 1; position >= first && position >= from - 1; position--) {
      const reached = distances[position + 1] + STRAIGHT * costs[position];
      if (reached >= distances[position] || (sources[position] & (1 << EAST)) === 0) continue;
      distances[position] = reached;
      tree[position] = EAST;
      if (position < from) from = position;
    }
    for (let news = 2 * row; news < 2 * row + 2; news++) {
      newsFrom[news] = Math.min(newsFrom[news], from - first);
      newsTo[news] = Math.max(newsTo[news], to - first);
    }
  }

  private load(cluster: number): void {
    const { steps, costs, barred } = this.view.arrays;
    const { left, top, right, bottom } = this.clustering.boxOf(cluster);
    const mask = costMask(costs);
    this.loaded = cluster;
    this.isTwoWay = true;
    this.sources.fill(0);
    for (let y = top; y <= bottom; y++) {
      const upOrDown = (y === top ? 0b11100000 : 0) | (y === bottom ? 0b00001110 : 0);
      let position = CLUSTER_SIDE * (y - top);
      for (let x = left, cell = this.layout.cellAt(left, y); x <= right; x++, cell++, position++) {
        const inward = ~(upOrDown | (x === left ? 0b00111000 : 0) | (x === right ? 0b10000011 : 0));
        const sources = inward & (barred.length > 0 ? this.sourcesOf(cell) : steps[cell]);
        if (sources !== (inward & steps[cell])) this.isTwoWay = false;
        this.sources[position] = sources;
        this.costs[position] = costs[cell & mask];
      }
    }
  }

  private sourcesOf(cell: number): number {
    const { steps } = this.view.arrays;
    const { offsets } = this.layout;
    let sources = 0;
    for (let direction = 0; direction < DIRECTIONS; direction++)
      sources |= ((steps[cell + offsets[direction]] >> (direction ^ 4)) & 1) << direction;
    return sources;
  }
}
