import { inputError, isInputError, locate, messageOf } from '../../core/errors.js';
import { fileAt, nameOf } from '../../formats/files.js';
import { FLEET_TABLE, FleetTable } from '../../formats/fleets/fleet-table.js';
import { metresOf } from '../../formats/output/measures.js';
import type { StopReading } from '../../formats/problems/entries.js';
import { problemsIn } from '../../formats/problems/problems.js';
import { STOP_TABLE } from '../../formats/problems/stop-table.js';
import { withEncoding } from '../../formats/source.js';
import { isTable } from '../../formats/tables/table.js';
import { fieldNamed, SET_ASIDE } from '../../formats/tables/table-header.js';
import { ALSO } from '../../formats/tables/unusable-columns.js';
import type { AnyMap, ColumnChoices } from '../../formats/types.js';
import { COST_UNITS } from '../../maps/cost-units.js';
import type { Skill, TourProblem } from '../../planner/tours/types.js';
import { type FleetFlags, isByClock } from './fleet-flags.js';
import { columnsOf, type TableFlags } from './options.js';

const PREFIX = /^fleet\./;
const STOP_FIELDS = [...STOP_TABLE.required.flat(), ...STOP_TABLE.optional];

/** A `--column` is the fleet's if it says so, or if only vehicles have its field. Both may set a column aside. */
export function columnsByTable(flags: TableFlags & FleetFlags): Record<'orders' | 'fleet', ColumnChoices> {
  const tables: Record<'orders' | 'fleet', Record<string, string[]>> = { orders: {}, fleet: {} };
  for (const [key, headers] of Object.entries(columnsOf(flags))) {
    const isFleets =
      flags.fleet !== undefined &&
      (PREFIX.test(key) || (fieldNamed(key, FLEET_TABLE.optional) && !fieldNamed(key, STOP_FIELDS)));
    const field = isFleets ? key.replace(PREFIX, '') : key;
    const takers = fieldNamed(key, SET_ASIDE)
      ? Object.values(tables)
      : [isFleets ? tables.fleet : tables.orders];
    for (const table of takers)
      table[field] = [Object.hasOwn(table, field) ? table[field] : [], headers].flat();
  }
  return tables;
}

export async function readFleet(
  flags: TableFlags & FleetFlags,
  map: AnyMap | undefined,
  notes: string[],
): Promise<FleetTable | undefined> {
  const { fleet: path, depot } = flags;
  if (path === undefined) return undefined;
  return FleetTable.read(withEncoding(fileAt(path), flags), {
    columns: columnsByTable(flags).fleet,
    hasDepot: depot !== undefined,
    hasProfile: flags.profile !== undefined,
    map,
    onNote: (note) => notes.push(`${nameOf(path)}: ${note}`),
  });
}

/** The fleet's error with those of the orders' files, so that one run names the faults of both. */
export async function withOrderErrors(
  error: unknown,
  paths: readonly string[],
  flags: TableFlags & FleetFlags,
): Promise<unknown> {
  if (!isInputError(error)) return error;
  const options = { columns: columnsByTable(flags).orders, encoding: flags.encoding };
  const errors: unknown[] = [error];
  for (const source of paths.map(fileAt).filter(isTable))
    await problemsIn(source, options).then(
      ([first, second]) =>
        first?.error && !second && errors.push(locate(first.error, 'invalid-problem', source.name)),
      (other) => errors.push(other),
    );
  return errors.length > 1 ? inputError(errors.map(messageOf).join(ALSO)) : error;
}

/** Two spreadsheets seldom agree on capitals, so a vehicle gets each of its skills as the orders spell it. */
function spellingsIn({ stops, shipments }: TourProblem): (skill: Skill) => Skill[] {
  const asked = [...new Set([stops, shipments].flat().flatMap((order) => order?.skills ?? []))];
  const plain = (skill: Skill): string =>
    String(skill)
      .toLowerCase()
      .replace(/[\s_-]+/g, '');
  return (skill) => [skill, ...asked.filter((other) => other !== skill && plain(other) === plain(skill))];
}

/** The problem with the table's vehicles in place of its own. */
export function withFleet(
  given: TourProblem,
  fleet: FleetTable,
  flags: FleetFlags,
  reading: StopReading | undefined,
  map: AnyMap | undefined,
): TourProblem {
  const { depot, ...rest } = given;
  const metres = metresOf(given, map);
  const units = {
    byClock: fleet.byClock || isByClock(given, flags, reading),
    metres,
    pricedMetres:
      map?.kind === 'graph' ? map.rules.costUnit && COST_UNITS[map.rules.costUnit].metres : metres,
  };
  const spellingsOf = spellingsIn(given);
  const vehicles = fleet
    .vehicles(units, reading?.loads, depot)
    .map((vehicle) =>
      vehicle.skills ? { ...vehicle, skills: vehicle.skills.flatMap(spellingsOf) } : vehicle,
    );
  return { ...rest, vehicles };
}
