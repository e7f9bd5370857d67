import { type Fields, isObject } from '../core/checks.js';
import { show } from '../core/errors.js';
import type { AnyMap, RouteLine } from '../formats/types.js';
import type { TripFields } from '../jobs/types.js';
import { withCostsTimes } from '../maps/grid/making/scaled.js';
import type { Placement } from '../maps/grid/model/placement.js';
import type { TourProblem } from '../planner/tours/types.js';
import { readFlaggedMap } from './read-map.js';

type Change = (value: unknown) => unknown;

/** Changes those fields that an object has. What has another shape is left for the planner to refuse. */
function changing(changes: Record<string, Change>): Change {
  return (value) => {
    if (!isObject(value)) return value;
    const changed: Fields = { ...value };
    for (const name in changes) if (name in value) changed[name] = changes[name](value[name]);
    return changed;
  };
}

function each(change: Change): Change {
  return (list) => (Array.isArray(list) ? list.map(change) : list);
}

/** A map as the command line presents it. On a grid in metres, places and costs are in metres too. */
export class Site {
  readonly map: AnyMap;
  /** Missing where the user's places are the planner's own. */
  private readonly world: Placement | undefined;

  constructor(map: AnyMap) {
    this.map = map;
    if (map.kind !== 'grid' || map.placement.units !== 'metres') return;
    this.map = withCostsTimes(map, map.placement.cellSize[0]);
    this.world = map.placement;
  }

  static async read(path: string, flags: object, isOnlyTable = false): Promise<Site> {
    return new Site(await readFlaggedMap(path, flags, isOnlyTable));
  }

  creditLines(): string[] {
    return this.map.kind === 'graph' && this.map.credit ? [`map data ${this.map.credit}`] : [];
  }

  /** What is not a point is left for the planner to refuse. */
  readonly placeIn = (place: unknown): unknown =>
    this.world && Array.isArray(place) && place.length === 2 && place.every(Number.isFinite)
      ? this.world.toCell(place)
      : place;

  readonly placeOut = (place: number[]): number[] =>
    this.world?.toWorld(place).map((value) => Number(value.toFixed(9))) ?? place;

  tripIn(trip: TripFields<unknown>): TripFields<unknown> {
    if (!this.world) return trip;
    const { from, to, toAny, within } = trip;
    const places = {
      from: this.placeIn(from),
      to: this.placeIn(to),
      toAny: Array.isArray(toAny) ? toAny.map(this.placeIn) : toAny,
    };
    const changed = {
      ...places,
      within: typeof within === 'number' ? within / this.world.cellSize[0] : within,
    };
    return {
      ...trip,
      ...Object.fromEntries(Object.entries(changed).filter(([, value]) => value !== undefined)),
    };
  }

  /** Puts the trip's own places into a message that names their cells. */
  wordedFor({ from, to }: TripFields<unknown>, message: string): string {
    const own = new Map([from, to].map((place) => [show(this.placeIn(place)), show(place)]));
    return message.replaceAll(/\[[^[\]]*\]/g, (cell) => own.get(cell) ?? cell);
  }

  problemIn(problem: TourProblem): TourProblem {
    const { world, placeIn } = this;
    if (!world || !isObject(problem)) return problem;
    const call = changing({
      at: placeIn,
      within: (within) => (typeof within === 'number' ? within / world.cellSize[0] : within),
    });
    return changing({
      depot: placeIn,
      stops: each(call),
      shipments: each(changing({ pickup: call, delivery: call })),
      vehicles: each(changing({ start: placeIn, end: placeIn, reload: changing({ at: placeIn }) })),
    })(problem) as TourProblem;
  }

  lineOut(line: RouteLine): RouteLine {
    return this.world
      ? {
          ...line,
          points: line.points?.map(this.placeOut),
          trace: (line.trace as number[][] | undefined)?.map(this.placeOut),
        }
      : line;
  }
}
