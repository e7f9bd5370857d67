import { checkBoolean, isObject } from '../../core/checks.js';
import { expected } from '../../core/errors.js';
import { groupByMap, mapKeyOf, recordEnd, settingsOf } from '../../jobs/trip.js';
import type { RouteOn } from '../../jobs/types.js';
import { withoutDerived } from '../../maps/derivation.js';
import type { MapTypes } from '../../maps/types.js';
import { BoundedChannel } from '../bounded-channel.js';
import type { Session } from '../session.js';
import { type Kinds, StreamVersions } from './stream-versions.js';
import { TRIPS_TOGETHER, TripBatcher, type TripTicket } from './submit.js';
import { BatchWriter, checkIterable } from './trips.js';
import type { StreamOptions } from './types.js';

/** How far the workers may run ahead of the reader. */
const MOST_UNREAD = 2 * TRIPS_TOGETHER;

/** An array is checked whole before any work starts. Any other source is read only as fast as the reader reads. */
export function streamRoutes<Types extends MapTypes>(
  session: Session<Types>,
  trips: Iterable<unknown> | AsyncIterable<unknown>,
  options: StreamOptions<unknown>,
): AsyncIterableIterator<RouteOn<Types>, undefined> {
  const channel = new BoundedChannel<RouteOn<Types>>(MOST_UNREAD, options?.ordered === true);
  const batcher = new TripBatcher<Types, TripTicket>(session, 'stream', {
    onRoute: (ticket, route) => channel.put(ticket.index, route),
    onCancel: (_, reason) => channel.fail(reason),
  });
  channel.signal.addEventListener('abort', () => batcher.cancel(channel.signal.reason));

  async function produce(): Promise<void> {
    const { store, maps } = session;
    checkIterable(trips, 'trips', true);
    if (!isObject(options)) throw expected('options', 'an object', options);
    const { ordered = false, ...batchOptions } = options;
    checkBoolean(ordered, 'ordered');
    const writer = new BatchWriter(store.map, batchOptions);
    if (Array.isArray(trips)) writer.addAll(trips);
    const key = maps.keyOf(writer.settings);
    const settings = withoutDerived(writer.settings);
    const kinds = Array.from(groupByMap(writer.records), ([key, group]): Kinds => [key, group.kinds]);
    const versions = new StreamVersions(session, Array.isArray(trips) ? kinds : [[key, [settings]]]);
    try {
      await submitAll(versions, writer);
    } finally {
      versions.release();
    }
  }

  async function submitAll(versions: StreamVersions<Types>, writer: BatchWriter): Promise<void> {
    const { records } = writer;
    const submit = (start: number): void => {
      const index = channel.reserve();
      const table = writer.tables.get(index);
      if (table) writer.tables.delete(index);
      batcher.add(
        versions.versionFor(mapKeyOf(records.values, start), settingsOf(records.values, start)),
        { index, submittedAt: performance.now(), table, job: undefined, item: 0 },
        records.values,
        start,
        index,
      );
    };
    if (Array.isArray(trips)) {
      for (let start = 0; start < records.length; start = recordEnd(records.values, start)) {
        if (channel.isFull) await channel.room();
        submit(start);
      }
      return;
    }
    for await (const trip of trips) {
      records.length = 0;
      writer.add(trip);
      if (channel.isFull) await channel.room();
      submit(0);
    }
  }

  const signal = options?.signal instanceof AbortSignal ? options.signal : undefined;
  return channel.start(produce, [signal, session.closed]);
}
