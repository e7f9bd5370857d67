import { problem } from '../core/errors.js';
import { MOST_FILE_BYTES, openBytes, splitLines, tooLarge } from './files.js';

export interface LineBlock {
  /** The number of the first line, from 1. */
  first: number;
  lines: string[];
}

/** A text file as blocks of whole lines, so that a file of any length takes little memory. */
export class LineReader implements AsyncIterable<LineBlock> {
  bytesRead = 0;
  private readonly blocks: AsyncGenerator<LineBlock>;
  private readonly peeked: LineBlock[] = [];

  constructor(path: string) {
    this.blocks = this.read(path);
  }

  /** The first line that is not blank, which is still there to be read. */
  async firstLine(): Promise<string> {
    for (let index = 0; ; index++) {
      const block = this.peeked[index] ?? (await this.blocks.next()).value;
      if (!block) throw problem('the file is empty');
      this.peeked[index] = block;
      const line = block.lines.find((candidate) => /\S/.test(candidate));
      if (line !== undefined) return line.trim();
    }
  }

  async text(): Promise<string> {
    const parts: string[] = [];
    for await (const { lines } of this) {
      if (this.bytesRead > MOST_FILE_BYTES) throw tooLarge();
      parts.push(lines.join('\n'));
    }
    return parts.join('\n');
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<LineBlock> {
    yield* this.peeked.splice(0);
    yield* this.blocks;
  }

  private async *read(path: string): AsyncGenerator<LineBlock> {
    const decoder = new TextDecoder('utf-8', { fatal: true });
    let first = 1;
    let unfinished = '';
    let endedInReturn = false;
    for await (const chunk of openBytes(path)) {
      this.bytesRead += chunk.length;
      const text = decoder.decode(chunk, { stream: true });
      // A chunk may end between the two characters of a line break.
      const lines = splitLines(endedInReturn && text.startsWith('\n') ? text.slice(1) : text);
      endedInReturn = text.endsWith('\r');
      if (unfinished.length > MOST_FILE_BYTES) throw tooLarge();
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() as string;
      if (lines.length > 0) yield { first, lines };
      first += lines.length;
    }
    unfinished += decoder.decode();
    if (unfinished) yield { first, lines: [unfinished] };
  }
}
