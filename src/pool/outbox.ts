import { messageOf } from '../core/errors.js';
import { finishesBy } from '../core/give-way.js';
import { NumberList } from '../core/structures/number-list.js';
import type { Assignment } from './assignment.js';
import type { Page } from './page.js';
import { ANSWER_HEADER, Handover, type Notice, type Report, type Runner } from './protocol.js';

/** A route keeps the report it came in alive, so reports stay small. */
const REPORT_NUMBERS = 8192;

/** Runs items, and gathers what they give for the next report. */
export class Outbox {
  private readonly answers: NumberList = new NumberList();
  private notices: Notice[] = [];
  private buffers: ArrayBuffer[] = [];

  get isEmpty(): boolean {
    return this.answers.length === 0 && this.notices.length === 0;
  }

  get isFull(): boolean {
    return this.answers.length >= REPORT_NUMBERS;
  }

  /** Runs the claimed item, or its next step. */
  advance(assignment: Assignment, runner: Runner): void {
    const { allowanceMs } = assignment;
    const { length } = this.answers;
    if (allowanceMs === Infinity) this.run(assignment, runner);
    else if (!finishesBy(performance.now() + allowanceMs, () => this.run(assignment, runner))) {
      this.answers.length = length;
      assignment.postpone();
    }
  }

  /** Tells the main thread of the items that it will not finish. */
  drop(assignment: Assignment): void {
    if (assignment.steps) this.notify(assignment, 'dropped');
    for (const { page, slot } of assignment.postponed)
      this.notices.push({ type: 'dropped', page: page.id, slot });
  }

  private run(assignment: Assignment, runner: Runner): void {
    const { answers } = this;
    const { slot } = assignment;
    const page = assignment.page as Page;
    const header = answers.length;
    try {
      if (assignment.steps) {
        const { done, value } = assignment.steps.next();
        if (done) this.notify(assignment, 'result', value);
        else if (value !== undefined) this.notify(assignment, 'progress', value);
        return;
      }
      answers.push(page.id);
      answers.push(slot);
      answers.push(0);
      assignment.steps = runner(page.records, page.starts[slot], answers);
      if (assignment.steps) answers.length = header;
      else answers.values[header + 2] = answers.length - header - ANSWER_HEADER;
    } catch (error) {
      answers.length = header;
      this.notify(assignment, 'error', messageOf(error));
    }
  }

  private notify(assignment: Assignment, type: Notice['type'], given?: unknown): void {
    const value = given instanceof Handover ? given.value : given;
    if (given instanceof Handover) this.buffers.push(...given.buffers);
    this.notices.push({ type, page: (assignment.page as Page).id, slot: assignment.slot, value });
    if (type !== 'progress') assignment.steps = undefined;
  }

  /** Leaves it empty. The buffers are to be moved with the report. */
  take(busyMs: number, scratchBytes: number): [Report, ArrayBuffer[]] {
    const { answers, notices, buffers } = this;
    const report = { answers: answers.copy(), notices, busyMs, scratchBytes };
    answers.length = 0;
    this.notices = [];
    this.buffers = [];
    return [report, buffers];
  }
}
