import { BASE_KEY } from '../../maps/derivation.js';
import type { Settings } from '../../maps/settings.js';
import type { MapTypes } from '../../maps/types.js';
import type { Session } from '../session.js';
import type { MapFamily } from '../versions/map-family.js';
import type { Hold, Version } from '../versions/map-store.js';

/** A map's key, and the settings of the trips that take it. */
export type Kinds = [key: number, trips: readonly Readonly<Settings>[]];

/** Keeps the present version of every map that a stream's trips need, however late they come. */
export class StreamVersions<Types extends MapTypes> {
  private readonly session: Session<Types>;
  private readonly maps: MapFamily<Types>;
  private readonly source: Version<Types>;
  private readonly holds: Map<number, Hold<Types>> = new Map();

  /** `known` are the trips that are known before any edit can come. */
  constructor(session: Session<Types>, known: readonly Kinds[]) {
    this.session = session;
    this.maps = session.maps;
    for (const kinds of known) this.hold(...kinds);
    this.hold(BASE_KEY, []);
    this.source = (this.holds.get(BASE_KEY) as Hold<Types>).version;
  }

  versionFor(key: number, settings: Readonly<Settings>): Version<Types> {
    const { maps, source, session, holds } = this;
    // Whether an edit has come by now depends on timing, and so would the indexes.
    const mayAsk = !session.deterministic;
    if (!holds.has(key)) {
      session.checkOpen();
      if (mayAsk && source.number === maps.base.versionNumber) this.hold(key, [settings]);
      if (!holds.has(key)) holds.set(key, maps.borrow(key, source, mayAsk ? settings : undefined));
    }
    const { version } = holds.get(key) as Hold<Types>;
    if (mayAsk && version.number === version.store.versionNumber) version.store.indexes.request(settings);
    return version;
  }

  release(): void {
    for (const hold of this.holds.values()) hold.release();
  }

  private hold(key: number, trips: readonly Readonly<Settings>[]): void {
    if (this.holds.has(key) || !this.maps.hasRoomFor(key)) return;
    const version = this.maps.versionFor(key, trips);
    this.holds.set(key, version.store.hold(version));
  }
}
