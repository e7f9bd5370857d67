// The small values of VROOM's input.
import { checkFinite, checkList, checkWhole, type Fields, isObject } from '../../core/checks.js';
import { checking, expected, inputError } from '../../core/errors.js';

/** As in VROOM, keys of the user's own are passed over. */
export function checkObject(value: unknown, field: string): Fields {
  if (!isObject(value)) throw expected(field, 'an object', value);
  return value;
}

export function entriesOf<Entry>(
  list: unknown = [],
  field: string,
  read: (fields: Fields) => Entry,
): Entry[] {
  return checkList(list, field).map((entry, index) => {
    const fields = checkObject(entry, `${field}[${index}]`);
    return checking('invalid-file', `${field}[${index}]`, () => read(fields));
  });
}

export function idOf({ id }: Fields): number {
  if (typeof id === 'number' && id > Number.MAX_SAFE_INTEGER)
    throw inputError(`id: it is above ${Number.MAX_SAFE_INTEGER}, so it would come back changed`);
  return checkWhole(id, 'id', 0);
}

/** Clients write an empty list for what they do not use. */
export function numbersOf(value: unknown = [], field: string): number[] | undefined {
  const numbers = checkList(value, field).map((part) => checkFinite(part, field, 0));
  return numbers.length > 0 ? numbers : undefined;
}

export function windowOf(value: unknown, field: string): number[] {
  const times = numbersOf(value, field);
  if (times?.length !== 2 || times[0] > times[1]) throw expected(field, 'a start and an end after it', value);
  return times;
}

export function windowsOf({ time_windows = [] }: Fields): number[][] {
  return checkList(time_windows, 'time_windows').map((window) => windowOf(window, 'time_windows'));
}
