import type { PointOf } from './markers.js';
import { element, shortNumber } from './svg.js';
import type { Wait } from './types.js';

/** From few waits to many. They differ in lightness too, for colour-blind readers. */
const HEAT = ['#fee391', '#fec44f', '#fb8c29', '#e34a1c', '#a50f15'];
const DOT_PIXELS = { least: 1.5, onGraph: 7 };

/** A dot on each place, darker where robots waited longer, and the legend's entries. A graph has no `cellPixels`. */
export function drawWaits(
  waits: readonly Wait[],
  pointOf: PointOf,
  cellPixels: number | undefined,
): { marks: string[]; keys: { symbol: string; label: string }[] } {
  const most = waits.reduce((longest, { steps }) => Math.max(longest, steps), 0);
  // The bands widen, so that one bad place does not leave all the others pale.
  const tops = [...new Set(HEAT.map((_, band) => Math.ceil(most * ((band + 1) / HEAT.length) ** 2)))];
  const paths = tops.map(() => '');
  for (const { at, steps } of waits) {
    const point = pointOf(at);
    if (point) paths[tops.findIndex((top) => steps <= top)] += `M${point.map(shortNumber).join(' ')}h0`;
  }
  const dots = (path: string, band: number, width: number): string =>
    element('path', { d: path, stroke: HEAT[band], 'stroke-width': width, 'stroke-linecap': 'round' });
  if (most === 0) return { marks: [], keys: [{ symbol: '', label: 'no robot waited' }] };
  const width = Math.max(cellPixels ?? DOT_PIXELS.onGraph, DOT_PIXELS.least);
  return {
    marks: paths.flatMap((path, band) => (path ? [dots(path, band, width)] : [])),
    keys: tops.map((top, band) => {
      const range = [...new Set([(tops[band - 1] ?? 0) + 1, top])].map((steps) => steps.toLocaleString('en'));
      return {
        symbol: dots('M0 0h0', band, 14),
        label: `${range.join(' to ')} ${top === 1 ? 'step' : 'steps'} of waiting`,
      };
    }),
  };
}
