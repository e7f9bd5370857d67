import type { Arrays } from '../core/arrays.js';
import { type CostChange, readChanges, type StaleIndex } from '../maps/index-definition.js';
import type { Engine, Searcher } from '../maps/map-kind.js';
import type { Resources } from '../pool/protocol.js';
import { REPAIR, type SharedMap, type SharedRepair, type SharedView } from './job-kind.js';

/** A worker's searcher for one version of a map. It takes up each index as soon as its repair is over. */
export class AttachedView {
  private readonly view: SharedView;
  private readonly engine: Engine;
  private readonly resources: Resources;
  private attached: Searcher | undefined;
  /** The repairs that were not over when it last looked. */
  private pending: readonly SharedRepair[];

  constructor(view: SharedView, engine: Engine, resources: Resources) {
    this.view = view;
    this.engine = engine;
    this.resources = resources;
    this.pending = view.repairs;
  }

  get scratchBytes(): number {
    return this.attached?.scratchBytes ?? 0;
  }

  get awaitsRepair(): boolean {
    return this.pending.length > 0 && !this.pending.every(isOver);
  }

  get searcher(): Searcher {
    if (this.pending.length > 0 && this.pending.some(isOver)) {
      this.pending = this.pending.filter((repair) => !isOver(repair));
      this.attached = undefined;
    }
    this.attached ??= this.attach();
    return this.attached;
  }

  private attach(): Searcher {
    const { view, resources } = this;
    const offers = { ...view.indexes };
    for (const { name, resource, progress } of view.repairs)
      if (resource && Atomics.load(progress, 0) === REPAIR.done)
        offers[name] = { resource, changes: undefined };
    const indexes: Record<string, Arrays> = {};
    const staleIndexes: Record<string, StaleIndex> = {};
    for (const [name, { resource, changes }] of Object.entries(offers)) {
      const data = resources.get(resource) as Arrays;
      if (changes) staleIndexes[name] = staleIndexOf(data, changes);
      else indexes[name] = data;
    }
    const arrays = {
      ...(resources.get(view.map) as SharedMap).fixed,
      ...(resources.get(view.snapshot) as Arrays),
    };
    return this.engine.attach({ facts: view.facts, arrays, indexes, staleIndexes });
  }
}

function isOver({ progress }: SharedRepair): boolean {
  return Atomics.load(progress, 0) >= REPAIR.done;
}

function staleIndexOf(data: Arrays, written: Float64Array): StaleIndex {
  let changes: CostChange[] | undefined;
  return {
    data,
    get changes(): CostChange[] {
      changes ??= readChanges(written);
      return changes;
    },
  };
}
