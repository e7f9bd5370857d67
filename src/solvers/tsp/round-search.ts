import type { Random } from '../../core/random.js';
import type { Steps } from '../../core/steps.js';
import { drawAllowance } from '../annealing.js';
import type { Budget } from '../budget.js';
import { ArrayTour } from './array-tour.js';
import { Circuit } from './circuit.js';
import type { Distances } from './distances.js';
import { greedyOrder } from './greedy-start.js';
import type { Trek } from './held-karp.js';
import { LinKernighan } from './lin-kernighan.js';

const MOST_CHAINS_PER_CHECK = 50;
/** A chain may reverse half of the tour many times, so a long tour gets fewer between looks at the clock. */
const NODES_PER_CHECK = 100_000;
const WALK_STEPS = 30;
/** A kick may make the tour longer by about this share of its mean edge at first, and by nothing at the end. */
const LENIENCE = 0.8;

/**
 * Chained Lin-Kernighan search: kick the tour with a double bridge among nearby nodes, mend it with chains,
 * and keep the result unless it is worse. It yields better orders as it finds them, and returns nothing
 * if the budget gives up before the first. `isEnough` may end it early, and hears how many kicks in a row have gained nothing.
 */
export function* searchRound<Report>(
  distances: Distances,
  trek: Trek,
  budget: Budget,
  random: Random,
  report: (stops: number[]) => Report,
  isEnough: (cost: number, gapCost: number, idleKicks: number) => boolean,
): Steps<Report | undefined> {
  const first = yield* budget.unlessLate(firstTour(distances, trek));
  if (!first) return undefined;
  const { circuit, tour } = first;
  const chainsPerCheck = Math.min(MOST_CHAINS_PER_CHECK, Math.ceil(NODES_PER_CHECK / circuit.size));
  const { order } = tour;
  const edgeAfter = (node: number): number =>
    circuit.ties[node] === tour.beside(node, 1) ? 0 : circuit.cost(node, tour.beside(node, 1));
  let cost = order.reduce((sum, node) => sum + edgeAfter(node), 0);
  const usualEdge =
    order.reduce((sum, node) => sum + (edgeAfter(node) < circuit.gapCost ? edgeAfter(node) : 0), 0) /
    order.length;
  const leastGain = Math.max(1e-9 * usualEdge, circuit.gapCost < Infinity ? 1e-14 * circuit.gapCost : 0);
  const search = new LinKernighan(circuit, tour, leastGain);
  function* mend(): Steps<void> {
    while (search.pendingCount > 0 && !budget.isLate) {
      cost -= search.improve(chainsPerCheck);
      if (budget.shouldPause()) yield;
    }
  }
  for (const node of order) search.wake(node);
  yield* mend();
  // The best order is copied only when the tour leaves it for a worse one.
  const best: { cost: number; order?: Int32Array; isReported?: boolean } = { cost };
  const bestStops = (): number[] => circuit.stopsOf(best.order ?? order);
  let idleKicks = 0;
  while (budget.spend() && !isEnough(best.cost, circuit.gapCost, idleKicks)) {
    if (!best.isReported && budget.shouldReport()) {
      best.isReported = true;
      yield report(bestStops());
    }
    const before = cost;
    tour.changes = 0;
    // While a way is missing, the kicks go where it is.
    const gap = cost >= circuit.gapCost ? order.filter((node) => edgeAfter(node) >= circuit.gapCost) : [];
    cost += kick(circuit, tour, search, random, random.pick(gap.length > 0 ? gap : order));
    yield* mend();
    idleKicks = cost < best.cost - leastGain ? 0 : idleKicks + 1;
    const allowance = drawAllowance(LENIENCE * usualEdge * (1 - budget.shareSpent), random);
    if (cost > before + allowance) {
      tour.undoTo(0);
      cost = before;
    } else if (cost < best.cost) Object.assign(best, { cost, order: undefined, isReported: false });
    else if (cost > best.cost) best.order ??= tour.earlierOrder();
  }
  return report(bestStops());
}

function* firstTour(distances: Distances, trek: Trek): Steps<{ circuit: Circuit; tour: ArrayTour }> {
  const circuit = new Circuit(
    distances,
    trek,
    yield* distances.isSymmetric([trek.start, trek.end, ...trek.stops]),
  );
  yield* circuit.chooseCandidates();
  return { circuit, tour: new ArrayTour(yield* greedyOrder(circuit)) };
}

/** Cuts four edges near `origin`, puts the three stretches between them in reverse order, and returns the loss. */
function kick(
  circuit: Circuit,
  tour: ArrayTour,
  search: LinKernighan,
  random: Random,
  origin: number,
): number {
  const { starts, candidates, ties } = circuit;
  const cuts: number[] = [];
  for (let node = origin, tries = 0; cuts.length < 4; tries++) {
    const cut = ties[node] === tour.beside(node, 1) ? ties[node] : node;
    if (!cuts.includes(cut)) cuts.push(cut);
    for (let step = 0; step < WALK_STEPS; step++) {
      const count = starts[node + 1] - starts[node];
      node =
        count === 0 || tries > 20
          ? random.below(circuit.size)
          : candidates[starts[node] + random.below(count)];
      if (circuit.isDoubled && random.below(2) === 0) node ^= 1;
    }
  }
  const lasts = cuts.sort((first, second) => tour.positions[first] - tour.positions[second]);
  const firsts = lasts.map((node) => tour.beside(node, 1));
  let loss = 0;
  for (const [index, last] of lasts.entries()) {
    loss += circuit.cost(last, firsts[(index + 2) % 4]) - circuit.cost(last, firsts[index]);
    search.wake(last);
    search.wake(firsts[index]);
  }
  // Turning each of the four stretches round in place gives the same tour, read backward.
  for (let index = 0, before = lasts[0]; index < 4; before = firsts[index++]) {
    tour.reverse(before, firsts[index], lasts[(index + 1) % 4]);
  }
  return loss;
}
