import { expected, isInputError, problem } from '../../core/errors.js';
import { checkCost } from '../../maps/grid/cells.js';
import type { Barrier } from '../../maps/grid/passages.js';
import type { Placement } from '../../maps/grid/placement.js';
import { isSet, propertiesOf } from './document.js';
import { forEachTile, type Layer } from './layers.js';
import { isCalled, type Level } from './level.js';
import { forEachCellUnder, shapeOf, withTemplate } from './objects.js';

/** The side from which a one-sided mark keeps units out. */
const SIDES = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

/** Marks a level's walls, rule by rule. */
export class WallMarks {
  readonly walls: Uint8Array;
  readonly barriers: Barrier[] = [];
  private readonly level: Level;
  private readonly placement: Placement;
  private marked = 0;

  constructor(level: Level, placement: Placement) {
    this.level = level;
    this.placement = placement;
    this.walls = new Uint8Array(placement.width * placement.height);
  }

  /** False if the rule marks nothing. */
  async apply(rule: string): Promise<boolean> {
    const { tilesets } = this.level;
    const before = this.marked;
    const [, kind, name = ''] = /^(\w+)(?::(.+))?$/s.exec(rule) ?? [];
    if (rule === 'empty') this.markEmpty();
    else if (rule === 'shapes') this.markTiles((_, tile) => tilesets.tile(tile)?.hasShapes ?? false);
    else if (kind === 'layer' && name) this.markTiles((layer) => isCalled(layer, name));
    else if (kind === 'tiles' && name) this.markTiles((_, tile) => `,${name},`.includes(`,${tile},`));
    else if (kind === 'objects' && name) await this.markObjects((layer) => isCalled(layer, name));
    else if (kind === 'property' && name) {
      this.markTiles(
        (layer, tile) => isSet(layer.properties, name) || isSet(tilesets.tile(tile)?.properties, name),
      );
      await this.markObjects((layer) => isSet(layer.properties, name), name);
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
    if (!this.placement.contains(x, y)) return;
    this.walls[this.placement.indexOf(x, y)] = 1;
    this.marked++;
  };

  private markTiles(test: (layer: Layer, tile: number) => boolean): void {
    for (const layer of this.level.layers) {
      const verdicts = new Map<number, boolean>();
      forEachTile(layer, (x, y, tile) => {
        if (!verdicts.has(tile)) verdicts.set(tile, test(layer, tile));
        if (verdicts.get(tile)) this.mark(x, y);
      });
    }
  }

  private markEmpty(): void {
    const { placement, walls } = this;
    const covered = new Uint8Array(walls.length);
    for (const layer of this.level.layers)
      forEachTile(
        layer,
        (x, y) =>
          placement.contains(x, y) && covered.fill(1, placement.indexOf(x, y), placement.indexOf(x, y) + 1),
      );
    for (const [index, isCovered] of covered.entries()) {
      if (!isCovered)
        this.mark(
          placement.firstX + (index % placement.width),
          placement.firstY + Math.floor(index / placement.width),
        );
    }
  }

  /** Those of the layers that pass `test`, and any that has `property` itself. */
  private async markObjects(test: (layer: Layer) => boolean, property?: string): Promise<void> {
    const { layers, map, tilesets, path } = this.level;
    for (const layer of layers.filter((candidate) => property || test(candidate))) {
      for (const written of layer.objects) {
        const hasProperty = (object: typeof written): boolean =>
          property !== undefined && isSet(propertiesOf(object), property);
        const object = await withTemplate(written, path).catch((error) => {
          // A missing template matters only for an object that is known to be a wall.
          if (test(layer) || hasProperty(written) || !isInputError(error)) throw error;
          return written;
        });
        if (test(layer) || hasProperty(object))
          forEachCellUnder(shapeOf(object, layer, map, tilesets), this.placement, this.mark);
      }
    }
  }

  private markSides(property: string): void {
    const { placement, level } = this;
    for (const [side, [across, down]] of Object.entries(SIDES)) {
      const name = `${property}_${side}`;
      if (!level.tilesets.all().some(({ properties }) => isSet(properties, name))) continue;
      for (const layer of level.layers) {
        forEachTile(layer, (x, y, tile) => {
          if (
            !isSet(level.tilesets.tile(tile)?.properties, name) ||
            !placement.contains(x, y) ||
            !placement.contains(x + across, y + down)
          )
            return;
          this.barriers.push({ from: [x + across, y + down], to: [x, y] });
          this.marked++;
        });
      }
    }
  }
}

/** Each cell costs what its topmost tile with the property says, or that tile's layer; else 1. */
export function costsOf({ layers, tilesets }: Level, placement: Placement, rule: string): Float64Array {
  const name = /^property:(.+)$/s.exec(rule)?.[1].toLowerCase();
  if (!name) throw expected('costs', 'property:NAME', rule);
  const costs = new Float64Array(placement.width * placement.height).fill(1);
  let isUsed = false;
  for (const layer of layers) {
    forEachTile(layer, (x, y, tile) => {
      const value = tilesets.tile(tile)?.properties.get(name) ?? layer.properties.get(name);
      const failure = tilesets.setOf(tile)?.failure;
      if (value === undefined && failure) throw failure;
      if (value === undefined || !placement.contains(x, y)) return;
      costs[placement.indexOf(x, y)] = checkCost(
        Number.isNaN(Number(value)) ? value : Number(value),
        `${name} at [${x}, ${y}]`,
        '--walls',
      );
      isUsed = true;
    });
  }
  if (!isUsed) throw problem(`costs: no tile or layer has the property ${name}`);
  return costs;
}
