import type { Fields } from '../../core/checks.js';
import { Placement } from '../../maps/grid/model/placement.js';
import type { Cell } from '../../maps/grid/types.js';
import { boxOf } from '../../maps/plane/mesh/scene.js';
import type { Point } from '../../maps/plane/model/types.js';
import { moved, Stamp, View } from './drawing.js';
import { forEachTile, type Layer, TILE_NUMBER } from './layers.js';
import type { Level } from './level.js';
import { forEachCellUnder, forEachCentreIn } from './objects.js';

/** How many cells beyond a level's own size a tile's image is followed. */
const REACH = 64;

/** The cells that a level's tiles and objects lie on. */
export class Footprints {
  readonly view: View;
  /** In the pixels that objects are given in. */
  readonly placement: Placement;
  private readonly level: Level;
  /** The same cells around `[0, 0]`, where a footprint is worked out once for all the places of its tile. */
  private readonly around: Placement;

  constructor(level: Level, frame: Fields & { width: number; height: number }) {
    const { width, height } = frame;
    const flat =
      level.map.orientation === 'isometric' ? { ...frame, diamond: undefined, origin: undefined } : frame;
    const firstCell = [-width - REACH, -height - REACH];
    this.level = level;
    this.view = new View(level.map);
    this.placement = new Placement(width, height, flat);
    this.around = new Placement(-2 * firstCell[0], -2 * firstCell[1], { ...flat, firstCell });
  }

  /** The cells whose centres a tile stands on, and at least the one under its middle. */
  ground(stamp: Stamp, home?: Point): Cell[] {
    const placement = home ? this.around : this.placement;
    const exact = stamp.ground();
    const [left, top, right, bottom] = boxOf(exact);
    const middle: Point = [(left + right) / 2, (top + bottom) / 2];
    // A tile that is drawn just half way to the next cell stays in its own.
    const nudge = (home ?? middle).map((value, axis) => 1e-6 * (value - middle[axis])) as Point;
    const cells: Cell[] = [];
    forEachCentreIn(
      exact.map((point) => moved(point, nudge)),
      placement,
      (x, y) => cells.push([x, y]),
    );
    return cells.length > 0 ? cells : [placement.toCell(moved(middle, nudge))];
  }

  /** The cells that its collision shapes touch. */
  shapes(stamp: Stamp, home?: Point): Cell[] {
    const cells = new Map<string, Cell>();
    for (const outline of stamp.shapes())
      forEachCellUnder(outline, home ? this.around : this.placement, (x, y) =>
        cells.set(`${x},${y}`, [x, y]),
      );
    return [...cells.values()];
  }

  /** The cell beyond a side of the tile, once that is flipped. On diamonds, up is up and to the right. */
  beyond(stamp: Stamp, cell: Cell, [across, down]: Point): Cell {
    const { view, placement } = this;
    const isDiamond = view.orientation === 'isometric' || view.orientation === 'staggered';
    const [x, y] = stamp.facing(isDiamond ? [across - down, across + down] : [across, down]);
    if (!isDiamond) return moved(cell, Math.abs(x) > Math.abs(y) ? [Math.sign(x), 0] : [0, Math.sign(y)]);
    const step: Point = [
      ((x < 0 ? -1 : 1) * view.tileSize[0]) / 2,
      ((y < 0 ? -1 : 1) * view.tileSize[1]) / 2,
    ];
    return placement.toCell(moved(placement.toWorld(cell), view.fromScreen(step)));
  }

  /** Visits the cells under each tile of a layer that passes `test`, on the map or off it. */
  forEachCell(
    layer: Layer,
    part: 'ground' | 'shapes',
    test: (tile: number) => boolean,
    visit: (x: number, y: number, tile: number) => void,
  ): void {
    this.forEachStamp(layer, part, test, (x, y, cells, tile) => {
      for (const cell of cells) visit(x + cell[0], y + cell[1], tile);
    });
  }

  /** `cells` count from `[x, y]`. */
  forEachStamp(
    layer: Layer,
    part: 'ground' | 'shapes',
    test: (tile: number) => boolean,
    visit: (x: number, y: number, cells: readonly Cell[], tile: number, stamp: Stamp) => void,
  ): void {
    // Staggered cells repeat every second row and column.
    const odd = this.placement.stagger ? 1 : 0;
    const known = Array.from({ length: 4 }, () => new Map<number, { stamp: Stamp; cells: Cell[] } | null>());
    forEachTile(layer, (x, y, tile, flips) => {
      const prints = known[(x & odd) + 2 * (y & odd)];
      let print = prints.get(tile | flips);
      if (print === undefined) {
        print = test(tile) ? this.printOf(layer, part, tile | flips, [x & odd, y & odd]) : null;
        prints.set(tile | flips, print);
      }
      if (print) visit(x - (x & odd), y - (y & odd), print.cells, tile, print.stamp);
    });
  }

  private printOf(
    layer: Layer,
    part: 'ground' | 'shapes',
    written: number,
    cell: Cell,
  ): { stamp: Stamp; cells: Cell[] } {
    const { view } = this;
    const home = this.placement.toWorld(cell);
    const art = this.level.tilesets.artOf(written & TILE_NUMBER, view.tileSize);
    // An image smaller than its cell still fills it.
    const size = art.size.map((side, axis) => Math.max(side, view.tileSize[axis])) as Point;
    const stamp = Stamp.inCell(part === 'ground' ? { ...art, size } : art, view, home, layer.offset, written);
    return { stamp, cells: this[part](stamp, home) };
  }
}
