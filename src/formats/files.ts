// The one module here that needs Node. Readers see only a `Source`.
import { createReadStream, statSync } from 'node:fs';
import { readdir, readlink, realpath, stat, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { pipeline } from 'node:stream';
import { crc32, createGunzip, createGzip } from 'node:zlib';
import { inputError, isInputError, messageOf } from '../core/errors.js';
import { SAVED_ENDING } from '../planner/saving/signature.js';
import { endingOf, inFile, type Source } from './source.js';

export const VERSION: string = createRequire(import.meta.url)('../../../package.json').version;

/** The most that the system reads at once. */
const MOST_CHUNK_BYTES = 2 ** 31 - 2 ** 12;

const SYSTEM_REASONS: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EISDIR: 'this is a folder, not a file',
  ENOTDIR: 'no such file or folder',
  Z_DATA_ERROR: 'this is not valid gzip data',
  Z_BUF_ERROR: 'the gzip data ends too early',
  ELOOP: 'its symbolic links form a loop',
  ENAMETOOLONG: 'the name is too long',
  ERR_INVALID_ARG_VALUE: 'this cannot be the name of a file',
  EACCES: 'permission denied',
};

/** Turns an error that the user can mend into one that blames the input. */
function explain(error: unknown): unknown {
  const reason = SYSTEM_REASONS[(error as NodeJS.ErrnoException | undefined)?.code ?? ''];
  return reason ? inputError(reason) : error;
}

export function nameOf(path: string): string {
  return path === '-' ? 'standard input' : path;
}

function isGzipped(path: string): boolean {
  return /\.gz$/i.test(path);
}

/** Refuses to write a file that could not be read again under its name. */
export function checkOutputEnding(path: string, foreignEndings: readonly string[], advice: string): void {
  const ending = endingOf(path);
  if (foreignEndings.includes(ending))
    throw inFile(inputError(`${ending} is another format; ${advice}`), nameOf(path));
}

let beforeReading: ((path: string) => void) | undefined;

/** Tells of each file before it is opened. The watcher may throw to refuse it. */
export function watchReading(watcher: (path: string) => void): void {
  beforeReading = watcher;
}

function streamOf(path: string): AsyncIterable<Uint8Array> {
  beforeReading?.(path);
  if (path === '-') return process.stdin;
  // An error destroys the last stream, and so reaches its reader.
  return isGzipped(path)
    ? pipeline(createReadStream(path), createGunzip({ chunkSize: 2 ** 16 }), () => {})
    : createReadStream(path, { highWaterMark: chunkBytesOf(path) });
}

/** A saved map is large and is needed whole, so reading it in one piece spares a copy. */
function chunkBytesOf(path: string): number | undefined {
  if (endingOf(path) !== SAVED_ENDING) return undefined;
  return Math.min(statSync(path).size, MOST_CHUNK_BYTES) || undefined;
}

/** The path `-` is standard input. Nothing is opened until it is read. */
export function fileAt(path: string): Source {
  return {
    name: nameOf(path),
    isInteractive: path === '-',
    async *chunks() {
      try {
        yield* streamOf(path);
      } catch (error) {
        throw explain(error);
      }
    },
    size: async () => (path === '-' ? 0 : (await stat(path)).size),
    crc32,
    beside: (reference) => fileAt(resolve(dirname(path), reference)),
    neighbours: () => readdir(dirname(path)).catch((error) => Promise.reject(explain(error))),
  };
}

/** Names for what the shell has opened already. Replacing a file behind one would undo a `>>`. */
const DESCRIPTOR = /^\/(dev|proc\/self)\/(fd\/\d+|stderr)$/;

export function isStandardOutput(path: string | undefined): boolean {
  return path === '-' || path === '/dev/stdout' || path === '/dev/fd/1';
}

/** A regular file is replaced whole, or not at all. A pipe or a device is written to. A long text may come in pieces. */
export async function writeText(path: string, text: string | Uint8Array | Generator<string>): Promise<void> {
  const pieces = typeof text === 'string' || text instanceof Uint8Array ? [text] : text;
  if (isStandardOutput(path)) {
    for (const piece of pieces)
      await new Promise<void>((done, fail) =>
        process.stdout.write(piece, (error) => (error ? fail(error) : done())),
      );
    return;
  }
  try {
    const bytes = isGzipped(path) ? pipeline(pieces, createGzip(), () => {}) : pieces;
    const existing = await stat(path).catch((error) => {
      if (error.code !== 'ENOENT') throw error;
    });
    if (DESCRIPTOR.test(path) || (existing && !existing.isFile()))
      return await writeFile(path, bytes, { flag: 'a' });
    const { default: writeFileAtomic } = await import('write-file-atomic');
    // The library would take a short write, as on a full disk, for a whole one. So it only makes and renames the file.
    await writeFileAtomic(await followLinks(path), '', {
      tmpfileCreated: (temporary) => writeFile(temporary, bytes),
    });
  } catch (error) {
    if (isInputError(explain(error))) throw inFile(explain(error), path);
    throw new Error(`${path}: cannot be written: ${messageOf(error)}`, { cause: error });
  }
}

/** Unlike `realpath`, this also follows a link to a file that does not exist yet. */
async function followLinks(path: string): Promise<string> {
  const target = await readlink(path).catch(() => undefined);
  return target === undefined ? path : followLinks(resolve(await realpath(dirname(path)), target));
}
