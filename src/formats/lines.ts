import { inputError } from '../core/errors.js';
import { MOST_FILE_BYTES, openText, type Source, tooLarge } from './source.js';

export interface LineBlock {
  /** The number of the first line, from 1. */
  first: number;
  lines: string[];
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** A text file as pieces or as blocks of whole lines, so that a file of any length takes little memory. */
export class LineReader implements AsyncIterable<LineBlock> {
  bytesRead = 0;
  private readonly unread: AsyncGenerator<string>;
  private peeked = '';

  constructor(source: Source) {
    this.unread = this.read(source);
  }

  /** The first line that is not blank, which is still there to be read. */
  async firstLine(): Promise<string> {
    for (let hasText = false; ; ) {
      const { value: piece = '', done } = await this.unread.next();
      this.peeked += piece;
      if (this.bytesRead > MOST_FILE_BYTES) throw tooLarge();
      if (done && !hasText) throw inputError('the file is empty');
      if (done || (hasText ? piece : piece.trimStart()).includes('\n'))
        return this.peeked.trimStart().split('\n', 1)[0].trim();
      hasText ||= /\S/.test(piece);
    }
  }

  async text(): Promise<string> {
    let text = '';
    for await (const piece of this.pieces()) {
      if (this.bytesRead > MOST_FILE_BYTES) throw tooLarge();
      text += piece;
    }
    return text;
  }

  /** The text, cut anywhere, with a line feed for every line break. */
  async *pieces(): AsyncGenerator<string> {
    yield this.peeked;
    yield* this.unread;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<LineBlock> {
    let first = 1;
    let unfinished = '';
    for await (const piece of this.pieces()) {
      if (unfinished.length > MOST_FILE_BYTES) throw tooLarge();
      const lines = piece.split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() as string;
      if (lines.length > 0) yield { first, lines };
      first += lines.length;
    }
    if (unfinished) yield { first, lines: [unfinished] };
  }

  private async *read(source: Source): AsyncGenerator<string> {
    let endedInReturn = false;
    for await (const text of openText(source, false, (count) => (this.bytesRead += count))) {
      // A chunk may end between the two characters of a line break.
      yield withLineFeeds(endedInReturn && text.startsWith('\n') ? text.slice(1) : text);
      endedInReturn = text.endsWith('\r');
    }
  }
}
