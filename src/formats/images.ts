import { convertIndexedToRgb, decode, hasPngSignature } from 'fast-png';
import { Unzlib } from 'fflate';
import { problem } from '../core/errors.js';
import { checkGridSize } from '../maps/grid/cells.js';
import { inflateWithin, parsing } from './inflate.js';

export interface Image {
  readonly width: number;
  readonly height: number;
  /** From 0 for black to 255 for white, by pixel, row by row from the top. */
  shadeAt(pixel: number): number;
  isOpaqueAt(pixel: number): boolean;
}

export function decodeImage(bytes: Uint8Array): Image {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return hasPngSignature(bytes) ? decodePng(buffer) : decodePgm(buffer);
}

/** The library would unpack whatever the file holds, so its sizes are checked first. */
function checkPngSize(bytes: Buffer): void {
  const [width, height] = parsing('PNG', () => [bytes.readUInt32BE(16), bytes.readUInt32BE(20)]);
  checkGridSize(width, height);
  const parts: Uint8Array[] = [];
  for (let chunk = 8; chunk + 8 <= bytes.length; chunk += 12 + bytes.readUInt32BE(chunk)) {
    if (bytes.toString('latin1', chunk + 4, chunk + 8) === 'IDAT')
      parts.push(bytes.subarray(chunk + 8, chunk + 8 + bytes.readUInt32BE(chunk)));
  }
  inflateWithin(Buffer.concat(parts), (8 * width + 8) * (height + 8), (onData) => new Unzlib(onData));
}

function decodePng(bytes: Buffer): Image {
  checkPngSize(bytes);
  const png = parsing('PNG', () => decode(bytes, { checkCrc: true }));
  const { width, height, palette } = png;
  const isIndexed = palette !== undefined && png.channels === 1;
  const data = isIndexed ? parsing('PNG', () => convertIndexedToRgb(png)) : png.data;
  const [channels, depth] = isIndexed ? [palette[0].length, 8] : [png.channels, png.depth];
  const most = 2 ** depth - 1;
  const sampleAt = (pixel: number, channel: number): number => {
    if (depth >= 8) return data[channels * pixel + channel];
    const bit = (pixel % width) * depth;
    return (
      (data[Math.floor(pixel / width) * Math.ceil((width * depth) / 8) + (bit >> 3)] >>
        (8 - depth - (bit & 7))) &
      most
    );
  };
  const greyAt = (pixel: number): number =>
    channels < 3 ? sampleAt(pixel, 0) : (sampleAt(pixel, 0) + sampleAt(pixel, 1) + sampleAt(pixel, 2)) / 3;
  return {
    width,
    height,
    shadeAt: (pixel) => (255 * greyAt(pixel)) / most,
    isOpaqueAt: (pixel) => channels % 2 === 1 || sampleAt(pixel, channels - 1) > most / 2,
  };
}

const GAP = String.raw`(?:\s|#[^\r\n]*[\r\n])+`;
const PGM_HEADER = new RegExp(String.raw`^P([25])${GAP}(\d+)${GAP}(\d+)${GAP}(\d+)\s`);
const LONGEST_HEADER = 4096;

function decodePgm(bytes: Buffer): Image {
  const header = PGM_HEADER.exec(bytes.toString('latin1', 0, LONGEST_HEADER));
  if (!header) throw problem('this is neither a PNG nor a PGM image');
  const [kind, width, height, most] = header.slice(1).map(Number);
  checkGridSize(width, height);
  if (most < 1 || most > 65_535) throw problem(`its greatest grey is ${most}, and must be from 1 to 65535`);
  const body = bytes.subarray(header[0].length);
  const written =
    kind === 2 ? (body.toString('latin1').replace(/#.*/g, '').match(/\S+/g) ?? []).map(Number) : undefined;
  const pixels = written?.length ?? Math.floor(body.length / (most > 255 ? 2 : 1));
  if (pixels < width * height) throw problem(`it ends after ${pixels} of its ${width} × ${height} pixels`);
  if (written?.some((grey) => !(grey >= 0 && grey <= most)))
    throw problem(`a pixel is not a number from 0 to ${most}`);
  const greyAt = (pixel: number): number =>
    written?.[pixel] ?? (most > 255 ? body.readUInt16BE(2 * pixel) : body[pixel]);
  return { width, height, shadeAt: (pixel) => (255 * greyAt(pixel)) / most, isOpaqueAt: () => true };
}

export function gridOfImage(
  { width, height }: Image,
  isWall: (pixel: number) => boolean,
): { kind: 'grid'; width: number; height: number; walls: Uint8Array } {
  return {
    kind: 'grid',
    width,
    height,
    walls: new Uint8Array(width * height).map((_, pixel) => Number(isWall(pixel))),
  };
}

export function parsePlainImage(bytes: Uint8Array): ReturnType<typeof gridOfImage> {
  const image = decodeImage(bytes);
  return gridOfImage(image, (pixel) => image.isOpaqueAt(pixel) && image.shadeAt(pixel) < 128);
}
