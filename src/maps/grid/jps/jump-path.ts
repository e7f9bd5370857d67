import * as geometry from '../arrays/geometry.js';
import { costMask } from '../arrays/grid-data.js';
import type { Movement } from '../arrays/movement.js';
import type { SearchContext } from '../search/search-context.js';

const { magnitude } = geometry;

const NONE = -1;

/** Writes the path that the parent words of a `JumpSearch` give for `end`. */
export function writeJumpPath(
  { layout, state, pathBuilder, view }: SearchContext,
  movement: Movement,
  end: number,
): void {
  const { costs } = view.arrays;
  const mask = costMask(costs);
  const hasDiagonals = view.facts.moves === 8;
  pathBuilder.begin(end);
  for (let cell = end, word = state.parentOf(end); word !== NONE; word = state.parentOf(cell)) {
    if (word < NONE) {
      pathBuilder.backAlongLink(-2 - word, movement.linkCost(-2 - word, cell));
      cell = -2 - word;
      continue;
    }
    const cellCost = costs[cell & mask];
    cell = word >> 3;
    const x = layout.xOf(cell);
    const y = layout.yOf(cell);
    const across = magnitude(pathBuilder.x - x);
    const down = magnitude(pathBuilder.y - y);
    const rayLength = hasDiagonals ? magnitude(across - down) : down;
    if (rayLength > 0) pathBuilder.backAlong((word + 4) & 7, rayLength, cellCost);
    if (rayLength < across + down) pathBuilder.backTo(x, y, cellCost);
  }
}
