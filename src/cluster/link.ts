import { setTimeout } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { messageOf, problem, WayfleetError } from '../core/errors.js';

export interface LinkOptions {
  /** Hears what is worth telling a person, such as a lost connection. */
  onNote?: ((note: string) => void) | undefined;
}

/** A connection to Redis that mends itself. */
export interface Link {
  readonly bullmq: typeof import('bullmq');
  readonly redis: Redis;
  /** The address without its password. */
  readonly name: string;
  /** Aborted once Redis has been away for `MOST_ABSENCE_MS`. */
  readonly lost: AbortSignal;
}

const CONNECT_MS = 4000;
const RECONNECT_MS = 500;
const MOST_ABSENCE_MS = 120_000;

function nameOf(url: string): string {
  const parts = URL.canParse(url) ? new URL(url) : undefined;
  // A password with a bare / or # would be read as the host and path, and then shown.
  if (
    !parts?.host ||
    !/^rediss?:$/.test(parts.protocol) ||
    `${parts.pathname}${parts.search}${parts.hash}`.includes('@')
  )
    throw problem('queue: expected an address such as redis://host:6379, with any password percent-encoded');
  return `${parts.protocol}//${parts.host}`;
}

async function loadPeers(): Promise<[Link['bullmq'], { Redis: typeof Redis }]> {
  try {
    return await Promise.all([import('bullmq'), import('ioredis')]);
  } catch (cause) {
    throw new WayfleetError('queue-failed', 'a queue needs two more packages: npm install bullmq ioredis', {
      cause,
    });
  }
}

/** Errors from the client are never passed on whole, because they hold the command, which may be AUTH. */
export async function openLink(url: string, { onNote }: LinkOptions): Promise<Link> {
  const name = nameOf(url);
  const [bullmq, { Redis }] = await loadPeers();
  const lost = new AbortController();
  let wasReady = false;
  let absentSince: number | undefined;
  let cause = 'it does not answer';
  function retryStrategy(): number | null {
    if (!wasReady) return null;
    if (absentSince === undefined) onNote?.(`lost the connection to ${name}; trying again`);
    absentSince ??= Date.now();
    if (Date.now() - absentSince > MOST_ABSENCE_MS)
      lost.abort(new WayfleetError('queue-failed', `cannot reach ${name} any more: ${cause}`));
    return RECONNECT_MS;
  }
  const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null, retryStrategy });
  redis.on('error', (error: NodeJS.ErrnoException) => {
    cause = messageOf(error) || (error.code ?? cause);
  });
  redis.on('ready', () => {
    if (absentSince !== undefined) onNote?.(`connected to ${name} again`);
    absentSince = undefined;
  });
  const connected = redis.connect().then(() => redis.ping());
  const isReady = await Promise.race([
    connected.then(
      () => true,
      () => false,
    ),
    setTimeout(CONNECT_MS, false, { ref: false }),
  ]);
  if (!isReady) {
    redis.disconnect();
    throw new WayfleetError('queue-failed', `cannot use Redis at ${name}: ${cause}`);
  }
  wasReady = true;
  return { bullmq, redis, name, lost: lost.signal };
}
