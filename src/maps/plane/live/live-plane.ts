import type { Arrays } from '../../../core/arrays.js';
import { checkPair, isList } from '../../../core/checks.js';
import { checking, expected, inputError, show } from '../../../core/errors.js';
import { checkId, type Id } from '../../../core/ids.js';
import type { NumberList } from '../../../core/structures/number-list.js';
import { EditLog } from '../../edit-log.js';
import { lengthOf } from '../../exact-math.js';
import { type IndexPlan, planOf } from '../../index-definition.js';
import { checkAction } from '../../map-file.js';
import type { EditCheck, Journal, LiveMap, Refusal } from '../../map-kind.js';
import { checkSupport, PLACE_NUMBERS } from '../../query.js';
import type { Settings } from '../../settings.js';
import { VISIBILITY_INDEX } from '../index-definitions.js';
import {
  boxesMeet,
  boxOf,
  cornersOf,
  Lattice,
  ON_EDGE,
  type PlaneArrays,
  type PlaneFacts,
  type Solid,
} from '../mesh/scene.js';
import { extentOf, type NumberedSolid, withEdits } from '../mesh/solids.js';
import { checkObstacle, solidOf } from '../model/obstacles.js';
import { PlaneMap, type PlaneTypes } from '../model/plane-map.js';
import { PlanePath, pointsOf } from '../model/plane-path.js';
import type { Bounds, Obstacle, PlaneHit, Point } from '../model/types.js';
import { firstStop, isBendPinched } from './rays.js';

type Placed = NumberedSolid & { readonly obstacle: Obstacle };

/** Measured on scenes of scattered rectangles, for each number in `solids`. */
const SCRATCH_BYTES_PER_NUMBER = 200;
const EMPTY_EXTENT: Bounds = [-1e9, -1e9, 1e9, 1e9];

/** The main thread's side of a plane. */
class LivePlane implements LiveMap<PlaneTypes> {
  readonly fixed: Arrays = {};
  readonly arrays: PlaneArrays;
  readonly isReversible = true;
  readonly capabilities: LiveMap<PlaneTypes>['capabilities'] = {
    rays: { cast: (from, to) => this.raycast(from, to) },
    progress: { isClear: (path, after) => this.isClear(path, undefined, after) },
    sightLines: true,
  };
  private readonly map: PlaneMap;
  /** By the text of their ids. One without an id has a key of its own. */
  private readonly solids: Map<string | symbol, Placed> = new Map();
  private readonly added: EditLog<Solid> = new EditLog();
  private lastRemoval = 0;
  private serials = 0;
  private present: PlaneFacts;
  /** The edits that `arrays` and `present` have yet to take up, so that many in a row cost no more than one list. */
  private readonly removed: Set<number> = new Set();
  private unpacked: Placed[] = [];
  /** Within this distance of an edge, a point is on it. Missing until it is needed after an edit. */
  private knownTolerance: number | undefined;

  constructor(map: PlaneMap) {
    this.map = map;
    for (const obstacle of map.obstacles) this.solids.set(keyOf(obstacle.id), this.placed(obstacle));
    const none = new Float64Array(0);
    this.arrays = withEdits({ solids: none, entries: none }, new Set(), [...this.solids.values()]);
    this.present = this.measure(0);
  }

  get scratchBytes(): number {
    return SCRATCH_BYTES_PER_NUMBER * this.arrays.solids.length;
  }

  facts(): PlaneFacts {
    return this.present;
  }

  catchUp(journal: Journal): void {
    const { removed } = this;
    const added = this.unpacked.filter(({ serial }) => !removed.has(serial));
    for (const [name, array] of Object.entries(withEdits(this.arrays, removed, added)))
      journal.replace(name, array);
    removed.clear();
    this.unpacked = [];
    this.present = this.measure(journal.version);
  }

  indexes(): IndexPlan[] {
    return [planOf(VISIBILITY_INDEX, this.arrays)];
  }

  indexesFor({ algorithm }: Readonly<Settings>): string[] {
    return algorithm === 'corners' ? [] : [VISIBILITY_INDEX.name];
  }

  isOnePlace(value: unknown): boolean {
    return isList(value) && typeof value[0] === 'number';
  }

  writePlace(place: unknown, field: string, output: NumberList): void {
    for (const value of checkPair(place, field)) output.push(value);
  }

  admit(settings: Readonly<Settings>): void {
    checkSupport(
      settings,
      'a plane',
      ['auto', 'visibility', 'corners'],
      ['size', 'turnCost', 'within', 'inSight', 'heuristic', 'profile'],
    );
  }

  readPath(values: Float64Array, start: number, end: number): PlanePath {
    return new PlanePath(values, start, end);
  }

  readTrace(values: Float64Array): Point[] {
    return pointsOf(values, 0, values.length);
  }

  raycast(fromPlace: unknown, toPlace: unknown): PlaneHit | null {
    const [from, to] = [checkPair(fromPlace, 'from'), checkPair(toPlace, 'to')];
    const stop = firstStop(this.solids.values(), this.map.bounds, from, to, this.tolerance);
    if (!stop) return null;
    const share = stop.from / lengthOf(to[0] - from[0], to[1] - from[1]) || 0;
    const point: Point = [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
    return { point, distance: stop.from, obstacle: (stop.solid as Placed | undefined)?.obstacle };
  }

  checkEdits(edits: readonly unknown[], check: EditCheck): (journal: Journal) => void {
    // What the earlier edits of this list will have done to each id.
    const exists = new Map<string | symbol, boolean>();
    const checked = edits.map((edit, index) =>
      check(index, () => {
        const { action, fields } = checkAction(edit, ['add', 'remove']);
        const obstacle =
          action === 'add' ? checking('invalid-edit', 'add', () => checkObstacle(fields.add)) : undefined;
        const id = obstacle ? obstacle.id : checkId(fields.remove, 'remove');
        const key = keyOf(id);
        if ((exists.get(key) ?? this.solids.has(key)) === !!obstacle) {
          throw inputError(
            obstacle ? `add: the id ${show(id)} is in use` : `remove: unknown obstacle ${show(id)}`,
          );
        }
        exists.set(key, !!obstacle);
        return { key, solid: obstacle && this.placed(obstacle) };
      }),
    );
    return (journal) => {
      this.knownTolerance = undefined;
      for (const { key, solid } of checked) {
        // To an index, a solid is a place that costs `Infinity` while it is there.
        if (solid) {
          this.added.add(journal.version, solid);
          this.solids.set(key, solid);
          this.unpacked.push(solid);
          journal.noteCost(solid.serial, 0, Infinity);
        } else {
          const { serial } = this.solids.get(key) as Placed;
          this.lastRemoval = journal.version;
          this.solids.delete(key);
          this.removed.add(serial);
          journal.noteCost(serial, Infinity, 0);
        }
      }
    };
  }

  isClear(path: unknown, clearAt?: number, walked = 0): boolean {
    if (!(path instanceof PlanePath)) throw expected('route', 'a route on a plane', path);
    const { tolerance } = this;
    const points = path.points();
    const box = boxOf(points);
    const isNear = (solid: Solid): boolean => boxesMeet(solid.box, box, tolerance);
    if (clearAt !== undefined && this.added.since(clearAt)?.some(isNear) === false) return true;
    const near = [...this.solids.values()].filter(isNear);
    const passed = walked > 0 ? path.polyline.locate(walked).point : 0;
    const here = walked > 0 ? path.at(walked) : points[0];
    return points.slice(passed).every((point, index, rest) => {
      const [before = point, after] = [rest[index - 1], rest[index + 1]];
      if (index === 0 && after) return true;
      return (
        !firstStop(near, this.map.bounds, index === 1 ? here : before, point, tolerance) &&
        !(after && isBendPinched(near, before, point, after, tolerance))
      );
    });
  }

  stillRefuses({ query: { settings, values, from, goals, goalCount }, status, version }: Refusal): boolean {
    const places = [
      ...pointsOf(values, from, from + PLACE_NUMBERS),
      ...pointsOf(values, goals, goals + PLACE_NUMBERS * goalCount),
    ];
    const mayCoverPlace = ({ box }: Solid): boolean =>
      places.some((place) => boxesMeet(box, boxOf([place]), 0));
    if (status === 'outside') return true;
    const added = this.added.since(version);
    if (this.lastRemoval > version || !added || added.some(mayCoverPlace)) return false;
    // Any new obstacle may cover the place to which a start inside another was moved.
    const start = boxOf([places[0]]);
    return !settings.snapStart || ![...this.solids.values()].some(({ box }) => boxesMeet(box, start, 0));
  }

  toMap(): PlaneMap {
    return new PlaneMap(
      this.map.bounds,
      Array.from(this.solids.values(), ({ obstacle }) => obstacle),
      this.map.margin,
      openPlane,
    );
  }

  private placed(obstacle: Obstacle): Placed {
    return { ...solidOf(obstacle, this.map.margin), obstacle, serial: this.serials++ };
  }

  private get tolerance(): number {
    if (this.knownTolerance === undefined) {
      const boxes = [...this.solids.values()]
        .map(({ box }) => box)
        .concat(this.map.bounds ? [this.map.bounds] : []);
      const extent = boxes.length > 0 ? boxOf(boxes.flatMap(cornersOf)) : EMPTY_EXTENT;
      this.knownTolerance = ON_EDGE / new Lattice(extent).scale;
    }
    return this.knownTolerance;
  }

  private measure(edition: number): PlaneFacts {
    const { bounds } = this.map;
    const extent = extentOf(this.arrays.entries, bounds) ?? EMPTY_EXTENT;
    this.knownTolerance = ON_EDGE / new Lattice(extent).scale;
    return { bounds, extent, edition };
  }
}

function keyOf(id: Id | undefined): string | symbol {
  return id === undefined ? Symbol() : String(id);
}

export function openPlane(map: PlaneMap): LivePlane {
  return new LivePlane(map);
}
