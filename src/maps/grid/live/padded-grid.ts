import { EditLog } from '../../edit-log.js';
import type { Affected, Journal } from '../../map-kind.js';
import { CLUSTER_STEP, Clustering } from '../arrays/clusters.js';
import { type Box, bitOf, boxAround, covers, type Layout, lowestBit } from '../arrays/geometry.js';
import { costMask, type GridArrays, type GridFacts, isMostlyPlain, stepKey } from '../arrays/grid-data.js';
import type { LinkArrays, PassageArrays } from '../arrays/links.js';
import { sizeOf } from '../model/areas.js';
import type { GridCells, GridRules } from '../model/grid-parts.js';
import { CostNotes } from './cost-notes.js';
import { CostRange, majorityCost } from './cost-range.js';
import { CostWriter, firstDifference } from './cost-writer.js';
import { DerivedArrays } from './derived-arrays.js';

/** With more forced turns than this for each open cell, jumps are too short to be worth scanning for. */
const MOST_TURNS_FOR_SCANS = 0.3;
/** How many doorways are remembered, and the most cells in one. Each costs a hierarchy what open cells do. */
const MOST_DOORWAYS = 128;
const MOST_DOORWAY_CELLS = 1024;
/** Who has broken through a wall is likely to dig on. */
const DIGGING_MARGIN = 3;

/** A grid in the form that searches read, and that edits change in place. */
export class PaddedGrid {
  readonly arrays: GridArrays;
  readonly layout: Layout;
  /** Where ways have closed, and where they have opened. */
  readonly blocked: EditLog<Box> = new EditLog();
  readonly opened: EditLog<Box> = new EditLog();
  private readonly rules: GridRules;
  private readonly unit: Pick<GridFacts, 'unitSize' | 'hasLayers'>;
  private readonly derived: DerivedArrays;
  private readonly clustering: Clustering;
  private range: CostRange;
  private isCluttered = false;
  private openCells = 0;
  private barredCells = 0;
  private doorways: readonly Box[] = [];

  constructor(
    layout: Layout,
    cells: GridCells,
    rules: GridRules,
    passages: PassageArrays,
    unit: PaddedGrid['unit'],
  ) {
    this.unit = unit;
    const { barred, linkEnds, linkCosts } = passages;
    const { width, height } = layout;
    this.layout = layout;
    this.rules = rules;
    this.derived = new DerivedArrays(layout, rules);
    this.range = new CostRange(layout);
    this.clustering = new Clustering(layout);
    const open = new Uint8Array(layout.cells);
    const costs = new Float64Array(cells.costs ? layout.cells : 1).fill(1);
    for (let y = 0, index = 0; y < height; y++) {
      if (cells.costs) costs.set(cells.costs.subarray(index, index + width), layout.cellAt(0, y));
      for (let x = 0; x < width; x++, index++) if (!cells.walls[index]) open[layout.cellAt(x, y)] = 1;
    }
    const stops = new Int32Array(this.derived.scanLines.words).fill(-1);
    this.arrays = {
      open,
      costs,
      uniform: new Uint8Array(barred.length + linkEnds.length > 0 ? layout.cells : costs.length).fill(1),
      steps: new Uint8Array(layout.cells),
      stops,
      editedAt: new Int32Array(this.clustering.count),
      baseCosts: new Float32Array(0),
      singleOpen: new Uint8Array(0),
      singleBarred: new Uint8Array(0),
      barred,
      linkEnds,
      linkCosts,
    };
    for (let cell = 0; cell < barred.length; cell++) if (barred[cell] !== 0) this.barredCells++;
    this.derived.writeUniform(this.arrays, layout.whole);
    this.derived.writeSteps(this.arrays, layout.whole);
    this.measure();
  }

  /** Works out the facts from the cells alone. Edits leave them true, but not as tight. */
  measure(): void {
    const { arrays, layout } = this;
    const { open, costs } = arrays;
    const mask = costMask(costs);
    const range = new CostRange(layout, majorityCost(open, costs));
    let openCells = 0;
    for (let cell = 0; cell < open.length; cell++) {
      if (open[cell] === 0) continue;
      openCells++;
      range.add(cell, costs[cell & mask]);
    }
    this.range = range;
    this.openCells = openCells;
    this.doorways = [];
    this.isCluttered = this.derived.writeStops(arrays, layout.whole) > MOST_TURNS_FOR_SCANS * openCells;
  }

  facts(): GridFacts {
    const { width, height, stagger } = this.layout;
    const { moves, corners } = this.rules;
    const isPlain = this.barredCells + this.arrays.linkEnds.length === 0 && !stagger;
    const { cheapest, dearest, uniformCost, usualCost, cheapBoxes } = this.range;
    const facts = {
      width,
      height,
      moves,
      stagger,
      corners,
      ...this.unit,
      cheapest,
      dearest,
      uniformCost,
      usualCost,
      cheapBoxes,
      nonUniformCells: this.derived.nonUniformCells,
      isPlain,
      isCluttered: this.isCluttered,
      openCells: this.openCells,
      barredCells: this.barredCells,
      doorways: this.doorways,
    };
    // Facts go to the workers with every version, and jump search has no use for doorways.
    return isMostlyPlain(facts) ? { ...facts, doorways: [] } : facts;
  }

  /** Also under a wall. */
  costOf(cell: number): number {
    const { costs } = this.arrays;
    return costs[cell & costMask(costs)];
  }

  /** `walls` runs row by row through the box. This and the other writes do nothing where nothing differs. */
  writeWalls(box: Box, walls: Uint8Array, journal: Journal): void {
    const { layout, arrays, range } = this;
    let [opened, closed] = [0, 0];
    this.forEachDifference(
      'open',
      box,
      (index) => 1 - walls[index],
      journal,
      (cell, isOpen) => {
        const cost = this.costOf(cell);
        if (isOpen) {
          opened++;
          range.add(cell, cost);
          journal.noteCost(cell, Infinity, cost);
        } else {
          closed++;
          range.remove(cost);
          journal.noteCost(cell, cost, Infinity);
        }
      },
    );
    if (opened + closed === 0) return;
    this.openCells += opened - closed;
    this.noteDoorway(opened > 0 ? layout.around(box, DIGGING_MARGIN) : box);
    this.noteWays(box, opened > 0, closed > 0, journal);
    this.derived.update(arrays, box, journal);
  }

  /** `readRow` fills in each row of the box. */
  writeCosts(
    box: Box,
    readRow: (y: number, row: Float64Array) => unknown,
    journal: Journal,
    affected?: Affected,
  ): void {
    const { layout, arrays } = this;
    const row = new Float64Array(sizeOf(box).width);
    const notes = new CostNotes(journal, affected);
    const writer = new CostWriter(this.range.usualCost, notes);
    // What has changed in each row of clusters, so that the corners around a round patch are left alone.
    const bands: Box[] = [];
    for (let y = box.top; y <= box.bottom; y++) {
      const first = layout.cellAt(box.left, y);
      readRow(y, row);
      const from = firstDifference(arrays.costs, first, row, 1);
      if (from === row.length) continue;
      const to = firstDifference(arrays.costs, first, row, -1);
      if (arrays.costs.length === 1) journal.replace('costs', new Float64Array(layout.cells).fill(1));
      journal.touch('costs', first + from, first + to + 1);
      writer.write(arrays, row, first, box.left, y);
      const changed = { left: box.left + from, top: y, right: box.left + to, bottom: y };
      const band = Math.floor(y / CLUSTER_STEP) - Math.floor(box.top / CLUSTER_STEP);
      bands[band] = boxAround(bands[band] ?? changed, changed);
    }
    const written = bands.filter(Boolean);
    if (written.length === 0) return;
    this.range.shift(writer);
    notes.report();
    this.makeRoomForUniform(journal);
    for (const band of written) this.stamp(band, journal);
    this.derived.updateUniform(arrays, written.reduce(boxAround), journal);
  }

  /** `barred` runs row by row through the box. */
  writeBarred(box: Box, barred: Uint8Array, journal: Journal): void {
    const { layout, arrays } = this;
    if (arrays.barred.length === 0) {
      if (!barred.some(Boolean)) return;
      journal.replace('barred', new Uint8Array(layout.cells));
    }
    let [opened, closed] = [0, 0];
    this.forEachDifference(
      'barred',
      box,
      (index) => barred[index],
      journal,
      (cell, after) => {
        const before = arrays.barred[cell];
        opened |= before & ~after;
        closed |= after & ~before;
        for (let changed = before ^ after; changed !== 0; changed &= changed - 1) {
          const direction = lowestBit(changed);
          const isBarred = (after & bitOf(direction)) !== 0;
          journal.noteCost(stepKey(cell, direction), isBarred ? 1 : Infinity, isBarred ? Infinity : 1);
        }
        this.barredCells += Math.sign(after) - Math.sign(before);
      },
    );
    if (opened + closed === 0) return;
    this.makeRoomForUniform(journal);
    this.noteWays(box, opened > 0, closed > 0, journal);
    this.derived.update(arrays, box, journal);
  }

  writeLinks({ linkEnds, linkCosts }: LinkArrays, journal: Journal): void {
    const { layout, arrays } = this;
    const { linkEnds: oldEnds, linkCosts: oldCosts } = arrays;
    // Portals and regions know a link by its number, so one that only moves up in the list has changed too.
    const ends = new Set<number>();
    for (let end = 0; end < Math.max(oldEnds.length, linkEnds.length); end += 2) {
      const isSame =
        oldEnds[end] === linkEnds[end] &&
        oldEnds[end + 1] === linkEnds[end + 1] &&
        oldCosts[end / 2] === linkCosts[end / 2];
      if (isSame) continue;
      for (const list of [oldEnds, linkEnds]) for (const cell of list.subarray(end, end + 2)) ends.add(cell);
    }
    if (ends.size === 0) return;
    journal.replace('linkEnds', linkEnds);
    journal.replace('linkCosts', linkCosts);
    // Even a lost link spoils landmarks, whose tilt depends on whether there are any.
    journal.noteUnlisted('cheaper');
    this.makeRoomForUniform(journal);
    for (const cell of ends) {
      const [x, y] = [layout.xOf(cell), layout.yOf(cell)];
      const box = { left: x, top: y, right: x, bottom: y };
      this.noteWays(box, true, true, journal);
      this.derived.updateUniform(arrays, box, journal);
    }
  }

  /** What a large unit sees may change while the places where it fits do not. */
  noteSight(box: Box, journal: Journal): void {
    this.noteWays(box, true, false, journal);
  }

  /** Visits each cell of the box that is to get another value, and then writes it. */
  private forEachDifference(
    name: 'open' | 'barred',
    box: Box,
    valueAt: (index: number) => number,
    journal: Journal,
    visit: (cell: number, value: number) => void,
  ): void {
    const array = this.arrays[name];
    for (let y = box.top, index = 0; y <= box.bottom; y++) {
      const end = this.layout.cellAt(box.right, y) + 1;
      let isTouched = false;
      for (let cell = this.layout.cellAt(box.left, y); cell < end; cell++) {
        const value = valueAt(index++);
        if (array[cell] === value) continue;
        if (!isTouched) journal.touch(name, cell, end);
        isTouched = true;
        visit(cell, value);
        array[cell] = value;
      }
    }
  }

  private makeRoomForUniform(journal: Journal): void {
    if (this.arrays.uniform.length === 1)
      journal.replace('uniform', new Uint8Array(this.layout.cells).fill(1));
  }

  private noteWays(box: Box, haveOpened: boolean, haveClosed: boolean, journal: Journal): void {
    if (haveOpened) this.opened.add(journal.version, box);
    if (haveClosed) this.blocked.add(journal.version, box);
    this.stamp(box, journal);
  }

  private stamp(box: Box, journal: Journal): void {
    this.clustering.forEachRun(box, (start, end) => {
      journal.touch('editedAt', start, end);
      this.arrays.editedAt.fill(journal.version, start, end);
    });
  }

  private noteDoorway(box: Box): void {
    const { width, height } = sizeOf(box);
    if (width * height > MOST_DOORWAY_CELLS || this.doorways.some((other) => covers(other, box))) return;
    this.doorways = [...this.doorways.slice(1 - MOST_DOORWAYS), box];
  }
}
