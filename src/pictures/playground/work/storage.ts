import type { DrawableMap } from '../../types.js';
import { type Work, workFrom } from './work.js';

/** Keeps work through a reload. It is the tab's own, so that two tabs do not overwrite each other. */
export class TabStorage {
  private readonly prefix: string;
  private readonly served: DrawableMap | undefined;

  /** Work on one served map is not offered when the same port serves another, which has another `digest`. */
  constructor(digest: string, served: DrawableMap | undefined) {
    this.prefix = `wayfleet ${digest}`;
    this.served = served;
  }

  get scene(): string | null {
    return sessionStorage.getItem(this.prefix);
  }

  read(scene: string): Work | undefined {
    const text = sessionStorage.getItem(`${this.prefix} ${scene}`);
    return text === null ? undefined : workFrom(JSON.parse(text), this.served);
  }

  isUnsaved(scene: string): boolean {
    return sessionStorage.getItem(`${this.prefix} unsaved`)?.split(',').includes(scene) ?? false;
  }

  /** False if some of it did not fit. */
  write(shown: string, works: Iterable<[scene: string, work: Work]>, unsaved: readonly string[]): boolean {
    const results = Array.from(works, ([scene, work]) =>
      this.put(`${this.prefix} ${scene}`, () =>
        JSON.stringify({ ...work, map: work.map === this.served ? undefined : work.map }),
      ),
    );
    results.push(this.put(`${this.prefix} unsaved`, () => unsaved.join()));
    return this.put(this.prefix, () => shown) && results.every(Boolean);
  }

  private put(key: string, text: () => string): boolean {
    try {
      sessionStorage.setItem(key, text());
      return true;
    } catch {
      return false;
    }
  }
}
