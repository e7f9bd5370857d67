// pngjs, which reads our images, cannot write a palette, and would make `wayfleet/pictures` four times as large.
import CRC32 from 'crc-32';
import { strToU8, zlibSync } from 'fflate';
import { joinBytes } from '../bytes.js';

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
/** Eight bits a pixel, a palette, and the usual packing, filters and order of rows. */
const LAYOUT = Uint8Array.of(8, 3, 0, 0, 0);

function bigEndian(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}

function chunk(type: string, ...content: Uint8Array[]): Uint8Array {
  const body = joinBytes([strToU8(type), ...content]);
  return joinBytes([bigEndian(body.length - type.length), body, bigEndian(CRC32.buf(body))]);
}

/** `pixels` are indexes into `palette`, row by row from the top. A colour is its red, green and blue. */
export function formatPng(pixels: Uint8Array, width: number, palette: readonly number[][]): Uint8Array {
  const height = pixels.length / width;
  // Each row begins with a 0, for no filter.
  const rows = new Uint8Array((width + 1) * height);
  for (let row = 0; row < height; row++)
    rows.set(pixels.subarray(row * width, (row + 1) * width), row * (width + 1) + 1);
  return joinBytes([
    SIGNATURE,
    chunk('IHDR', bigEndian(width), bigEndian(height), LAYOUT),
    chunk('PLTE', Uint8Array.from(palette.flat())),
    chunk('IDAT', zlibSync(rows)),
    chunk('IEND'),
  ]);
}
