import { Heap } from '../../core/structures/heap.js';

/** Members in the order in which they came, or by rank. Each is ranked once, and only if that order is asked for. */
export class RankedSet<Member> {
  private readonly rankOf: (member: Member) => number;
  private readonly unranked: Set<Member> = new Set();
  /** The ranked members by their numbers in the heap, and the other way about. The heap keeps those that have left. */
  private readonly members: Map<number, Member> = new Map();
  private readonly numbers: Map<Member, number> = new Map();
  private heap: Heap = new Heap();
  private count = 0;

  constructor(rankOf: (member: Member) => number) {
    this.rankOf = rankOf;
  }

  /** Also for a member whose rank has changed. */
  add(member: Member): void {
    this.unrank(member);
    this.unranked.add(member);
  }

  delete(member: Member): boolean {
    return this.unranked.delete(member) || this.unrank(member);
  }

  /** The present members. */
  list(): Member[] {
    return [...this.members.values(), ...this.unranked];
  }

  /** The present members, from the lowest rank on. The caller must delete each that it is given. */
  *byRank(): Generator<Member> {
    const { members, numbers, unranked } = this;
    if (this.heap.size > 2 * members.size || this.count > 2 ** 30) {
      for (const member of members.values()) this.add(member);
      [this.heap, this.count] = [new Heap(), 0];
    }
    const { heap } = this;
    for (const member of unranked) {
      members.set(this.count, member);
      numbers.set(member, this.count);
      heap.push(this.count++, this.rankOf(member));
    }
    unranked.clear();
    while (heap.size > 0) {
      const member = members.get(heap.pop());
      if (member !== undefined) yield member;
    }
  }

  private unrank(member: Member): boolean {
    const number = this.numbers.size > 0 ? this.numbers.get(member) : undefined;
    return number !== undefined && this.numbers.delete(member) && this.members.delete(number);
  }
}
