// A plane's index on this thread, built and repaired by the product's own jobs, with two copies that take turns.
import { plane } from 'wayfleet';
import { runToEnd } from '../../dist/src/core/steps.js';
import { job as repairJob } from '../../dist/src/jobs/indexes/repair-index.js';
import { createEngine } from '../../dist/src/maps/plane/engine.js';

export function repairedPlane(description) {
  const live = plane(description).open();
  const engine = createEngine(0);
  const searcher = () => engine.attach({ facts: live.facts(), arrays: { ...live.arrays }, indexes: {} });
  const build = () => runToEnd(searcher().buildIndex('visibility', {}));
  const { rewrites } = live.indexes()[0].repair;
  let version = 0;
  const rewritten = (graph, copyOf) =>
    Object.fromEntries(rewrites.map((name) => [name, copyOf(graph[name])]));
  let copy = null;
  const subject = {
    graph: build(),
    build,
    /** Gives false if the edits took a new build. */
    edit(edits) {
      const replace = (name, array) => Object.assign(live.arrays, { [name]: array });
      const journal = { version: ++version, replace, noteCost() {} };
      live.checkEdits(edits, (_, check) => check())(journal);
      live.catchUp(journal);
      const base = subject.graph;
      copy ??= { arrays: rewritten(base, (array) => new array.constructor(array.length)) };
      const parameters = { name: 'visibility', base, changes: [], copy, progress: new Int32Array(1) };
      const { arrays, written, isRepaired } = runToEnd(repairJob(parameters, searcher)());
      copy = isRepaired ? { arrays: rewritten(base, (array) => array), behind: [written] } : null;
      subject.graph = isRepaired ? { ...base, ...arrays } : build();
      return isRepaired;
    },
    /** The arrays in which the last repair wrote outside the ranges that it listed. */
    unlistedWrites: () =>
      Object.entries(copy?.behind[0] ?? {}).flatMap(([name, ranges]) => {
        const [level, repaired] = [copy.arrays[name].slice(), subject.graph[name]];
        for (let index = 0; index < ranges.length; index += 2)
          level.set(repaired.subarray(ranges[index], ranges[index + 1]), ranges[index]);
        return level.every((value, index) => value === repaired[index]) ? [] : [name];
      }),
  };
  return subject;
}
