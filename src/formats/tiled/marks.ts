import { expected, isInputError } from '../../core/errors.js';
import type { Barrier, Cell } from '../../maps/grid/types.js';
import type { Point } from '../../maps/plane/model/types.js';
import { isSet } from './document.js';
import { outlineOf, type Stamp } from './drawing.js';
import type { Footprints } from './footprints.js';
import type { Layer } from './layers.js';
import { isCalled, type Level } from './level.js';
import { forEachCellUnder, type LevelObject } from './objects.js';

/** The side from which a one-sided mark keeps units out. */
const SIDES: Record<string, Point> = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

/** Marks a level's walls, rule by rule. */
export class WallMarks {
  readonly walls: Uint8Array;
  readonly barriers: Barrier[] = [];
  private readonly level: Level;
  private readonly footprints: Footprints;
  private marked = 0;

  constructor(level: Level, footprints: Footprints) {
    this.level = level;
    this.footprints = footprints;
    this.walls = new Uint8Array(footprints.placement.width * footprints.placement.height);
  }

  /** False if the rule marks nothing. */
  apply(rule: string): boolean {
    const { tilesets } = this.level;
    const before = this.marked;
    const [, kind, name = ''] = /^(\w+)(?::(.+))?$/s.exec(rule) ?? [];
    if (rule === 'empty') this.markEmpty();
    else if (rule === 'shapes') this.markShapes();
    else if (kind === 'layer' && name) this.markTiles((layer) => isCalled(layer, name));
    else if (kind === 'tiles' && name) {
      const listed = name.trim().split(/[\s,]+/);
      if (!listed.every((number) => /^\d+$/.test(number)))
        throw expected('walls', 'tile numbers such as tiles:3,4,5', rule);
      const isListed = (tile: number | undefined): boolean => listed.includes(String(tile));
      this.markTiles((_, tile) => isListed(tile));
      this.markObjects(({ tile }) => isListed(tile));
    } else if (kind === 'objects' && name) this.markObjects(({ layer }) => isCalled(layer, name));
    else if (kind === 'property' && name) {
      this.markTiles(
        (layer, tile) => isSet(layer.properties, name) || isSet(tilesets.tile(tile)?.properties, name),
      );
      this.markObjects(({ layer, properties }) => isSet(layer.properties, name) || isSet(properties, name));
      this.markSides(name);
    } else
      throw expected(
        'walls',
        'layer:NAME, property:NAME, objects:NAME, tiles:NUMBERS, shapes or empty',
        rule,
      );
    return this.marked > before;
  }

  private readonly mark = (x: number, y: number): void => {
    const { placement } = this.footprints;
    if (!placement.contains(x, y)) return;
    this.walls[placement.indexOf(x, y)] = 1;
    this.marked++;
  };

  private markTiles(test: (layer: Layer, tile: number) => boolean): void {
    for (const layer of this.level.layers)
      this.footprints.forEachCell(layer, 'ground', (tile) => test(layer, tile), this.mark);
  }

  private markShapes(): void {
    const { footprints, level } = this;
    for (const layer of level.layers) footprints.forEachCell(layer, 'shapes', () => true, this.mark);
    for (const { stamp } of level.objects)
      for (const cell of stamp ? footprints.shapes(stamp) : []) this.mark(...cell);
  }

  private markEmpty(): void {
    const { placement } = this.footprints;
    const covered = new Uint8Array(this.walls.length);
    const cover = (x: number, y: number): void => {
      if (placement.contains(x, y)) covered[placement.indexOf(x, y)] = 1;
    };
    for (const layer of this.level.layers) this.footprints.forEachCell(layer, 'ground', () => true, cover);
    for (const [index, isCovered] of covered.entries()) {
      if (!isCovered)
        this.mark(
          placement.firstX + (index % placement.width),
          placement.firstY + Math.floor(index / placement.width),
        );
    }
  }

  private markObjects(test: (object: LevelObject) => boolean): void {
    const { view, placement } = this.footprints;
    for (const { fields, layer, stamp, failure } of this.level.objects.filter(test)) {
      // A missing template matters only for an object that is known to be a wall.
      if (isInputError(failure)) throw failure;
      if (stamp && view.orientation !== 'orthogonal')
        for (const cell of this.footprints.ground(stamp)) this.mark(...cell);
      else forEachCellUnder(stamp?.ground() ?? outlineOf(fields, view, layer.offset), placement, this.mark);
    }
  }

  private markSides(property: string): void {
    const { footprints, level } = this;
    for (const [side, direction] of Object.entries(SIDES)) {
      const name = `${property}_${side}`;
      for (const { stamp, properties } of level.objects)
        if (stamp && isSet(properties, name)) this.bar(stamp, footprints.ground(stamp), direction);
      if (!level.tilesets.all().some(({ properties }) => isSet(properties, name))) continue;
      const isMarked = (tile: number): boolean => isSet(level.tilesets.tile(tile)?.properties, name);
      for (const layer of level.layers) {
        footprints.forEachStamp(layer, 'ground', isMarked, (x, y, cells, _, stamp) =>
          this.bar(
            stamp,
            cells.map(([across, down]) => [x + across, y + down]),
            direction,
          ),
        );
      }
    }
  }

  /** Forbids the steps into a tile's cells from one side of it. */
  private bar(stamp: Stamp, cells: readonly Cell[], direction: Point): void {
    const { placement } = this.footprints;
    const own = new Set(cells.map(String));
    for (const to of cells) {
      const from = this.footprints.beyond(stamp, to, direction);
      if (own.has(String(from)) || !placement.contains(...from) || !placement.contains(...to)) continue;
      this.barriers.push({ from, to });
      this.marked++;
    }
  }
}
