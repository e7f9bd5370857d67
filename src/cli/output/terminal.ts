import { once } from 'node:events';
import { createRequire } from 'node:module';
import type Progress from 'cli-progress';
import { messageOf } from '../../core/errors.js';
import { ALSO } from '../../formats/tables/unusable-columns.js';

/** Users' text with its control characters spelt out, so that it cannot steer the terminal. */
export function harmless(text: string): string {
  return text.replace(
    /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** One line of NDJSON. JSON itself leaves some control characters as they are. */
export function jsonLine(value: unknown): string {
  return `${harmless(JSON.stringify(value))}\n`;
}

/** A message may repeat a mistyped argument, so the password of any address in it is hidden. */
export function say(message: string): void {
  process.stderr.write(`${harmless(message.replace(/:\/\/\S*@/g, '://…@'))}\n`);
}

/** A line for each fault that the error names. */
export function sayError(error: unknown): void {
  for (const [index, fault] of messageOf(error).split(ALSO).entries())
    say(`${index === 0 ? 'wayfleet' : '  also'}: ${fault}`);
}

export function idText(id: unknown): string {
  return typeof id === 'string' ? id : (JSON.stringify(id) ?? '');
}

export function formatNumber(value: number, decimals = 0): string {
  return value.toLocaleString('en', { maximumFractionDigits: decimals });
}

export function countOf(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Rows as aligned columns. */
export function formatColumns(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(harmless));
  const widths = cells[0].map((_, column) =>
    cells.reduce((most, row) => Math.max(most, row[column].length), 0),
  );
  const lines = cells.map((row) => row.map((cell, column) => cell.padEnd(widths[column])).join('  '));
  return lines.map((line) => `${line.trimEnd()}\n`).join('');
}

const BUFFER_CHARACTERS = 2 ** 16;

/** Standard output, written in large pieces but never held back while the program waits. */
export class Output {
  private buffer = '';
  private readonly isMuted: boolean;

  constructor(isMuted = false) {
    this.isMuted = isMuted;
  }

  /** If this returns a promise, the reader is behind: await it. */
  write(text: string): Promise<unknown> | undefined {
    if (this.isMuted) return undefined;
    if (this.buffer === '') setImmediate(() => this.flush());
    this.buffer += text;
    if (this.buffer.length >= BUFFER_CHARACTERS) this.flush();
    return process.stdout.writableNeedDrain ? once(process.stdout, 'drain') : undefined;
  }

  flush(): void {
    if (this.buffer) process.stdout.write(this.buffer);
    this.buffer = '';
  }
}

/** A bar on standard error. There is none unless that is a terminal. */
export function startProgress(noun: string, total: number | undefined): Progress.SingleBar | undefined {
  if (!process.stderr.isTTY) return undefined;
  const { SingleBar } = createRequire(import.meta.url)('cli-progress') as typeof Progress;
  const format = total === undefined ? `{value} ${noun}` : `{bar} {percentage}%  {value} ${noun}`;
  const bar = new SingleBar({
    format,
    clearOnComplete: true,
    linewrap: true,
    barCompleteChar: '█',
    barIncompleteChar: '░',
  });
  bar.start(total ?? 0, 0);
  return bar;
}
