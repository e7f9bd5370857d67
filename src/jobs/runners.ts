// Turns a job's name and parameters into its runner, with the engines and the code that it needs.
import type { Engine } from '../maps/map-kind.js';
import type { Catalog, Resources, Runner } from '../pool/protocol.js';
import { AttachedView } from './attached-view.js';
import type { JobKind, JobParameters, SharedMap, SharedView } from './job-kind.js';

type Loader<Module> = () => Module | Promise<Module>;
interface MapKind {
  createEngine(cacheBytes: number): Engine;
  /** Loads code that only some maps or indexes need. Until then, the engine goes without those indexes. */
  loadFor?(facts: never, indexes: readonly string[]): Promise<void> | undefined;
  loadTerrain?(): Promise<void>;
}

/** The code for each kind of map and of job, by name. Each loads on first use. */
export interface Kinds {
  readonly maps: Record<string, Loader<MapKind>>;
  readonly jobs: Record<string, Loader<{ job: JobKind }>>;
}

/** Gives a promise until the module has loaded, and the module itself from then on. */
export function once<Module>(load: () => Promise<Module>): Loader<Module> {
  let module: Module | Promise<Module> | undefined;
  // In a sandbox such as Jest's, `import()` gives a promise that is no `instanceof Promise`.
  return () => (module ??= Promise.resolve(load()).then((loaded) => (module = loaded)));
}

/**
 * What routes do about an index whose code has yet to load. A worker's `wait`, so that their paths do not depend on
 * timing. Those that are wanted at once cannot: they `go-without`, or `preload` it with the engine.
 */
export type LateCode = 'wait' | 'go-without' | 'preload';

function codeFor<Module>(loaders: Record<string, Loader<Module>>, kind: string): Module | Promise<Module> {
  if (kind in loaders) return loaders[kind]();
  throw new Error(`a pool from 'wayfleet/grid' has no code for '${kind}'; take createPool from 'wayfleet'`);
}

export function catalogOf(kinds: Kinds, resources: Resources, lateCode: LateCode): Catalog {
  // Keyed by the shared values, so that scratch goes when its map is forgotten.
  const engines = new WeakMap<object, Engine>();
  let hasOpened = false;
  let views = new WeakMap<SharedView, AttachedView>();

  function attach(view: SharedView): AttachedView {
    const engine = engines.get(resources.get(view.map) as SharedMap) as Engine;
    const attached = new AttachedView(view, engine, resources);
    views.set(view, attached);
    return attached;
  }

  /** A derived map shares its source's scratch. */
  function engineOf(map: SharedMap, mapKind: MapKind): Engine {
    let engine = engines.get(map);
    if (!engine) {
      const source =
        map.source === undefined ? undefined : (resources.get(map.source) as SharedMap | undefined);
      engine =
        (source && engineOf(source, mapKind).forDerivedMap?.(map.cacheBytes)) ??
        mapKind.createEngine(map.cacheBytes);
      engines.set(map, engine);
    }
    return engine;
  }

  function loadFor(mapKind: MapKind | undefined, resource: number, name?: string): Promise<void> | undefined {
    const view = resources.get(resource) as SharedView | undefined;
    if (!view?.facts) return undefined;
    const indexes = Object.keys(view.indexes).concat(name ?? []);
    return mapKind?.loadFor?.(view.facts as never, indexes)?.then(() => {
      // Searchers that were attached meanwhile lack it.
      views = new WeakMap();
    });
  }

  function open(kind: string, parameters: unknown): Runner | Promise<Runner> {
    const { views: own = [], name } = parameters as JobParameters & { name?: string };
    const maps = own.map(
      (resource) => resources.get((resources.get(resource) as SharedView).map) as SharedMap,
    );
    const loadForAll = (mapKind: MapKind | undefined): Promise<unknown> | undefined => {
      const loads = own.flatMap((resource) => loadFor(mapKind, resource, name) ?? []);
      return loads.length > 0 ? Promise.all(loads) : undefined;
    };
    const start = (mapKind: MapKind | undefined, { job }: { job: JobKind }): Runner => {
      for (const map of maps) engineOf(map, mapKind as MapKind);
      const attached = (index = 0): AttachedView => {
        const view = resources.get(own[index]) as SharedView;
        const known = views.get(view);
        if (known) return known;
        // The job that builds the index reports a failure to load.
        loadFor(mapKind, own[index])?.catch(() => {});
        return attach(view);
      };
      const runner = job(parameters as never, (index) => attached(index).searcher, resources);
      return kind === 'route'
        ? Object.assign(runner, { awaitsRepair: () => attached().awaitsRepair })
        : runner;
    };
    const [mapKind, jobKind] = [maps[0] && codeFor(kinds.maps, maps[0].kind), codeFor(kinds.jobs, kind)];
    const isFirst = lateCode === 'preload' && !hasOpened;
    hasOpened = true;
    if (isFirst || mapKind instanceof Promise || jobKind instanceof Promise) {
      return Promise.all([mapKind, jobKind]).then(async (modules) => {
        if (lateCode === 'preload') await modules[0]?.loadTerrain?.();
        await loadForAll(modules[0]);
        return start(...modules);
      });
    }
    const loading = lateCode === 'wait' || kind !== 'route' ? loadForAll(mapKind) : undefined;
    return loading ? loading.then(() => start(mapKind, jobKind)) : start(mapKind, jobKind);
  }

  return {
    open,
    scratchBytes(): number {
      let bytes = 0;
      for (const value of resources.values())
        bytes += (engines.get(value as object) ?? views.get(value as SharedView))?.scratchBytes ?? 0;
      return bytes;
    },
  };
}
