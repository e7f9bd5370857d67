import { inputError } from '../../../core/errors.js';
import type { TourVehicle } from '../../capabilities.js';
import { BASE_KEY } from '../../derivation.js';
import { type CheckedProfile, ProfileTable } from '../../profiles.js';
import type { UTurns } from '../arrays/lay-out.js';
import type { GraphMap } from '../model/graph-map.js';
import {
  DIMENSIONS,
  isStreetProfile,
  type Size,
  type StreetProfile,
  USUAL_TRUCK,
} from '../streets/extract.js';

/** How a derived graph differs from the planner's. */
export interface Variant {
  readonly profile: CheckedProfile | undefined;
  /** For a graph that is made anew from an extract. */
  readonly street: { readonly profile: StreetProfile; readonly size: Size } | undefined;
  readonly uTurns: UTurns;
}

/** Gives keys to the graphs that may be derived from one. Vehicles that the same limits stop share a key. */
export class Variants {
  private readonly map: GraphMap;
  private readonly profiles: ProfileTable;
  private readonly variants: Variant[] = [];
  private readonly keys: Map<string, number> = new Map();
  private readonly profileKeys: Map<string | undefined, number> = new Map();
  /** For each dimension, the distinct limits of the extract. */
  private limits: number[][] | undefined;

  constructor(map: GraphMap) {
    this.map = map;
    this.profiles = map.rules.profiles ?? new ProfileTable(undefined);
    this.keyOfProfile(undefined);
  }

  at(key: number): Variant {
    return this.variants[key - BASE_KEY];
  }

  keyOfProfile(name: string | undefined): number {
    const key = this.profileKeys.get(name) ?? this.keyOf(name, {}, 'anywhere');
    this.profileKeys.set(name, key);
    return key;
  }

  keyOfVehicle({ profile, size, isKerbside }: TourVehicle): number {
    const { extract, mainRoads } = this.map.columns;
    const given = DIMENSIONS.find((name) => size[name] !== undefined);
    if (given && !extract)
      throw inputError(`${given} needs a map with limits of size, as an OpenStreetMap extract has`);
    if (isKerbside && !this.map.isStreets) throw inputError('kerbside needs a map of streets');
    const isWalking = extract && (isStreetProfile(profile) ? profile : extract.profile) === 'foot';
    const hasMainRoads = mainRoads.length > 0 || extract?.kinds.some(({ isMainRoad }) => isMainRoad);
    return this.keyOf(
      profile,
      size,
      isWalking ? 'anywhere' : isKerbside ? 'at-junctions' : hasMainRoads ? 'off-main-roads' : 'anywhere',
    );
  }

  private keyOf(name: string | undefined, given: Size, uTurns: UTurns): number {
    const { extract } = this.map.columns;
    const named = this.profiles.at(this.profiles.numberOf(name));
    const profile =
      extract && isStreetProfile(name) && named?.costs.size === 0 && named.others === 1 ? undefined : named;
    let street: Variant['street'];
    let text = '';
    if (extract) {
      const own = isStreetProfile(name) ? name : extract.profile;
      const sizeOf = (kind: StreetProfile, set: Size): Size =>
        Object.fromEntries(
          DIMENSIONS.map((side) => [side, set[side] ?? (kind === 'truck' ? USUAL_TRUCK[side] : undefined)]),
        );
      const size = sizeOf(own, given);
      text = `${own} ${this.limitsBelow(size)}`;
      if (text !== `${extract.profile} ${this.limitsBelow(sizeOf(extract.profile, {}))}`)
        street = { profile: own, size };
    }
    text = JSON.stringify([text, profile?.name, uTurns]);
    if (!this.keys.has(text))
      this.keys.set(text, BASE_KEY + this.variants.push({ profile, street, uTurns }) - 1);
    return this.keys.get(text) as number;
  }

  private limitsBelow(size: Size): number[] {
    const { kinds = [], barriers = [] } = this.map.columns.extract ?? {};
    this.limits ??= DIMENSIONS.map((name) => [
      ...new Set([...kinds, ...barriers].flatMap(({ limits }) => limits).flatMap((most) => most[name] ?? [])),
    ]);
    return this.limits.map(
      (limits, index) => limits.filter((most) => most < (size[DIMENSIONS[index]] ?? 0)).length,
    );
  }
}
