import type { CrowdGround, WallNotes } from '../../maps/capabilities.js';
import { withoutDerived } from '../../maps/derivation.js';
import type { MapNews } from '../../maps/grid/crowd/agents.js';
import { DEFAULT_SETTINGS } from '../../maps/query.js';
import type { Settings } from '../../maps/settings.js';
import type { MapTypes } from '../../maps/types.js';
import type { MapFamily } from '../versions/map-family.js';
import type { Hold } from '../versions/map-store.js';

interface UsedMap {
  readonly key: number;
  agents: number;
  /** Missing while it has no agents. */
  walls: WallNotes | undefined;
  checkedAt: number;
  /** Whether its orders have asked for exact routes, and for approximate ones. */
  readonly methods: Set<boolean>;
}

/** The maps that a crowd's agents walk on, one for each profile and size. */
export class CrowdMaps {
  private readonly used: UsedMap[] = [];
  private readonly family: MapFamily;

  constructor(family: MapFamily) {
    this.family = family;
    family.editListeners.add(this.onEdit);
  }

  /** Returns the number of the map. Throws for an unknown profile. */
  enter(profile: string | undefined, radius: number): number {
    const { family, used } = this;
    const own = family.keyOf({ ...DEFAULT_SETTINGS, profile });
    const size = Math.max(Math.ceil(2 * radius), family.base.map.derivation?.unitOf(own).size ?? 1);
    const key = family.keyOf({ ...DEFAULT_SETTINGS, profile, size });
    let number = used.findIndex((map) => map.key === key);
    if (number < 0)
      number = used.push({ key, agents: 0, walls: undefined, checkedAt: 0, methods: new Set() }) - 1;
    const map = used[number];
    if (map.agents++ === 0) {
      map.checkedAt = family.base.versionNumber;
      map.walls = this.groundOf(key).noteWalls(map.checkedAt);
    }
    return number;
  }

  leave(number: number): void {
    const map = this.used[number];
    if (--map.agents > 0) return;
    map.walls = undefined;
    map.methods.clear();
  }

  /** Notes the kind of route that an order on a map calls for, so that it gets its indexes. */
  expect(number: number, { approximate }: Readonly<Settings>): void {
    this.used[number].methods.add(approximate);
  }

  /** The present version of each. The planner's own stands in for one that has no agents. */
  hold(): { holds: Hold<MapTypes>[]; news: MapNews[] } {
    const { family } = this;
    const holds = this.used.map(({ key, agents, methods }) => {
      const trips = Array.from(methods, (approximate) =>
        withoutDerived({ ...DEFAULT_SETTINGS, approximate }),
      );
      const version = agents > 0 ? family.versionFor(key, trips) : family.base.current();
      return version.store.hold(version);
    });
    const news = this.used.map((map) => {
      const { checkedAt, walls } = map;
      map.checkedAt = family.base.versionNumber;
      return { checkedAt, walled: walls?.take() ?? new Int32Array(0) };
    });
    return { holds, news };
  }

  close(): void {
    this.family.editListeners.delete(this.onEdit);
  }

  private groundOf(key: number): CrowdGround {
    return this.family.versionFor(key, []).store.map.capabilities.crowds as CrowdGround;
  }

  private readonly onEdit = (): void => {
    const { versionNumber } = this.family.base;
    for (const map of this.used)
      if (map.walls) map.walls = this.groundOf(map.key).noteWalls(versionNumber, map.walls);
  };
}
