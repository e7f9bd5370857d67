import type { Id } from '../../core/ids.js';
import type {
  Amount,
  Call,
  Shipment,
  Stop,
  TourProblem,
  TourRound,
  Unassigned,
  Vehicle,
  Visit,
} from '../../planner/tours/types.js';

type Named = Pick<Visit, 'id' | 'kind' | 'from'>;
type Round = Pick<TourRound, 'vehicle' | 'stopped'> & { readonly stops: readonly Named[] };

function byId<Entry extends { id?: Id | undefined }>(entries: readonly Entry[] = []): Map<Id, Entry> {
  return new Map(entries.map((entry, index) => [entry.id ?? index, entry]));
}

/** A problem's stops, shipments and vehicles, by the ids that its plan gives them. */
export class Roster {
  readonly stops: ReadonlyMap<Id, Stop<unknown>>;
  readonly shipments: ReadonlyMap<Id, Shipment<unknown>>;
  readonly vehicles: readonly Vehicle<unknown>[];
  private readonly vehiclesById: ReadonlyMap<Id, Vehicle<unknown>>;
  /** The last place of each vehicle that has stopped. */
  private readonly stoppedAt: Map<Id, unknown> = new Map();

  constructor(
    { stops, shipments, depot, vehicles = [{ start: depot }] }: TourProblem,
    rounds: readonly Round[] = [],
  ) {
    this.stops = byId(stops);
    this.shipments = byId(shipments);
    this.vehicles = vehicles;
    this.vehiclesById = byId(vehicles);
    const stopped = rounds.filter((round) => round.stopped);
    // One may have stopped at another, so each pass settles one more.
    for (const _ of stopped)
      for (const round of stopped)
        this.stoppedAt.set(round.vehicle, this.placesOf(round).at(-1) ?? this.vehicleOf(round.vehicle).start);
  }

  vehicleOf(id: Id): Vehicle<unknown> {
    return this.vehiclesById.get(id) ?? this.vehicles[0];
  }

  /** `null` for a round that ends at its last visit. */
  endOf({ vehicle, stopped }: Round): unknown {
    const { start, end = start } = this.vehicleOf(vehicle);
    return stopped ? null : end;
  }

  /** The stop or shipment of a visit. A stop becomes a shipment when it is fetched from a vehicle that has stopped. */
  orderOf({ id, kind }: Named): (Partial<Stop<unknown>> & { amount?: Amount | undefined }) | undefined {
    if (kind === 'break' || kind === 'reload') return undefined;
    const [stop, shipment] = [this.stops.get(id), this.shipments.get(id)];
    if (!kind) return stop;
    return shipment ? { ...shipment, pickup: undefined } : stop && { ...stop, amount: stop.demand };
  }

  /** A break or a reload is no call. */
  callOf({ id, kind, from }: Named): Call<unknown> | undefined {
    if (from !== undefined) return { at: this.stoppedAt.get(from) };
    if (kind === 'break' || kind === 'reload') return undefined;
    return (kind && this.shipments.get(id)?.[kind]) ?? this.stops.get(id);
  }

  /** The visits that would have served it. */
  visitsOf({ id, kind }: Unassigned): Named[] {
    if (kind !== 'shipment' && this.stops.has(id)) return [{ id }];
    return [
      { id, kind: 'pickup' },
      { id, kind: 'delivery' },
    ];
  }

  /** Where each visit of a round is. A break is taken where the vehicle already stands. */
  placesOf({ vehicle, stops }: Round): unknown[] {
    const { start, reload } = this.vehicleOf(vehicle);
    let here = start;
    return stops.map((visit) => {
      if (visit.kind !== 'break')
        here = visit.kind === 'reload' ? (reload?.at ?? start) : this.callOf(visit)?.at;
      return here;
    });
  }

  callPlaces(): unknown[] {
    const ends = [...this.shipments.values()].flatMap(({ pickup, delivery }) => [pickup, delivery]);
    return [...this.stops.values(), ...ends].map(({ at }) => at);
  }

  depotPlaces(): unknown[] {
    return this.vehicles.flatMap(({ start, end, reload }) => [start, end, reload?.at]);
  }
}
