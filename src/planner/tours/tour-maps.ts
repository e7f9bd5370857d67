import type { Fields } from '../../core/checks.js';
import { isInputError } from '../../core/errors.js';
import { checkName } from '../../maps/profiles.js';
import { DEFAULT_SETTINGS } from '../../maps/query.js';
import type { MapTypes } from '../../maps/types.js';
import { type Kinds, StreamVersions } from '../routes/stream-versions.js';
import type { Session } from '../session.js';
import type { Version } from '../versions/map-store.js';
import { type Build, checkBuild, refuseStreetRules } from './input/builds.js';

/** The map of each vehicle, as it was when the request was made. */
export class TourMaps<Types extends MapTypes> {
  private readonly session: Session<Types>;
  private readonly versions: StreamVersions<Types>;

  /** `known` are the problems, if they are known at once. Only the maps that they take are prepared for tours. */
  constructor(session: Session<Types>, known: readonly unknown[] = [{}]) {
    this.session = session;
    const keys = new Set(known.flatMap((given) => this.keysOf(Object(given))));
    const kinds = [...keys].map((key): Kinds => [key, [DEFAULT_SETTINGS]]);
    this.versions = new StreamVersions(session, kinds);
  }

  versionFor(key: number): Version<Types> {
    return this.versions.versionFor(key, DEFAULT_SETTINGS);
  }

  release(): void {
    this.versions.release();
  }

  /** The map of a vehicle, in a problem that has this `profile`. Throws for what the planner's map cannot heed. */
  keyOf({ profile: own, size }: Build, profile: unknown, isKerbside: boolean): number {
    const { maps } = this.session;
    const { map } = maps.base;
    const name = own ?? (profile === undefined ? undefined : checkName(profile, 'profile'));
    const settings = name === undefined ? DEFAULT_SETTINGS : { ...DEFAULT_SETTINGS, profile: name };
    if (name !== undefined) map.admit(settings);
    if (map.derivation?.keyOfVehicle) return map.derivation.keyOfVehicle({ profile: name, size, isKerbside });
    refuseStreetRules({ size, isKerbside });
    return maps.keyOf(settings);
  }

  /** The maps of a problem that is not yet checked. */
  private keysOf({ vehicles = [{}], stops, shipments, profile, kerbside }: Fields): number[] {
    const entriesOf = (list: unknown): Fields[] => (Array.isArray(list) ? list.map(Object) : []);
    const ends = entriesOf(shipments).flatMap(({ pickup, delivery }) => entriesOf([pickup, delivery]));
    const isKerbside = [...entriesOf(stops), ...ends].some((call) => (call.kerbside ?? kerbside) === true);
    try {
      return entriesOf(vehicles).map((vehicle) => this.keyOf(checkBuild(vehicle), profile, isKerbside));
    } catch (error) {
      // The problem is refused when its turn comes.
      if (isInputError(error)) return [];
      throw error;
    }
  }
}
