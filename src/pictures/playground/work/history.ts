import type { Work } from './work.js';

const MOST_STEPS = 50;

export type Direction = 'undo' | 'redo';

export interface Step {
  readonly work: Work;
  /** It leads to another map altogether, which no edits make of the present one. */
  readonly changesMap: boolean;
  /** The settings as the step left them, to tell its own changes from the user's later ones. */
  readonly settingsAfter: Work['settings'];
  readonly revision: symbol;
}

/** One scene's work, with what came before it and what has been undone. */
export class History {
  present: Work;
  private readonly steps: Record<Direction, Step[]> = { undo: [], redo: [] };
  private revision = Symbol();
  private savedRevision: symbol | undefined;

  constructor(present: Work, isUnsaved: boolean) {
    this.present = present;
    if (!isUnsaved) this.markSaved();
  }

  /** Whether the map or the places have changed since they were opened or saved. */
  get isUnsaved(): boolean {
    return this.revision !== this.savedRevision;
  }

  markSaved(): void {
    this.savedRevision = this.revision;
  }

  /** Call it with the work as it stands, just before an edit. */
  remember(work: Work): void {
    this.begin({ work, changesMap: false, settingsAfter: work.settings });
  }

  replace(work: Work): void {
    this.begin({ work: this.present, changesMap: true, settingsAfter: work.settings });
    this.present = work;
    this.markSaved();
  }

  /** The step that `go` would take. */
  peek(direction: Direction): Step | undefined {
    return this.steps[direction].at(-1);
  }

  /** A setting goes back only if the step itself changed it, as opening a saved scene does. */
  go(direction: Direction): void {
    const step = this.steps[direction].pop();
    if (!step) return;
    const { present, revision } = this;
    const settings = { ...present.settings };
    for (const label of Object.keys({ ...step.work.settings, ...step.settingsAfter }))
      if (settings[label] === step.settingsAfter[label]) settings[label] = step.work.settings[label];
    const back = { ...step, work: present, settingsAfter: settings, revision };
    this.steps[direction === 'undo' ? 'redo' : 'undo'].push(back);
    this.present = { ...step.work, settings };
    this.revision = step.revision;
  }

  private begin(step: Omit<Step, 'revision'>): void {
    this.steps.undo = [...this.steps.undo, { ...step, revision: this.revision }].slice(-MOST_STEPS);
    this.steps.redo = [];
    this.revision = Symbol();
  }
}
