import { checkFields, checkList, checkSignal, isObject } from '../../core/checks.js';
import { checking, expected } from '../../core/errors.js';
import { unlessAborted } from '../../core/signals.js';
import { TripWriter } from '../../jobs/trip.js';
import { withoutDerived } from '../../maps/derivation.js';
import type { LiveMap } from '../../maps/map-kind.js';
import { DEFAULT_SETTINGS } from '../../maps/query.js';
import type { Settings } from '../../maps/settings.js';
import type { Session } from '../session.js';
import type { MapFamily } from '../versions/map-family.js';
import type { IndexSlot } from './index-slot.js';

interface Preparation {
  /** Missing for the kinds of trip that there have been so far. */
  readonly kinds: readonly Readonly<Settings>[] | undefined;
  readonly onProgress: ((share: number) => void) | undefined;
  readonly signal: AbortSignal | undefined;
}

/** Serves `planner.prepared`. */
export async function prepare(session: Session, options: unknown): Promise<void> {
  const maps = session.hasMap ? session.maps : undefined;
  const preparation = readPreparation(maps?.base.map, options);
  preparation.signal?.throwIfAborted();
  const wanted = (): IndexSlot[] =>
    maps?.stores.flatMap(([, { indexes }]) => indexes.slots.filter(({ isEarned }) => isEarned)) ?? [];
  const earlier = wanted();
  if (maps) order(maps, preparation.kinds);
  try {
    await session.scheduler.await(awaitSlots(wanted(), preparation));
  } catch (error) {
    // When a signal aborts depends on timing.
    for (const slot of session.deterministic ? [] : wanted())
      if (!earlier.includes(slot) && slot.next?.onProgress.length === 1) slot.withdraw();
    for (const [, { indexes }] of maps?.stores ?? []) indexes.forgetNeeds();
    throw error;
  }
  session.checkOpen();
  maps?.tidy();
  preparation.onProgress?.(1);
}

function order(maps: MapFamily, kinds: Preparation['kinds']): void {
  if (maps.base.isDeterministic) maps.startAfresh();
  for (const settings of kinds ?? []) {
    if (maps.hasRoomFor(maps.keyOf(settings)))
      maps.storeFor(settings).indexes.request(withoutDerived(settings), 'named');
  }
  for (const [, { indexes, isDeterministic }] of maps.stores) {
    for (const slot of indexes.slots) {
      const { demand } = slot;
      if (kinds && demand?.isPresumed && !slot.current) slot.withdraw();
      else if (!kinds && demand && !isDeterministic)
        indexes.request(demand.settings, demand.isPresumed ? 'presumed' : 'prepared');
    }
  }
  if (!kinds && maps.base.isDeterministic) maps.base.indexes.request(DEFAULT_SETTINGS);
}

function readPreparation(map: LiveMap | undefined, options: unknown): Preparation {
  const fields = checking('invalid-option', 'prepared', () => {
    const { for: kinds, onProgress, signal } = checkFields(options, ['for', 'onProgress', 'signal']);
    if (onProgress !== undefined && typeof onProgress !== 'function')
      throw expected('onProgress', 'a function', onProgress);
    const list = kinds === undefined ? undefined : checkList(kinds, 'for', 'a list of kinds of trip');
    return { list, onProgress: onProgress as Preparation['onProgress'], signal: checkSignal(signal) };
  });
  const settingsOf = (kind: unknown, index: number): Readonly<Settings> =>
    checking('invalid-option', `prepared: for[${index}]`, () => {
      if (!isObject(kind)) throw expected('a kind of trip', "an object with a trip's fields", kind);
      return new TripWriter(map as LiveMap, kind).settings;
    });
  return { ...fields, kinds: map && fields.list && Array.from(fields.list, settingsOf) };
}

/** Resolves when each slot has an edition for the present version or a later one, or can have none for now. */
async function awaitSlots(slots: readonly IndexSlot[], { onProgress, signal }: Preparation): Promise<void> {
  const shares = slots.map(() => 0);
  const weights = slots.map(({ plan }) => plan.bytes + 1);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  let failure: { error: unknown } | undefined;
  function report(index: number, share: number): void {
    if (share <= shares[index] || failure || signal?.aborted) return;
    shares[index] = share;
    if (shares.every((each) => each === 1)) return;
    // It is called while the workers' reports are taken in, which must not throw.
    try {
      onProgress?.(shares.reduce((sum, each, slot) => sum + each * weights[slot], 0) / total);
    } catch (error) {
      failure = { error };
    }
  }
  async function awaitSlot(slot: IndexSlot, index: number): Promise<void> {
    for (let edition = slot.hurry(); edition; ) {
      const isCurrent = !edition.changes.isSpoiled;
      edition.users++;
      edition.onProgress.push((share) => report(index, share));
      const held = edition;
      await unlessAborted(held.running as Promise<void>, signal).finally(() => slot.release(held));
      edition = isCurrent && edition.resource ? undefined : slot.hurry();
    }
    report(index, 1);
  }
  const skipped = slots.map(({ state, isWanted }) => state === 'no-room' || !isWanted);
  await Promise.all(slots.map(awaitSlot));
  // Others may have turned out smaller or larger than planned.
  await Promise.all(slots.map((slot, index) => skipped[index] && awaitSlot(slot, index)));
  if (failure) throw failure.error;
}
