import { type Arrays, allocate } from '../../../core/arrays.js';
import { asPart, type Steps } from '../../../core/steps.js';
import { Customization, measureCustomization } from './customization.js';
import { Dissection } from './dissection.js';
import { Fronts } from './fronts.js';
import type { Cutter, Hierarchy, Network } from './types.js';
import { Weights } from './weights.js';

export interface HierarchyOptions {
  /** The nodes to order, with all their neighbours. Every node, if left out. */
  readonly members?: Int32Array;
  /**
   * The least that weights are to hold. `single` halves the memory where the costs allow it, and `rounded` has room for
   * any fractions that edits may bring. Answers are then right to one part in ten million.
   */
  readonly precision?: 'single' | 'rounded' | 'double';
  /** The arrays of an outdated build, for their memory. */
  readonly spare?: Arrays;
  /** What the cutter holds. */
  readonly cutterBytes?: number;
}

/** The ways to store a weight, smallest first. */
const EXACT_SINGLE = { bytes: 4, hasResiduals: false };
const ROUNDED_SINGLE = { bytes: 5, hasResiduals: true };
const DOUBLE = { bytes: 8, hasResiduals: false };
/** An arc has a weight in each direction. */
const WEIGHTS_PER_ARC = 2;

const NODES_PER_STEP = 10_000;

function* everyNode({ nodes }: Network): Steps<Int32Array> {
  const all = new Int32Array(nodes);
  for (let node = 0; node < nodes; node++) {
    all[node] = node;
    if (node % NODES_PER_STEP === NODES_PER_STEP - 1) yield;
  }
  return all;
}

/** Yields the bytes that it needs before it takes them. Gives nothing for a map with no good cuts. */
export function* buildHierarchy(
  network: Network,
  cutter: Cutter,
  { members, precision = 'double', spare = {}, cutterBytes = 0 }: HierarchyOptions = {},
): Steps<Hierarchy | undefined> {
  let storage = { single: EXACT_SINGLE, rounded: ROUNDED_SINGLE, double: DOUBLE }[precision];
  yield cutterBytes + Dissection.leastBytes(network);
  const nodes = members ?? (yield* everyNode(network));
  const shape = yield* asPart(
    0,
    1 / 2,
    new Dissection(network, cutter, nodes, WEIGHTS_PER_ARC * storage.bytes, cutterBytes).run(spare),
  );
  if (!shape) return undefined;
  const fronts = new Fronts(shape);
  yield;
  const { stackLength } = measureCustomization(fronts);
  const shapeBytes = Object.values(shape).reduce((sum, array) => sum + array.byteLength, 0);
  const length = 2 * fronts.arcs;
  for (let weights: Hierarchy['weights'] | undefined; ; ) {
    yield shapeBytes + length * storage.bytes + 8 * stackLength;
    weights =
      storage === DOUBLE
        ? allocate(Float64Array, length, spare.weights)
        : (weights ?? allocate(Float32Array, length, spare.weights));
    const residuals = storage.hasResiduals
      ? allocate(Uint8Array, length, spare.residuals)
      : allocate(Uint8Array, 1);
    const metric = { weights, residuals };
    const shortfall = yield* asPart(
      1 / 2,
      1,
      new Customization(fronts, new Weights(metric), network, stackLength).run(),
    );
    if (!shortfall) return { ...shape, ...metric };
    storage = shortfall === 'range' ? DOUBLE : ROUNDED_SINGLE;
  }
}
