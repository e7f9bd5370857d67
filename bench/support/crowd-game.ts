import { type Crowd, createPlanner, type GridMap, grid, type Planner } from 'wayfleet';
import { generate, randomCells } from 'wayfleet/generate';
import { seeded, times } from '../../test/support/random.js';

const PROFILES = {
  foot: { costs: { rough: 1 } },
  wheels: { costs: { rough: 2 } },
  tank: { size: 2, costs: { rough: 0.75 } },
};
const MOST_BUILDINGS = 200;

/** Agents in three profiles on terrain, and what a player does to them. Each order has a goal of its own, anywhere. */
export class CrowdGame {
  readonly planner: Planner<GridMap>;
  readonly crowd: Crowd<number>;
  private readonly random = seeded(1);
  private readonly nextCell: () => number[];
  private readonly ids: number[];
  private readonly side: number;
  private added = 0;
  private built = 0;

  static async start(side: number, agents: number): Promise<CrowdGame> {
    const terrain = generate('terrain', { size: side });
    const costs = times(side, (y) => times(side, (x) => terrain.costAt([x, y])));
    const tags = Uint8Array.from(costs.flat(), (cost) => Number(cost > 1));
    const map = grid({ costs, tags, tagNames: [null, 'rough'], profiles: PROFILES });
    return new CrowdGame(await createPlanner(map, { workers: 2 }), terrain, agents);
  }

  private constructor(planner: Planner<GridMap>, terrain: GridMap, agents: number) {
    this.planner = planner;
    this.crowd = planner.crowd();
    this.side = terrain.width;
    this.nextCell = randomCells(terrain);
    this.ids = times(agents, () => this.add());
  }

  order(): void {
    this.crowd.send([this.random.pick(this.ids)], { to: this.nextCell() });
  }

  replaceAgent(): void {
    const index = this.random.below(this.ids.length);
    this.crowd.remove(this.ids[index]);
    this.ids[index] = this.add();
  }

  /** The oldest building goes, so that the map does not fill up. */
  build(): void {
    const id = this.built++;
    const area = [this.random.below(this.side - 3), this.random.below(this.side - 3), 3, 3];
    this.planner.edit([
      { add: { id, area } },
      ...(id < MOST_BUILDINGS ? [] : [{ remove: id - MOST_BUILDINGS }]),
    ]);
  }

  /** Agents that are `moving` but stand still may be waiting for a route, so they do not count. */
  walkingShare(): number {
    const agents = this.ids.map((id) => this.crowd.agent(id));
    const walking = agents.filter(({ state, velocity }) => state === 'moving' && Math.hypot(...velocity) > 0);
    return walking.length / agents.length;
  }

  private add(): number {
    const id = this.added++;
    const profile = Object.keys(PROFILES)[id % 3];
    this.crowd.add(id, { at: this.nextCell(), profile, radius: profile === 'tank' ? 0.8 : 0.4 });
    this.crowd.send([id], { to: this.nextCell() });
    return id;
  }
}
