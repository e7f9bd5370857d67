import { isInputError } from '../../core/errors.js';
import {
  ACCESS,
  type Barrier,
  type Restriction,
  STREET_PROFILES,
  type StreetProfile,
  type Way,
  type WayKind,
} from '../../maps/graph/streets/extract.js';
import { STREET_RULES } from '../networks/street-profiles.js';
import {
  closureOf,
  directionOf,
  isBarrier,
  isClosedToward,
  isNoStopping,
  type StreetRules,
  type Tags,
  turnRuleOf,
} from '../networks/street-rules.js';
import { practicalSpeed } from '../networks/street-speeds.js';
import type { ElementSink, Member } from './elements.js';
import { NodeTable, tooLargeExtract } from './node-table.js';

/** A graph takes far more memory for a segment than the table does for a node. */
const MOST_SEGMENTS = 10_000_000;
const RULES = STREET_PROFILES.map((name) => STREET_RULES[name]);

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
  readonly barriers: Barrier[] = [];
  readonly restrictions: Restriction[] = [];
  readonly closures = new Tally();
  readonly unread = new Tally();
  private readonly kindNumbers = new Map<string, number>();
  private segments = 0;

  constructor(profile: StreetProfile) {
    this.profile = profile;
  }

  node(id: number, longitude: number, latitude: number, tags: Tags): void {
    this.nodes.add(id, longitude, latitude);
    if (tags.size === 0 || !tags.has('barrier')) return;
    const access = RULES.map((rules) => (isBarrier(rules, tags) ? null : ACCESS.public));
    if (access.includes(null)) this.barriers.push({ node: id, access, limits: {} });
  }

  way(id: number, nodes: number[], tags: Tags): void {
    if (!tags.has('highway')) return;
    const passages = RULES.map((rules, index) => {
      const closure = closureOf(rules, tags);
      const direction = closure ? undefined : this.directionOf(rules, tags);
      if (direction === undefined) {
        if (STREET_PROFILES[index] === this.profile) this.closures.add(closure ?? 'an unclear oneway');
        return null;
      }
      const speedToward = (side: 'forward' | 'backward', isAgainst: boolean): number =>
        isAgainst || isClosedToward(rules, tags, side) ? 0 : practicalSpeed(rules, tags, side);
      const [forward, backward] = [
        speedToward('forward', direction < 0),
        speedToward('backward', direction > 0),
      ];
      return { forward, backward, access: ACCESS.public, noStopping: isNoStopping(rules, tags) };
    });
    if (!passages.some(Boolean)) return;
    const isMainRoad = /^(motorway|trunk|primary|secondary)/.test(tags.get('highway') ?? '');
    const kind: WayKind = { passages, limits: [{}, {}], isMainRoad, isFerry: false };
    const key = JSON.stringify(kind);
    if (!this.kindNumbers.has(key)) this.kindNumbers.set(key, this.kinds.push(kind) - 1);
    this.ways.push({
      id,
      name: tags.get('name') ?? tags.get('ref'),
      nodes,
      kind: this.kindNumbers.get(key) as number,
    });
    this.segments += Math.max(nodes.length - 1, 0);
    if (this.segments > MOST_SEGMENTS)
      throw tooLargeExtract(`${MOST_SEGMENTS.toLocaleString('en')} segments of open streets`);
  }

  relation(_id: number, members: Member[], tags: Tags): void {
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
    else if (named.some(Boolean)) this.unread.add('turn restrictions of other kinds');
  }

  /** One mistyped tag must not make a whole town unreadable. */
  private directionOf(rules: StreetRules, tags: Tags): number | undefined {
    try {
      return directionOf(rules, tags, 'way', 0);
    } catch (error) {
      if (!isInputError(error)) throw error;
    }
  }
}
