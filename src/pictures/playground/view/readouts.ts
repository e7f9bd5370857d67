import { byId, create } from './controls.js';

export interface LegendEntry {
  readonly label: string;
  /** An entry without one is a remark. */
  readonly colour?: string;
}

export function say(message: string): void {
  byId('message').replaceChildren(message);
}

export function showHint(hint: string): void {
  byId('hint').replaceChildren(hint);
}

/** On a phone, the map and its message may be a scroll away from the button that changed them. */
export function revealMap(): void {
  document.querySelector('main')?.scrollIntoView({ block: 'nearest' });
}

export function showFigures(figures: Record<string, string>): void {
  const entries = Object.entries(figures).map(([name, value]) =>
    create('div', {}, create('dt', {}, name), create('dd', {}, value)),
  );
  byId('figures').replaceChildren(...entries);
}

export function figure(value: number, decimals = 0): string {
  return value.toLocaleString('en', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

/** Entries with the same label are shown once. */
export function showLegend(entries: readonly LegendEntry[]): void {
  const colours = new Map(entries.map(({ label, colour }) => [label, colour]));
  const items = Array.from(colours, ([label, colour]) => {
    const swatch = create('i', { hidden: !colour });
    swatch.style.background = colour ?? '';
    return create('li', {}, swatch, label);
  });
  byId('legend').replaceChildren(...items);
}
