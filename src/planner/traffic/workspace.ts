import { type Arrays, bytesOf, CAN_SHARE_MEMORY } from '../../core/arrays.js';
import { inputError } from '../../core/errors.js';
import { MOST_AGENT_NODES } from '../../core/structures/agent-graph.js';
import { BYTES_PER_NODE } from '../../core/structures/search-state.js';
import type { TrafficStage } from '../../jobs/agents/traffic.js';
import type { StopRule } from '../../solvers/budget.js';
import { type Fleet, PLAN_LENGTH } from '../../solvers/traffic/fleet.js';
import type { Floor } from '../../solvers/traffic/floor/floor.js';
import type { Detour } from '../../solvers/traffic/guides/detours.js';
import { allocateBlock, blockBytes, ENTRIES, ROBOTS_PER_BLOCK } from '../../solvers/traffic/guides/guides.js';
import type { Replanned } from '../../solvers/traffic/plans/plan-set.js';
import { HORIZON } from '../../solvers/traffic/settings.js';
import type { JobRequest, Session } from '../session.js';
import type { Limits } from '../solver-options.js';
import type { MapStore } from '../versions/map-store.js';

const MEBIBYTE = 2 ** 20;
/** What a worker holds for each node: the search's four poses, four lists, the held robots and the reservations. */
const SCRATCH_BYTES = 4 * BYTES_PER_NODE + 17 + 2 * PLAN_LENGTH;
/** What it holds for the choices of a robot in dense traffic. */
const CHOICE_BYTES = 4000;
/** The borders of another region cost errands, so a region gets as many robots as can use its time. */
const USEFUL_MS_PER_ROBOT = 0.5;
const LEAST_ROBOTS_PER_PART = 32;
/** With no time limit, the regions must not depend on the workers. */
const ROBOTS_PER_UNTIMED_PART = 1024;
const MOST_UNTIMED_PARTS = 8;
/** Workers' caches take a share of any higher limit. */
const ADVICE_FACTOR = 1.25;
/** A plan's last step triples the choices. It pays from this much work for each robot. */
const WHOLE_HORIZON = { ms: 0.1, iterations: 24 };
/** Each stage gets this share of the time limit even when it starts late, so that robots move under any limit. */
const LEAST = { share: 0.2, ms: 0.25 };

/** What the workers have made of a step. */
export interface Outcome {
  readonly detours: readonly Detour[];
  readonly parts: readonly Replanned[];
}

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
    // On copies, the first worker keeps the lanes and the guides.
    this.workers = CAN_SHARE_MEMORY ? session.workers : 1;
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
    const free = this.session.maps.ledger.reservableBytes;
    const bytesOfBlock = (entries: number): number => blockBytes(entries) + ROBOTS_PER_BLOCK * CHOICE_BYTES;
    let entries: number = ENTRIES.most;
    while (
      entries > ENTRIES.least &&
      (2 * count * bytesOfBlock(entries) > free || entries > 4 * this.floor.graph.spots.length)
    )
      entries /= 2;
    const missing = count * bytesOfBlock(entries) - free;
    if (missing > 0)
      throw inputError(
        `${robots} robots on this map need a memoryLimit that is ${Math.ceil((ADVICE_FACTOR * missing) / MEBIBYTE)} MiB higher`,
      );
    if (count <= 0) return;
    this.blocks = [...this.blocks, ...Array.from({ length: count }, () => allocateBlock(entries))];
    this.session.scheduler.share(this.blocks, this.resources.guides);
    this.reserve();
  }

  horizonFor(robots: number): number {
    const { timeLimitMs, iterations } = this.limits;
    const share = Math.min(
      (timeLimitMs * this.workers) / WHOLE_HORIZON.ms,
      iterations / WHOLE_HORIZON.iterations,
    );
    return share >= robots && share < Infinity ? HORIZON : HORIZON - 1;
  }

  async replan(fleet: Fleet, { iterations, deadline }: StopRule): Promise<Outcome> {
    const { timeLimitMs, seed } = this.limits;
    const isTimed = timeLimitMs < Infinity;
    const [robots, most] = isTimed
      ? [Math.max(timeLimitMs / USEFUL_MS_PER_ROBOT, LEAST_ROBOTS_PER_PART), this.workers]
      : [ROBOTS_PER_UNTIMED_PART, MOST_UNTIMED_PARTS];
    const parts = Math.min(1 + Math.floor(fleet.traits.length / robots), most);
    const leastMs = isTimed ? Math.max(LEAST.share * timeLimitMs, LEAST.ms) : 0;
    const order = {
      ...this.resources,
      fleet,
      seed,
      rule: { iterations: Math.ceil(iterations / parts), deadline, leastMs },
    };
    // Workers race to teach the lanes, so a repeatable step has only one do it.
    const guiding = isTimed ? Math.min(this.workers, fleet.traits.length || 1) : 1;
    const detours = await this.run<Detour[]>(
      { parameters: { ...order, stage: 'guides', parts: guiding } },
      guiding,
    );
    return {
      detours: detours.flat(),
      parts: await this.run({ parameters: { ...order, stage: 'plans', parts } }, parts),
    };
  }

  close(): void {
    const { scheduler, familyIfAny } = this.session;
    for (const resource of Object.values(this.resources)) scheduler.forget(resource);
    familyIfAny?.ledger.reserved.delete(this);
    if (!this.session.closed.aborted) familyIfAny?.base.divide();
    this.blocks = [];
  }

  /** The floor is held twice, since the next one is made from it. */
  private reserve(): void {
    const { graph, landmarks, ...arrays } = this.floor;
    const floorBytes = [graph, landmarks, arrays].reduce(
      (sum, some) => sum + bytesOf(some as unknown as Arrays),
      0,
    );
    const guideBytes = this.blocks.reduce(
      (sum, { byteLength }) => sum + byteLength + ROBOTS_PER_BLOCK * CHOICE_BYTES,
      0,
    );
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
    // A job of one part always goes to the same worker, so that the others need no scratch for it.
    const [signal, workers] = [this.signal, Math.min(this.workers, parts)];
    const items = Array.from({ length: parts }, (_, part) => part);
    return this.session.runEach(
      { ...request, kind: 'traffic', lane: 'batch', isLong: true, signal, workers },
      items,
    ) as Promise<Result[]>;
  }
}
