import { limitRequestBody } from 'srvx/body-limit';
import { isInputError, show, WayfleetError } from '../core/errors.js';
import { vroomFailure } from '../formats/vroom/output.js';
import type { Backend } from './backend.js';
import { Gate, Refusal } from './limits.js';
import { answerOsrm } from './osrm/services.js';
import { answerVroom } from './vroom.js';

type Answer = (request: Request) => Promise<Response>;

/** As nginx logs it. Nobody reads that answer. */
const CLIENT_LEFT = 499;

function refusalOf(error: unknown, request: Request, onError: (error: unknown) => void): Refusal {
  if (error instanceof Refusal) return error;
  if (isInputError(error)) return new Refusal('InvalidValue', error.message);
  if (request.signal.aborted) return new Refusal('Cancelled', 'the client has left', CLIENT_LEFT);
  if (error instanceof WayfleetError && error.code === 'closed')
    return new Refusal('Unavailable', 'the server is closing', 503);
  onError(error);
  return new Refusal('InternalError', 'the server failed to answer', 500);
}

/** The headers that let a page read the answer. */
function sharingHeaders({ headers, url }: Request, origins: readonly string[]): Record<string, string> {
  const origin = headers.get('Origin');
  if (origin === null) return {};
  if (origins.includes('*')) return { 'Access-Control-Allow-Origin': '*' };
  if (origins.includes(origin)) return { 'Access-Control-Allow-Origin': origin, Vary: 'Origin' };
  if (origin.endsWith(`://${new URL(url).host}`)) return {};
  // Without this a page could not read the answer, but could still set the server to work.
  throw new Refusal('Forbidden', `pages from ${show(origin)} may not call this server`, 403);
}

function preflight({ headers }: Request, sharing: Record<string, string>): Response {
  const asked = headers.get('Access-Control-Request-Headers');
  return new Response(null, {
    status: 204,
    headers: {
      ...sharing,
      'Access-Control-Allow-Methods': 'GET,POST',
      ...(asked && { 'Access-Control-Allow-Headers': asked, Vary: 'Origin, Access-Control-Request-Headers' }),
    },
  });
}

function bodyOf(request: Request, mostBytes: number): Promise<string> {
  const createError = (): Refusal => new Refusal('TooBig', `the body is larger than ${mostBytes} bytes`, 413);
  return limitRequestBody(request, mostBytes, { createError }).text();
}

/** Passes each request to its service, and turns every failure into that service's kind of answer. */
export function createApp(
  backend: Backend,
  origins: readonly string[],
  onError: (error: unknown) => void,
): Answer {
  const requests = new Gate(backend.limits.maxRequests, 'requests');

  async function answer(request: Request): Promise<object> {
    const { method, signal } = request;
    const { pathname } = new URL(request.url);
    const isReading = method === 'GET' || method === 'HEAD';
    if (isReading && pathname === '/health') return { status: 'ok' };
    return requests.pass(async () => {
      if (isReading) return answerOsrm(backend, request);
      if (method === 'POST' && pathname === '/')
        return answerVroom(backend, await bodyOf(request, backend.limits.maxBodyBytes), signal);
      throw new Refusal('InvalidUrl', `there is no service for ${method} ${show(pathname)}`, 404);
    });
  }

  return async (request) => {
    let sharing: Record<string, string> = {};
    const respond = (body: object, status = 200): Response =>
      new Response(request.method === 'HEAD' ? null : JSON.stringify(body), {
        status,
        headers: {
          ...sharing,
          'Content-Type': 'application/json; charset=utf-8',
          ...(status === 503 && { 'Retry-After': '1' }),
          // The rest of a refused body is not read, and would stand before the connection's next request.
          ...(status === 413 && { Connection: 'close' }),
        },
      });
    try {
      sharing = sharingHeaders(request, origins);
      if (request.method === 'OPTIONS' && 'Access-Control-Allow-Origin' in sharing)
        return preflight(request, sharing);
      return respond(await answer(request));
    } catch (error) {
      const { code, message, status } = refusalOf(error, request, onError);
      return respond(
        request.method === 'POST' ? vroomFailure(message, status < 500) : { code, message },
        status,
      );
    }
  };
}
