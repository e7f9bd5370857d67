import { isObject } from '../../../core/checks.js';
import { checking, expected } from '../../../core/errors.js';
import type { ReadMapOptions } from '../../../formats/browser.js';
import { parseJson } from '../../../formats/text.js';
import { buttons, byId, type Control, create, Panel } from './controls.js';

const WALL_NAMES: Record<string, string> = {
  layer: 'The tile layer',
  objects: 'The object layer',
  property: 'All that has the property',
  shapes: "The tiles' collision shapes",
  empty: 'Cells without a tile',
};

function labelOf(rule: string): string {
  const [kind, ...name] = rule.split(':');
  return name.length > 0 ? `${WALL_NAMES[kind]} "${name.join(':')}"` : WALL_NAMES[kind];
}

/** Asks how to read one map. Each map gets a form of its own, so no answer is left over for the next. */
export class ReadingForm {
  private readonly dialog = byId('reading') as HTMLDialogElement;
  private readonly complaint: HTMLElement = create('p', { role: 'alert' });
  private readonly form: HTMLFormElement;
  private readonly rules: HTMLInputElement[];
  private readonly marks: Control<string>;
  private readonly others: Control<string>;

  /** Only a Tiled map has `wallChoices`. */
  constructor(name: string, wallChoices: readonly string[], onSubmit: () => void) {
    const [panel, isTiled] = [new Panel(), wallChoices.length > 0];
    this.rules = [...new Set(wallChoices)].map((value) => create('input', { type: 'checkbox', value }));
    this.marks = isTiled ? panel.text('Wall tiles', 'numbers, such as 3, 4') : panel.text('Wall mark', '1');
    this.others = panel.text('Options', isTiled ? '{"moves": 4}' : '{"profile": "bike"}');
    const actions = buttons({ Cancel: () => this.close() }).node;
    actions.append(create('button', { type: 'submit' }, 'Open the map'));
    this.form = create(
      'form',
      {},
      create('h2', { id: 'reading-title' }, `How to read ${name}`),
      this.complaint,
      create(
        'fieldset',
        { hidden: !isTiled },
        create('legend', {}, 'Tick the walls, or nothing to draw them yourself'),
        ...this.rules.map((box) => create('label', {}, box, labelOf(box.value))),
      ),
      this.marks.node,
      this.others.node,
      actions,
    );
    this.form.onsubmit = (event): void => {
      event.preventDefault();
      onSubmit();
    };
  }

  get options(): ReadMapOptions {
    const options = checking('invalid-option', 'Options', () => parseJson(this.others.value || '{}'));
    if (!isObject(options)) throw expected('Options', 'an object', options);
    const isTiled = this.rules.length > 0;
    const walls = this.rules.filter(({ checked }) => checked).map(({ value }) => value);
    if (this.marks.value) walls.push(isTiled ? `tiles:${this.marks.value}` : this.marks.value);
    // The reader takes a level that has no walls once it is given profiles.
    const mayLackWalls = isTiled && walls.every((rule) => rule === 'empty');
    return { ...(mayLackWalls && { profiles: {} }), ...options, ...(walls.length > 0 && { walls }) };
  }

  show(complaint = ''): void {
    this.complaint.replaceChildren(complaint);
    if (!this.form.isConnected) this.dialog.replaceChildren(this.form);
    this.dialog.showModal();
    this.complaint.scrollIntoView({ block: 'nearest' });
  }

  close(): void {
    this.dialog.close();
  }
}
