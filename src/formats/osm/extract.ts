import {
  type Barrier,
  type Restriction,
  STREET_PROFILES,
  type StreetProfile,
  type Way,
  type WayKind,
} from '../../maps/graph/streets/extract.js';
import { streetNameOf, type Tags, turnRuleOf } from '../networks/street-rules.js';
import type { ElementSink, Member } from './elements.js';
import { classOf, isCondition, memoised, nodeMeaning, RULES, UNREAD, wayMeaning } from './meanings.js';
import { secondsOf } from './measures.js';
import { NodeTable, tooLargeExtract } from './node-table.js';

/** A graph takes far more memory for a segment than the table does for a node. */
const MOST_SEGMENTS = 10_000_000;

export class Tally extends Map<string, number> {
  add(name: string): void {
    this.set(name, (this.get(name) ?? 0) + 1);
  }

  /** The commonest first. */
  list(most = Infinity): string {
    const parts = [...this].sort((first, second) => second[1] - first[1]);
    const listed = parts.slice(0, most).map(([name, count]) => `${name} (${count})`);
    return [...listed, ...(parts.length > most ? ['…'] : [])].join(', ');
  }
}

/** Keeps what the profiles need of an extract's elements, and counts what one of them leaves. */
export class ExtractReader implements ElementSink {
  readonly nodes = new NodeTable();
  readonly profile: StreetProfile;
  readonly kinds: WayKind[] = [];
  readonly ways: Way[] = [];
  readonly restrictions: Restriction[] = [];
  readonly closures = new Tally();
  readonly unread = new Tally();
  private readonly kindNumbers = new Map<string, number>();
  private readonly markedNodes = new Map<number, ReturnType<typeof nodeMeaning>>();
  private readonly meaningOfNode = memoised(nodeMeaning);
  private readonly meaningOfWay = memoised((tags) => {
    const { kind, ...rest } = wayMeaning(tags);
    return { kind: kind && this.numberOf(kind), ...rest };
  });
  private segments = 0;

  constructor(profile: StreetProfile) {
    this.profile = profile;
  }

  node(id: number, longitude: number, latitude: number, tags: Tags): void {
    this.nodes.add(id, longitude, latitude);
    if (tags.size === 0) return;
    const meaning = this.meaningOfNode(tags);
    if (meaning.barrier || meaning.unread.length > 0) this.markedNodes.set(id, meaning);
  }

  way(id: number, nodes: number[], tags: Tags): void {
    if (classOf(tags) === undefined) return;
    const { kind, closures, unread } = this.meaningOfWay(tags);
    const closure = closures[STREET_PROFILES.indexOf(this.profile)];
    if (closure) this.closures.add(closure);
    for (const subject of unread) this.unread.add(subject);
    if (kind === undefined) return;
    const duration = this.kinds[kind].isFerry ? tags.get('duration') : undefined;
    const seconds = duration === undefined ? undefined : secondsOf(duration);
    if (duration && seconds === undefined) this.unread.add(UNREAD.duration);
    this.ways.push({ id, name: streetNameOf(tags), nodes, kind, seconds });
    this.segments += Math.max(nodes.length - 1, 0);
    if (this.segments > MOST_SEGMENTS)
      throw tooLargeExtract(`${MOST_SEGMENTS.toLocaleString('en')} segments of open streets`);
  }

  relation(_id: number, members: Member[], tags: Tags): void {
    if (tags.get('type')?.startsWith('restriction') && [...tags.keys()].some(isCondition))
      this.unread.add(UNREAD.condition);
    const named = RULES.map((rules) => turnRuleOf(rules, tags));
    const rules = named.map((rule) =>
      rule && /^(no|only)_/.test(rule) && !rule.endsWith('_on_red') ? rule : null,
    );
    const idsOf = (role: string, type: string): number[] =>
      members.filter((member) => member.role === role && member.type === type).map(({ id }) => id);
    if (rules.some(Boolean))
      this.restrictions.push({
        rules,
        from: idsOf('from', 'way'),
        viaNodes: idsOf('via', 'node'),
        viaWays: idsOf('via', 'way'),
        to: idsOf('to', 'way'),
      });
    else if (named.some(Boolean)) this.unread.add(UNREAD.restriction);
  }

  /** Call it after the last element. Most nodes with access tags, such as car parks, lie on no street. */
  takeBarriers(): Barrier[] {
    const barriers: Barrier[] = [];
    for (const { nodes } of this.markedNodes.size > 0 ? this.ways : [])
      for (const node of nodes) {
        const meaning = this.markedNodes.get(node);
        if (!meaning) continue;
        this.markedNodes.delete(node);
        if (meaning.barrier) barriers.push({ node, ...meaning.barrier });
        for (const subject of meaning.unread) this.unread.add(subject);
      }
    return barriers;
  }

  private numberOf(kind: WayKind): number {
    const key = JSON.stringify(kind);
    if (!this.kindNumbers.has(key)) this.kindNumbers.set(key, this.kinds.push(kind) - 1);
    return this.kindNumbers.get(key) as number;
  }
}
