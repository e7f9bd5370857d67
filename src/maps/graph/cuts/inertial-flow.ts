// Inertial flow (Schild and Sommer 2015): line the nodes up along an axis, and find the least cut between the two ends.
import type { Steps } from '../../../core/steps.js';
import { FarNodes } from './far-nodes.js';
import { INNER, inPortions, type Neighbours, NodeFlow, OUTSIDE, SINK, SOURCE } from './node-flow.js';

/** The share of a piece's nodes at each end of an axis. */
const END_SHARE = 0.3;
/** The ends are told from a sample of this many nodes. */
const SAMPLE = 128;
const AXES = 2;
/** A map with n nodes has no good cuts if one takes more than this many, and as many times √n. */
const MOST_CUT = { nodes: 48, perRoot: 4 };
/** A square mesh has cuts of √n nodes. Where positions give much worse, they may not follow the edges. */
const POOR_CUT_PER_ROOT = 1.5;

/** What the cutter's arrays take. */
export const CUTTER_BYTES_PER_NODE = 53;

interface Cut {
  readonly nodes: number[];
  /** Its size, for the pairs of nodes that it parts. Less is better. */
  readonly sparsity: number;
}

export class InertialFlow {
  private readonly neighbours: Neighbours;
  /** Each node's place in `positions`, which is missing unless every node has one. */
  private readonly places: Int32Array;
  private readonly positions: Float64Array | undefined;
  private readonly flow: NodeFlow;
  /** Where each node lies along the present axis. */
  private readonly keys: Float64Array;
  private readonly sample: Float64Array = new Float64Array(SAMPLE);
  private readonly mostCut: number;
  private farNodes: FarNodes | undefined;

  constructor(neighbours: Neighbours, places: Int32Array, positions: Float64Array | undefined) {
    const nodes = places.length;
    this.places = places;
    this.neighbours = neighbours;
    this.positions = positions;
    this.flow = new NodeFlow(neighbours, nodes);
    this.keys = new Float64Array(nodes);
    this.mostCut = MOST_CUT.nodes + MOST_CUT.perRoot * Math.sqrt(nodes);
  }

  /** Gives the whole piece if it has no good cut. */
  *cut(piece: Int32Array): Steps<ArrayLike<number>> {
    const { places, positions, keys } = this;
    const { roles } = this.flow;
    const hubs: number[] = [];
    yield* inPortions(piece, (nodes) => this.addHubs(nodes, hubs));
    if (hubs.length > 0) return hubs;
    let best: Cut | undefined;
    for (let axis = 0; positions && axis < AXES && best?.nodes.length !== 1; axis++) {
      yield* inPortions(piece, (nodes) => {
        for (let index = 0; index < nodes.length; index++)
          keys[nodes[index]] = positions[2 * places[nodes[index]] + axis];
      });
      best = yield* this.improve(best, piece);
    }
    const isPoor = !best || best.nodes.length > 2 + POOR_CUT_PER_ROOT * Math.sqrt(piece.length);
    for (let axis = 0; isPoor && axis < AXES && best?.nodes.length !== 1; axis++) {
      this.farNodes ??= new FarNodes(this.neighbours, roles);
      for (let index = 0; index < piece.length; index++) roles[piece[index]] = INNER;
      yield* this.farNodes.project(piece, axis === 0, keys);
      best = yield* this.improve(best, piece);
    }
    for (let index = 0; index < piece.length; index++) roles[piece[index]] = OUTSIDE;
    return best?.nodes ?? piece;
  }

  /** Nodes with more neighbours than any cut may have. They bring all others close, which hides the axes. */
  private addHubs(piece: Int32Array, hubs: number[]): void {
    const { starts } = this.neighbours;
    for (let index = 0; index < piece.length; index++)
      if (starts[piece[index] + 1] - starts[piece[index]] > this.mostCut) hubs.push(piece[index]);
  }

  /** The better of `best` and the cut across the present axis. */
  private *improve(best: Cut | undefined, piece: Int32Array): Steps<Cut | undefined> {
    const sources = yield* this.markEnds(piece);
    if (sources === 0) return best;
    // No cut parts more pairs than one that halves the piece.
    const most = best ? (best.sparsity * piece.length * piece.length) / 4 : this.mostCut;
    const nodes = yield* this.flow.cut(piece, most);
    if (!nodes) return best;
    const near = Math.min(sources + this.flow.reached, piece.length - 1);
    const sparsity = nodes.length / (near * (piece.length - near));
    return best && best.sparsity <= sparsity ? best : { nodes, sparsity };
  }

  /** Gives the number of sources, which is 0 if the axis does not tell the ends apart. */
  private *markEnds(piece: Int32Array): Steps<number> {
    const { keys } = this;
    const { roles } = this.flow;
    const sample = this.sample.subarray(0, Math.min(piece.length, SAMPLE));
    for (let index = 0; index < sample.length; index++)
      sample[index] = keys[piece[Math.floor((index * piece.length) / sample.length)]];
    sample.sort();
    const inward = Math.floor(END_SHARE * sample.length);
    const low = sample[inward];
    const high = sample[sample.length - 1 - inward];
    if (low === high) return 0;
    let sources = 0;
    yield* inPortions(piece, (nodes) => {
      for (let index = 0; index < nodes.length; index++) {
        const key = keys[nodes[index]];
        roles[nodes[index]] = key <= low ? SOURCE : key >= high ? SINK : INNER;
        if (key <= low) sources++;
      }
    });
    return sources;
  }
}
