import type { Plan, Route } from '../../browser.js';
import { INK, PALETTE } from '../svg.js';
import { buttons, choice, figure, say, showFigures, slider } from './controls.js';
import type { Scene, Stage } from './stage.js';

const SCATTERED_STOPS = 20;
const MOST_TRIES = 2000;

export function toursScene(stage: Stage): Scene {
  let depot: number[] | undefined;
  let stops: number[][] = [];
  let plan: Plan<Route<{ points(): number[][] }>> | undefined;
  let solving = new AbortController();

  const solve = stage.whenIdle(async () => {
    if (!depot || stops.length === 0)
      return say(depot ? 'Now click to add stops.' : 'Click to place the depot.');
    solving = new AbortController();
    let improvements = 0;
    const show = (better: NonNullable<typeof plan>): void => {
      plan = better;
      showFigures({
        Cost: figure(better.cost, 2),
        Rounds: figure(better.rounds.length),
        Stops: figure(stops.length),
        Improvements: figure(improvements),
      });
      stage.redraw();
    };
    const onProgress = (better: Plan<never>): void => {
      improvements++;
      show(better);
    };
    say('Searching…');
    const problem = {
      vehicles: [{ start: depot, count: vehicles.value, capacity: capacity.value }],
      stops: stops.map((at) => ({ at, demand: 1 })),
    };
    const best = await stage.planner.tour(problem, {
      timeLimitMs: 1000 * seconds.value,
      signal: solving.signal,
      onProgress,
    });
    show(best);
    const reasons = [...new Set(best.unassigned.map(({ reason }) => reason))].join(', ');
    say(
      reasons
        ? `${best.unassigned.length} of the stops cannot be served (${reasons}).`
        : best.exact
          ? 'This is the best plan.'
          : 'This is the best plan found.',
    );
  });

  function restart(): void {
    plan = undefined;
    showFigures({});
    solving.abort();
    solve();
  }

  const randomPlace = (): number[] =>
    stage.sheet.placeAt([Math.random() * stage.sheet.width, Math.random() * stage.sheet.height]);

  function scatter(): void {
    const { map } = stage;
    const places = Array.from({ length: MOST_TRIES }, randomPlace).filter(
      (place) => map.kind !== 'grid' || map.costAt(place) < Infinity,
    );
    depot ??= places.pop();
    stops.push(...places.slice(0, SCATTERED_STOPS));
    restart();
  }

  function clear(): void {
    [depot, stops] = [undefined, []];
    restart();
  }

  const tool = choice('Tool', ['add a stop', 'move the depot']);
  const vehicles = slider('Vehicles', [1, 7], 4, restart);
  const capacity = slider('Stops each', [1, 100], 15, restart);
  const seconds = slider('Seconds', [0.5, 5, 0.5], 1.5, restart);
  restart();

  return {
    hint: 'Click a depot, then stops. Rounds are straight while the search runs, and follow the map once it ends.',
    controls: [
      tool,
      vehicles,
      capacity,
      seconds,
      buttons({ [`Scatter ${SCATTERED_STOPS} stops`]: scatter, Clear: clear }),
    ],
    click(point) {
      if (!depot || tool.value === 'move the depot') depot = stage.sheet.placeAt(point);
      else stops.push(stage.sheet.placeAt(point));
      restart();
    },
    draw(pen) {
      const rounds = plan?.rounds ?? [];
      const placesOf = (round: (typeof rounds)[number]): number[][] =>
        round.stops.map(({ id }) => stops[id as number]);
      for (const [index, round] of rounds.entries()) {
        const straight = [depot, ...placesOf(round), depot].map((place) => stage.pointOf(place));
        pen.lines(
          round.legs?.map((leg) => stage.lineOf(leg)) ?? [straight],
          PALETTE[index % PALETTE.length],
          3,
        );
      }
      for (const stop of stops) pen.badge(stage.pointOf(stop), plan ? '#b00020' : '#7b8491', plan ? '×' : '');
      for (const [index, round] of rounds.entries()) {
        for (const [order, place] of placesOf(round).entries())
          pen.badge(stage.pointOf(place), PALETTE[index % PALETTE.length], `${order + 1}`);
      }
      if (depot) pen.badge(stage.pointOf(depot), INK, 'D', true);
    },
  };
}
