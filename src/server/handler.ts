import { checkFields, checkList, checkWhole } from '../core/checks.js';
import { checking, expected, inputError } from '../core/errors.js';
import { parseSpeed } from '../core/units.js';
import type { AnyMap } from '../formats/types.js';
import { COST_UNITS } from '../maps/cost-units.js';
import type { GraphMap, GraphTypes } from '../maps/graph/model/graph-map.js';
import type { MapTypes } from '../maps/types.js';
import { createPlanner, createPool } from '../node.js';
import { createApp } from './app.js';
import type { Backend } from './backend.js';
import { DEFAULT_LIMITS, Gate, type Limits, LONGEST_WAIT_MS } from './limits.js';
import type { Handler, HandlerOptions } from './types.js';

const OPTIONS = ['workers', 'memoryLimit', 'speed', 'origins', 'onError', ...Object.keys(DEFAULT_LIMITS)];

function limitsOf(options: HandlerOptions): Limits {
  const entries = Object.entries(DEFAULT_LIMITS).map(([name, usual]) => [
    name,
    checkWhole(
      options[name as keyof Limits] ?? usual,
      name,
      1,
      name === 'maxSearchMs' ? LONGEST_WAIT_MS : Infinity,
    ),
  ]);
  return Object.fromEntries(entries);
}

function checkOrigin(origin: unknown): string {
  if (
    typeof origin === 'string' &&
    (origin === '*' || (URL.canParse(origin) && new URL(origin).origin === origin))
  )
    return origin;
  throw expected('origins', 'an origin such as https://example.com, with no path, or *', origin);
}

function checkMap(map: AnyMap | null): GraphMap | undefined {
  if (map === null) return undefined;
  if (map?.kind === 'graph' && map.rules.geographic) return map;
  throw inputError('the server needs a map of streets in longitude and latitude, or no map');
}

function unitsOf(map: GraphMap | undefined, speed: string | undefined): Backend['units'] {
  // A geographic graph that says nothing else has its edges' lengths for costs.
  const { seconds, metres } = COST_UNITS[map?.rules.costUnit ?? 'metres'];
  if (speed === undefined) {
    if (map && !seconds)
      throw inputError("the map's costs are not times, so it needs a speed, such as 30km/h");
    return { seconds, metres };
  }
  if (!metres) throw inputError("speed: the map's costs are times already");
  return { metres, seconds: metres / parseSpeed(speed, 'speed') };
}

/** A handler for the requests of OSRM's and VROOM's clients. Without a map it answers only VROOM's. */
export async function createHandler(map: AnyMap | null, options: HandlerOptions = {}): Promise<Handler> {
  const { origins, ...settings } = checking('invalid-option', 'server', () => {
    checkFields(options, OPTIONS);
    const streets = checkMap(map);
    return {
      map: streets,
      speed: options.speed,
      units: unitsOf(streets, options.speed),
      limits: limitsOf(options),
      origins: checkList(options.origins ?? [], 'origins').map(checkOrigin),
    };
  });
  const pool = createPool({ workers: options.workers });
  try {
    const solver = await createPlanner<MapTypes>(null, { pool });
    const planner = await createPlanner<GraphTypes>(settings.map ?? null, {
      pool,
      memoryLimit: options.memoryLimit,
    });
    const backend = { ...settings, planner, solver, tours: new Gate(settings.limits.maxTours, 'tours') };
    const app = createApp(backend, origins, options.onError ?? console.error);
    return Object.assign(app, {
      prepared: () => planner.prepared({ for: [{}] }),
      stats: () => planner.stats(),
      async close() {
        await Promise.all([planner.close(), solver.close()]);
        await pool.close();
      },
    });
  } catch (error) {
    await pool.close();
    throw error;
  }
}
