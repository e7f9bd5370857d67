// A saved map's bytes: the signature, the format and a CRC-32 of the rest, which is MessagePack. Numbers are little-endian.
import { Decoder, Encoder, ExtensionCodec } from '@msgpack/msgpack';
import { type Arrays, type ArrayType, allocate, type NumberArray, usedBytesOf } from '../../core/arrays.js';
import { inputError } from '../../core/errors.js';
import { bytesIn, checksumOf } from './checksums.js';
import { isSavedMap, SIGNATURE } from './signature.js';

/** It goes up only when the container or a packed map changes, and earlier ones are still read. */
const SAVED_FORMAT = 1;
const FORMAT_AT = SIGNATURE.length;
const CHECKSUM_AT = FORMAT_AT + 4;
const CONTENT_AT = CHECKSUM_AT + 4;
/** Room for names and fingerprints, so that the encoder need not grow a large buffer. */
const SPARE_BYTES = 2 ** 20;

/** A type's position is its number in files, so new ones go last. */
const ARRAY_TYPES = [Uint8Array, Uint16Array, Int16Array, Int32Array, Float32Array, Float64Array];

export interface SavedContent {
  /** Those of a `PackedMap`, as JSON. */
  readonly fields: string;
  readonly columns: Arrays;
  /** The `INDEX_STAMP` of the release that made the layout and the indexes. */
  readonly stamp: string;
  readonly layout: Arrays;
  /** For the map, and for each one derived from it. */
  readonly prepared: readonly { readonly fingerprint: string; readonly indexes: Record<string, Arrays> }[];
}

const extensionCodec = new ExtensionCodec();
for (const [type, kind] of ARRAY_TYPES.entries()) {
  extensionCodec.register({
    type,
    encode: (value) => (value instanceof kind ? bytesIn(value) : null),
    decode(bytes) {
      const array = allocate(kind as ArrayType<NumberArray>, bytes.length / kind.BYTES_PER_ELEMENT);
      bytesIn(array).set(bytes);
      return array;
    },
  });
}

export function encodeSaved(content: SavedContent): Uint8Array<ArrayBuffer> {
  const { fields, columns, layout, prepared } = content;
  const initialBufferSize = [columns, layout, ...prepared.flatMap(({ indexes }) => Object.values(indexes))]
    .map(usedBytesOf)
    .reduce((sum, bytes) => sum + bytes, 3 * fields.length + SPARE_BYTES);
  const body = new Encoder({ extensionCodec, initialBufferSize }).encodeSharedRef(content);
  const bytes = new Uint8Array(CONTENT_AT + body.length);
  const header = new DataView(bytes.buffer);
  bytes.set(SIGNATURE);
  header.setUint32(FORMAT_AT, SAVED_FORMAT, true);
  header.setUint32(CHECKSUM_AT, checksumOf(body), true);
  bytes.set(body, CONTENT_AT);
  return bytes;
}

/** The arrays are copies, in memory that workers can share. */
export function decodeSaved(bytes: Uint8Array, crc32: typeof checksumOf = checksumOf): SavedContent {
  const damaged = 'this saved map is cut short or damaged; copy it or convert the map again';
  if (!isSavedMap(bytes)) throw inputError('this is not a saved map, or its start is damaged');
  if (bytes.length <= CONTENT_AT) throw inputError(damaged);
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const format = header.getUint32(FORMAT_AT, true);
  if (format !== SAVED_FORMAT)
    throw inputError(
      `this version of wayfleet reads saved maps of format ${SAVED_FORMAT}, got ${format}; the file is newer, or damaged`,
    );
  const body = bytes.subarray(CONTENT_AT);
  if (crc32(body) !== header.getUint32(CHECKSUM_AT, true)) throw inputError(damaged);
  return new Decoder({ extensionCodec }).decode(body) as SavedContent;
}
