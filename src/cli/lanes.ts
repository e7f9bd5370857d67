import type { Command } from 'commander';
import { checkFinite } from '../core/checks.js';
import { inputError } from '../core/errors.js';
import type { AnyMap } from '../formats/types.js';
import { graph } from '../maps/graph/model/graph.js';
import type { GraphMap } from '../maps/graph/model/graph-map.js';
import type { GridMap } from '../maps/grid/model/grid-map.js';
import { checkCell } from '../maps/grid/model/placement.js';
import type { Cell } from '../maps/grid/types.js';
import { addMapFlags, columnOption, parseNumber, profileOption } from './flags/options.js';
import { formatNumber } from './output/terminal.js';
import { closeOption } from './read-map.js';

/**
 * How near two agents come in mid-step, in cell sides. Without diagonals, it is when one follows another round a
 * corner. With them, it is when one leaves on a diagonal as another steps in from beside it.
 */
const CLOSEST_PASS = { straight: Math.SQRT1_2, diagonal: 1 / Math.sqrt(5) };
const ROUNDING = 1e-9;

export interface FloorFlags {
  radius?: number;
  spacing?: number;
  profile?: string;
}

/** The flags that say where robots may drive. */
export function addFloorFlags(command: Command): Command {
  return addMapFlags(
    command
      .option('--spacing <distance>', 'on a grid, keep to lanes this far apart', parseNumber)
      .addOption(profileOption().conflicts('spacing'))
      .addOption(columnOption())
      .addOption(closeOption()),
  );
}

/** The lanes that robots of this radius must keep to, if any. Refuses whatever would let two of them touch. */
export function lanesFor(
  map: AnyMap,
  { radius = 0, spacing }: FloorFlags,
  nameOf: (cell: Cell) => string,
): Lanes | undefined {
  if (spacing === undefined && radius === 0) return undefined;
  if (map.kind !== 'grid' || map.rules.moves === 6)
    throw inputError('--spacing needs a grid of square cells');
  const side = Math.min(...map.placement.cellSize);
  const needed = (2 * radius) / CLOSEST_PASS.straight;
  const advice = `--spacing ${Number((side * Math.ceil(needed / side - ROUNDING)).toPrecision(12))}`;
  const touch = `robots of radius ${radius} would touch each other`;
  const hasPassages = map.rules.barriers.length + map.rules.links.length > 0;
  if (spacing !== undefined) {
    if (hasPassages) throw inputError('--spacing does not apply to a grid with barriers or links');
    const lanes = new Lanes(map, checkFinite(spacing, '--spacing', 0), nameOf);
    if (lanes.spacing + ROUNDING < needed)
      throw inputError(`${touch} on lanes ${spacing} apart; use ${advice}`);
    return lanes;
  }
  if (2 * radius <= side * CLOSEST_PASS[map.rules.moves === 4 ? 'straight' : 'diagonal']) return undefined;
  if (needed <= side) throw inputError(`${touch} on diagonal steps; add --moves 4`);
  const remedy = hasPassages
    ? `use --moves 4 on a map with cells of at least ${formatNumber(needed + 0.005, 2)}`
    : `add ${advice} to plan on lanes that far apart, from and to the crossings nearest to each start and goal`;
  throw inputError(`${touch} on cells of ${side}; ${remedy}`);
}

/** Every so many rows and columns of a grid, as a graph whose nodes are their open crossings. */
class Lanes {
  readonly graph: GraphMap;
  /** In the world's units. */
  readonly spacing: number;
  private readonly map: GridMap;
  /** The cells from one lane to the next, along x and y. */
  private readonly strides: number[];
  private readonly nameOf: (cell: Cell) => string;
  private readonly cells: Map<string, Cell> = new Map();

  /** `nameOf` gives the ids of the nodes, which the planner's complaints repeat. */
  constructor(map: GridMap, spacing: number, nameOf: (cell: Cell) => string) {
    const { cellSize, firstX, firstY } = map.placement;
    this.map = map;
    this.nameOf = nameOf;
    this.strides = cellSize.map((side) => Math.max(1, Math.ceil(spacing / side - ROUNDING)));
    const [across, down] = this.strides;
    this.spacing = Math.min(across * cellSize[0], down * cellSize[1]);
    const edges: { from: string; to: string }[] = [];
    for (let y = firstY + (down >> 1); y < firstY + map.height; y += down) {
      for (let x = firstX + (across >> 1); x < firstX + map.width; x += across) {
        for (const next of [[x + across, y] as Cell, [x, y + down] as Cell])
          if (this.isClear([x, y], next)) edges.push({ from: this.add([x, y]), to: this.add(next) });
      }
    }
    this.graph = graph({ edges });
  }

  /** The nearest crossing that can be driven to in a straight line, of the sixteen around a cell. */
  nodeNear(place: unknown, field: string): string {
    const cell = checkCell(place, field);
    const { cellSize, firstX, firstY } = this.map.placement;
    if (this.map.costAt(cell) === Infinity)
      throw inputError(`${field}: this is on or too near a wall, or off the map`);
    const [columns, rows] = [firstX, firstY].map((first, axis) => {
      const stride = this.strides[axis];
      const offset = first + (stride >> 1);
      return [-1, 0, 1, 2].map(
        (lane) => offset + stride * (Math.floor((cell[axis] - offset) / stride) + lane),
      );
    });
    const gapTo = ([x, y]: Cell): number => {
      const [across, down] = [(x - cell[0]) * cellSize[0], (y - cell[1]) * cellSize[1]];
      return across * across + down * down;
    };
    const nearest = rows
      .flatMap((y) => columns.map((x): Cell => [x, y]))
      .sort((first, second) => gapTo(first) - gapTo(second))
      .find((crossing) => this.cells.has(this.nameOf(crossing)) && this.isClear(cell, crossing));
    if (!nearest) throw inputError(`${field}: no lane passes near it`);
    return this.nameOf(nearest);
  }

  cellOf(node: unknown): Cell {
    return this.cells.get(node as string) as Cell;
  }

  private add(cell: Cell): string {
    const name = this.nameOf(cell);
    this.cells.set(name, cell);
    return name;
  }

  private isClear([x, y]: Readonly<Cell>, [toX, toY]: Cell): boolean {
    const samples = 2 * (Math.abs(toX - x) + Math.abs(toY - y)) + 1;
    for (let sample = 0; sample <= samples; sample++) {
      const cell = [x + ((toX - x) * sample) / samples, y + ((toY - y) * sample) / samples].map(Math.round);
      if (this.map.costAt(cell) === Infinity) return false;
    }
    return true;
  }
}
