import { CAN_SHARE_MEMORY } from '../../core/arrays.js';
import { NumberList } from '../../core/structures/number-list.js';
import type { CrowdParameters } from '../../jobs/agents/crowd.js';
import {
  type Agents,
  agentsIn,
  allocateState,
  TICKS_PER_SECOND,
  type TurnResult,
} from '../../maps/grid/crowd/agents.js';
import type { Session } from '../session.js';
import type { GoalSets } from './goal-sets.js';
import type { CrowdMaps } from './maps.js';

/** Times that differ by less than this share of a tick are the same, so that sums of twentieths land on ticks. */
const ROUNDING = 1e-6;

/** What a crowd shows after a step. */
export interface Shown {
  readonly agents: Agents;
  /** How far the step's time lies between the last two ticks, above 0 and up to 1. */
  readonly share: number;
  /** Commands with a higher number than this have not been carried out. */
  readonly lastCommand: number;
  readonly changes: Int32Array;
}

export interface TurnsHost {
  readonly session: Session;
  readonly maps: CrowdMaps;
  readonly goalSets: GoalSets;
  readonly signal: AbortSignal;
  /** How many slots have ever been used, and how many there is room for. */
  size(): { slots: number; capacity: number };
  show(shown: Shown): void;
}

const NO_CHANGES = new Int32Array(0);

/** Runs a crowd's steps one after another. Ticks run up to one ahead of the steps' time, and what is shown lies between two. */
export class Turns {
  /** Since the last turn was written. */
  readonly commands: NumberList = new NumberList();
  commandCount = 0;
  private readonly host: TurnsHost;
  /** The steps' time so far, in ticks. */
  private time = 0;
  private ticksWritten = 0;
  private agents: Agents = agentsIn(allocateState(0));
  private spare: Agents = this.agents;
  private slots = 0;
  private lastCommand = 0;
  private latest: Promise<void> = Promise.resolve();
  private unfinished = 0;
  /** The step that has not begun, to which further calls add their time. */
  private waiting: Promise<void> | undefined;

  constructor(host: TurnsHost) {
    this.host = host;
  }

  /** A deterministic planner writes each turn when it is asked for, so that no timing decides which calls it sees. */
  step(seconds: number): Promise<void> {
    this.time += seconds * TICKS_PER_SECOND;
    if (this.waiting) return this.waiting;
    const written = this.unfinished === 0 || this.host.session.deterministic ? this.write() : undefined;
    const run = async (): Promise<void> => {
      this.waiting = undefined;
      try {
        await (written ?? this.write())();
      } finally {
        this.unfinished--;
      }
    };
    // A turn that has failed has lost its commands, so all later ones fail too.
    this.unfinished++;
    this.latest = this.latest.then(run);
    // It need not be awaited, so a `close` meanwhile is no unhandled rejection.
    this.latest.catch(() => {});
    if (!written) this.waiting = this.latest;
    return this.latest;
  }

  /** Takes all that has been asked for so far, and gives what runs it. */
  private write(): () => Promise<void> {
    const { session, maps, goalSets, signal } = this.host;
    const firstTick = this.ticksWritten;
    this.ticksWritten = Math.ceil(this.time - ROUNDING);
    const share = this.ticksWritten - this.time < ROUNDING ? 1 : 1 + this.time - this.ticksWritten;
    const ticks = this.ticksWritten - firstTick;
    const { slots, capacity } = this.host.size();
    if (ticks === 0 || slots === 0)
      return async () =>
        this.host.show({ agents: this.agents, share, lastCommand: this.lastCommand, changes: NO_CHANGES });
    const [commands, lastCommand] = [this.commands.copy(), this.commandCount];
    this.commands.length = 0;
    const sets = goalSets.describe();
    const { holds, news } = maps.hold();
    return async () => {
      const { agents } = this;
      if (CAN_SHARE_MEMORY && this.spare.x.length < capacity) this.spare = agentsIn(allocateState(capacity));
      const [before, after] = [agents.x.buffer, CAN_SHARE_MEMORY ? this.spare.x.buffer : undefined];
      const parameters: CrowdParameters = {
        ...{ before, after, capacity, slotsBefore: this.slots, slots, commands, firstTick, ticks, news },
        isTimed: !session.deterministic,
        goalSets: sets.numbers,
      };
      try {
        const versions = holds.map(({ version }) => version);
        const result = (await session.runOne({
          kind: 'crowd',
          lane: 'frame',
          versions,
          parameters,
          signal,
        })) as TurnResult;
        session.tally.routes += result.searches;
        [this.agents, this.spare] = [result.after ? agentsIn(result.after) : this.spare, agents];
        [this.slots, this.lastCommand] = [slots, lastCommand];
        this.host.show({ agents: this.agents, share, lastCommand, changes: result.changes });
      } finally {
        for (const { release } of holds) release();
        sets.tables.length = 0;
      }
    };
  }
}
