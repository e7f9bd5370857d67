// What senders and servers keep in Redis.
import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { deserialize, serialize } from 'node:v8';
import { deflate, inflate } from 'node:zlib';
import { type ErrorCode, locateEntry, messageOf, WayfleetError } from '../core/errors.js';
import { VERSION } from '../formats/version.js';

/** Another version may break ties another way, so versions share nothing. */
export const QUEUE_NAME: string = `wayfleet-${VERSION}`;
export const KEEP_SECONDS: number = 24 * 3600;

export const mapKey = (hash: string): string => `${QUEUE_NAME}:map:${hash}`;
export const resultKey = (id: string): string => `${QUEUE_NAME}:result:${id}`;

/** The work of one job. */
export interface Chunk {
  readonly kind: 'routes' | 'tours';
  /** The map's hash. */
  readonly map: string | undefined;
  /** It picks the indexes, and they pick among equally cheap paths. */
  readonly expectedTrips: number;
  readonly options: { timeLimitMs?: number | undefined };
  readonly items: unknown[];
}

/** A complaint about input, without the entry's number, which differs between a chunk and its batch. */
export interface Complaint {
  readonly code: ErrorCode;
  readonly message: string;
  readonly isOfEntry: boolean;
}

export interface ChunkResult {
  readonly lines: { index: number; error?: unknown }[];
  /** What ended the chunk early. */
  readonly complaint?: Complaint;
}

export function toComplaint({ code, message, cause }: WayfleetError, isOfEntry: boolean): Complaint {
  return { code, message: isOfEntry && cause ? messageOf(cause) : message, isOfEntry };
}

export function toError({ code, message, isOfEntry }: Complaint, noun: string, index: number): unknown {
  const error = new WayfleetError(code, message);
  return isOfEntry ? locateEntry(error, code, noun, index) : error;
}

/** V8's format, since JSON would spoil typed arrays and `Infinity`. */
export function pack(value: unknown): Promise<Buffer> {
  return promisify(deflate)(serialize(value), { level: 1 });
}

export async function unpack<Value>(bytes: Buffer): Promise<Value> {
  return deserialize(await promisify(inflate)(bytes));
}

/** From JSON, since V8 may write equal values as different bytes. */
export function hashOf(value: unknown): string {
  const spellOut = (_: string, part: unknown): unknown =>
    typeof part === 'number' && !Number.isFinite(part) ? { number: String(part) } : part;
  return createHash('sha256').update(JSON.stringify(value, spellOut)).digest('base64url');
}
