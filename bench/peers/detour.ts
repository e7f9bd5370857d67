import { Crowd, init } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';

/** Detour's `DT_CROWDAGENT_TARGET_VALID`: its queue has planned the agent's whole path. */
const TARGET_VALID = 2;

export interface DetourCrowd {
  step(seconds: number): void;
  countWithPath(): number;
  close(): void;
}

/** Detour's crowd on a mesh of the open cells, which are `.` in the rows. */
export async function createDetourCrowd(
  rows: readonly string[],
  trips: readonly { at: number[]; to: number[] }[],
): Promise<DetourCrowd> {
  await init();
  const [positions, indices]: number[][] = [[], []];
  for (const [y, row] of rows.entries())
    for (const { index, 0: run } of row.matchAll(/\.+/g)) {
      const [left, right, top, bottom] = [index - 0.5, index + run.length - 0.5, y - 0.5, y + 0.5];
      indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => positions.length / 3 + corner));
      positions.push(left, 0, top, left, 0, bottom, right, 0, bottom, right, 0, top);
    }
  const { navMesh } = generateSoloNavMesh(positions, indices, {
    cs: 0.2,
    ch: 0.2,
    walkableRadius: 2,
    maxEdgeLen: 60,
  });
  if (!navMesh) throw new Error('Recast made no mesh');
  const crowd = new Crowd(navMesh, { maxAgents: trips.length, maxAgentRadius: 0.4 });
  const settings = {
    radius: 0.4,
    maxSpeed: 4,
    maxAcceleration: 20,
    collisionQueryRange: 2.5,
    updateFlags: 7,
  };
  const agents = trips.map(({ at, to }) => {
    const agent = crowd.addAgent({ x: at[0], y: 0, z: at[1] }, settings);
    agent.requestMoveTarget({ x: to[0], y: 0, z: to[1] });
    return agent;
  });
  return {
    step: (seconds) => crowd.update(seconds),
    countWithPath: () => agents.filter(({ raw }) => raw.targetState === TARGET_VALID).length,
    close() {
      crowd.destroy();
      navMesh.destroy();
    },
  };
}
