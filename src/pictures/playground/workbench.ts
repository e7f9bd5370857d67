import { createPlanner, createPool, type MapTypes, type Planner, type Pool } from '../../browser.js';
import { messageOf } from '../../core/errors.js';
import type { DrawableMap } from '../types.js';
import { SCENE_NAMES, SCENES, sceneFor } from './catalog.js';
import type { Example } from './examples.js';
import { withIds } from './scenes/plane-scene.js';
import { type Scene, Stage } from './scenes/stage.js';
import { revealMap, say, showFigures } from './view/readouts.js';
import type { Viewport } from './view/viewport.js';
import { type Direction, History } from './work/history.js';
import type { TabStorage } from './work/storage.js';
import type { Work } from './work/work.js';

export interface Shown {
  readonly name: string;
  readonly stage: Stage;
  readonly scene: Scene;
}

function workOn({ map, places = {}, settings = {} }: Example): Work {
  return { map: map.kind === 'plane' ? withIds(map) : map, places, settings };
}

/** Every scene's work, and the one scene that is shown. Nothing here changes a scene other than the one it shows. */
export class Workbench {
  shown: Shown | undefined;
  onShow: (shown: Shown) => void = () => {};
  private readonly viewport: Viewport;
  private readonly storage: TabStorage;
  private readonly served: DrawableMap | undefined;
  // The server's policy forbids workers that are made from text.
  private readonly pool: Pool = createPool({
    workerUrl: new URL('../../../browser/worker.js', import.meta.url),
  });
  private readonly histories: Map<string, History> = new Map();
  private turn: Promise<void> = Promise.resolve();

  /** Each scene that takes the `served` map starts with it. */
  constructor(viewport: Viewport, storage: TabStorage, served: DrawableMap | undefined) {
    this.viewport = viewport;
    this.storage = storage;
    this.served = served;
  }

  /** The scene that is shown, or is about to be. */
  get name(): string {
    const [first] = SCENE_NAMES;
    return this.shown?.name ?? this.storage.scene ?? (this.served ? sceneFor(this.served, first) : first);
  }

  /** Actions take their turns, and show what goes wrong. */
  attempt(action: () => unknown): void {
    this.turn = this.turn
      .then(async () => void (await action()))
      .catch((error) => {
        say(messageOf(error));
        revealMap();
      });
  }

  async workOf(name: string): Promise<Work> {
    return name === this.shown?.name ? this.shown.stage.work : (await this.historyOf(name)).present;
  }

  async visit(name: string): Promise<void> {
    if (name !== this.shown?.name) await this.show(name, (await this.workOf(name)).map, () => {});
  }

  /** In the `preferred` scene if that takes the map, as a step that can be undone. Settings that it lacks stay. */
  async adopt(example: Example, preferred: string = this.name): Promise<void> {
    const name = sceneFor(example.map, preferred);
    // A new map starts with the scene's first tool, since it has no start or goal yet.
    const { Tool: _, ...settings } = (await this.workOf(name)).settings;
    const work = workOn({ settings, ...example });
    await this.show(name, work.map, (history) => history.replace(work));
    this.viewport.fit();
    revealMap();
  }

  async go(direction: Direction): Promise<void> {
    const history = await this.historyOf(this.name);
    const step = history.peek(direction);
    if (!step) return say(`There is nothing to ${direction} in this scene.`);
    if (step.changesMap) return this.show(this.name, step.work.map, () => history.go(direction));
    // The scene runs on, so that agents and robots stay where they are.
    this.collect();
    history.go(direction);
    this.shown?.stage.restore(history.present);
    this.shown?.scene.refresh?.();
  }

  /** The scenes whose changes are in no file. */
  get unsaved(): string[] {
    return SCENE_NAMES.filter((name) => this.histories.get(name)?.isUnsaved ?? this.storage.isUnsaved(name));
  }

  markSaved(): void {
    this.histories.get(this.name)?.markSaved();
  }

  /** Stores all the work for a reload. False if some of it did not fit. */
  keep(): boolean {
    this.collect();
    return this.storage.write(
      this.name,
      Array.from(this.histories, ([name, { present }]): [string, Work] => [name, present]),
      this.unsaved,
    );
  }

  private collect(): void {
    const history = this.shown && this.histories.get(this.shown.name);
    if (history && this.shown) history.present = this.shown.stage.work;
  }

  private async historyOf(name: string): Promise<History> {
    const { served, histories } = this;
    const { takes, example } = SCENES[name];
    const firstWork = async (): Promise<Work> =>
      workOn(served && takes.includes(served.kind) ? { map: served } : await example());
    const history =
      histories.get(name) ??
      new History(this.storage.read(name) ?? (await firstWork()), this.storage.isUnsaved(name));
    histories.set(name, history);
    return history;
  }

  /** The planner comes first, so that a map that it refuses changes nothing. `update` brings the history to `map`. */
  private async show(name: string, map: DrawableMap, update: (history: History) => void): Promise<void> {
    const { start, plannerOptions } = SCENES[name];
    const open = (next: DrawableMap): Promise<Planner> =>
      createPlanner<MapTypes>(next, { ...plannerOptions, pool: this.pool });
    const history = await this.historyOf(name);
    const planner = await open(map);
    const left = this.shown;
    this.collect();
    update(history);
    void left?.stage.close();
    showFigures({});
    say('');
    const stage = new Stage(this.viewport, history, planner, open);
    this.shown = { name, stage, scene: start(stage) };
    this.viewport.handlers = this.shown.scene;
    if (name !== left?.name) this.viewport.fit();
    this.onShow(this.shown);
  }
}
