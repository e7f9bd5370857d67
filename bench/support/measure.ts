import { Bench } from 'tinybench';

/** It may return `{ overriddenDuration }` in milliseconds, to leave its own set-up out. */
type Run = () => unknown;

const ROUNDS = 3;

/**
 * The median milliseconds of each run. The runs take turns over several rounds, so that a noisy moment on
 * the machine hits them alike.
 */
export async function measure<Name extends string>(
  runs: Record<Name, Run>,
  timeMs = 150,
): Promise<Record<Name, number>> {
  const samples = new Map<string, number[]>(Object.keys(runs).map((name) => [name, []]));
  for (let round = 0; round < ROUNDS; round++) {
    const bench = new Bench({
      time: timeMs,
      iterations: 1,
      warmup: round === 0,
      warmupIterations: 1,
      warmupTime: timeMs,
      throws: true,
    });
    for (const [name, run] of Object.entries<Run>(runs)) bench.add(name, async () => run(), { async: true });
    for (const { name, result } of await bench.run()) {
      if (result.state !== 'completed') throw new Error(`${name} did not complete`);
      samples.get(name)?.push(result.latency.p50);
    }
  }
  return Object.fromEntries(Array.from(samples, ([name, values]) => [name, median(values)])) as Record<
    Name,
    number
  >;
}

/** A run that times `work` alone, and passes each result to `check`. */
export function checked<Result>(work: () => Result | Promise<Result>, check: (result: Result) => void): Run {
  return async () => {
    const [overriddenDuration, result] = await timed(work);
    check(result);
    return { overriddenDuration };
  };
}

export async function timed<Result>(
  work: () => Result | Promise<Result>,
): Promise<[milliseconds: number, Result]> {
  const began = performance.now();
  const result = await work();
  return [performance.now() - began, result];
}

export function median(values: readonly number[]): number {
  return values.toSorted((first, second) => first - second)[values.length >> 1];
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(mean(values.map(Math.log)));
}

export type Row = Record<string, string | number>;

/** Prints a Markdown table, with a last row of geometric means for the columns in `averaged`. */
export function printTable(title: string, rows: Row[], averaged: string[] = []): void {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const means = averaged.map((column) => [column, geometricMean(rows.map((row) => row[column] as number))]);
  const all: Row[] =
    means.length > 0 ? [...rows, { [columns[0]]: 'geometric mean', ...Object.fromEntries(means) }] : rows;
  const text = (value: string | number = ''): string =>
    typeof value === 'string'
      ? value
      : value.toLocaleString(
          'en',
          Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
        );
  const lines = [
    columns,
    columns.map(() => '---'),
    ...all.map((row) => columns.map((column) => text(row[column]))),
  ];
  console.log(`\n${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`);
}
