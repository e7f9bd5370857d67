// VROOM's requests, as vroom-express takes them.
import { type Fields, isObject } from '../core/checks.js';
import { expected, inputError } from '../core/errors.js';
import { mapLegs } from '../formats/output/plan-line.js';
import { type AnyPath, toRouteLine } from '../formats/output/route-line.js';
import { parseJson } from '../formats/text.js';
import { parseVroom } from '../formats/vroom/input.js';
import { vroomAnswer } from '../formats/vroom/output.js';
import { checkFitsMap, startOf } from '../formats/vroom/request.js';
import type { Route } from '../jobs/types.js';
import type { Planner } from '../planner/planner.js';
import type { Plan, TourProblem } from '../planner/tours/types.js';
import type { Backend } from './backend.js';
import { checkPlaceCount, searchWithin } from './limits.js';

/** A vehicle counts as one place. It is told before the request is read, so that a refusal is quick. */
function placesIn({ jobs, shipments, vehicles }: Fields): number {
  const count = (list: unknown): number => (Array.isArray(list) ? list.length : 0);
  return count(jobs) + 2 * count(shipments) + count(vehicles);
}

export async function answerVroom(backend: Backend, body: string, signal: AbortSignal): Promise<object> {
  const { map, speed, limits } = backend;
  const json = parseJson(body);
  if (!isObject(json)) throw expected('the body', 'an object with vehicles and jobs', json);
  checkPlaceCount(placesIn(json), limits, 413);
  const entry = parseVroom(json, 'request');
  const given = entry.problem as TourProblem;
  const hasOwnCosts = Boolean(given.matrix ?? given.matrices);
  if (!hasOwnCosts && !map && speed === undefined)
    throw inputError('the request has no matrices, and the server has neither a map nor a speed');
  checkFitsMap(entry, map, speed);
  const problem = hasOwnCosts || speed === undefined ? given : { ...given, speed };
  const planner = (hasOwnCosts ? backend.solver : backend.planner) as Planner;
  const { rounds = [], vroom } = entry;
  const maxSearchMs = Math.min(limits.maxSearchMs, vroom?.timeLimitMs ?? Infinity);
  const plan = await backend.tours.pass(() =>
    vroom?.isCheck
      ? planner.evaluate(problem, rounds)
      : searchWithin({ ...limits, maxSearchMs }, signal, (options) =>
          planner.tour(problem, { ...options, ...startOf(entry) }),
        ),
  );
  return vroomAnswer({ ...entry, problem }, mapLegs(plan as Plan<Route<AnyPath>>, toRouteLine));
}
