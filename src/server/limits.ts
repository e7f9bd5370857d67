import { WRAP_UP } from '../planner/solver-options.js';
import type { SolverOptions } from '../planner/types.js';

export type Limits = Record<
  'maxBodyBytes' | 'maxPlaces' | 'maxSearchMs' | 'maxRequests' | 'maxTours',
  number
>;

export const DEFAULT_LIMITS: Readonly<Limits> = {
  maxBodyBytes: 10 * 2 ** 20,
  maxPlaces: 1000,
  maxSearchMs: 30_000,
  maxRequests: 256,
  maxTours: 4,
};

/** No limit on time may be longer than a day, which keeps within what a timer can count. */
export const LONGEST_WAIT_MS = 86_400_000;

/** A request that is not served. Its code is OSRM's, or one in that style. */
export class Refusal extends Error {
  readonly code: string;
  readonly status: number;

  constructor(code: string, message: string, status = 400) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

export function checkPlaceCount(count: number, { maxPlaces }: Limits, status?: number): void {
  if (count > maxPlaces)
    throw new Refusal('TooBig', `the request has ${count} places, and the most is ${maxPlaces}`, status);
}

/** Lets only so much work in at once, and turns the rest away, so that no queue grows. */
export class Gate {
  private readonly most: number;
  private readonly noun: string;
  private inside = 0;

  constructor(most: number, noun: string) {
    this.most = most;
    this.noun = noun;
  }

  async pass<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.inside >= this.most)
      throw new Refusal('Overloaded', `the server has too many ${this.noun} in hand; try again later`, 503);
    this.inside++;
    try {
      return await work();
    } finally {
      this.inside--;
    }
  }
}

/** A search takes its usual effort, and is told to finish if that lasts too long. A time limit would always be used up. */
export async function searchWithin<Result>(
  { maxSearchMs }: Limits,
  signal: AbortSignal,
  search: (options: SolverOptions) => Promise<Result>,
): Promise<Result> {
  const wrapUp = new AbortController();
  const timer = setTimeout(() => wrapUp.abort(), maxSearchMs);
  try {
    return await search({ signal, [WRAP_UP]: wrapUp.signal } as SolverOptions);
  } finally {
    clearTimeout(timer);
  }
}
