import { type Arrays, bytesOf, CAN_SHARE_MEMORY } from '../../core/arrays.js';
import { inputError } from '../../core/errors.js';
import { MOST_AGENT_NODES } from '../../core/structures/agent-graph.js';
import { BYTES_PER_NODE } from '../../core/structures/search-state.js';
import type { TrafficStage } from '../../jobs/agents/traffic.js';
import type { StopRule } from '../../solvers/budget.js';
import { type Fleet, PLAN_LENGTH } from '../../solvers/traffic/fleet.js';
import type { Floor } from '../../solvers/traffic/floor.js';
import { allocateBlock, blockBytes, ENTRIES, ROBOTS_PER_BLOCK } from '../../solvers/traffic/guides.js';
import type { Replanned } from '../../solvers/traffic/replanning.js';
import type { JobRequest, Session } from '../session.js';
import type { Limits } from '../solver-options.js';
import type { MapStore } from '../versions/map-store.js';

const MEBIBYTE = 2 ** 20;
/** A worker's searches, for each node. */
const SCRATCH_BYTES = 4 * BYTES_PER_NODE + 13 + 2 * PLAN_LENGTH;
/** Fewer robots than this are not worth the borders of another worker's region. */
const ROBOTS_PER_PART = 32;
/** Each stage gets this share of the time limit even when it starts late, so that robots move under any limit. */
const LEAST = { share: 0.2, ms: 0.25 };

/** What one traffic shares with the workers, within the planner's memory limit, and the work that they do on it. */
export class Workspace {
  /** Missing until the first `update`. */
  floor!: Floor;
  private readonly session: Session;
  private readonly limits: Limits;
  private readonly signal: AbortSignal;
  private readonly workers: number;
  private spare: Floor | undefined;
  private version = -1;
  private blocks: Int32Array[] = [];
  private readonly resources: { floor: number; guides: number };

  constructor(session: Session, limits: Limits, signal: AbortSignal) {
    this.session = session;
    this.limits = limits;
    this.signal = signal;
    // Workers race to teach the lanes, so a repeatable search has only one. On copies, the first keeps the guides.
    this.workers = CAN_SHARE_MEMORY && limits.timeLimitMs < Infinity ? session.workers : 1;
    this.resources = { floor: session.scheduler.share(undefined), guides: session.scheduler.share([]) };
  }

  isBehind(store: MapStore): boolean {
    return this.version !== store.versionNumber;
  }

  /** Makes the floor of the map's present version. */
  async update(store: MapStore, rowStep: number | undefined, inhabited: number): Promise<void> {
    const version = store.current();
    const parameters: TrafficStage = {
      stage: 'floor',
      rowStep,
      inhabited,
      previous: this.floor,
      spare: this.spare,
    };
    const [floor] = await this.run<Floor | undefined>({ parameters, version }, 1);
    if (!floor) throw inputError(`traffic: the map may have at most ${MOST_AGENT_NODES} open cells or nodes`);
    [this.floor, this.spare, this.version] = [
      floor,
      CAN_SHARE_MEMORY ? this.floor : undefined,
      version.number,
    ];
    this.session.scheduler.share(floor, this.resources.floor);
    this.reserve();
  }

  /** Guides get up to half of the free memory, which leaves room for more robots. Throws if the smallest do not fit. */
  makeRoom(robots: number): void {
    const count = Math.ceil(robots / ROBOTS_PER_BLOCK) - this.blocks.length;
    const free = this.session.maps.ledger.indexBytes;
    let entries: number = ENTRIES.most;
    while (
      entries > ENTRIES.least &&
      (2 * count * blockBytes(entries) > free || entries > 4 * this.floor.graph.spots.length)
    )
      entries /= 2;
    const missing = count * blockBytes(entries) - free;
    if (missing > 0)
      throw inputError(
        `${robots} robots on this map need a memoryLimit that is ${Math.ceil((1.1 * missing) / MEBIBYTE)} MiB higher`,
      );
    if (count <= 0) return;
    this.blocks = [...this.blocks, ...Array.from({ length: count }, () => allocateBlock(entries))];
    this.session.scheduler.share(this.blocks, this.resources.guides);
    this.reserve();
  }

  async replan(fleet: Fleet, { iterations, deadline }: StopRule): Promise<Replanned[]> {
    const { timeLimitMs, seed } = this.limits;
    const parts = Math.min(this.workers, Math.ceil(fleet.traits.length / ROBOTS_PER_PART));
    const leastMs = timeLimitMs < Infinity ? Math.max(LEAST.share * timeLimitMs, LEAST.ms) : 0;
    const order = { ...this.resources, fleet, rule: { iterations, deadline, leastMs }, parts, seed };
    await this.run({ parameters: { stage: 'guides', ...order } }, parts);
    return this.run({ parameters: { stage: 'plans', ...order } }, parts);
  }

  close(): void {
    const { scheduler, familyIfAny } = this.session;
    for (const resource of Object.values(this.resources)) scheduler.forget(resource);
    familyIfAny?.ledger.reserved.delete(this);
    this.blocks = [];
  }

  /** The floor is held twice, since the next one is made from it. */
  private reserve(): void {
    const { graph, landmarks, ...arrays } = this.floor;
    const floorBytes = [graph, landmarks, arrays].reduce(
      (sum, some) => sum + bytesOf(some as unknown as Arrays),
      0,
    );
    const guideBytes = this.blocks.reduce((sum, { byteLength }) => sum + byteLength, 0);
    const { ledger } = this.session.maps;
    ledger.reserved.set(
      this,
      2 * floorBytes + guideBytes + this.workers * SCRATCH_BYTES * graph.spots.length,
    );
    ledger.divide();
  }

  private run<Result>(
    request: Pick<JobRequest, 'version'> & { parameters: TrafficStage },
    parts: number,
  ): Promise<Result[]> {
    const { signal, workers } = this;
    const items = Array.from({ length: parts }, (_, part) => part);
    return this.session.runEach(
      { ...request, kind: 'traffic', lane: 'batch', isLong: true, signal, workers },
      items,
    ) as Promise<Result[]>;
  }
}
