import { checkChoice, type Fields } from '../../../core/checks.js';
import { checking, inputError, messageOf } from '../../../core/errors.js';
import { parseMap, type ReadMapOptions } from '../../../formats/browser.js';
import { baseNameOf, endingOf } from '../../../formats/source.js';
import { parseJson } from '../../../formats/text.js';
import type { DrawableMap } from '../../types.js';
import { create } from '../view/controls.js';
import { type Work, workFrom } from './work.js';

const SCENE_FORMAT = 1;
const SCENE_START = /^\s*\{\s*"playground"/;
/** Beside another file, these are taken for what it refers to. */
const COMPANIONS = ['.tsx', '.tsj', '.tx', '.tj', '.co', '.png', '.pgm', '.jpg'];

export type Opened = { name: string } & ({ map: DrawableMap } | { scene: string; work: Work });

function download(name: string, content: unknown): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(content)], { type: 'application/json' }));
  create('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export function saveMap({ map }: Work): void {
  download('map.json', map);
}

export function saveScene(scene: string, work: Work): void {
  download(`${scene.toLowerCase()}.scene.json`, { playground: SCENE_FORMAT, scene, ...work });
}

function sceneIn(name: string, text: string): Opened {
  return checking('invalid-file', name, () => {
    const { playground, scene, ...work } = parseJson(text) as Fields;
    checkChoice(playground, 'playground', [SCENE_FORMAT]);
    return { name, scene: String(scene), work: workFrom(work) };
  });
}

async function openFile(file: File, others: readonly File[], options: ReadMapOptions): Promise<Opened> {
  const { name } = file;
  if (SCENE_START.test(await file.slice(0, 100).text())) return sceneIn(name, await file.text());
  const missing: string[] = [];
  // A browser does not tell a file's folder, so references match by name alone.
  function load(path: string): File | undefined {
    const found = others.find((other) => other.name.toLowerCase() === baseNameOf(path).toLowerCase());
    if (!found) missing.push(baseNameOf(path));
    return found;
  }
  function withAdvice(message: string): string {
    const lacking = missing.find((other) => message.includes(`${other}: `));
    return lacking ? `${message}. Open ${name} and ${lacking} together.` : message;
  }
  const onNote = (note: string): void => options.onNote?.(withAdvice(note));
  try {
    return { name, map: await parseMap(file, { ...options, name, load, onNote }) };
  } catch (error) {
    throw inputError(withAdvice(messageOf(error)));
  }
}

/** Those that may be the map itself. */
export function mainFiles(files: readonly File[]): readonly File[] {
  const mains = files.filter(({ name }) => !COMPANIONS.includes(endingOf(name)));
  return mains.length > 0 ? mains : files;
}

/** The first of the files that is a map or a saved scene. The others are there for it to refer to. */
export async function openFiles(files: readonly File[], options: ReadMapOptions): Promise<Opened> {
  const errors: unknown[] = [];
  for (const file of mainFiles(files)) {
    try {
      return await openFile(file, files, options);
    } catch (error) {
      errors.push(error);
    }
  }
  throw inputError(errors.map(messageOf).join('\n'));
}
