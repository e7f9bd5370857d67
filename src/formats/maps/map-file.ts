import { endingOf, openText, readText, type Source } from '../source.js';
import { parseJson } from '../text.js';
import type { ReadMapOptions } from '../types.js';

const HEAD_LENGTH = 10_000;

async function* chunksOf(source: Source): AsyncGenerator<Uint8Array> {
  yield* source.chunks();
}

/** A file on its way to being a map. It is read whole only if asked for its text, and then only once. */
export class MapFile {
  readonly source: Source;
  readonly options: ReadMapOptions;
  readonly ending: string;
  private content: Promise<string> | undefined;
  private parsed: unknown;
  private opened: Promise<{ start: Uint8Array; rest: AsyncGenerator<Uint8Array> }> | undefined;

  constructor(source: Source, options: ReadMapOptions) {
    this.source = source;
    this.options = options;
    this.ending = endingOf(source.name);
  }

  /** Its first bytes, which `chunks` and `text` still give. Standard input could not be opened again. */
  async start(): Promise<Uint8Array> {
    return (await this.open()).start;
  }

  /** Can be read once. */
  async *chunks(): AsyncGenerator<Uint8Array> {
    const { start, rest } = await this.open();
    try {
      yield start;
      yield* rest;
    } finally {
      await rest.return(undefined);
    }
  }

  /** Lets go of a file that was refused after a look at its start. */
  async close(): Promise<void> {
    await this.opened?.then(
      ({ rest }) => rest.return(undefined),
      () => {},
    );
  }

  private open(): NonNullable<MapFile['opened']> {
    this.opened ??= (async () => {
      const rest = chunksOf(this.source);
      return { start: (await rest.next()).value ?? new Uint8Array(0), rest };
    })();
    return this.opened;
  }

  /** Its text, piece by piece. Can be read once. */
  pieces(): AsyncGenerator<string> {
    return openText({ ...this.source, chunks: () => this.chunks() }, true);
  }

  text(): Promise<string> {
    this.content ??= readText({ ...this.source, chunks: () => this.chunks() }, true);
    return this.content;
  }

  async headMatches(pattern: RegExp): Promise<boolean> {
    return pattern.test((await this.text()).slice(0, HEAD_LENGTH));
  }

  /** Nothing if neither its ending nor its start says that it is JSON. */
  async json(): Promise<unknown> {
    if (
      this.parsed === undefined &&
      (/json|tmj/.test(this.ending) || (await this.headMatches(/^\s*(\{\s*"|\[\s*["[])/)))
    )
      this.parsed = parseJson(await this.text());
    return this.parsed;
  }
}
