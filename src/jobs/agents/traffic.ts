import { Random } from '../../core/random.js';
import type { Steps } from '../../core/steps.js';
import { Budget, type StopRule } from '../../solvers/budget.js';
import type { Fleet } from '../../solvers/traffic/fleet.js';
import { buildFloor, type FloorOrder } from '../../solvers/traffic/floor/build-floor.js';
import type { Floor } from '../../solvers/traffic/floor/floor.js';
import { Guidance } from '../../solvers/traffic/guides/guidance.js';
import { type Guide, guidesIn } from '../../solvers/traffic/guides/guides.js';
import { Router } from '../../solvers/traffic/guides/router.js';
import { Choices } from '../../solvers/traffic/plans/choices.js';
import { PlanSet } from '../../solvers/traffic/plans/plan-set.js';
import { Region } from '../../solvers/traffic/plans/region.js';
import { Replanning } from '../../solvers/traffic/plans/replanning.js';
import { Reservations } from '../../solvers/traffic/plans/reservations.js';
import type { JobKind } from '../job-kind.js';

/** One stage of a time step. `floor` and `guides` are resources: a `Floor`, and the blocks of the robots' guides. */
export interface StepOrder {
  readonly stage: 'guides' | 'plans';
  readonly floor: number;
  readonly guides: number;
  readonly fleet: Fleet;
  readonly rule: StopRule;
  /** Each item is one of these. */
  readonly parts: number;
  readonly seed: number;
}

export type TrafficStage = ({ stage: 'floor' } & FloorOrder) | StepOrder;

/** A worker keeps these for as long as their resources are shared. */
const routers = new WeakMap<Floor, Router>();
const tables = new WeakMap<Floor, [Reservations, Choices]>();
const guideLists = new WeakMap<Int32Array[], Guide[]>();

function kept<Key extends object, Value>(store: WeakMap<Key, Value>, key: Key, make: () => Value): Value {
  if (!store.has(key)) store.set(key, make());
  return store.get(key) as Value;
}

export const job: JobKind<TrafficStage> = (order, searcher, resources) =>
  function* (input, start): Steps {
    if (order.stage === 'floor') {
      const graph = searcher().agentGraph?.(order.spare?.graph);
      return (
        graph && (yield* buildFloor(graph, order, new Budget({ iterations: Infinity, deadline: Infinity })))
      );
    }
    const { fleet, seed } = order;
    const budget = new Budget(order.rule);
    const floor = resources.get(order.floor) as Floor;
    const blocks = resources.get(order.guides) as Int32Array[];
    const guides = kept(guideLists, blocks, () => blocks.flatMap(guidesIn));
    const part = { index: input[start], count: order.parts };
    if (order.stage === 'guides')
      return yield* new Guidance(
        floor,
        fleet,
        guides,
        kept(routers, floor, () => new Router(floor)),
      ).run(part, budget);
    const [reservations, choices] = kept(tables, floor, () => [new Reservations(floor.graph), new Choices()]);
    const set = new PlanSet(floor, fleet, guides, new Region(floor, fleet, part), choices);
    const random = new Random(seed + 2 ** 32 * ((fleet.time * part.count + part.index) % 2 ** 20));
    return yield* new Replanning(set, reservations, random).run(budget);
  };
