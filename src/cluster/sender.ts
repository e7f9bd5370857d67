import { checkFields, checkLimit, checkSignal, checkWhole, isObject } from '../core/checks.js';
import { checking, WayfleetError } from '../core/errors.js';
import type { AnyMap, RouteLine } from '../formats/types.js';
import type { MapTypes, TypesOf } from '../maps/types.js';
import { createPlanner } from '../node.js';
import { BoundedChannel } from '../planner/bounded-channel.js';
import { TRIPS_TOGETHER } from '../planner/routes/submit.js';
import { checkIterable } from '../planner/routes/trips.js';
import { Dispatcher, type PackedMap } from './dispatcher.js';
import { openLink } from './link.js';
import { bareRounds, OrderData } from './order-data.js';
import type { Cluster, ClusterOptions, Source, TourLine } from './types.js';
import {
  type Chunk,
  type ChunkResult,
  type Complaint,
  hashOf,
  pack,
  toError,
  toPlain,
  unpack,
} from './wire.js';

const STOPS_PER_JOB = 1000;
const LEAST_STOPS_PER_PROBLEM = 4;

/** The share of one job that an item fills. A job of trips is one run of a stream, so its routes are the same. */
function shareOf({ kind, options }: Omit<Chunk, 'items'>, item: unknown): number {
  if (kind === 'routes') return 1 / TRIPS_TOGETHER;
  if (options.timeLimitMs !== undefined) return 1;
  const { stops, shipments } = Object(kind === 'tours' ? item : Object(item).problem);
  return (
    Math.max((stops?.length ?? 0) + 2 * (shipments?.length ?? 0), LEAST_STOPS_PER_PROBLEM) / STOPS_PER_JOB
  );
}

/** An item without what no server reads, which may be any object of the caller's. */
function bare(kind: Chunk['kind'], item: unknown, data: OrderData): unknown {
  if (kind === 'routes') return isObject(item) ? { ...item, id: undefined } : item;
  if (kind === 'tours') return data.detach(item);
  const { problem, rounds } = Object(item);
  return { problem: data.detach(problem), rounds: bareRounds(rounds) };
}

/** Each chunk as JSON. If the source throws, the items before that still come out. */
async function* chunksOf(
  header: Omit<Chunk, 'items'>,
  source: Source<unknown>,
  data: OrderData,
): AsyncGenerator<string> {
  const plainHeader = toPlain(header) as object;
  let items: unknown[] = [];
  let filled = 0;
  let failure: { error: unknown } | undefined;
  try {
    for await (const item of source) {
      items.push(toPlain(bare(header.kind, item, data)));
      filled += shareOf(header, item);
      if (filled < 1) continue;
      yield JSON.stringify({ ...plainHeader, items });
      [items, filled] = [[], 0];
    }
  } catch (error) {
    failure = { error };
  }
  if (items.length > 0) yield JSON.stringify({ ...plainHeader, items });
  if (failure) throw failure.error;
}

/** Redis takes no larger value by default. */
const MOST_VALUE_BYTES = 2 ** 29;

/** Nothing for a map that came with no indexes, or with too many for Redis. */
async function withIndexes(map: AnyMap): Promise<Buffer | undefined> {
  if (!('findIndexes' in map)) return undefined;
  const planner = await createPlanner<MapTypes>(map, { workers: 1 });
  const { buffer, length } = await planner.save().finally(() => planner.close());
  return length < MOST_VALUE_BYTES ? Buffer.from(buffer, 0, length) : undefined;
}

async function packMap(map: AnyMap): Promise<PackedMap> {
  const bytes = (await withIndexes(map)) ?? (await pack(map));
  return { hash: hashOf(bytes), bytes };
}

/** Batches on `map`, planned by whoever serves the queue at `url`. The map is `null` for tours without one. */
export async function createCluster<Model extends AnyMap | null>(
  map: Model,
  url: string,
  options: ClusterOptions = {},
): Promise<Cluster<TypesOf<Model>['place']>> {
  const { jobsInFlight = 128, expectedTrips = Infinity, onNote } = options;
  checking('invalid-option', 'createCluster', () => {
    checkFields(options, ['jobsInFlight', 'expectedTrips', 'onNote']);
    checkWhole(jobsInFlight, 'jobsInFlight', 1);
    checkLimit(expectedTrips, 'expectedTrips');
  });
  const packed = map ? await packMap(map) : undefined;
  const link = await openLink(url, { onNote });
  const dispatcher = new Dispatcher(link, onNote);
  const closing = new AbortController();

  async function* run<Line>(
    kind: Chunk['kind'],
    source: Source<unknown>,
    {
      signal,
      ...rest
    }: { signal?: unknown; initial?: unknown; now?: unknown; timeLimitMs?: number | undefined } = {},
  ): AsyncGenerator<Line> {
    const channel = new BoundedChannel<Buffer>(jobsInFlight, true);
    const data = new OrderData();
    if (isObject(rest.initial)) rest.initial = { rounds: bareRounds(rest.initial.rounds) };
    async function produce(): Promise<void> {
      checkIterable(source, kind === 'routes' ? 'trips' : 'problems', true);
      for await (const chunk of chunksOf(
        { kind, map: packed?.hash, expectedTrips, options: rest },
        source,
        data,
      )) {
        await channel.room();
        const position = channel.reserve();
        dispatcher.send(chunk, {
          map: packed,
          signal: channel.signal,
          onResult: (bytes) => channel.put(position, bytes),
          onFailure: (error) => channel.fail(error),
        });
      }
    }
    let index = 0;
    for await (const bytes of channel.start(produce, [checkSignal(signal), closing.signal, link.lost])) {
      const { lines, complaint } = await unpack<ChunkResult>(bytes);
      for (const line of lines) {
        if (line.error) line.error = toError(line.error as Complaint, 'problem', index);
        line.index = index++;
        if (kind !== 'routes') data.attach(line);
        yield line as Line;
      }
      if (complaint) throw toError(complaint, 'trip', index);
    }
  }

  let closed: Promise<void> | undefined;
  return {
    routes: (trips, batchOptions) => run<RouteLine>('routes', trips, batchOptions),
    tours: (problems, solverOptions) => run<TourLine>('tours', problems, solverOptions),
    evaluations: (plans, dayOptions) => run<TourLine>('evaluations', plans, dayOptions),
    close() {
      closing.abort(new WayfleetError('closed', 'the cluster is closed'));
      closed ??= dispatcher.close();
      return closed;
    },
  };
}
