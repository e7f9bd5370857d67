import { expected } from '../core/errors.js';

/** 1 is as drawn, -1 against it, and 0 both ways. The words are OpenStreetMap's. */
const DIRECTIONS = new Map<string, number>([
  ...['yes', 'true', '1'].map((word): [string, number] => [word, 1]),
  ...['-1', 'reverse'].map((word): [string, number] => [word, -1]),
  ...['no', 'false', '0', 'reversible', 'alternating'].map((word): [string, number] => [word, 0]),
]);

/** `usual` applies where the value is missing. */
export function directionOf(value: unknown, field: string, usual: number): number {
  const word = String(value ?? '')
    .trim()
    .toLowerCase();
  const direction = word === '' ? usual : DIRECTIONS.get(word);
  if (direction === undefined) throw expected(field, 'yes, no or -1', value);
  return direction;
}
