import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { expected, inputError, messageOf, WayfleetError } from '../core/errors.js';
import { refuseBinary } from './foreign-files.js';

/** Decodes one file piece by piece. A byte-order mark names its encoding, or else `label` does. */
export function textDecoder(label = 'utf-8'): (bytes: Uint8Array | undefined, isLast: boolean) => string {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let line = 1;
  return (bytes = new Uint8Array(0), isLast = false) => {
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? label, { fatal: true });
    try {
      const text = decoder.decode(bytes, { stream: !isLast });
      if (!isLast) line += countLineFeeds(text);
      return text;
    } catch {
      // The piece may begin in the middle of a character.
      const text = new TextDecoder(decoder.encoding).decode(bytes).replace(line > 1 ? /^\ufffd+/ : '', '');
      line += splitLines(text.split('\ufffd', 1)[0]).length - 1;
      throw inputError(
        `line ${line}: this is not ${decoder.encoding.toUpperCase()} text; save it as UTF-8 ("CSV UTF-8" in Excel), or name its encoding, as with --encoding windows-1252`,
      );
    }
  };
}

function countLineFeeds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

export function checkEncoding(label: unknown): string | undefined {
  const name = typeof label === 'string' ? normalizeEncoding(label) : null;
  if (label === undefined || (name && name !== 'replacement')) return name ?? undefined;
  throw expected('encoding', 'the name of an encoding, such as "windows-1252"', label);
}

/** `encoding` is for a file that is not UTF-8, since one command may read files of both kinds. */
export function decodeText(bytes: Uint8Array, encoding?: string): string {
  const isUtf8 = encoding === undefined || (!encoding.startsWith('utf-16') && isValidUtf8(bytes));
  if (isUtf8) refuseBinary(bytes);
  const text = textDecoder(isUtf8 ? undefined : encoding)(bytes, true);
  if (!/\S/.test(text)) throw inputError('the file is empty');
  return text;
}

function isValidUtf8(bytes: Uint8Array): boolean {
  return !new TextDecoder().decode(bytes).includes('\ufffd');
}

export function splitLines(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

/** `firstLine` is the number of the text's first line in its file. */
export function parseJson(text: string, firstLine = 1): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const message = messageOf(error);
    const position = Number(
      /at position (\d+)/.exec(message)?.[1] ?? (/end of JSON/.test(message) ? text.length : Number.NaN),
    );
    const lines = splitLines(text.slice(0, position || 0));
    const isPlaced = !Number.isNaN(position) || !/[\r\n]/.test(text);
    const place = isPlaced ? `line ${firstLine + lines.length - 1}: ` : '';
    const cause =
      position >= text.trimEnd().length ? 'it ends too early' : message.replace(/ in JSON at .*/, '');
    throw new WayfleetError('invalid-file', `${place}not valid JSON: ${cause.replace(/\s+/g, ' ')}`);
  }
}

/** One JSON value, or the list of them if each line has its own. */
export function parseJsonOrLines(text: string): unknown {
  const lines = splitLines(text);
  const isLineByLine =
    lines.filter((line) => /^\{.*\}\s*$/.test(line)).length > 1 && /^\s*\{.*\}\s*[\r\n]/.test(text);
  return isLineByLine
    ? lines.flatMap((line, index) => (line.trim() ? [parseJson(line, index + 1)] : []))
    : parseJson(text);
}
