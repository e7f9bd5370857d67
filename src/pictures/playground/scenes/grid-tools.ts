import type { GridMap } from '../../../browser.js';
import type { SheetPoint } from '../../sheet.js';
import { say } from '../view/readouts.js';
import type { Drag } from '../view/viewport.js';
import { areaAround, brushesFor, startStroke, thingsIn } from './brush.js';
import type { Ends } from './ends.js';
import type { Scene, Stage } from './stage.js';
import type { Unit } from './units.js';

const USES: Record<string, string> = {
  wall: 'Drag to draw walls.',
  terrain: 'Drag to paint slow ground.',
  eraser: 'Drag to erase.',
  building: 'Click to put up a building, or to pull one down.',
};

export interface Tools extends Pick<Scene, 'controls' | 'grab' | 'click'> {
  /** What to do next with the tool in hand. */
  prompt(): string;
}

/** The ends, brushes and buildings of a grid. With `buildsFirst`, the wall is the tool in hand at the start. */
export function gridTools(
  stage: Stage,
  ends: Ends,
  unit: { readonly value: Unit },
  onEdit: () => Promise<void>,
  buildsFirst = false,
): Tools {
  const mapNow = (): GridMap => stage.map as GridMap;
  const brushes = brushesFor(mapNow());
  const [endsTool, builders] = [`start and ${ends.goalName}`, [...Object.keys(brushes), 'building']];
  const tool = stage.panel.choice(
    'Tool',
    buildsFirst ? [...builders, endsTool] : [endsTool, ...builders],
    onEdit,
  );
  const size = stage.panel.slider('Brush size', [1, 9], 3);

  const stroke = (start: SheetPoint): Drag =>
    startStroke(stage, brushes[tool.value], size.value, start, onEdit);

  function wouldSeal(area: readonly number[]): boolean {
    const { trip } = ends;
    const isJoined = (ifBlocked: (readonly number[])[]): boolean =>
      stage.planner.connected(trip?.from, trip?.to, { ifBlocked, profile: unit.value });
    return trip !== undefined && isJoined([]) && !isJoined([area]);
  }

  /** Or pulls down the one that is there. */
  function build(cell: number[]): void {
    const area = areaAround(mapNow(), cell, size.value);
    const standing = thingsIn(mapNow(), [cell]).at(-1);
    if (!area) return;
    if (standing === undefined && wouldSeal(area)) {
      // A search that is under way would overwrite the message.
      void onEdit().then(() => say(`Refused: this building would seal the ${ends.goalName}.`));
      return;
    }
    stage.remember();
    stage.edit([standing === undefined ? { add: { id: crypto.randomUUID(), area } } : { remove: standing }]);
    onEdit();
  }

  return {
    controls: [tool, size],
    prompt() {
      if (tool.value === endsTool) return ends.trip ? `Drag the start or the ${ends.goalName}.` : ends.prompt;
      const use = USES[tool.value] ?? `Drag to ${tool.value}.`;
      return ends.trip ? use : `${use} For a route, set Tool to "${endsTool}".`;
    },
    grab: (point) => (tool.value === endsTool ? ends.grab(point) : brushes[tool.value] && stroke(point)),
    click(point) {
      if (tool.value === endsTool) ends.click(point);
      else if (tool.value === 'building') build(stage.sheet.placeAt(point));
      else stroke(point)(point);
    },
  };
}
