import type { Arrays } from '../../core/arrays.js';
import { checkBoolean, checkFields, checkList } from '../../core/checks.js';
import { checking, conflict, inputError, WayfleetError } from '../../core/errors.js';
import { NumberList } from '../../core/structures/number-list.js';
import { writeGoal, writeGoals } from '../../jobs/trip.js';
import { requireCapability } from '../../maps/capabilities.js';
import type { LiveMap } from '../../maps/map-kind.js';
import type { FieldQuery } from '../../maps/query.js';
import type { Settings } from '../../maps/settings.js';
import type { Field, LiveField, MapTypes } from '../../maps/types.js';
import { BatchWriter } from '../routes/trips.js';
import type { Session } from '../session.js';
import type { MapStore } from '../versions/map-store.js';

const FIELDS = ['to', 'from', 'maxCost', 'within', 'inSight', 'size', 'profile', 'live', 'signal'];

interface FieldRequest {
  readonly query: FieldQuery;
  readonly settings: Readonly<Settings>;
  readonly signal: AbortSignal | undefined;
  readonly isLive: boolean;
}

function readRequest(map: LiveMap, options: unknown): FieldRequest {
  const { to, from, live = false, ...rest } = checkFields(options, FIELDS);
  if (to !== undefined && from !== undefined) throw conflict('to', 'from');
  if (to === undefined && from === undefined) throw inputError('expected to or from');
  if (from !== undefined && rest.within !== undefined) throw conflict('within', 'from');
  const [field, given] = to === undefined ? ['from', from] : ['to', to];
  const places = new NumberList();
  const sides = map.isOnePlace(given) ? (writeGoal(map, given, field, places) ?? []) : undefined;
  for (const side of sides ?? []) places.push(side);
  const hasAreas = sides
    ? sides.length > 0
    : writeGoals(map, checkList(given, field, 'a place or a list of places'), field, places);
  const { settings, signal } = new BatchWriter(map, rest);
  const { maxCost, within, inSight } = settings;
  const query = { places: places.copy(), hasAreas, backward: to !== undefined, maxCost, within, inSight };
  return { query, settings, signal, isLive: checkBoolean(live, 'live') };
}

export async function requestField<Types extends MapTypes>(
  session: Session<Types>,
  options: unknown,
): Promise<Field<Types['place'], Types['spot']>> {
  const { store } = session;
  const request = checking('invalid-option', 'field', () => readRequest(store.map, options));
  const fields = requireCapability(store, 'fields', 'field');
  if (request.isLive) return FollowingField.open(session, request);
  const { query: parameters, settings, signal } = request;
  const version = session.maps.storeFor(settings).current();
  const arrays = await session.runOne({ kind: 'field', lane: 'batch', version, parameters, signal });
  return fields.read(arrays as Arrays, version.number);
}

/** Follows the edits, with one update at a time for all that have come since the last. */
class FollowingField<Types extends MapTypes> implements LiveField<Types['place'], Types['spot']> {
  readonly #session: Session<Types>;
  readonly #request: FieldRequest;
  readonly #closing: AbortController = new AbortController();
  #field!: Field<Types['place'], Types['spot']>;
  /** What the next repair starts from. A map that has been derived anew knows nothing of earlier edits. */
  #latest: { arrays: Arrays; store: WeakRef<MapStore<Types>> } | undefined;
  #updating: Promise<void> | undefined;

  static async open<Types extends MapTypes>(
    session: Session<Types>,
    request: FieldRequest,
  ): Promise<FollowingField<Types>> {
    const field = new FollowingField(session, request);
    await field.#update(request.signal);
    session.maps.editListeners.add(field.#follow);
    field.#follow();
    return field;
  }

  private constructor(session: Session<Types>, request: FieldRequest) {
    this.#session = session;
    this.#request = request;
  }

  get version(): number {
    return this.#field.version;
  }

  get status(): Field<unknown, unknown>['status'] {
    return this.#field.status;
  }

  cost(place: Types['place']): number {
    return this.#field.cost(place);
  }

  next(place: Types['place']): Types['spot'] | null {
    const next = this.#field.next(place);
    const maps = this.#session.familyIfAny;
    if (next === null || !maps || this.version === maps.base.versionNumber) return next;
    const { map } = maps.mapToCheck(maps.keyOf(this.#request.settings), this.version);
    return map.capabilities.fields?.leadsOn(place, next, this.#request.query.backward) ? next : null;
  }

  direction(point: Types['place']): [number, number] | null {
    return this.next(point) === null ? null : this.#field.direction(point);
  }

  places(): Types['spot'][] {
    return this.#field.places();
  }

  async updated(): Promise<void> {
    this.#closing.signal.throwIfAborted();
    for (const wanted = this.#session.store.versionNumber; this.version < wanted; ) {
      // The edits of one turn of the calling code share an update.
      this.#updating ??= Promise.resolve()
        .then(() => this.#update(this.#closing.signal))
        .finally(() => {
          this.#updating = undefined;
        });
      await this.#updating;
    }
  }

  close(): void {
    this.#session.familyIfAny?.editListeners.delete(this.#follow);
    this.#closing.abort(new WayfleetError('closed', 'the field is closed'));
  }

  /** Whoever awaits `updated` hears of a failure. */
  readonly #follow = (): void => void this.updated().catch(() => {});

  async #update(signal: AbortSignal | undefined): Promise<void> {
    const session = this.#session;
    const { query, settings } = this.#request;
    const store = session.maps.storeFor(settings);
    const version = store.current();
    const { read, update } = requireCapability(session.store, 'fields');
    const old = this.#latest?.arrays;
    // Which of two equally cheap ways a repair keeps depends on how the edits were grouped.
    const mayRepair = update && this.#latest?.store.deref() === store && !session.deterministic;
    const parameters: FieldQuery = {
      ...query,
      live: { arrays: mayRepair ? old : undefined, version: this.#field?.version },
    };
    const result = (await session.runOne({
      kind: 'field',
      lane: 'batch',
      version,
      parameters,
      signal,
    })) as Arrays;
    const arrays = update?.(result, old) ?? result;
    this.#latest = { arrays, store: new WeakRef(store) };
    this.#field = read(arrays, version.number);
  }
}
