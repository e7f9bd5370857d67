import type { Arrays } from '../../core/arrays.js';
import { isList } from '../../core/checks.js';
import { expected } from '../../core/errors.js';
import { NONE } from '../../core/structures/agent-graph.js';
import type { NumberList } from '../../core/structures/number-list.js';
import { BYTES_PER_NODE } from '../../core/structures/search-state.js';
import { BASE_KEY } from '../derivation.js';
import type { IndexPlan } from '../index-definition.js';
import type { PackedMap } from '../map-file.js';
import type { Derivation, DerivedMap, EditCheck, Journal, LiveMap, Refusal } from '../map-kind.js';
import type { Settings } from '../settings.js';
import { Layout } from './arrays/geometry.js';
import { type GridArrays, type GridFacts, layerName, type WorldArrays } from './arrays/grid-data.js';
import { staggerFrom } from './arrays/hexagons.js';
import type { PassageArrays } from './arrays/links.js';
import { Movement } from './arrays/movement.js';
import { WallWatcher } from './crowd/new-walls.js';
import { gridIndexes, PORTAL_BYTES } from './indexes/definitions.js';
import { indexesFor } from './indexes/methods.js';
import { PaddedGrid } from './live/padded-grid.js';
import { checkArea, gridAreas } from './model/areas.js';
import { packGrid } from './model/grid-file.js';
import { GridMap, type GridTypes } from './model/grid-map.js';
import type { GridRules } from './model/grid-parts.js';
import { GridPath, packPoint, pointX, pointY } from './model/grid-path.js';
import { checkGridSettings, tripsToShare } from './model/grid-settings.js';
import { layOutPassages } from './model/passages.js';
import { checkCell, type Placement } from './model/placement.js';
import { isPathClear } from './questions/grid-checks.js';
import { gridQuestions } from './questions/grid-questions.js';
import { Connectivity } from './regions/connectivity.js';
import type { Ground } from './regions/region-map.js';
import { GoalRegion, refusalOf } from './search/goals.js';
import { reachesRegion, startOf } from './search/snap-start.js';
import type { Cell } from './types.js';
import { Follower } from './world/follower.js';
import { checkGridEdits } from './world/grid-edits.js';
import { ProfileLens } from './world/profile-lens.js';
import { World, type WorldChange, worldArraysOf } from './world/world.js';

/** What a worker's queues usually hold between searches. */
const QUEUE_BYTES = 200_000;
/** What a worker's regions usually take for each cell. */
const REGION_BYTES = 2.25;
/** A tree takes a whole cluster's room, however small the grid. */
const FEWEST_CACHED_CELLS = 128 * 128;

/** A derived grid's key is its profile's number times this, plus its units' size if that is above 1. */
const KEYS_PER_PROFILE = 2 ** 16;

/** The main thread's side of a grid. */
class LiveGrid implements LiveMap<GridTypes> {
  readonly fixed: Arrays = {};
  readonly arrays: Arrays;
  readonly scratchBytes: number;
  readonly capabilities: LiveMap<GridTypes>['capabilities'];
  readonly refusals: Readonly<Record<string, string>>;
  readonly derivation: Derivation<GridTypes>;
  /** Only a derived map has it. */
  catchUp?: (journal: Journal) => void;
  private readonly layout: Layout;
  private readonly rules: GridRules;
  private readonly placement: Placement;
  private readonly grid: PaddedGrid;
  /** Which derived map it is, or `BASE_KEY`. */
  private readonly key: number;
  private readonly world: World;
  private movement: Movement;
  private readonly connectivity: Connectivity = new Connectivity();
  private present: GridFacts;
  private latestChanges: readonly WorldChange[] = [];

  /** A derived map comes with its key and with its passages laid out, and says whether layers add to its costs. */
  constructor(map: GridMap, key: number = BASE_KEY, passages?: PassageArrays, hasLayers = false) {
    const { width, height, cells, rules, placement } = map;
    this.key = key;
    this.layout = new Layout({
      width,
      height,
      stagger: placement.stagger && staggerFrom(placement.stagger, placement.firstX, placement.firstY),
    });
    this.rules = rules;
    this.placement = placement;
    const { layout } = this;
    this.grid = new PaddedGrid(
      layout,
      cells,
      rules,
      passages ?? layOutPassages(layout, placement, rules.barriers, rules.links),
      { unitSize: sizeIn(key), hasLayers },
    );
    this.arrays = Object.assign(this.grid.arrays, worldArraysOf(layout, cells, rules));
    this.world = new World(this.grid, map.own, placement);
    this.present = this.grid.facts();
    this.movement = new Movement(layout, this.grid.arrays, rules);
    this.scratchBytes = Math.ceil((BYTES_PER_NODE + REGION_BYTES) * layout.cells) + QUEUE_BYTES;
    this.derivation = {
      scratchBytes: REGION_BYTES * layout.cells,
      // In time, layers make a worker repair every cluster.
      cacheBytes: PORTAL_BYTES * Math.max(layout.cells, FEWEST_CACHED_CELLS),
      keyOf: (settings) => this.keyOf(settings),
      unitOf: (key) => ({
        profile: rules.profiles.at(Math.floor(key / KEYS_PER_PROFILE))?.name,
        size: sizeIn(key),
      }),
      keyOfPath: (path) => (path instanceof GridPath ? path.packed.key : BASE_KEY),
      derive: (key, arrays = this.arrays) => this.derive(key, arrays as GridArrays & WorldArrays),
    };
    this.refusals = {
      ...(layout.stagger && { crowds: 'it needs a grid of squares, and this one has hexagons' }),
      ...(sizeIn(key) > 1 && {
        agentGraph: `it is for units of one cell, and this profile has size ${sizeIn(key)}`,
      }),
    };
    this.capabilities = {
      areas: gridAreas(placement),
      agentGraph: {
        spotOf: (place, field) => {
          const cell = checkCell(place, field);
          const [x, y] = [cell[0] - placement.firstX, cell[1] - placement.firstY];
          return layout.contains(x, y) ? packPoint(x | 0, y | 0) : NONE;
        },
        isOpen: (spot) => this.movement.fitsAt(pointX(spot), pointY(spot)),
        rowStep: rules.moves === 4 ? packPoint(0, 1) : undefined,
      },
      crowds: {
        width,
        height,
        firstCell: [placement.firstX, placement.firstY],
        noteWalls: (version, notes) =>
          notes instanceof WallWatcher
            ? notes.look(this.grid.arrays, version)
            : new WallWatcher(this.grid.arrays, this.present, version),
      },
      lowerBounds: true,
      sharedGoals: {
        tripsToShare: (settings) => tripsToShare(settings, this.present),
        searchArea: (values, from, to) =>
          (values[from] - values[to]) ** 2 + (values[from + 1] - values[to + 1]) ** 2,
      },
      ...gridQuestions({
        placement,
        rules,
        size: sizeIn(key),
        connectivity: this.connectivity,
        ground: () => this.ground(),
        checkArea: (area, field) => checkArea(area, field, placement),
      }),
    };
  }

  get costUnit(): 'metres' | undefined {
    return this.placement.units === 'metres' && this.present.cheapest === this.placement.cellSize[0]
      ? 'metres'
      : undefined;
  }

  get isReversible(): boolean {
    return this.present.isPlain && this.present.uniformCost > 0;
  }

  isPrivate(name: string): boolean {
    return name === 'tags' || name.startsWith(layerName(''));
  }

  facts(): GridFacts {
    return this.present;
  }

  remeasure(): void {
    this.grid.measure();
    this.present = this.grid.facts();
  }

  indexes(): IndexPlan[] {
    return gridIndexes(this.layout.cells, this.present);
  }

  indexesFor(settings: Readonly<Settings>): string[] {
    return indexesFor(settings, this.present);
  }

  isOnePlace(value: unknown): boolean {
    return isList(value) && typeof value[0] === 'number';
  }

  writePlace(place: unknown, field: string, output: NumberList): void {
    const cell = checkCell(place, field);
    output.push(cell[0] - this.placement.firstX);
    output.push(cell[1] - this.placement.firstY);
  }

  admit(settings: Readonly<Settings>): void {
    checkGridSettings(settings, this.present);
  }

  readPath(values: Float64Array, start: number, end: number): GridPath {
    // Searches know no sizes or profiles, and leave this number to the map.
    values[start] = this.key;
    return new GridPath(values, start, end, this.placement);
  }

  readTrace(values: Float64Array): Cell[] {
    return Array.from(values, (point) => [
      this.placement.firstX + pointX(point),
      this.placement.firstY + pointY(point),
    ]);
  }

  checkEdits(edits: readonly unknown[], check: EditCheck): (journal: Journal) => void {
    const { placement, rules, world } = this;
    const checked = checkGridEdits(edits, check, { placement, rules, things: world.things });
    return (journal) => {
      this.latestChanges = world.apply(checked, journal);
      this.takeUpEdits();
    };
  }

  isClear(path: unknown, clearAt?: number): boolean {
    if (!(path instanceof GridPath)) throw expected('route', 'a route on a grid', path);
    const { packed } = path;
    return isPathClear(
      this.movement,
      packed,
      clearAt === undefined ? undefined : this.grid.blocked.since(clearAt),
    );
  }

  stillRefuses({ query, status, version, path }: Refusal): boolean {
    const { layout, connectivity } = this;
    const refusal = refusalOf(layout, this.grid.arrays.open, query);
    if (refusal || (status !== 'unreachable' && status !== 'partial')) return refusal === status;
    if (!query.settings.snapStart && this.grid.opened.since(version)?.length === 0) return true;
    const ground = this.ground();
    const region = new GoalRegion(layout, this.grid.arrays, sizeIn(this.key), query, query.settings);
    const start = startOf(connectivity, ground, query, region);
    if (start === undefined) return true;
    if (reachesRegion(connectivity, ground, start, region)) return false;
    const end = path instanceof GridPath ? path.packed.values[path.packed.last] : undefined;
    return (
      end === undefined ||
      connectivity.closestTo(ground, start, region.boxes).gap >= region.leastGap(pointX(end), pointY(end))
    );
  }

  toMap(): GridMap {
    const { cells, rules } = this.world.toParts();
    return new GridMap(cells, rules, this.placement, openGrid);
  }

  pack(): PackedMap {
    return packGrid(this.world.toParts(), this.placement);
  }

  /** A new object each time, so that regions look for edits. */
  private ground(): Ground {
    return { movement: this.movement, arrays: this.grid.arrays };
  }

  private takeUpEdits(): void {
    this.present = this.grid.facts();
    this.movement = new Movement(this.layout, this.grid.arrays, this.rules);
  }

  /** A trip's own size comes before its profile's. All sizes that are too large for the grid share a key. */
  private keyOf(settings: Readonly<Settings>): number {
    const { profiles } = this.rules;
    const number = profiles.numberOf(settings.profile);
    const wanted = settings.size > 1 ? settings.size : (profiles.at(number)?.size ?? 1);
    const size = Math.min(wanted, Math.min(this.layout.width, this.layout.height) + 1);
    return number * KEYS_PER_PROFILE + (size > 1 ? size : 0);
  }

  private derive(key: number, source: GridArrays & WorldArrays): DerivedMap<GridTypes> {
    const { layout, rules, placement } = this;
    const profile = rules.profiles.at(Math.floor(key / KEYS_PER_PROFILE));
    const lens = new ProfileLens(layout, source, rules.tags, { size: sizeIn(key), profile });
    const { linkEnds, linkCosts } = source;
    const barred =
      source.barred.length > 0 ? layout.pad(lens.barredIn(layout.whole), Uint8Array) : new Uint8Array(0);
    const ownRules = { ...rules, barriers: [], links: [], things: [] };
    const map = new LiveGrid(
      new GridMap(lens.cells(), ownRules, placement, openGrid),
      key,
      {
        barred,
        linkEnds,
        linkCosts,
      },
      lens.hasLayers,
    );
    const follower = new Follower(map.grid, lens);
    map.catchUp = (journal): void => {
      if (follower.catchUp(journal)) map.takeUpEdits();
    };
    return {
      map,
      follow: (journal) => {
        follower.follow(this.latestChanges, journal);
        map.takeUpEdits();
      },
      hasHistory: () => follower.hasBaseCosts,
    };
  }
}

function sizeIn(key: number): number {
  return key % KEYS_PER_PROFILE || 1;
}

export function openGrid(map: GridMap): LiveGrid {
  return new LiveGrid(map);
}
