import { isObject } from '../../core/checks.js';
import { isInputError } from '../../core/errors.js';
import { checkName } from '../../maps/profiles.js';
import { DEFAULT_SETTINGS } from '../../maps/query.js';
import type { MapTypes } from '../../maps/types.js';
import { type Kinds, StreamVersions } from '../routes/stream-versions.js';
import type { Session } from '../session.js';
import type { Version } from '../versions/map-store.js';

/** The map of each problem's profile, as it was when the request was made. */
export class TourMaps<Types extends MapTypes> {
  private readonly session: Session<Types>;
  private readonly versions: StreamVersions<Types>;

  /** `known` are the problems, if they are known at once. Only the maps that they take are prepared for tours. */
  constructor(session: Session<Types>, known: readonly unknown[] = [{}]) {
    const profiles = new Set(known.map((given) => (isObject(given) ? given.profile : undefined)));
    this.session = session;
    const kinds = [...profiles].flatMap((profile): Kinds[] => {
      try {
        return [[this.keyOf(profile), [DEFAULT_SETTINGS]]];
      } catch (error) {
        // Its problem is refused when its turn comes.
        if (isInputError(error)) return [];
        throw error;
      }
    });
    this.versions = new StreamVersions(session, kinds);
  }

  /** Throws for an unknown profile. */
  versionFor(profile: unknown): Version<Types> {
    return this.versions.versionFor(this.keyOf(profile), DEFAULT_SETTINGS);
  }

  release(): void {
    this.versions.release();
  }

  private keyOf(profile: unknown): number {
    const { maps } = this.session;
    if (profile === undefined) return maps.keyOf(DEFAULT_SETTINGS);
    const settings = { ...DEFAULT_SETTINGS, profile: checkName(profile, 'profile') };
    maps.base.map.admit(settings);
    return maps.keyOf(settings);
  }
}
