import type { Plan, TourRound, Unassigned } from '../../../browser.js';
import { Random } from '../../../core/random.js';
import { REASONS } from '../../../formats/output/reasons.js';
import { colourOf, INK } from '../../svg.js';
import type { DrawnRoute } from '../../types.js';
import { buttons } from '../view/controls.js';
import type { Pen } from '../view/pen.js';
import { figure, say, showFigures } from '../view/readouts.js';
import type { Place, Places } from '../work/work.js';
import { randomStops } from './scatter.js';
import type { Scene, Stage } from './stage.js';
import { unitChoice } from './units.js';

const SCATTERED_STOPS = 20;

interface Mark {
  readonly sign: string;
  readonly colour: string;
  readonly label: string;
  readonly cause: string;
}

/** The stops here have no windows or skills, so a stop that can be reached lacks only a vehicle. */
const MARKS: Record<'unreachable' | 'full', Mark> = {
  unreachable: { sign: '×', colour: '#b00020', label: 'out of reach', cause: REASONS.unreachable },
  full: {
    sign: '!',
    colour: '#6b4fa0',
    label: 'no room',
    cause: 'The vehicles are full: add one, or give each more stops.',
  },
};

function markOf({ reason }: Unassigned): Mark {
  return reason === 'unreachable' ? MARKS.unreachable : MARKS.full;
}

function verdictOn({ unassigned, rounds, exact }: Plan): string {
  if (unassigned.length === 0) return exact ? 'This is the best plan.' : 'This is the best plan found.';
  const marks = unassigned.map(markOf);
  if (rounds.length === 0 && !marks.includes(MARKS.full))
    return 'No stop can be reached from the depot. Is it sealed off?';
  const causes = Array.from(
    new Set(marks),
    (mark) => `${marks.filter((other) => other === mark).length} marked "${mark.sign}": ${mark.cause}`,
  );
  return [`${unassigned.length} of the stops cannot be served.`, ...causes].join('\n');
}

export function toursScene(stage: Stage): Scene {
  const { panel } = stage;
  const random = new Random(Math.floor(Math.random() * 2 ** 30));
  const stopsNow = (): readonly Place[] => stage.places.stops ?? [];
  let plan: Plan<DrawnRoute> | undefined;
  let solving = new AbortController();
  /** Said before the verdict, until the next change. */
  let remark = '';

  const solve = stage.whenIdle(async () => {
    const [{ depot }, stops, profile] = [stage.places, stopsNow(), unit.value];
    if (depot === undefined) return say('Click to place the depot.');
    const { status } = stage.planner.routeSync({ from: depot, to: depot, profile });
    if (status === 'outside') return say('The depot is too far from any street. Drag it closer.');
    if (status !== 'found')
      return say('The depot is in a wall, or where this unit cannot go. Drag it into the open.');
    if (stops.length === 0) return say(`${remark}Now click to add stops.`);
    solving = new AbortController();
    const { signal } = solving;
    const show = (better: Plan<DrawnRoute>): void => {
      if (signal.aborted) return;
      plan = better;
      showFigures({
        Cost: stage.costText(better.cost),
        Rounds: figure(better.rounds.length),
        Stops: figure(stops.length),
      });
      stage.setLegend(
        better.unassigned
          .map(markOf)
          .map(({ sign, label, colour }) => ({ label: `${sign} ${label}`, colour })),
      );
      stage.redraw();
    };
    say('Searching…');
    const problem = {
      vehicles: [{ start: depot, count: vehicles.value, capacity: capacity.value }],
      stops: stops.map((at) => ({ at, demand: 1 })),
      profile,
    };
    const best = await stage.planner.tour(problem, {
      timeLimitMs: 1000 * seconds.value,
      signal,
      onProgress: show,
    });
    show(best);
    say(remark + verdictOn(best));
  });

  function restart(places: Places = {}, newRemark = ''): void {
    remark = newRemark;
    stage.put(places);
    plan = undefined;
    showFigures({});
    stage.setLegend([]);
    solving.abort();
    solve();
  }

  function change(places: Places, newRemark = ''): void {
    stage.remember();
    restart(places, newRemark);
  }

  function scatter(): void {
    const { depot, stops } = randomStops(stage, random, SCATTERED_STOPS, unit.value);
    const shortfall = `At this zoom, ${stops.length > 0 ? `only ${stops.length}` : 'no'} more would fit where the depot can reach. `;
    if (stops.length === 0 && depot === stage.places.depot) restart({}, shortfall);
    else change({ depot, stops: [...stopsNow(), ...stops] }, stops.length < SCATTERED_STOPS ? shortfall : '');
  }

  const placesOf = ({ stops }: TourRound<DrawnRoute>): Place[] =>
    stops.map(({ id }) => stopsNow()[id as number]);

  function drawRound(pen: Pen, round: TourRound<DrawnRoute>, colour: string): void {
    const { depot } = stage.places;
    const calls = [depot, ...placesOf(round), depot].map((place) => stage.pointOf(place));
    const legs = round.legs?.map((leg) => stage.lineOf(leg));
    if (legs) pen.lines(legs, colour, 3);
    else pen.dotted([calls], colour);
    if (stage.map.kind !== 'graph') return;
    for (const [index, leg] of (legs ?? []).entries()) {
      const kerb = leg.at(-1);
      if (!kerb) continue;
      pen.dotted([[kerb, calls[index + 1]]], INK);
      pen.disc(kerb, colour, 4);
    }
  }

  const onChange = (): void => restart();
  const vehicles = panel.slider('Vehicles', [1, 7], 4, onChange);
  const capacity = panel.slider('Stops each', [1, 100], 15, onChange);
  const seconds = panel.slider('Seconds', [0.5, 5, 0.5], 1.5, onChange);
  const unit = unitChoice(stage, onChange);
  const actions = buttons({
    [`Scatter ${SCATTERED_STOPS} stops`]: scatter,
    Clear: () => change({ depot: undefined, stops: [] }),
  });
  restart();

  return {
    hint: 'Click to add a stop, and click a stop to remove it. Drag a stop or the depot. Rounds are dotted lines until the search ends.',
    controls: [vehicles, capacity, seconds, ...unit.controls, actions],
    refresh: onChange,
    grab(point) {
      const index = stage.markerAt(point, [stage.places.depot, ...stopsNow()]);
      if (index < 0) return undefined;
      stage.remember();
      return (next) => {
        const place = stage.placeAt(next);
        restart(index === 0 ? { depot: place } : { stops: stopsNow().with(index - 1, place) });
      };
    },
    click(point) {
      const [stops, place] = [stopsNow(), stage.placeAt(point)];
      const { depot } = stage.places;
      const index = stage.markerAt(point, [...stops, depot]);
      if (depot === undefined) change({ depot: place });
      else if (index === stops.length) say('This is the depot. Drag it to move it.');
      else change({ stops: index < 0 ? [...stops, place] : stops.toSpliced(index, 1) });
    },
    draw(pen) {
      const { depot } = stage.places;
      const rounds = plan?.rounds ?? [];
      stage.drawNodeNames(pen);
      for (const [index, round] of rounds.entries()) drawRound(pen, round, colourOf(index));
      if (!plan) for (const stop of stopsNow()) pen.badge(stage.pointOf(stop), '#7b8491', '');
      for (const stop of plan?.unassigned ?? [])
        pen.badge(stage.pointOf(stopsNow()[stop.id as number]), markOf(stop).colour, markOf(stop).sign, true);
      for (const [index, round] of rounds.entries()) {
        for (const [order, place] of placesOf(round).entries())
          pen.badge(stage.pointOf(place), colourOf(index), `${order + 1}`);
      }
      if (depot !== undefined) pen.badge(stage.pointOf(depot), INK, 'D', true);
    },
  };
}
