import { basename } from 'node:path';
import type { Command } from 'commander';
import { inputError, WayfleetError } from '../../core/errors.js';
import { fromRouteLine } from '../../formats/output/route-line.js';
import type { TripFields } from '../../jobs/types.js';
import type { DrawnRoute } from '../../pictures/types.js';
import { type BatchFlags, openBatches, queueOption } from '../batches.js';
import {
  addMapFlags,
  addPoolFlags,
  columnOption,
  formatOption,
  parsePlace,
  type TableFlags,
} from '../flags/options.js';
import { addTripFlags, tripDefaultsOf } from '../flags/trip-flags.js';
import { LongHops } from '../output/long-hops.js';
import { outputFor, svgOption, writePicture } from '../output/pictures.js';
import { ROUTE_PRINTERS } from '../output/route-printers.js';
import { RouteSummary } from '../output/route-summary.js';
import { countOf, say, startProgress } from '../output/terminal.js';
import { closeOption, MAP_HELP } from '../read-map.js';
import { Site } from '../site.js';
import { TripSource } from '../trip-source.js';

interface RouteFlags extends BatchFlags, TableFlags {
  from?: unknown;
  to?: unknown;
  toAny?: unknown;
  format: string;
  svg?: string;
}

/** One more than a picture holds, so that it can say that there were more. */
const ROUTES_TO_DRAW = 1001;
const ROUTES_PER_PROGRESS = 256;

export function addRoute(program: Command): void {
  const command = program
    .command('route')
    .description('plan a route for each trip, and print them in input order')
    .argument('<map>', MAP_HELP)
    .argument('[trips]', 'a .scen, JSON, NDJSON or table file, or - for standard input')
    .option('--from <place>', "the start: x,y, longitude,latitude or a node's id", parsePlace)
    .option('--to <place>', 'the goal, written like the start', parsePlace)
    .option(
      '--to-any <places...>',
      'several goals, of which the cheapest is taken',
      (text, places: unknown[] = []) => [...places, parsePlace(text)],
    )
    .addOption(svgOption('the first 1,000 routes'))
    .addOption(formatOption('csv', 'geojson'))
    .addOption(queueOption())
    .addOption(columnOption())
    .addOption(closeOption())
    .action(route);
  addMapFlags(addTripFlags(addPoolFlags(command)));
}

async function route(mapPath: string, tripsPath: string | undefined, flags: RouteFlags): Promise<void> {
  const { from, to, toAny } = flags;
  if (!tripsPath && (from === undefined || (to ?? toAny) === undefined))
    throw inputError('give a file of trips, or --from and --to');
  const site = await Site.read(mapPath, flags, !tripsPath);
  const { map } = site;
  const defaults = site.tripIn({ ...tripDefaultsOf(flags), from, to, toAny } as TripFields<unknown>);
  const source = new TripSource(tripsPath ?? {}, flags);
  await source.measure();
  const batches = await openBatches(map, flags, source.expectedTrips);
  const printer = ROUTE_PRINTERS[flags.format](map.kind === 'graph' && map.columns.lengths.length > 0);
  const output = outputFor(flags);
  const summary = new RouteSummary();
  const hops = new LongHops(map);
  const drawn = { routes: [] as DrawnRoute[], names: [] as unknown[] };
  const sharesScreen = process.stdout.isTTY && flags.format !== 'text';
  const progress = sharesScreen ? undefined : startProgress('routes', source.likelyTotal);
  try {
    for await (const result of batches.routes(source.trips(site), defaults)) {
      const entry = source.take(result.index);
      summary.add(result, entry);
      hops.addRoute(result, entry.trip.id);
      if (flags.svg && drawn.routes.length < ROUTES_TO_DRAW) {
        drawn.routes.push(fromRouteLine(result));
        drawn.names.push(entry.trip.id);
      }
      const { index, ...rest } = site.lineOut(result);
      const behind = output.write(printer.line({ index, id: entry.trip.id, ...rest }));
      if (behind) await behind;
      if (summary.routes % ROUTES_PER_PROGRESS === 0) progress?.setTotal(source.likelyTotal ?? 0);
      progress?.update(summary.routes);
    }
    progress?.stop();
    output.write(printer.end());
  } catch (error) {
    progress?.stop();
    throw source.locate(error);
  } finally {
    output.flush();
    await batches.close();
  }
  if (flags.svg)
    await writePicture(flags.svg, map, {
      ...drawn,
      title: `${basename(mapPath)}: ${countOf(summary.routes, 'route')}`,
    });
  for (const line of [...summary.lines(), ...hops.lines(), ...site.creditLines()]) say(line);
  if (map.kind === 'graph' && summary.statuses.has('unreachable')) {
    const { islands = 1 } = (await import('../output/describe-map.js')).describeMap(map);
    if (islands > 1)
      say(`the map is in ${islands} islands, and no route leads from one to another; see wayfleet info`);
  }
  const failed = summary.statuses.get('failed');
  if (failed) throw new WayfleetError('worker-failed', `${countOf(failed, 'trip')} could not be planned`);
}
