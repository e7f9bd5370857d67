// A grid's live side and its engine on one thread, so that a test chooses which indexes each search sees.
import { runToEnd } from '../../dist/src/core/steps.js';
import { Layout } from '../../dist/src/maps/grid/arrays/geometry.js';
import { createEngine, loadTerrain } from '../../dist/src/maps/grid/engine.js';
import { openGrid } from '../../dist/src/maps/grid/live-grid.js';
import { DEFAULT_SETTINGS, Outcome, queryOf } from '../../dist/src/maps/query.js';

await loadTerrain();

export class EditedGrid {
  version = 0;
  changes = new Map();
  engine = createEngine(1e6);

  constructor(map) {
    this.live = openGrid(map);
    this.layout = new Layout(this.live.facts());
  }

  edit(edits) {
    this.live.checkEdits(edits, (_, check) => check())({
      version: ++this.version,
      touch() {},
      mostListed: () => Infinity,
      replace: (name, array) => Object.assign(this.live.arrays, { [name]: array }),
      noteCost: (key, before, after) =>
        this.changes.set(key, { key, before: this.changes.get(key)?.before ?? before, after }),
    });
  }

  /** What has changed since the last call. */
  takeChanges() {
    const changes = [...this.changes.values()];
    this.changes.clear();
    return changes;
  }

  /** A copy of the present version, which later edits leave alone. */
  view(indexes = {}, staleIndexes = {}) {
    const arrays = { ...this.live.fixed, ...structuredClone(this.live.arrays) };
    return { facts: this.live.facts(), arrays, indexes, staleIndexes };
  }

  searcher(indexes, staleIndexes) {
    return this.engine.attach(this.view(indexes, staleIndexes));
  }

  build(name) {
    return runToEnd(this.searcher().buildIndex(name, {}));
  }
}

export function routeOn(searcher, { from, to, ...settings }) {
  const outcome = new Outcome();
  searcher.route(
    queryOf({ ...DEFAULT_SETTINGS, ...settings }, Float64Array.of(...from, ...to), 0, 2),
    outcome,
  );
  return outcome;
}
