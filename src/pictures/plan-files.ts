// A plan as the files that `wayfleet tour` writes. They stand here because the page has pictures.
import { checkFields } from '../core/checks.js';
import { checking } from '../core/errors.js';
import { itineraryOf } from '../formats/output/itinerary.js';
import { mapLegs } from '../formats/output/plan-line.js';
import { toRouteLine } from '../formats/output/route-line.js';
import { sheetsOf } from '../formats/output/sheets.js';
import type { ProblemEntry } from '../formats/types.js';
import type { Plan, TourProblem } from '../planner/tours/types.js';
import type { DrawableMap, DrawnRoute } from './types.js';

/** The options of `formatSheets` and `formatPage`. */
export interface PlanFileOptions {
  /** The map that the plan was made on, if there was one. */
  map?: DrawableMap | null | undefined;
  /** The heading. The plan's name by default. */
  name?: string | undefined;
}

function checkOptions(caller: string, options: PlanFileOptions): PlanFileOptions {
  checking('invalid-option', caller, () => checkFields(options, ['map', 'name']));
  return options;
}

/** A plan as the JSON text of VROOM's answer. `entry` is from `readProblems` or `parseProblems`, or `{ problem }`. */
export async function formatVroom(plan: Plan<DrawnRoute>, entry: Partial<ProblemEntry>): Promise<string> {
  const { vroomAnswer } = await import('../formats/vroom/output.js');
  return JSON.stringify(
    vroomAnswer({ name: 'plan', ...entry }, { name: 'plan', ...mapLegs(plan, toRouteLine) }),
  );
}

/** The drivers' sheets, as the bytes of an .xlsx file. */
export async function formatSheets(
  plan: Plan<DrawnRoute>,
  problem: TourProblem,
  options: PlanFileOptions = {},
): Promise<Uint8Array> {
  const itinerary = itineraryOf(mapLegs(plan, toRouteLine), problem, checkOptions('formatSheets', options));
  const { formatWorkbook } = await import('../formats/output/workbook-writer.js');
  return formatWorkbook(sheetsOf(itinerary));
}

/** A plan as one HTML page with a map, which works offline. */
export async function formatPage(
  plan: Plan<DrawnRoute>,
  problem: TourProblem,
  options: PlanFileOptions = {},
): Promise<string> {
  const { map = null, name } = checkOptions('formatPage', options);
  const { drawPage } = await import('./page/page.js');
  return drawPage(map, { plan, problem, title: name });
}
