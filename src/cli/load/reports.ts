import { drawBarCharts } from '../../pictures/bar-charts.js';
import type { Latency } from '../../planner/types.js';
import { countOf, formatColumns, formatNumber } from '../output/terminal.js';
import { FRAME_MS } from './frame-loop.js';
import type { CrowdLoadResult, LoadResult } from './load-test.js';

export function tableOf(results: LoadResult[]): string {
  return formatColumns([
    [
      'workers',
      'routes/s',
      'p50 ms',
      'p95 ms',
      'p99 ms',
      'by next frame',
      'main thread',
      'between frames',
      'memory',
    ],
    ...results.map((result) => [
      String(result.workers),
      formatNumber(result.routesPerSecond),
      ...Object.values(result.latencyMs).map((latency) => formatNumber(latency, 1)),
      `${formatNumber(100 * result.answeredByNextFrame, 1)}%`,
      shareOfFrame(result.mainThreadMs),
      `${formatNumber(result.betweenFramesMs, 2)} ms`,
      `${formatNumber(result.memoryBytes / 2 ** 20)} MiB`,
    ]),
  ]);
}

export function drawResults(title: string, results: LoadResult[]): string {
  return drawBarCharts(
    title,
    results.map(({ workers }) => countOf(workers, 'worker')),
    [
      { title: 'Routes a second', series: [{ values: results.map((result) => result.routesPerSecond) }] },
      {
        title: 'Answered by the next frame, %',
        series: [{ values: results.map((result) => 100 * result.answeredByNextFrame) }],
      },
      { title: 'Latency, ms', series: seriesOf(results.map(({ latencyMs }) => latencyMs)) },
      {
        title: 'Main thread, ms a frame',
        series: [{ values: results.map((result) => result.mainThreadMs) }],
      },
    ],
  );
}

export function crowdTableOf(results: CrowdLoadResult[]): string {
  return formatColumns([
    [
      'workers',
      'kept up',
      'step p50 ms',
      'p95 ms',
      'p99 ms',
      'main thread',
      'arrived',
      'unreachable',
      'stuck',
      'memory',
    ],
    ...results.map((result) => [
      String(result.workers),
      result.pace === 1 ? 'yes' : `no (${Math.floor(100 * result.pace)}%)`,
      ...Object.values(result.stepMs).map((time) => formatNumber(time, 1)),
      shareOfFrame(result.mainThreadMs),
      ...[result.arrived, result.unreachable, result.stuck].map((count) => formatNumber(count)),
      `${formatNumber(result.memoryBytes / 2 ** 20)} MiB`,
    ]),
  ]);
}

export function drawCrowdResults(title: string, results: CrowdLoadResult[]): string {
  return drawBarCharts(
    title,
    results.map(({ workers }) => countOf(workers, 'worker')),
    [
      { title: "Share of the clock's time, %", series: [{ values: results.map(({ pace }) => 100 * pace) }] },
      { title: 'Arrivals', series: [{ values: results.map(({ arrived }) => arrived) }] },
      { title: 'A step, ms', series: seriesOf(results.map(({ stepMs }) => stepMs)) },
      {
        title: 'Main thread, ms a frame',
        series: [{ values: results.map((result) => result.mainThreadMs) }],
      },
    ],
  );
}

function shareOfFrame(time: number): string {
  return `${formatNumber(time, 2)} ms (${formatNumber((100 * time) / FRAME_MS, 1)}%)`;
}

function seriesOf(times: Latency[]): { name: string; values: number[] }[] {
  return (['p50', 'p95', 'p99'] as const).map((name) => ({ name, values: times.map((time) => time[name]) }));
}
