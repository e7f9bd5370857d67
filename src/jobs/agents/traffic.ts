import type { Steps } from '../../core/steps.js';
import { Budget, type StopRule } from '../../solvers/budget.js';
import { buildFloor, type FloorOrder } from '../../solvers/traffic/build-floor.js';
import type { Fleet } from '../../solvers/traffic/fleet.js';
import type { Floor } from '../../solvers/traffic/floor.js';
import { guideRobots } from '../../solvers/traffic/guidance.js';
import { Guide, ROBOTS_PER_BLOCK } from '../../solvers/traffic/guides.js';
import { Replanning } from '../../solvers/traffic/replanning.js';
import { Reservations } from '../../solvers/traffic/reservations.js';
import { Router } from '../../solvers/traffic/router.js';
import type { JobKind } from '../job-kind.js';

/** One time step. `floor` and `guides` are resources: a `Floor`, and the blocks of the robots' guides. */
export interface StepOrder {
  readonly floor: number;
  readonly guides: number;
  readonly fleet: Fleet;
  readonly rule: StopRule;
  readonly parts: number;
  readonly seed: number;
}

/** An item of a step's stage is one of its parts. */
export type TrafficStage = ({ stage: 'floor' } & FloorOrder) | ({ stage: 'guides' | 'plans' } & StepOrder);

/** A worker keeps these for as long as their resources are shared. */
const scratches = new WeakMap<Floor, { router: Router; reservations: Reservations }>();
const guideViews = new WeakMap<Int32Array[], Guide[]>();

export const job: JobKind<TrafficStage> = (order, searcher, resources) =>
  function* (input, start): Steps {
    if (order.stage === 'floor') {
      const graph = searcher().agentGraph?.(order.spare?.graph);
      const budget = new Budget({ iterations: Infinity, deadline: Infinity });
      return graph && (yield* buildFloor(graph, order, budget));
    }
    const floor = resources.get(order.floor) as Floor;
    const blocks = resources.get(order.guides) as Int32Array[];
    const scratch = scratches.get(floor) ?? {
      router: new Router(floor),
      reservations: new Reservations(floor),
    };
    const guides =
      guideViews.get(blocks) ??
      blocks.flatMap((block) =>
        Array.from({ length: ROBOTS_PER_BLOCK }, (_, index) => new Guide(block, index)),
      );
    scratches.set(floor, scratch);
    guideViews.set(blocks, guides);
    const part = { index: input[start], count: order.parts };
    const budget = new Budget(order.rule);
    if (order.stage === 'guides')
      return yield* guideRobots(floor, order.fleet, guides, scratch.router, part, budget);
    scratch.reservations.clear();
    return yield* new Replanning(floor, order.fleet, guides, scratch.reservations, part, order.seed).run(
      budget,
    );
  };
