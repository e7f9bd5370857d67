import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { CROWD_SCENES, crowdScene } from '../support/crowd-scenes.js';
import { sharedPlanners } from '../support/harness.js';
import { playScene } from '../support/oracles/crowd-checker.js';

const plannerFor = sharedPlanners();

test.each(Object.keys(CROWD_SCENES))(
  '%s: agents flow, keep apart and out of walls, and come to rest',
  async (name) => {
    const scene = crowdScene(name, 1);
    const planner = await plannerFor(grid({ rows: scene.rows }), { deterministic: true });
    const { ratio, overlap, inWall, restless } = await playScene(planner.crowd(), scene);
    expect(ratio).toBeLessThan(scene.mostRatio);
    expect(overlap).toBeLessThan(0.4);
    expect(inWall).toBeLessThan(1e-9);
    expect(restless).toBeLessThan(0.02);
  },
);
