// Compiled, never run: the compiler must refuse each marked line.
import { createPlanner, graph, grid, plane } from 'wayfleet';
import { createCluster } from 'wayfleet/cluster';
import { readMap } from 'wayfleet/formats';
import { generate } from 'wayfleet/generate';
import * as small from 'wayfleet/grid';

const level = grid({ rows: ['..'] });
const onGrid = await createPlanner(level);
const onGraph = await createPlanner(graph({ edges: [] }));
const onPlane = await createPlanner(plane({}));
const onAny = await createPlanner(await readMap('map.json'));
const withoutMap = await createPlanner(null);
const cluster = await createCluster(level, 'redis://localhost');
const trip = { from: [0, 0], to: [1, 0] };
const [walk, drive, either] = [await onGrid.route(trip), await onGraph.route(trip), await onAny.route(trip)];

// @ts-expect-error A place is a list.
onGrid.route({ from: { x: 0, y: 0 }, to: [1, 0] });
// @ts-expect-error Only a graph has named places.
onGrid.route({ from: 'a', to: 'b' });
// @ts-expect-error No goal.
onGrid.route({ from: [0, 0] });
// @ts-expect-error No start.
onGrid.routes([{ to: [0, 0] }]);
// @ts-expect-error These defaults give no goal.
onGrid.routes([{ from: [0, 0] }], { smooth: true });
// @ts-expect-error Nor does a default start.
onGrid.stream([{}], { from: [0, 0] });
// @ts-expect-error No goal in a queue.
onGrid.queue<string>().request('scout', { from: [0, 0] });
// @ts-expect-error No goal in a cluster.
cluster.routes([{ from: [0, 0] }]);
// @ts-expect-error A cluster's places follow from its map.
cluster.routes([{ from: 'a', to: 'b' }]);
// @ts-expect-error A misspelt option.
onGrid.routes([trip], { smooth: true, smoth: true });
// @ts-expect-error A misspelt setting.
onGrid.route({ ...trip, nearst: true });
// @ts-expect-error An unknown algorithm.
onGrid.routes([trip], { algorithm: 'fast' });
// @ts-expect-error There may be no path.
walk.path;
// @ts-expect-error A graph has no cells.
if (drive.status === 'found') drive.path.cells();
// @ts-expect-error The kind of map is unknown.
if (either.status === 'found') either.path.cells();
// @ts-expect-error A grid's edit on a plane.
onPlane.edit([{ block: [0, 0] }]);
// @ts-expect-error Paint needs a cost.
onGrid.edit([{ paint: [0, 0] }]);
// @ts-expect-error Named places need a map.
withoutMap.tour({ depot: 'a', stops: [] });
// @ts-expect-error A description is not yet a map.
createPlanner({ kind: 'grid', rows: ['..'] });
// @ts-expect-error Obstacles make a plane.
generate('obstacles').width;
// @ts-expect-error An internal.
level.open();
// @ts-expect-error Only "wall" forbids.
grid({ rows: ['..'], profiles: { boat: { costs: { sand: 'wall' }, others: 'wal' } } });
// @ts-expect-error Likewise in a legend.
grid({ rows: ['.x'], legend: { x: 'blocked' } });
// @ts-expect-error Likewise on a graph.
graph({ edges: [], profiles: { bus: { others: 'never' } } });
// @ts-expect-error A misspelt field of a stop.
onGrid.tour({ depot: [0, 0], stops: [{ at: [1, 0], demmand: 1 }] });
// @ts-expect-error A shipment has two ends.
onGrid.tour({ depot: [0, 0], shipments: [{ pickup: { at: [1, 0] } }] });
// @ts-expect-error A goal that is undefined is no goal.
onGrid.route({ from: [0, 0], to: undefined });
const plan = await onGrid.tour({ depot: [0, 0], stops: [{ at: [1, 0], data: { phone: '1' } }] });
// @ts-expect-error The stop's data has no such field.
plan.rounds[0]?.stops[0]?.data?.email;

const onlyGrid = await small.createPlanner(small.grid({ rows: ['..'] }), { pool: small.createPool() });
const sprint = onlyGrid.routeSync(trip);
if (sprint.status === 'found') sprint.path.cells();
onlyGrid.crowd<string>().add('scout', { at: [0, 0] });
// @ts-expect-error The small entry has no tours.
onlyGrid.tour({ depot: [0, 0], stops: [] });
// @ts-expect-error Nor graphs.
small.graph({ edges: [] });
// @ts-expect-error Its planner takes only grids.
small.createPlanner(plane({}));
// @ts-expect-error It needs a map.
small.createPlanner(null);
