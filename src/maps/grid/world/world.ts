import type { Journal } from '../../map-kind.js';
import { type Box, boxAround, type Layout } from '../arrays/geometry.js';
import { type GridArrays, layerName, type WorldArrays } from '../arrays/grid-data.js';
import type { PaddedGrid } from '../live/padded-grid.js';
import { boxOfArea, sizeOf } from '../model/areas.js';
import type { GridCells, GridParts, GridRules } from '../model/grid-parts.js';
import { BarredBox, layOutLinks } from '../model/passages.js';
import type { Placement } from '../model/placement.js';
import type { Barrier, Link, Thing, ThingId } from '../types.js';
import type { CheckedEdit } from './grid-edits.js';
import { overlapOf, Tiles } from './tiles.js';

/** Where an edit may have changed the planner's grid, for the derived ones to follow. */
export type WorldChange =
  | { readonly of: 'walls' | 'costs' | 'tags' | 'barriers'; readonly box: Box }
  | { readonly of: 'layer'; readonly box: Box; readonly layer: string }
  | { readonly of: 'links' };

type Cover = Extract<Thing, { area: unknown }>;

/** The tags and layers of a grid, padded. Each is just `[0]` until it is first needed. */
export function worldArraysOf(layout: Layout, { tags, layers }: GridCells, rules: GridRules): WorldArrays {
  const arrays: WorldArrays = { tags: tags ? layout.pad(tags, Uint16Array) : new Uint16Array(1) };
  for (const name of rules.profiles.layers) {
    const values = layers?.get(name);
    arrays[layerName(name)] = values ? layout.pad(values, Float64Array) : new Float64Array(1);
  }
  return arrays;
}

/** The ground of a planner's grid and the things on it. It writes what they add up to into the grid. */
export class World {
  readonly things: Map<ThingId, Thing> = new Map();
  private readonly grid: PaddedGrid;
  private readonly layout: Layout;
  private readonly arrays: GridArrays & WorldArrays;
  private readonly rules: GridRules;
  private readonly placement: Placement;
  /** Beneath the things, row by row with no border. They are the user's map's until the first edit. */
  private walls: Uint8Array;
  private tags: Uint16Array | undefined;
  private ownsGround = false;
  private readonly buildings: Tiles<Cover> = new Tiles();
  private readonly doors: Tiles<Cover> = new Tiles();
  private readonly barriers: Tiles<Barrier> = new Tiles();
  private readonly links: Set<Link>;

  /** The grid's arrays must include those of `worldArraysOf`. */
  constructor(grid: PaddedGrid, { cells, rules }: GridParts, placement: Placement) {
    this.grid = grid;
    this.layout = grid.layout;
    this.arrays = grid.arrays as GridArrays & WorldArrays;
    this.rules = rules;
    this.placement = placement;
    this.walls = cells.walls;
    this.tags = cells.tags;
    this.links = new Set(rules.links);
    for (const barrier of rules.barriers) this.barriers.add(barrier, this.reachOf(barrier));
    for (const thing of rules.things) this.file(thing, 'add');
  }

  apply(edits: readonly CheckedEdit[], journal: Journal): WorldChange[] {
    if (!this.ownsGround) {
      this.walls = this.walls.slice();
      this.tags = this.tags?.slice();
      this.ownsGround = true;
    }
    const changes = edits.map((edit) => this.applyOne(edit, journal));
    if (changes.some(({ of }) => of === 'links'))
      this.grid.writeLinks(layOutLinks(this.layout, this.placement, [...this.links]), journal);
    return changes;
  }

  toParts(): GridParts {
    const { layout, arrays, rules } = this;
    const layers = new Map<string, Float64Array>();
    for (const name of rules.profiles.layers) {
      const values = arrays[layerName(name)];
      if (values.some((value) => value > 0)) layers.set(name, layout.unpad(values, Float64Array));
    }
    const cells = {
      width: layout.width,
      height: layout.height,
      walls: this.walls.slice(),
      costs: arrays.costs.length > 1 ? layout.unpad(arrays.costs, Float64Array) : undefined,
      tags: this.tags?.slice(),
      layers,
    };
    return { cells, rules: { ...rules, things: [...this.things.values()] } };
  }

  private applyOne(edit: CheckedEdit, journal: Journal): WorldChange {
    if (edit.action === 'add') return this.showThing(this.file(edit.thing, 'add'), journal);
    if (edit.action === 'remove')
      return this.showThing(this.file(this.things.get(edit.id) as Thing, 'delete'), journal);
    const { box } = edit;
    if (edit.action === 'layer') return this.writeLayer(edit.layer, box, edit.values, journal);
    if (edit.action === 'costs') return this.paintCosts(box, edit.costs, journal);
    if (edit.action === 'tag') {
      this.tags ??= new Uint16Array(this.walls.length);
      fillBox(this.tags, this.layout.whole, box, edit.tag);
      return this.showTags(box, journal);
    }
    const { isWall, where } = edit;
    if (!where) fillBox(this.walls, this.layout.whole, box, Number(isWall));
    else {
      const { width } = sizeOf(box);
      for (const index of where)
        this.walls[(box.top + Math.floor(index / width)) * this.layout.width + box.left + (index % width)] =
          1;
    }
    return this.showWalls(box, journal);
  }

  private file(thing: Thing, action: 'add' | 'delete'): Thing {
    if (action === 'add') this.things.set(thing.id, thing);
    else this.things.delete(thing.id);
    if ('link' in thing) this.links[action](thing.link);
    else if ('barrier' in thing) this.barriers[action](thing.barrier, this.reachOf(thing.barrier));
    else (thing.tag === undefined ? this.buildings : this.doors)[action](thing, this.boxOf(thing));
    return thing;
  }

  private showThing(thing: Thing, journal: Journal): WorldChange {
    if ('link' in thing) return { of: 'links' };
    if ('barrier' in thing) return this.showBarriers(this.reachOf(thing.barrier), journal);
    const box = this.boxOf(thing);
    return thing.tag === undefined ? this.showWalls(box, journal) : this.showTags(box, journal);
  }

  private showWalls(box: Box, journal: Journal): WorldChange {
    const walls = this.groundIn(box, this.walls, Uint8Array);
    this.buildings.forEachNear(box, (building, part) =>
      fillBox(walls, box, overlapOf(part, this.boxOf(building)), 1),
    );
    this.grid.writeWalls(box, walls, journal);
    return { of: 'walls', box };
  }

  private showTags(box: Box, journal: Journal): WorldChange {
    const tags = this.groundIn(box, this.tags, Uint16Array);
    this.doors.forEachNear(box, (door, part) =>
      fillBox(tags, box, overlapOf(part, this.boxOf(door)), this.rules.tags.numberOf(door.tag)),
    );
    if (this.arrays.tags.length === 1) journal.replace('tags', new Uint16Array(this.layout.cells));
    this.writeBox('tags', box, tags, journal);
    return { of: 'tags', box };
  }

  private showBarriers(box: Box, journal: Journal): WorldChange {
    const barred = new BarredBox(box, this.placement);
    this.barriers.forEachNear(box, (barrier) => barred.add(barrier));
    this.grid.writeBarred(box, barred.directions, journal);
    return { of: 'barriers', box };
  }

  private paintCosts(box: Box, costs: number | Float64Array, journal: Journal): WorldChange {
    if (typeof costs === 'number') {
      this.grid.writeCosts(box, (_, row) => row.fill(costs), journal);
      return { of: 'costs', box };
    }
    const readRow = (y: number, row: Float64Array): void => {
      const [start, first] = [(y - box.top) * row.length, this.layout.cellAt(box.left, y)];
      // A cell that becomes a wall keeps the cost beneath it.
      for (let x = 0; x < row.length; x++)
        row[x] = costs[start + x] < Infinity ? costs[start + x] : this.grid.costOf(first + x);
    };
    this.grid.writeCosts(box, readRow, journal);
    return { of: 'costs', box };
  }

  private writeLayer(layer: string, box: Box, values: number | Float64Array, journal: Journal): WorldChange {
    const name = layerName(layer);
    if (this.arrays[name].length === 1) journal.replace(name, new Float64Array(this.layout.cells));
    this.writeBox(name, box, values, journal);
    return { of: 'layer', box, layer };
  }

  private writeBox(
    name: keyof WorldArrays,
    box: Box,
    values: number | Uint16Array | Float64Array,
    journal: Journal,
  ): void {
    const array = this.arrays[name];
    const { width } = sizeOf(box);
    for (let y = box.top, start = 0; y <= box.bottom; y++, start += width) {
      const first = this.layout.cellAt(box.left, y);
      journal.touch(name, first, first + width);
      if (typeof values === 'number') array.fill(values, first, first + width);
      else array.set(values.subarray(start, start + width), first);
    }
  }

  private groundIn<Kind extends Uint8Array | Uint16Array>(
    box: Box,
    ground: Kind | undefined,
    type: new (length: number) => Kind,
  ): Kind {
    const { width, height } = sizeOf(box);
    const values = new type(width * height);
    for (let row = 0; ground && row < height; row++) {
      const start = (box.top + row) * this.layout.width + box.left;
      values.set(ground.subarray(start, start + width), row * width);
    }
    return values;
  }

  private boxOf({ area }: Cover): Box {
    return boxOfArea(area, this.placement);
  }

  /** The cells whose steps a barrier may forbid. */
  private reachOf({ from, to }: Barrier): Box {
    return this.layout.around(boxAround(boxOfArea(from, this.placement), boxOfArea(to, this.placement)), 1);
  }
}

/** `values` holds the cells of `frame`, row by row. */
function fillBox(values: Uint8Array | Uint16Array, frame: Box, box: Box, value: number): void {
  const { width } = sizeOf(frame);
  for (let y = box.top; y <= box.bottom && box.left <= box.right; y++) {
    const first = (y - frame.top) * width - frame.left;
    values.fill(value, first + box.left, first + box.right + 1);
  }
}
