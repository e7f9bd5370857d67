import type { GridMap, MapTypes, Planner } from '../../../browser.js';
import { sheetOf } from '../../map-sheets.js';
import type { Sheet, SheetPoint } from '../../sheet.js';
import { INK } from '../../svg.js';
import type { DrawableMap, DrawnRoute } from '../../types.js';
import { Panel } from '../view/controls.js';
import { groundOf } from '../view/ground.js';
import { BADGE_RADIUS, type Pen } from '../view/pen.js';
import { figure, type LegendEntry, say, showLegend } from '../view/readouts.js';
import { gapBetween, type Handlers, type Viewport } from '../view/viewport.js';
import { editsBetween } from '../work/edits-between.js';
import type { History } from '../work/history.js';
import type { Place, Places, Work } from '../work/work.js';

export interface Scene extends Handlers {
  readonly hint: string;
  readonly controls: readonly { node: HTMLElement }[];
  /** Called for each animation frame, with the seconds since the last. */
  frame?(seconds: number): void;
  /** Called when Undo or Redo has changed the map or the places. */
  refresh?(): void;
}

/** How near a marker a press takes hold of it. */
const REACH_PIXELS = 14;
const KEY_PIXELS = 12;
const MOST_NAMED_NODES = 60;

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** A scene's work while it is shown, with its planner and its view. */
export class Stage {
  planner: Planner;
  map: DrawableMap;
  sheet: Sheet;
  places: Places;
  readonly panel: Panel;
  /** False for a graph whose nodes are drawn in a circle. */
  readonly hasPositions: boolean;
  private readonly viewport: Viewport;
  private readonly history: History;
  private readonly open: (map: DrawableMap) => Promise<Planner>;
  private legend: { ground: LegendEntry[]; scene: readonly LegendEntry[] } = { ground: [], scene: [] };
  private isClosed = false;

  constructor(
    viewport: Viewport,
    history: History,
    planner: Planner,
    open: (map: DrawableMap) => Promise<Planner>,
  ) {
    const { map, places, settings } = history.present;
    this.viewport = viewport;
    this.history = history;
    this.planner = planner;
    this.open = open;
    this.map = map;
    this.places = places;
    this.panel = new Panel(settings);
    this.hasPositions = map.kind !== 'graph' || !map.columns.positions.some(Number.isNaN);
    this.sheet = sheetOf(map);
    this.showGround();
  }

  get work(): Work {
    return { map: this.map, places: this.places, settings: { ...this.panel.values } };
  }

  /** On the sheet, with a little room around it: at the present zoom, and with the whole map in view. */
  get markerWidth(): { now: number; fitted: number } {
    const pixels = 2 * (BADGE_RADIUS + 1);
    return { now: pixels / this.viewport.scale, fitted: pixels / this.viewport.fittingScale() };
  }

  /** Goes to another version of the same map. */
  restore({ map, places }: Work): void {
    this.edit(editsBetween(this.map, map));
    this.places = places;
  }

  /** Begins a step that Undo takes back. */
  remember(): void {
    if (!this.isClosed) this.history.remember(this.work);
  }

  put(places: Places): void {
    this.places = { ...this.places, ...places };
  }

  pointOf(place: unknown): SheetPoint {
    return this.sheet.pointOf(place) as SheetPoint;
  }

  /** The nearest place that is on the map. */
  placeAt(point: SheetPoint): Place {
    const { map, sheet } = this;
    if (map.kind === 'grid') return onGrid(map, sheet.placeAt(point));
    if (map.kind === 'plane' || this.hasPositions) return sheet.placeAt(this.onSheet(point));
    const gapTo = (node: Place): number => gapBetween(point, this.pointOf(node));
    return map.columns.nodeIds.list.reduce((best, node) => (gapTo(node) < gapTo(best) ? node : best));
  }

  /** Where an arrow key takes the cursor: on a grid to the next cell, however small it is drawn. */
  step(from: SheetPoint, arrow: SheetPoint): SheetPoint {
    const { map } = this;
    const moved = ([x, y]: number[], by: number): SheetPoint => [x + by * arrow[0], y + by * arrow[1]];
    return map.kind === 'grid'
      ? this.pointOf(onGrid(map, moved(this.sheet.placeAt(from), 1)))
      : this.onSheet(moved(from, KEY_PIXELS / this.viewport.scale));
  }

  /** The index of the place whose marker is nearest to the point, or -1 if none is within reach. */
  markerAt(point: SheetPoint, places: readonly (Place | undefined)[]): number {
    const gaps = places.map((place) =>
      place === undefined ? Infinity : gapBetween(point, this.pointOf(place)),
    );
    const least = Math.min(...gaps);
    return least * this.viewport.scale < REACH_PIXELS ? gaps.indexOf(least) : -1;
  }

  lineOf(route: DrawnRoute | undefined): SheetPoint[] {
    if (!route || !('path' in route)) return [];
    const places: unknown[] = this.hasPositions ? route.path.points() : (route.path.nodes?.() ?? []);
    return places.map((place) => this.pointOf(place));
  }

  /** With its unit, where the map has one. */
  costText(cost: number): string {
    const unit = this.map.kind === 'graph' && this.map.rules.costUnit;
    return unit ? `${figure(cost, 2)} ${unit}` : figure(cost, 2);
  }

  /** Without positions, only its name tells which node is which. */
  drawNodeNames(pen: Pen): void {
    const { map } = this;
    if (map.kind !== 'graph' || this.hasPositions || map.nodeCount > MOST_NAMED_NODES) return;
    for (const node of map.columns.nodeIds.list) {
      pen.disc(this.pointOf(node), INK, 3);
      pen.text(this.pointOf(node), `${node}`, INK, 17);
    }
  }

  /** Names what the scene draws, after the ground. */
  setLegend(entries: readonly LegendEntry[]): void {
    this.legend.scene = entries;
    showLegend([...this.legend.ground, ...entries]);
  }

  redraw(): void {
    this.viewport.redraw();
  }

  edit(edits: readonly MapTypes['edit'][]): void {
    if (this.isClosed || edits.length === 0) return;
    this.planner.edit(edits);
    this.show(this.planner.map() as DrawableMap);
  }

  /** For a change that is not an edit. */
  async replace(map: DrawableMap): Promise<void> {
    const planner = await this.open(map);
    void (this.isClosed ? planner : this.planner).close();
    if (this.isClosed) return;
    this.planner = planner;
    this.show(map);
  }

  /**
   * Returns what runs `work` again, once at a time and with the latest input, and shows its errors.
   * Its promise resolves when no run is left.
   */
  whenIdle(work: () => Promise<void>): () => Promise<void> {
    let running = Promise.resolve();
    let state: 'idle' | 'busy' | 'outdated' = 'idle';
    const run = async (): Promise<void> => {
      state = 'busy';
      await work().catch(
        (error) => error.code === 'closed' || error.name === 'AbortError' || say(error.message),
      );
      this.redraw();
      if ((state as string) === 'outdated' && !this.isClosed) return run();
      state = 'idle';
    };
    return () => {
      if (this.isClosed) return running;
      if (state === 'idle') running = run();
      else state = 'outdated';
      this.redraw();
      return running;
    };
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.planner.close();
  }

  private onSheet([x, y]: SheetPoint): SheetPoint {
    return [clamp(x, 0, this.sheet.width), clamp(y, 0, this.sheet.height)];
  }

  private show(map: DrawableMap): void {
    this.map = map;
    // The view of a plane without bounds would slide about if its sheet followed its obstacles.
    this.sheet = sheetOf(map, [], this.sheet);
    this.showGround();
  }

  private showGround(): void {
    const { map, sheet } = this;
    const patches = groundOf(map, sheet);
    this.viewport.show(sheet, patches);
    this.legend.ground = patches.flatMap(({ label, colour }) => (label ? { label, colour } : []));
    if (!this.hasPositions)
      this.legend.ground.push({ label: 'nodes have no positions, so they stand in a circle' });
    if (map.kind === 'graph' && map.credit) this.legend.ground.push({ label: map.credit });
    this.setLegend(this.legend.scene);
  }
}

function onGrid({ placement: { firstX, firstY }, width, height }: GridMap, [x, y]: number[]): number[] {
  return [clamp(x, firstX, firstX + width - 1), clamp(y, firstY, firstY + height - 1)];
}
