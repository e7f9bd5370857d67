import writeFileAtomic from 'write-file-atomic';
import { inFile } from './files.js';

/** Replaces the file whole, or not at all. */
export async function writeText(path: string, text: string): Promise<void> {
  try {
    await writeFileAtomic(path, text);
  } catch (error) {
    throw inFile(error, path);
  }
}

/** A map file with each row, edge or obstacle on a line of its own. */
export function formatMap(map: { toJSON(): object }): string {
  const fields = Object.entries(map.toJSON()).flatMap(([name, value]) => {
    if (value === undefined) return [];
    const isTall = Array.isArray(value) && value.length > 0 && typeof value[0] !== 'number';
    const text = isTall
      ? `[\n${value.map((entry) => `    ${JSON.stringify(entry)}`).join(',\n')}\n  ]`
      : JSON.stringify(value);
    return `  "${name}": ${text}`;
  });
  return `{\n${fields.join(',\n')}\n}\n`;
}

export function writeMap(path: string, map: { toJSON(): object }): Promise<void> {
  return writeText(path, formatMap(map));
}
