import type { Arrays } from '../../../core/arrays.js';
import type { Steps } from '../../../core/steps.js';
import type { IndexRepair } from '../../index-work.js';
import { buildHierarchy } from '../../network/hierarchy/build.js';
import { repairHierarchy } from '../../network/hierarchy/repair.js';
import type { Hierarchy } from '../../network/hierarchy/types.js';
import type { Layout } from '../arrays/geometry.js';
import type { GridView } from '../arrays/grid-data.js';
import { CellNetwork } from './cell-network.js';
import { CUTTER_BYTES_PER_CELL, SeamCutter } from './seam-cutter.js';

const CELLS_PER_STEP = 10_000;

export function* buildGridHierarchy(
  layout: Layout,
  view: GridView,
  spare: Arrays,
): Steps<Hierarchy | undefined> {
  const cutterBytes = CUTTER_BYTES_PER_CELL * layout.cells;
  yield cutterBytes;
  const isMember = view.arrays.open.slice();
  for (const { left, top, right, bottom } of view.facts.doorways) {
    for (let y = top; y <= bottom; y++) isMember.fill(1, layout.cellAt(left, y), layout.cellAt(right, y) + 1);
  }
  const cells = new Int32Array(layout.cells);
  let count = 0;
  for (let cell = 0; cell < layout.cells; cell++) {
    if (isMember[cell] === 1) cells[count++] = cell;
    if (cell % CELLS_PER_STEP === 0) yield;
  }
  const network = new CellNetwork(layout, view, isMember);
  const cutter = new SeamCutter(layout, network);
  const members = cells.subarray(0, count);
  return yield* buildHierarchy(network, (piece) => cutter.cut(piece), {
    members,
    precision: view.facts.hasLayers ? 'rounded' : 'single',
    spare,
    cutterBytes,
  });
}

export function repairGridHierarchy(
  layout: Layout,
  view: GridView,
  { data, changes, touch }: IndexRepair<Hierarchy>,
): Steps<boolean> {
  const network = new CellNetwork(layout, view);
  return repairHierarchy(data, network, network.arcsAround(changes), touch);
}
