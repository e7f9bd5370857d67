import { inputError, locate, type WayfleetError } from '../core/errors.js';
import { joinBytes } from './bytes.js';
import { refuseForeign, refuseMarkupOrBinary } from './foreign-files.js';
import { checkEncoding, decodeText, textDecoder } from './text.js';

/** All that a reader knows of where its bytes come from. */
export interface Source {
  /** Names it in messages, and gives its ending. */
  readonly name: string;
  /** Whoever writes it may be waiting for an answer, so a reader must not wait for more than it needs. */
  readonly isInteractive?: boolean;
  /** For text that is neither UTF-8 nor marked by a byte-order mark. */
  readonly encoding?: string | undefined;
  /** From the start, and already unpacked if the name ends in `.gz`. */
  chunks(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  /** The bytes that it takes as stored, where that is known before reading. */
  size?(): Promise<number>;
  /** The platform's own CRC-32, where it has a fast one. */
  readonly crc32?: (bytes: Uint8Array) => number;
  /** A file that this one refers to. Two references to one file give the same `name`. */
  beside(reference: string): Source;
  /** The names of the files in its folder, or where that cannot be listed, one of the `likely` that exists. */
  neighbours?(likely: readonly string[]): Promise<string[]>;
}

/** A file that is read whole has to fit one string. */
export const MOST_FILE_BYTES = 500 * 2 ** 20;

/** The same complaint, naming the file. */
export function inFile(error: unknown, name: string): unknown {
  return locate(error, 'invalid-file', name);
}

export async function readingFile<Result>({ name }: Source, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    throw inFile(error, name);
  }
}

/** Without its folders. */
export function baseNameOf(name: string): string {
  return name.slice(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1);
}

/** In lower case, and without any `.gz`. */
export function endingOf(name: string): string {
  return /(?<=.)\.[^.]*$/.exec(baseNameOf(name).toLowerCase().replace(/\.gz$/, ''))?.[0] ?? '';
}

/** The source, and those that it refers to, read in the encoding that the options name. */
export function withEncoding(source: Source, { encoding: label }: { encoding?: unknown }): Source {
  const encoding = checkEncoding(label);
  if (encoding === undefined) return source;
  return { ...source, encoding, beside: (reference) => withEncoding(source.beside(reference), { encoding }) };
}

/** Its text, piece by piece. Whether a named encoding applies shows only in the whole of it. */
export async function* openText(
  source: Source,
  isMap = false,
  onBytes?: (count: number) => void,
): AsyncGenerator<string> {
  if (source.encoding) {
    const bytes = await readBytes(source, isMap);
    onBytes?.(bytes.length);
    return yield decodeText(bytes, source.encoding);
  }
  const decode = textDecoder();
  for await (const chunk of openBytes(source, isMap)) {
    onBytes?.(chunk.length);
    yield decode(chunk, false);
  }
  yield decode(undefined, true);
}

/** Only a map, or a part of one, may be XML or an image. */
export async function* openBytes(source: Source, isMap = false): AsyncGenerator<Uint8Array> {
  let isFirst = true;
  for await (const chunk of source.chunks()) {
    if (isFirst) refuseForeign(chunk, endingOf(source.name));
    if (isFirst && !isMap && !source.encoding?.startsWith('utf-16')) refuseMarkupOrBinary(chunk);
    isFirst = false;
    yield chunk;
  }
}

export async function readBytes(source: Source, isMap = false): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of openBytes(source, isMap)) {
    size += chunk.length;
    if (size > MOST_FILE_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  if (size === 0) throw inputError('the file is empty');
  return joinBytes(chunks);
}

export function tooLarge(): WayfleetError {
  return inputError(`too large: at most ${MOST_FILE_BYTES / 2 ** 20} MiB can be read in one piece`);
}

export async function readText(source: Source, isMap = false): Promise<string> {
  return decodeText(await readBytes(source, isMap), source.encoding);
}
