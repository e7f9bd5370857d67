import type { DrawnRoute } from '../../types.js';
import { figure, say, showFigures } from '../view/readouts.js';
import { Ends } from './ends.js';
import { gridTools, type Tools } from './grid-tools.js';
import { searchControls } from './search-controls.js';
import type { Scene, Stage } from './stage.js';
import { unitChoice } from './units.js';

const SEARCHED = '#56b4e977';

export function routeScene(stage: Stage): Scene {
  const isGrid = stage.map.kind === 'grid';
  let route: DrawnRoute | undefined;

  const plan = stage.whenIdle(async () => {
    const { settings, remarks } = search.settle();
    const { trip } = ends;
    if (!trip) {
      route = undefined;
      showFigures({});
      return say(tools.prompt());
    }
    const began = performance.now();
    route = await stage.planner.route({ ...trip, ...settings, profile: unit.value, trace: true });
    const exactness =
      'exact' in route && route.exact ? 'This is the cheapest route.' : 'This route may not be the cheapest.';
    say([ends.refusalOf(route) ?? exactness, ...remarks].join(' '));
    showFigures({
      Cost: 'cost' in route ? stage.costText(route.cost) : '–',
      Searched: figure(route.expansions),
      Time: `${figure(performance.now() - began, 1)} ms`,
    });
  });

  const ends: Ends = new Ends(stage, plan);
  const unit = unitChoice(stage, plan);
  const search = searchControls(stage, plan);
  const tools: Tools = isGrid
    ? gridTools(stage, ends, unit, plan)
    : {
        controls: [],
        prompt: () => ends.prompt,
        grab: (point) => ends.grab(point),
        click: (point) => ends.click(point),
      };
  stage.setLegend([{ label: 'searched', colour: SEARCHED }]);
  plan();

  return {
    ...tools,
    refresh: plan,
    hint: `${isGrid ? 'With the tool "start and goal", click' : 'Click'} a start and a goal, then drag either. With Nearest, a goal out of reach gets a route that ends close by.`,
    controls: [...tools.controls, ...unit.controls, ...search.controls],
    draw(pen) {
      pen.squares(
        (route?.trace ?? []).map((place) => stage.pointOf(place)),
        SEARCHED,
        isGrid ? 1 : 7 / pen.scale,
      );
      stage.drawNodeNames(pen);
      ends.draw(pen, route);
    },
  };
}
