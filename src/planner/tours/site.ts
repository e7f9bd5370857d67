import { isList } from '../../core/checks.js';
import { NumberList } from '../../core/structures/number-list.js';
import type { RouteOn } from '../../jobs/types.js';
import { DEFAULT_SETTINGS } from '../../maps/query.js';
import type { MapTypes } from '../../maps/types.js';
import { RELOAD, type Table } from '../../solvers/vrp/model.js';
import { planMatrix } from '../queries/matrix.js';
import { planBatch } from '../routes/submit.js';
import { BatchWriter } from '../routes/trips.js';
import type { Session } from '../session.js';
import type { Version } from '../versions/map-store.js';
import { placesOnMap } from './cost-sources.js';
import type { CheckedVehicle } from './input/vehicles.js';
import { type PlanWriter, placesOfRound } from './plan.js';
import type { CheckedProblem } from './problem.js';
import type { DayRound } from './replanning/day.js';
import { asDriven, drivenLegsOf } from './replanning/driven-legs.js';
import { betterSpots, distanceOf, firstSpots, type Router } from './spots.js';

/** What a round drives. */
export interface RoundLegs<Types extends MapTypes> {
  readonly legs: RouteOn<Types>[];
  /** Their sum, where the table has none to give. */
  readonly distance: number | undefined;
}

/** A problem on the map of some of its vehicles: the spots from which places are served, the costs between them, and legs. */
export class Site<Types extends MapTypes> {
  readonly version: Version<Types>;
  /** The spots, as the map writes them. */
  readonly written: Float64Array;
  /** The name of each spot's street. */
  readonly streets: (string | undefined)[] = [];
  private spots: unknown[];
  private costs: Float64Array = new Float64Array(0);
  /** The table of distances, on a map with lengths. Without it, a plan's distances are those of its legs. */
  private lengths: Float64Array | undefined;
  /** How far the map has moved some spots. */
  private readonly hops: Map<number, number> = new Map();
  /** The places whose spots stay, such as those whose visits have begun. */
  private readonly held: Set<number> = new Set();
  private readonly session: Session<Types>;
  private readonly problem: CheckedProblem;
  private readonly vehicles: readonly CheckedVehicle[];
  private readonly signal: AbortSignal | undefined;

  /** Throws for a place that does not fit the map. */
  constructor(
    session: Session<Types>,
    version: Version<Types>,
    problem: CheckedProblem,
    vehicles: readonly CheckedVehicle[],
    signal: AbortSignal | undefined,
  ) {
    this.session = session;
    this.version = version;
    this.problem = problem;
    this.signal = signal;
    this.written = placesOnMap(problem, version.store.map);
    this.spots = problem.places.map(({ at }) => at);
    this.vehicles = vehicles;
  }

  /** Finds a spot for each place that has `within`. */
  async approach(): Promise<void> {
    this.spots = await firstSpots(
      this.problem.places,
      new Set(this.vehicles.map(({ start }) => start)),
      this.route,
    );
    this.writeSpots();
  }

  /** Finds the spots of rounds under way as their plan did, and holds the begun ones. The tables are then out of date. */
  async resume(writer: PlanWriter, rounds: readonly DayRound[]): Promise<void> {
    await Promise.all(rounds.map(({ fleet, stops }) => this.shorten(writer, { fleet, stops })));
    for (const { begun } of rounds) for (const { stop } of begun?.progress.visits ?? []) this.held.add(stop);
    this.writeSpots();
  }

  private writeSpots(): void {
    const { places } = this.problem;
    const written = new NumberList(this.written.length);
    for (const [place, spot] of this.spots.entries())
      this.version.store.map.writePlace(spot, places[place].field, written);
    this.written.set(written.copy());
  }

  /** Lets the map move the spots that no tour can use. Throws for a depot that is off it. */
  settle(): void {
    const { places, calls } = this.problem;
    const { tourPlaces } = this.version.store.map.capabilities;
    const depots = new Set(this.vehicles.flatMap(({ start, end, reload }) => [start, end, reload?.place]));
    const settled = tourPlaces?.settle(
      this.written,
      calls.length,
      (place) => (place < calls.length || depots.has(place) ? places[place].field : undefined),
      (stop) => calls[stop].isKerbside,
    );
    for (const [place, { spot, hop, street }] of settled?.entries() ?? []) {
      this.streets[place] = street;
      if (spot === undefined) continue;
      this.spots[place] = spot;
      this.hops.set(place, hop);
      // It carries a heading, which a spot nearby would lack.
      if (typeof spot === 'object' && !isList(spot)) this.held.add(place);
    }
    this.writeSpots();
  }

  /** Distances take several times as long as costs alone. */
  async table(needsLengths: boolean): Promise<Table> {
    const { session, version, written, signal } = this;
    const { hasLengths = false } = version.store.map;
    const { costs, distances } = await planMatrix(session, version, {
      sources: written,
      targets: written,
      settings: DEFAULT_SETTINGS,
      signal,
      wantsDistances: hasLengths && needsLengths,
    });
    const places = this.spots.length;
    this.costs = costs;
    this.lengths = distances;
    return { costs: { places, matrix: costs }, ...(distances && { lengths: { places, matrix: distances } }) };
  }

  /** The legs of some rounds. The table follows any spots that move. */
  async legsOf(writer: PlanWriter, rounds: readonly DayRound[]): Promise<RoundLegs<Types>[]> {
    const { hops } = this;
    const { hasLengths } = this.version.store.map;
    await Promise.all(rounds.map((round) => this.shorten(writer, round)));
    const legs = rounds.map((round) => {
      const passed = placesOfRound(this.problem.model, round);
      return passed.slice(1).map((to, index) => [passed[index], to]);
    });
    const ends = legs.flat();
    const routes = await this.legsBetween(ends);
    const { tourPlaces } = this.version.store.map.capabilities;
    for (const [index, route] of routes.entries()) {
      const [from, to] = ends[index].map((place) => hops.get(place) ?? 0);
      if (from + to > 0 && 'path' in route)
        Object.assign(route, { path: tourPlaces?.withHops(route.path, from, to) });
    }
    let next = 0;
    return rounds.map((round, own) => {
      const { pace } = this.problem.vehicles[round.fleet];
      let total = 0;
      const taken = drivenLegsOf(round, legs[own].length).map((given) => {
        const [route, [from, to]] = [routes[next], ends[next++]];
        const driven = asDriven(given, route);
        const distance = driven ? (driven.distance ?? driven.cost / pace) : distanceOf(route);
        if (Number.isFinite(distance)) total += distance;
        if (driven) this.costs[this.spots.length * from + to] = driven.cost / pace;
        if (driven && this.lengths) this.lengths[this.spots.length * from + to] = distance;
        if (driven && 'path' in driven) return driven as RouteOn<Types>;
        return pace !== 1 && 'cost' in route ? Object.assign(route, { cost: route.cost * pace }) : route;
      });
      return { legs: taken, distance: hasLengths && !this.lengths ? total : undefined };
    });
  }

  /** Equally cheap routes may differ in length. Where a leg is not the one that the table measured, a flood finds that. */
  private async legsBetween(ends: readonly number[][]): Promise<RouteOn<Types>[]> {
    const { spots, lengths } = this;
    const trips = ends.map(([from, to]) => ({ from: spots[from], to: spots[to] }));
    const routes = await this.route(trips);
    if (!lengths) return routes;
    const differs = (leg: number, route: RouteOn<Types>): boolean => {
      const measured = lengths[spots.length * ends[leg][0] + ends[leg][1]];
      return Math.abs(distanceOf(route) - measured) > 1e-9 * measured;
    };
    const others = [...routes.keys()].filter((leg) => differs(leg, routes[leg]));
    if (others.length === 0) return routes;
    const flooded = await this.route(others.map((leg) => ({ ...trips[leg], algorithm: 'dijkstra' })));
    for (const [index, leg] of others.entries())
      if (!differs(leg, flooded[index])) routes[leg] = Object.assign(flooded[index], { index: leg });
    return routes;
  }

  private readonly route: Router<Types> = (trips) => {
    const writer = new BatchWriter(this.version.store.map, { signal: this.signal });
    return planBatch(this.session, writer.addAll(trips), this.version);
  };

  /** Serves a round's loose places from spots that suit its order, unless that is dearer or breaks a rule. */
  private async shorten({ schedule }: PlanWriter, round: DayRound): Promise<void> {
    const { model } = this.problem;
    const passed = placesOfRound(model, { ...round, stops: round.stops.filter((stop) => stop >= RELOAD) });
    if (passed.every((place) => this.held.has(place) || this.problem.places[place].within === undefined))
      return;
    const places = this.problem.places.map((given, place) =>
      this.held.has(place) ? { ...given, within: undefined } : given,
    );
    const chosen = await betterSpots(passed, places, this.spots, this.route);
    const cells = passed.slice(1).map((to, index) => places.length * passed[index] + to);
    const { costs: table, lengths } = this;
    const write = (legs: readonly { leg: number; distance: number }[]): void => {
      for (const [index, cell] of cells.entries()) {
        table[cell] = legs[index].leg;
        if (lengths) lengths[cell] = legs[index].distance;
      }
    };
    const before = schedule(round);
    const earlier = cells.map((cell) => ({ leg: table[cell], distance: lengths?.[cell] ?? 0 }));
    write(chosen.slice(1));
    const after = schedule(round);
    if ((after.violations.length - before.violations.length || after.cost - before.cost) > 0) {
      write(earlier);
      return;
    }
    for (const [index, { spot }] of chosen.entries()) {
      if (String(spot) === String(this.spots[passed[index]])) continue;
      this.hops.delete(passed[index]);
      this.streets[passed[index]] = undefined;
      this.spots[passed[index]] = spot;
    }
  }
}
