import { type Command, Option } from 'commander';
import type { Batches, TourLine } from '../../cluster/types.js';
import { inputError } from '../../core/errors.js';
import { parseTime } from '../../core/units.js';
import { fileAt } from '../../formats/files.js';
import type { ParsedProblem } from '../../formats/problems/entries.js';
import { plansIn } from '../../formats/problems/plans.js';
import { withEncoding } from '../../formats/source.js';
import { startOf } from '../../formats/vroom/request.js';
import { WRAP_UP } from '../../planner/solver-options.js';
import type { TourProblem } from '../../planner/tours/types.js';
import type { SolverOptions } from '../../planner/types.js';
import { parseNumber, type SolverFlags, solverOptionsOf, type TableFlags } from './options.js';

export interface PlanFlags {
  check?: string;
  initial?: string;
  now?: string;
  stopped?: string[];
  changeCost?: number;
}

export function addPlanFlags(command: Command): Command {
  return command
    .optionsGroup('Earlier plans:')
    .addOption(
      new Option(
        '--check <plan>',
        'do not search: give the times, cost and broken rules of this plan (JSON, a table or .sol)',
      ).conflicts(['initial', 'time', 'iterations']),
    )
    .option('--initial <plan>', 'plan again, starting from this plan (JSON, a table or .sol)')
    .option('--now <time>', 'such as 10:30: what is begun by then stays as it is')
    .option(
      '--stopped <vehicle>',
      'with --now, this vehicle has broken down, and others fetch its goods; may be repeated',
      (id, ids: string[] = []) => [...ids, id],
    )
    .option(
      '--change-cost <cost>',
      'with --initial, the least that moving a stop to another vehicle must save',
      parseNumber,
    )
    .optionsGroup('Options:');
}

/** Reads any plan that the flags name, and returns what answers the problems of these entries. */
export async function tourWorkOf(
  entries: readonly ParsedProblem[],
  flags: PlanFlags & SolverFlags & TableFlags,
): Promise<
  (batches: Batches, problems: TourProblem[], wrapUp: AbortSignal | undefined) => AsyncGenerator<TourLine>
> {
  const { check, initial, now, stopped, changeCost } = flags;
  const limits = solverOptionsOf(flags);
  const optionsWith = (wrapUp: AbortSignal | undefined): SolverOptions => ({
    ...limits,
    ...(wrapUp && { [WRAP_UP]: wrapUp }),
  });
  const path = check ?? initial;
  if (initial === undefined && changeCost !== undefined) throw inputError('--change-cost needs --initial');
  if (now === undefined && stopped) throw inputError('--stopped needs --now');
  if (path === undefined && now !== undefined) throw inputError('--now needs --initial or --check');
  if (path === undefined && entries.some(({ rounds, vroom }) => rounds || vroom?.timeLimitMs !== undefined))
    return async function* oneByOne(batches, problems, wrapUp) {
      const posed = entries.filter(({ problem }) => problem !== undefined);
      for (const [index, problem] of problems.entries()) {
        const { rounds = [], vroom } = posed[index];
        const timeLimitMs = limits.timeLimitMs ?? vroom?.timeLimitMs;
        const lines = vroom?.isCheck
          ? batches.evaluations([{ problem, rounds }])
          : batches.tours([problem], { ...optionsWith(wrapUp), ...startOf(posed[index]), timeLimitMs });
        for await (const line of lines) yield { ...line, index };
      }
    };
  if (path === undefined) return (batches, problems, wrapUp) => batches.tours(problems, optionsWith(wrapUp));
  const flag = check === undefined ? '--initial' : '--check';
  if (entries.some(({ graph }) => graph)) throw inputError(`${flag} does not apply to a Hamiltonian problem`);
  if (check === undefined && entries.length !== 1)
    throw inputError(`--initial needs one problem, but there are ${entries.length}`);
  const plans = (await plansIn(withEncoding(fileAt(path), flags), entries)).filter(
    (_, index) => entries[index].problem !== undefined,
  );
  const day = {
    now: now === undefined ? now : parseTime(/^\d+(\.\d+)?$/.test(now) ? Number(now) : now, '--now'),
    stopped,
  };
  if (check !== undefined)
    return (batches, problems) =>
      batches.evaluations(
        problems.map((problem, index) => ({ problem, rounds: plans[index] })),
        day,
      );
  return (batches, problems, wrapUp) =>
    batches.tours(problems, { ...optionsWith(wrapUp), ...day, initial: { rounds: plans[0] }, changeCost });
}
