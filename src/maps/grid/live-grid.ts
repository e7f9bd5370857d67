import type { Arrays } from '../../core/arrays.js';
import { isList } from '../../core/checks.js';
import { expected, problem } from '../../core/errors.js';
import type { NumberList } from '../../core/number-list.js';
import { BYTES_PER_NODE } from '../../core/search-state.js';
import { EditLog } from '../edit-log.js';
import type { EditCheck, IndexPlan, Journal, LiveMap, Refusal } from '../map-kind.js';
import type { Settings } from '../query.js';
import { type Box, Layout } from './geometry.js';
import { isPathClear, staysUnreachable } from './grid-checks.js';
import type { GridArrays, GridFacts } from './grid-data.js';
import { checkGridEdit } from './grid-edits.js';
import { gridIndexes } from './grid-indexes.js';
import { GridMap, type GridRules, type GridTypes } from './grid-map.js';
import { GridPath } from './grid-path.js';
import { Movement } from './movement.js';
import { PaddedGrid } from './padded-grid.js';
import { refusalOf } from './refusals.js';

/** The main thread's side of a grid. */
export class LiveGrid implements LiveMap<GridTypes> {
  readonly fixed: Arrays = {};
  readonly arrays: GridArrays;
  readonly scratchBytes: number;
  private readonly layout: Layout;
  private readonly rules: GridRules;
  private readonly grid: PaddedGrid;
  private readonly movement: Movement;
  private readonly blocked: EditLog<Box> = new EditLog();
  private readonly opened: EditLog<Box> = new EditLog();

  constructor({ width, height, cells, rules }: GridMap) {
    this.layout = new Layout(width, height);
    this.rules = rules;
    this.grid = new PaddedGrid(this.layout, cells, rules);
    this.arrays = this.grid.arrays;
    this.movement = new Movement(this.layout, this.arrays);
    this.scratchBytes = BYTES_PER_NODE * this.layout.cells;
  }

  facts(): GridFacts {
    return this.grid.facts();
  }

  indexes(): IndexPlan[] {
    return gridIndexes(this.layout.cells, this.facts());
  }

  writePlace(place: unknown, field: string, output: NumberList): void {
    if (!isList(place) || place.length !== 2 || !Number.isInteger(place[0]) || !Number.isInteger(place[1])) {
      throw expected(field, 'a cell [x, y] of whole numbers', place);
    }
    output.push(place[0] as number);
    output.push(place[1] as number);
  }

  checkSettings({ algorithm }: Readonly<Settings>): void {
    if (algorithm === 'jps' && !this.facts().uniformCost) {
      throw problem('algorithm: "jps" needs a grid whose open cells all cost the same');
    }
  }

  readPath(values: Float64Array, start: number, end: number): GridPath {
    return new GridPath(values, start, end);
  }

  checkEdits(edits: readonly unknown[], check: EditCheck): (journal: Journal) => void {
    const checked = edits.map((edit, index) => check(index, () => checkGridEdit(edit, this.layout)));
    return (journal) => {
      for (const edit of checked) {
        this.grid.apply(edit, journal);
        if (edit.action === 'block') this.blocked.add(journal.version, edit.box);
        if (edit.action === 'open') this.opened.add(journal.version, edit.box);
      }
    };
  }

  isClear(path: unknown, clearAt?: number): boolean {
    if (!(path instanceof GridPath)) throw expected('route', 'a route on a grid', path);
    return isPathClear(this.movement, path, clearAt === undefined ? undefined : this.blocked.since(clearAt));
  }

  stillRefuses({ query, status, version, reached }: Refusal): boolean {
    const refusal = refusalOf(this.movement, query);
    if (refusal || (status !== 'unreachable' && status !== 'partial')) return refusal === status;
    const opened = this.opened.since(version);
    if (!opened) return false;
    return (
      opened.length === 0 ||
      (reached !== undefined && staysUnreachable(this.movement, query, opened, reached))
    );
  }

  toMap(): GridMap {
    return new GridMap(this.grid.toCells(), this.rules);
  }
}
