import type { Command } from 'commander';
import type { TourLine } from '../../cluster/types.js';
import { isObject } from '../../core/checks.js';
import { inputError, isInputError, locate, messageOf, WayfleetError } from '../../core/errors.js';
import { fileAt, nameOf } from '../../formats/files.js';
import type { FleetTable } from '../../formats/fleets/fleet-table.js';
import { type Itinerary, itineraryOf } from '../../formats/output/itinerary.js';
import { isTimed } from '../../formats/output/measures.js';
import { mapLegs, type PlanLine } from '../../formats/output/plan-line.js';
import { fromRouteLine } from '../../formats/output/route-line.js';
import type { ParsedProblem } from '../../formats/problems/entries.js';
import { problemsIn } from '../../formats/problems/problems.js';
import { vroomFailure } from '../../formats/vroom/output.js';
import { checkFitsMap } from '../../formats/vroom/request.js';
import type { GraphMap } from '../../maps/graph/model/graph-map.js';
import { createPlanner } from '../../node.js';
import type { PlannerOptions } from '../../planner/create-planner.js';
import type { SolverOptions } from '../../planner/types.js';
import { type BatchFlags, openBatches, queueOption } from '../batches.js';
import { interruption } from '../early-exit.js';
import { columnsByTable, readFleet, withFleet, withOrderErrors } from '../flags/fleet-file.js';
import { addFleetFlags, type FleetFlags, runsByClock, withFleetFlags } from '../flags/fleet-flags.js';
import {
  addMapFlags,
  addPoolFlags,
  addSolverFlags,
  columnOption,
  formatOption,
  plannerOptionsOf,
  profileOption,
  type SolverFlags,
  solverOptionsOf,
  type TableFlags,
} from '../flags/options.js';
import { addPlanFlags, type PlanFlags, tourWorkOf } from '../flags/plan-flags.js';
import { type Rounding, roundingLines, roundingOption, withRounding } from '../flags/rounding.js';
import { LongHops, offMapLines } from '../output/long-hops.js';
import { outputFor, printResults, svgOption, writePage, writePicture } from '../output/pictures.js';
import type { Solved } from '../output/plan-csv.js';
import { addPlanFileFlags, checkPlanFiles, type PlanFileFlags, writeSheets } from '../output/plan-files.js';
import { PLAN_PRINTERS } from '../output/plan-printers.js';
import { countOf, formatNumber, jsonLine, say, sayError, startProgress } from '../output/terminal.js';
import { closeOption } from '../read-map.js';
import { Site } from '../site.js';

interface TourFlags extends BatchFlags, FleetFlags, PlanFileFlags, PlanFlags, SolverFlags, TableFlags {
  map?: string;
  format: string;
  rounding?: Rounding;
}

type Entry = ParsedProblem & { path: string };

export function addTour(program: Command): void {
  const command = program
    .command('tour')
    .description('plan delivery rounds: which vehicle serves which stops, and in what order')
    .argument(
      '<problems...>',
      'tables of orders (CSV or .xlsx), or JSON, VROOM, TSPLIB, VRPLIB, Solomon or Li and Lim files, or - for standard input',
    )
    .option('--map <file>', 'drive on this map, such as an OpenStreetMap extract (default: straight lines)')
    .addOption(profileOption())
    .addOption(closeOption())
    .addOption(svgOption('the first plan'))
    .addOption(formatOption('csv', 'geojson', 'tour', 'sol', 'vroom'))
    .addOption(roundingOption())
    .addOption(queueOption())
    .addOption(columnOption())
    .action(tour);
  addMapFlags(addPlanFlags(addFleetFlags(addPoolFlags(addSolverFlags(addPlanFileFlags(command))))));
}

/** A file that cannot be read is one more bad problem, and does not stop the others. */
async function readEntries(
  path: string,
  flags: TourFlags,
  site: Site | undefined,
  fleet: FleetTable | undefined,
  notes: string[],
): Promise<Entry[]> {
  const failed = (name: string, error: unknown): Entry => {
    if (!isInputError(error)) throw error;
    return { name, path, error };
  };
  const map = site?.map;
  const entries = await problemsIn(fileAt(path), {
    columns: columnsByTable(flags).orders,
    encoding: flags.encoding,
    onNote: (note) => notes.push(`${nameOf(path)}: ${note}`),
    clockTimes:
      runsByClock(flags) || fleet?.byClock || (map?.kind === 'graph' && map.isStreets && isTimed(map)),
  }).catch((error) => [failed(nameOf(path), error)]);
  return entries.map((entry) => {
    try {
      checkFitsMap(entry, map, flags.speed);
      const { problem: own, reading } = entry;
      if (own === undefined) return { ...entry, path };
      const given = fleet && isObject(own as unknown) ? withFleet(own, fleet, flags, reading, map) : own;
      return { ...entry, path, problem: withFleetFlags(withRounding(given, flags.rounding), flags, reading) };
    } catch (error) {
      return failed(entry.name, locate(error, 'invalid-problem', `${nameOf(path)}: ${entry.name}`));
    }
  });
}

async function findCircuit(
  graph: GraphMap,
  plannerOptions: PlannerOptions,
  options: SolverOptions,
): Promise<PlanLine | undefined> {
  const planner = await createPlanner(graph, { ...plannerOptions, workers: 1, expectedTrips: 0 });
  try {
    return await planner.hamiltonian({ ...options, circuit: true });
  } catch (error) {
    // This search reports nothing before it ends.
    if (options.signal?.aborted) return undefined;
    throw error;
  } finally {
    await planner.close();
  }
}

async function tour(paths: string[], flags: TourFlags): Promise<void> {
  const errors = await printPlans(paths, flags).catch((error) => {
    // VROOM's clients read even a failure from standard output.
    if (flags.format === 'vroom')
      printResults(flags, jsonLine(vroomFailure(messageOf(error), isInputError(error))));
    throw error;
  });
  for (const error of errors) sayError(error);
  const summary = `${countOf(errors.length, 'problem')} could not be ${flags.check ? 'checked' : 'solved'}`;
  if (errors.length > 0)
    throw errors.every(isInputError) ? inputError(summary) : new WayfleetError('worker-failed', summary);
}

/** Returns the errors of the problems that failed among others. */
async function printPlans(paths: string[], flags: TourFlags): Promise<unknown[]> {
  const site = flags.map === undefined ? undefined : await Site.read(flags.map, flags);
  const entries: Entry[] = [];
  const notes: string[] = [];
  const fleet = await readFleet(flags, site?.map, notes).catch(async (error) => {
    throw await withOrderErrors(error, paths, flags);
  });
  for (const path of paths)
    for (const entry of await readEntries(path, flags, site, fleet, notes)) entries.push(entry);
  if (entries.length === 1 && entries[0].error) throw entries[0].error;
  await checkPlanFiles(flags, entries.length);
  const problems = entries.flatMap((entry) =>
    entry.problem === undefined ? [] : [site?.problemIn(entry.problem) ?? entry.problem],
  );
  const expectedTrips = problems.reduce(
    (sum, given) => sum + ((given?.stops?.length ?? 0) + 2 * (given?.shipments?.length ?? 0)) ** 2,
    0,
  );
  const plannerOptions = plannerOptionsOf(flags);
  const options = solverOptionsOf(flags);
  const work = await tourWorkOf(entries, flags);
  const batches = await openBatches(site?.map ?? null, flags, expectedTrips);
  const printer = PLAN_PRINTERS[flags.format](
    entries,
    site?.map,
    (flags.check ?? flags.initial) !== undefined,
  );
  const output = outputFor(flags);
  const errors: unknown[] = [];
  const progress = process.stdout.isTTY ? undefined : startProgress('problems', entries.length);
  const began = performance.now();
  const hops = new LongHops(site?.map);
  let hasDrawn = false;
  let violations = 0;
  let printed = 0;
  // A queue's servers keep their plans to themselves until they are done, and a check has no search.
  const wrapUp =
    flags.queue === undefined && flags.check === undefined
      ? interruption('stopped: finishing with the best plan so far. Press Ctrl-C again to end at once.')
      : undefined;
  try {
    const plans = work(batches, problems, wrapUp);
    /** Nothing for a problem that Ctrl-C has left without a plan. */
    const solve = async (entry: Entry): Promise<Omit<Solved, 'entry'> | undefined> => {
      const { name, path, graph, error, problem = {}, reading } = entry;
      if (graph) {
        const line = await findCircuit(graph, plannerOptions, { ...options, signal: wrapUp });
        return line && { line };
      }
      const plan: TourLine | undefined = error ? undefined : (await plans.next()).value;
      if (!plan && !error) return undefined;
      if (plan && !plan.error) {
        hops.addPlan(plan);
        violations += plan.violations?.length ?? 0;
        let known: Itinerary | undefined;
        const itinerary = (): Itinerary =>
          (known ??= itineraryOf(plan, problem, { name, map: site?.map, reading, vehicleData: fleet?.data }));
        if (plan.unassigned.some(({ reason }) => reason === 'unreachable'))
          notes.push(...offMapLines(itinerary()));
        if (!hasDrawn && (flags.svg || flags.html || flags.sheets)) {
          hasDrawn = true;
          const map = site?.map ?? null;
          const drawing = {
            plan: mapLegs(plan, fromRouteLine),
            problem: problems[plan.index],
            itinerary: itinerary(),
          };
          const title = `${name}: cost ${formatNumber(plan.cost, 2)}`;
          if (flags.sheets) await writeSheets(flags.sheets, drawing.itinerary);
          if (flags.html) await writePage(flags.html, map, { ...drawing, title: name });
          if (flags.svg) await writePicture(flags.svg, map, { ...drawing, title });
        }
        return { line: mapLegs(plan, (leg) => site?.lineOut(leg) ?? leg), itinerary };
      }
      // The planner calls a problem by its index, and the file's name for it is of more use.
      const failure =
        error ?? locate(plan?.error?.cause ?? plan?.error, 'invalid-problem', `${nameOf(path)}: ${name}`);
      if (entries.length === 1) throw failure;
      errors.push(failure);
      return { line: { error: messageOf(failure) } };
    };
    for (const [index, entry] of entries.entries()) {
      const solved = await solve(entry);
      if (!solved) continue;
      const { line, itinerary } = solved;
      printed++;
      await output.write(printer.line({ entry, itinerary, line: { name: entry.name, ...line, index } }));
      progress?.increment();
    }
    output.write(printer.end());
  } finally {
    progress?.stop();
    output.flush();
    await batches.close();
  }
  for (const note of notes) say(note);
  say(
    `${countOf(printed - errors.length, 'problem')} ${flags.check ? 'checked' : 'solved'} in ${formatNumber((performance.now() - began) / 1000, 2)} s`,
  );
  if (printed < entries.length) say(`${countOf(entries.length - printed, 'problem')} left without a plan`);
  if (flags.check || flags.now) say(countOf(violations, 'violation'));
  for (const line of roundingLines(problems)) say(line);
  for (const line of [...hops.lines(), ...(site?.creditLines() ?? [])]) say(line);
  if ((flags.svg || flags.html || flags.sheets) && !hasDrawn) say('there was no plan to draw');
  return errors;
}
