import { type Arrays, allocate } from '../../../core/arrays.js';
import type { Steps } from '../../../core/steps.js';
import { flatten, join } from '../../../core/structures/disjoint-sets.js';
import { type CostChange, indexIn, staleIndexIn } from '../../index-definition.js';
import type { IndexRepair } from '../../index-work.js';
import type { GraphView } from '../arrays/network.js';
import { COMPONENT_INDEX, type Components } from './definitions.js';

const EDGES_PER_STEP = 5000;
const NODES_PER_STEP = 30_000;

/** It takes every edge as two-way. */
export function* buildComponents(
  { arrays: { ends, edgeCosts }, facts }: GraphView,
  spare: Arrays,
): Steps<Components> {
  const labels = allocate(Int32Array, facts.nodes, spare.labels);
  for (let node = 0; node < facts.nodes; node++) labels[node] = node;
  for (let edge = 0; edge < edgeCosts.length; edge++) {
    if (edgeCosts[edge] < Infinity) join(labels, ends[2 * edge], ends[2 * edge + 1]);
    if (edge % EDGES_PER_STEP === 0) yield;
  }
  flatten(labels, 0, facts.nodes);
  return { labels };
}

/** Whether an edge is open now, and runs between two islands. */
function joinsIslands(labels: Int32Array, ends: Int32Array, { key: edge, after }: CostChange): boolean {
  return after < Infinity && labels[ends[2 * edge]] !== labels[ends[2 * edge + 1]];
}

/** Labels that point straight at their roots are a union-find, so the build carries on from them. */
export function* repairComponents(
  { arrays: { ends } }: GraphView,
  { data: { labels }, changes, touch }: IndexRepair<Components>,
): Steps<boolean> {
  const bridges = changes.filter((change) => joinsIslands(labels, ends, change));
  if (bridges.length === 0) return true;
  // An island's label is its lowest node, so no node below these labels changes.
  let first = labels.length;
  for (const { key: edge } of bridges)
    first = Math.min(first, labels[ends[2 * edge]], labels[ends[2 * edge + 1]]);
  touch('labels', first, labels.length);
  for (const { key: edge } of bridges) join(labels, ends[2 * edge], ends[2 * edge + 1]);
  for (let start = first; start < labels.length; start += NODES_PER_STEP) {
    flatten(labels, start, Math.min(start + NODES_PER_STEP, labels.length));
    yield;
  }
  return true;
}

/** Labels that await repair still serve, unless an opened edge joins two islands. */
export function labelsIn(view: GraphView): Int32Array | undefined {
  const stale = staleIndexIn(view, COMPONENT_INDEX);
  if (!stale) return indexIn(view, COMPONENT_INDEX)?.labels;
  const { labels } = stale.data;
  return stale.changes.some((change) => joinsIslands(labels, view.arrays.ends, change)) ? undefined : labels;
}
