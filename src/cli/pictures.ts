import { Option } from 'commander';
import type { AnyMap } from '../formats/any-map.js';
import { writeText } from '../formats/write-map.js';
import type { Drawing } from '../pictures/draw.js';

export function svgOption(what: string): Option {
  return new Option('--svg <file>', `draw ${what}`);
}

/** The drawing code loads only when a picture is asked for. */
export async function writePicture(path: string, map: AnyMap | null, drawing: Drawing): Promise<void> {
  const { drawSvg } = await import('../pictures/draw.js');
  await writeText(path, drawSvg(map, drawing));
}
