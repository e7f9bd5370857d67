import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { cors } from 'hono/cors';
import { checkFields, checkList, checkWhole } from '../core/checks.js';
import { checking, expected, inputError, isInputError, show, WayfleetError } from '../core/errors.js';
import { parseSpeed } from '../core/units.js';
import type { AnyMap } from '../formats/types.js';
import { vroomFailure } from '../formats/vroom/output.js';
import { COST_UNITS } from '../maps/cost-units.js';
import type { GraphMap, GraphTypes } from '../maps/graph/model/graph-map.js';
import type { MapTypes } from '../maps/types.js';
import { createPlanner, createPool } from '../node.js';
import type { Backend } from './backend.js';
import { DEFAULT_LIMITS, Gate, type Limits, LONGEST_WAIT_MS, Refusal } from './limits.js';
import { answerOsrm } from './osrm/services.js';
import type { Handler, HandlerOptions } from './types.js';
import { answerVroom } from './vroom.js';

const OPTIONS = ['workers', 'memoryLimit', 'speed', 'origins', 'onError', ...Object.keys(DEFAULT_LIMITS)];
/** As nginx logs it. Nobody reads that answer. */
const CLIENT_LEFT = 499;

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

function refusalOf(error: unknown, request: Request, onError: (error: unknown) => void): Refusal {
  if (error instanceof Refusal) return error;
  if (isInputError(error)) return new Refusal('InvalidValue', error.message);
  if (request.signal.aborted) return new Refusal('Cancelled', 'the client has left', CLIENT_LEFT);
  if (error instanceof WayfleetError && error.code === 'closed')
    return new Refusal('Unavailable', 'the server is closing', 503);
  onError(error);
  return new Refusal('InternalError', 'the server failed to answer', 500);
}

function respond(body: object, status = 200): Response {
  const headers = {
    'Content-Type': 'application/json; charset=utf-8',
    ...(status === 503 && { 'Retry-After': '1' }),
  };
  return new Response(JSON.stringify(body), { status, headers });
}

function createApp(backend: Backend, origins: string[], onError: (error: unknown) => void): Hono {
  const { maxBodyBytes, maxRequests } = backend.limits;
  const requests = new Gate(maxRequests, 'requests');
  const allowsAll = origins.includes('*');
  const share = cors({ origin: allowsAll ? '*' : origins, allowMethods: ['GET', 'POST'] });
  const limitBody = bodyLimit({
    maxSize: maxBodyBytes,
    onError: () => {
      throw new Refusal('TooBig', `the body is larger than ${maxBodyBytes} bytes`, 413);
    },
  });
  return new Hono()
    .use(async (context, next) => {
      const origin = context.req.header('Origin');
      if (origin === undefined) return next();
      if (allowsAll || origins.includes(origin)) return share(context, next);
      // Without this a page could not read the answer, but could still set the server to work.
      if (!origin.endsWith(`://${new URL(context.req.url).host}`))
        throw new Refusal('Forbidden', `pages from ${show(origin)} may not call this server`, 403);
      return next();
    })
    .get('/health', () => respond({ status: 'ok' }))
    .use((_, next) => requests.pass(next))
    .post('/', limitBody, async ({ req }) =>
      respond(await answerVroom(backend, await req.text(), req.raw.signal)),
    )
    .get('*', async ({ req }) => respond(await answerOsrm(backend, req.raw)))
    .notFound(({ req }) => {
      throw new Refusal('InvalidUrl', `there is no service for ${req.method} ${show(req.path)}`, 404);
    })
    .onError((error, { req }) => {
      const { code, message, status } = refusalOf(error, req.raw, onError);
      return respond(req.method === 'POST' ? vroomFailure(message, status < 500) : { code, message }, status);
    });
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
    return Object.assign(async (request: Request) => app.fetch(request), {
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
