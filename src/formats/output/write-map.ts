import { SAVED_ENDING } from '../../planner/saving/signature.js';
import { checkOutputEnding, writeText } from '../files.js';

/** `readMap` would take a file with one of these endings for another format. */
const FOREIGN_ENDINGS = ['.png', '.pgm', '.yaml', '.yml', '.gr', '.tmx', '.xlsx'];

/** A map file with each row, edge or obstacle on a line of its own. */
function formatMap(map: { toJSON(): object }): string {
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

/** The path `-` is standard output, and one that ends in `.gz` is compressed. */
export async function writeMap(path: string, map: { toJSON(): object }): Promise<void> {
  checkOutputEnding(path, [SAVED_ENDING], 'its bytes come from planner.save()');
  checkOutputEnding(path, FOREIGN_ENDINGS, 'a map is written as .json or .json.gz');
  return writeText(path, formatMap(map));
}
