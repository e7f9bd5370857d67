// What a street map knows for all its profiles. It is plain data, so that a map file can hold it.
import { checkChoice, checkFields, checkFinite, checkList, checkWhole } from '../../../core/checks.js';
import { checking, expected } from '../../../core/errors.js';

export const STREET_PROFILES = ['car', 'truck', 'bike', 'foot'] as const;
export type StreetProfile = (typeof STREET_PROFILES)[number];

export const DIMENSIONS = ['height', 'width', 'length', 'weight'] as const;
/** In metres and tonnes: of a vehicle, or the most that may pass. */
export type Size = { readonly [Name in (typeof DIMENSIONS)[number]]?: number | undefined };

/** A rigid truck of middle weight. */
export const USUAL_TRUCK: Size = { height: 3.6, width: 2.55, length: 9, weight: 12 };

/** A route enters a higher level only to reach an end, and leaves it only to get away from one. */
export const ACCESS = { public: 0, destination: 1, private: 2 } as const;
export type Access = (typeof ACCESS)[keyof typeof ACCESS];

/** How one profile may use a way. */
export interface Passage {
  /** In metres a second, as drawn and against that. 0 for a direction that is closed. */
  readonly forward: number;
  readonly backward: number;
  readonly access: Access;
  readonly noStopping: boolean;
}

/** What like ways have in common. */
export interface WayKind {
  /** In the order of `STREET_PROFILES`, with `null` where it is closed. */
  readonly passages: readonly (Passage | null)[];
  /** As drawn, and against that. */
  readonly limits: readonly [forward: Size, backward: Size];
  /** Of class secondary and up. */
  readonly isMainRoad: boolean;
  readonly isFerry: boolean;
}

export interface Way {
  readonly id: number;
  readonly name?: string | undefined;
  /** The ids of its nodes. The map may lack some. */
  readonly nodes: readonly number[];
  /** Its index in `kinds`. */
  readonly kind: number;
  /** How long the whole way takes, in place of its speed. */
  readonly seconds?: number | undefined;
}

/** A node that not everything may pass freely. */
export interface Barrier {
  readonly node: number;
  /** In the order of `STREET_PROFILES`, with `null` where it stops that traffic. */
  readonly access: readonly (Access | null)[];
  readonly limits: Size;
}

export interface Restriction {
  /** In the order of `STREET_PROFILES`: such as `no_left_turn`, or `null` where it does not apply. */
  readonly rules: readonly (string | null)[];
  /** The ids of its members. */
  readonly from: readonly number[];
  readonly viaNodes: readonly number[];
  readonly viaWays: readonly number[];
  readonly to: readonly number[];
}

export interface Extract {
  /** The one that the map's own edges are for. */
  readonly profile: StreetProfile;
  readonly kinds: readonly WayKind[];
  readonly ways: readonly Way[];
  readonly barriers: readonly Barrier[];
  readonly restrictions: readonly Restriction[];
  /** What edits have done to directions of segments, by the numbers of `Segments`. */
  readonly closed?: readonly number[] | undefined;
  readonly painted?: readonly (readonly [direction: number, cost: number])[] | undefined;
}

export function isStreetProfile(name: string | undefined): name is StreetProfile {
  return STREET_PROFILES.includes(name as StreetProfile);
}

export function exceeds(size: Size, limits: Size): boolean {
  return DIMENSIONS.some((name) => (size[name] ?? 0) > (limits[name] ?? Infinity));
}

/** For one that comes from a map file. */
export function checkExtract(given: unknown): Extract {
  const each = <Entry>(list: unknown, field: string, check: (entry: unknown) => Entry): Entry[] =>
    Array.from(checkList(list, field), (entry, index) =>
      checking('invalid-map', `${field}[${index}]`, () => check(entry)),
    );
  const ids = (list: unknown, field: string): number[] =>
    Array.from(checkList(list, field), (id) => checkFinite(id, field));
  const forProfiles = <Entry>(
    list: unknown,
    field: string,
    check: (entry: unknown) => Entry,
  ): (Entry | null)[] => {
    if (checkList(list, field).length !== STREET_PROFILES.length)
      throw expected(field, 'an entry for each profile', list);
    return each(list, field, (entry) => (entry === null ? null : check(entry)));
  };
  const access = (level: unknown): Access => checkChoice(level, 'access', Object.values(ACCESS));
  const size = (limits: unknown): Size =>
    Object.fromEntries(
      Object.entries(checkFields(limits, DIMENSIONS)).map(([name, most]) => [
        name,
        checkFinite(most, name, 0),
      ]),
    );
  const fields = checkFields(given, [
    'profile',
    'kinds',
    'ways',
    'barriers',
    'restrictions',
    'closed',
    'painted',
  ]);
  const kinds = each(fields.kinds, 'kinds', (kind): WayKind => {
    const { passages, limits, isMainRoad, isFerry } = checkFields(kind, [
      'passages',
      'limits',
      'isMainRoad',
      'isFerry',
    ]);
    const [forward = {}, backward = {}] = each(limits, 'limits', size);
    return {
      passages: forProfiles(passages, 'passages', (passage) => {
        const own = checkFields(passage, ['forward', 'backward', 'access', 'noStopping']);
        const speeds = {
          forward: checkFinite(own.forward, 'forward', 0),
          backward: checkFinite(own.backward, 'backward', 0),
        };
        return { ...speeds, access: access(own.access), noStopping: own.noStopping === true };
      }),
      limits: [forward, backward],
      isMainRoad: isMainRoad === true,
      isFerry: isFerry === true,
    };
  });
  return {
    profile: checkChoice(fields.profile, 'profile', STREET_PROFILES),
    kinds,
    ways: each(fields.ways, 'ways', (way) => {
      const { id, name, nodes, kind, seconds } = checkFields(way, ['id', 'name', 'nodes', 'kind', 'seconds']);
      return {
        id: checkFinite(id, 'id'),
        name: name === undefined ? name : String(name),
        nodes: ids(nodes, 'nodes'),
        kind: checkWhole(kind, 'kind', 0, kinds.length - 1),
        seconds: seconds === undefined ? seconds : checkFinite(seconds, 'seconds', 0),
      };
    }),
    barriers: each(fields.barriers, 'barriers', (barrier) => {
      const own = checkFields(barrier, ['node', 'access', 'limits']);
      return {
        node: checkFinite(own.node, 'node'),
        access: forProfiles(own.access, 'access', access),
        limits: size(own.limits),
      };
    }),
    restrictions: each(fields.restrictions, 'restrictions', (restriction) => {
      const { rules, from, viaNodes, viaWays, to } = checkFields(restriction, [
        'rules',
        'from',
        'viaNodes',
        'viaWays',
        'to',
      ]);
      const members = {
        from: ids(from, 'from'),
        viaNodes: ids(viaNodes, 'viaNodes'),
        viaWays: ids(viaWays, 'viaWays'),
        to: ids(to, 'to'),
      };
      return { rules: forProfiles(rules, 'rules', String), ...members };
    }),
    closed: ids(fields.closed ?? [], 'closed'),
    painted: each(fields.painted ?? [], 'painted', (entry) => {
      const [direction, cost] = checkList(entry, 'entry');
      return [checkWhole(direction, 'direction', 0), checkFinite(cost, 'cost', 0)] as const;
    }),
  };
}
