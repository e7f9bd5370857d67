type Attributes = Record<string, string | number | undefined>;

/** Okabe and Ito's colours, which stay apart for colour-blind readers. Their pale yellow is left out. */
export const PALETTE: readonly string[] = [
  '#0072b2',
  '#d55e00',
  '#009e73',
  '#cc79a7',
  '#e69f00',
  '#56b4e9',
  '#000000',
];
export const INK = '#22272e';

export function colourOf(index: number): string {
  return PALETTE[index % PALETTE.length];
}

/** XML has no way to write most control characters, so they are replaced. */
export function escapeText(text: string): string {
  return text
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`)
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd');
}

export function shortNumber(value: number): number {
  return Number(value.toFixed(2));
}

/** `children` is markup. Users' text goes through `text` or `escapeText`. */
export function element(name: string, attributes: Attributes, ...children: string[]): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined
      ? ''
      : ` ${key}="${typeof value === 'number' ? shortNumber(value) : escapeText(value)}"`,
  );
  return `<${name}${written.join('')}${children.length > 0 ? `>${children.join('')}</${name}>` : '/>'}`;
}

export function text(content: string, x: number, y: number, attributes: Attributes = {}): string {
  return element('text', { x, y, ...attributes }, escapeText(content));
}

export function picture(width: number, height: number, title: string, children: readonly string[]): string {
  const frame = {
    xmlns: 'http://www.w3.org/2000/svg',
    width,
    height,
    viewBox: `0 0 ${shortNumber(width)} ${shortNumber(height)}`,
  };
  const style = { 'font-family': 'system-ui, sans-serif', 'font-size': 13, fill: INK };
  const paper = element('rect', { width, height, fill: '#fff' });
  return `${element('svg', { ...frame, ...style }, element('title', {}, escapeText(title)), paper, children.join('\n'))}\n`;
}
