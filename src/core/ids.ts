import { expected, inputError, show } from './errors.js';

/** Names a node, edge, obstacle, stop or vehicle. Ids match by their text, so 7 and "7" are one id. */
export type Id = string | number;

export function checkId(value: unknown, field: string): Id {
  if (typeof value === 'string' || (typeof value === 'number' && Number.isFinite(value))) return value;
  throw expected(field, 'an id (a string or a number)', value);
}

/** Distinct ids in the order they were added. Ids match by their text, so 7 and "7" are one id. */
export class Ids {
  readonly list: Id[] = [];
  /** Missing while the ids count up by one, as they do in most large files. */
  private positions: Map<string, number> | undefined;

  private isUnindexed = false;

  /** For ids that are known to differ. They are indexed only when one is looked up. */
  static ofDistinct(list: Id[]): Ids {
    return Object.assign(new Ids(), { list, isUnindexed: true });
  }

  static counting(first: number, count: number): Ids {
    const list = new Array<number>(count);
    for (let index = 0; index < count; index++) list[index] = first + index;
    return Object.assign(new Ids(), { list });
  }

  /** -1 for an unknown id. */
  indexOf(id: Id): number {
    if (this.isUnindexed) this.positions ??= new Map(this.list.map((known, index) => [String(known), index]));
    if (this.positions) return this.positions.get(String(id)) ?? -1;
    const index = Number(id) - (this.list[0] as number);
    const found = this.list[index];
    return found === id || (found !== undefined && String(found) === id) ? index : -1;
  }

  add(id: Id, field: string): number {
    const { list } = this;
    const countsOn =
      Number.isSafeInteger(id) && (list.length === 0 || id === (list[0] as number) + list.length);
    if (!countsOn) this.positions ??= new Map(list.map((known, index) => [String(known), index]));
    if (this.positions?.has(String(id))) throw inputError(`${field}: the id ${show(id)} is used twice`);
    this.positions?.set(String(id), list.length);
    return list.push(id) - 1;
  }
}
