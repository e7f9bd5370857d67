import { DEFAULT_SETTINGS, Outcome, PLACE_NUMBERS, type Query, queryOf } from '../../query.js';
import type { Settings } from '../../settings.js';
import { pointX, pointY } from '../model/grid-path.js';
import { tripsToShare } from '../model/grid-settings.js';
import { FLAG, GOAL, STATE } from './agents.js';
import type { Corridors } from './corridor.js';
import { type Floor, lineAt } from './floor.js';
import type { Scene } from './scene.js';

/** A tick's searches end after this many expansions or milliseconds, and the other agents wait. A search counts as some more than its own. */
const WORK = { perTick: 300_000, mostMs: 18, perSearch: 150 };
/** Agents that stand in one square of this side, and see each other, share a route. */
const SHARING_SIDE = 4;
const ORDER_FLAGS = FLAG.inSight | FLAG.nearest | FLAG.exact | FLAG.unsmoothed;
const TRIP_FIELDS = [
  'map',
  'goalKind',
  'goalX',
  'goalY',
  'goalWidth',
  'goalHeight',
  'target',
  'within',
  'maxCost',
] as const;

/** The settings of the routes of agents with these flags. */
function routeSettings(flags: number): Settings {
  return {
    ...DEFAULT_SETTINGS,
    approximate: (flags & FLAG.exact) === 0,
    smooth: (flags & FLAG.unsmoothed) === 0,
    inSight: (flags & FLAG.inSight) !== 0,
    nearest: (flags & FLAG.nearest) !== 0,
  };
}

/** Gives routes to the agents that want one, those that have waited longest first. */
export class Routing {
  searches = 0;
  private readonly scene: Scene;
  private readonly corridors: Corridors;
  private readonly outcome: Outcome = new Outcome();
  /** A start, a goal, and its width and height. */
  private readonly values: Float64Array = new Float64Array(3 * PLACE_NUMBERS);

  constructor(scene: Scene, corridors: Corridors) {
    this.scene = scene;
    this.corridors = corridors;
  }

  *run(isTimed: boolean): Generator<undefined> {
    let leftMs = isTimed ? WORK.mostMs : Infinity;
    const { agents, slots } = this.scene;
    const { waitsSince } = agents;
    const waiting: number[] = [];
    for (let slot = 0; slot < slots; slot++) if (waitsSince[slot] >= 0) waiting.push(slot);
    waiting.sort(
      (first, second) => waitsSince[first] - waitsSince[second] || this.compareTrips(first, second),
    );
    let work = 0;
    for (let first = 0, end = 0; first < waiting.length && work < WORK.perTick; first = end) {
      while (end < waiting.length && this.compareTrips(waiting[first], waiting[end]) === 0) end++;
      const leaders = new Map<number, number>();
      for (let index = first; index < end && work < WORK.perTick; index++) {
        const slot = waiting[index];
        waitsSince[slot] = -1;
        if (end - first > 1 && this.joinsLeader(slot, leaders)) continue;
        const began = performance.now();
        work += WORK.perSearch + this.search(slot, end - first);
        leftMs -= performance.now() - began;
        if (leftMs < 0) return;
        yield;
      }
    }
  }

  private compareTrips(first: number, second: number): number {
    const { agents } = this.scene;
    for (const name of TRIP_FIELDS)
      if (agents[name][first] !== agents[name][second]) return agents[name][first] - agents[name][second];
    return (agents.flags[first] & ORDER_FLAGS) - (agents.flags[second] & ORDER_FLAGS);
  }

  /** Otherwise the agent becomes the leader of its square. One that has lost its way needs a route of its own. */
  private joinsLeader(slot: number, leaders: Map<number, number>): boolean {
    const { x, y, state, maxCost, setbacks } = this.scene.agents;
    const floor = this.scene.floorOf(slot);
    const square = floor.layout.cellAt((x[slot] / SHARING_SIDE) | 0, (y[slot] / SHARING_SIDE) | 0);
    const leader = leaders.get(square);
    const mayJoin = leader !== undefined && state[leader] === STATE.moving && maxCost[slot] === Infinity;
    if (
      mayJoin &&
      setbacks[slot] === 0 &&
      floor.lineCost(x[slot], y[slot], x[leader], y[leader]) < Infinity
    ) {
      this.corridors.copy(leader, slot);
      if (this.setOut(slot)) return true;
    }
    leaders.set(square, slot);
    return false;
  }

  /** Returns its expansions. */
  private search(slot: number, alike: number): number {
    const { scene, outcome } = this;
    const { agents } = scene;
    const floor = scene.floorOf(slot);
    const query = this.queryFor(slot, floor);
    const { settings, values, from, hasAreas } = query;
    values[from] = lineAt(agents.x[slot] - floor.offset);
    values[from + 1] = lineAt(agents.y[slot] - floor.offset);
    const isPlain =
      query.goalCount === 1 && !hasAreas && settings.within === undefined && settings.maxCost === Infinity;
    if (isPlain && alike > tripsToShare(settings, floor.view.facts)) query.sharing = 'always';
    outcome.clear();
    floor.searcher.route(query, outcome);
    this.searches++;
    if (outcome.status !== 'found' && outcome.status !== 'partial') scene.setState(slot, STATE.unreachable);
    else {
      this.corridors.adopt(slot, outcome.path.values, outcome.path.length);
      this.noteEnd(slot, floor, query);
      this.setOut(slot);
    }
    // How much of a shared search was done already depends on what else the worker has done.
    return query.sharing ? 0 : outcome.expansions;
  }

  private queryFor(slot: number, floor: Floor): Query {
    const { values, scene } = this;
    const { agents } = scene;
    const settings = routeSettings(agents.flags[slot]);
    settings.maxCost = agents.maxCost[slot];
    // A smooth line may graze corners in a way that a body cannot follow, and would come back the same each time.
    if (agents.setbacks[slot] > 1) settings.smooth = false;
    if (agents.within[slot] >= 0) settings.within = agents.within[slot];
    const query = queryOf(settings, values, 0, PLACE_NUMBERS);
    const [x, y] = [agents.goalX[slot], agents.goalY[slot]];
    const isPosition = agents.goalKind[slot] !== GOAL.set && agents.goalWidth[slot] === 0;
    const isCentred = isPosition && settings.within === undefined && floor.fitsAt(x, y);
    // A large agent that cannot stand centred on its goal has arrived when it covers it.
    if (!isCentred && floor.offset > 0) settings.within ??= 0;
    if (agents.goalKind[slot] === GOAL.agent && !isCentred) settings.within ??= 1.5;
    if (agents.goalKind[slot] === GOAL.set) {
      const { goals, revision } = scene.goalSet(agents.target[slot]);
      agents.targetSerial[slot] = revision;
      return {
        ...query,
        values: goals.values,
        goals: goals.goals,
        goalCount: goals.goalCount,
        hasAreas: goals.hasAreas,
      };
    }
    const offset = isCentred ? floor.offset : 0;
    values.set(
      [lineAt(x - offset), lineAt(y - offset), agents.goalWidth[slot], agents.goalHeight[slot]],
      PLACE_NUMBERS,
    );
    query.hasAreas = !isPosition;
    return query;
  }

  private noteEnd(slot: number, floor: Floor, { values, goals, goalCount, hasAreas, settings }: Query): void {
    const { agents } = this.scene;
    const { path, status, goal } = this.outcome;
    const kind = agents.goalKind[slot];
    const isExact = kind !== GOAL.set && status === 'found' && !hasAreas && settings.within === undefined;
    agents.endX[slot] = isExact ? agents.goalX[slot] : pointX(path.values[1]) + floor.offset;
    agents.endY[slot] = isExact ? agents.goalY[slot] : pointY(path.values[1]) + floor.offset;
    agents.flags[slot] = (agents.flags[slot] & ~FLAG.partial) | (status === 'partial' ? FLAG.partial : 0);
    if (kind === GOAL.set) {
      const place = goals + PLACE_NUMBERS * goal;
      agents.goalX[slot] = values[place];
      agents.goalY[slot] = values[place + 1];
      agents.goalWidth[slot] = hasAreas ? values[place + PLACE_NUMBERS * goalCount] : 0;
      agents.goalHeight[slot] = hasAreas ? values[place + PLACE_NUMBERS * goalCount + 1] : 0;
    }
    if (kind !== GOAL.agent)
      agents.group[slot] = 1 + floor.layout.cellAt(lineAt(agents.goalX[slot]), lineAt(agents.goalY[slot]));
  }

  private setOut(slot: number): boolean {
    const { agents } = this.scene;
    this.scene.setState(slot, STATE.moving);
    agents.linkTicks[slot] = 0;
    const isOnRoute = this.corridors.aim(slot);
    agents.leastLeft[slot] = this.corridors.leftOf(slot);
    return isOnRoute;
  }
}
