import { element, INK, PALETTE, picture, text } from './svg.js';

export interface BarChart {
  title: string;
  /** Each series has one value for each group. */
  series: { name?: string; values: readonly number[] }[];
}

const MARGIN = 24;
const PLOT_HEIGHT = 150;
const CHART_HEIGHT = 250;
const BAR_GROUP_WIDTH = 130;
const COLUMNS = 2;

/** Small bar charts over the same groups, two to a row. */
export function drawBarCharts(title: string, groups: readonly string[], charts: readonly BarChart[]): string {
  const width = Math.max(2.5, groups.length) * BAR_GROUP_WIDTH;
  const drawn = charts.map((chart, index) => {
    const x = MARGIN + (index % COLUMNS) * (width + 2 * MARGIN);
    const y = 3 * MARGIN + Math.floor(index / COLUMNS) * CHART_HEIGHT;
    return element('g', { transform: `translate(${x} ${y})` }, ...drawChart(chart, groups, width));
  });
  const heading = text(title, MARGIN, 1.4 * MARGIN, { 'font-size': 16, 'font-weight': 600 });
  const height = 2 * MARGIN + Math.ceil(charts.length / COLUMNS) * CHART_HEIGHT;
  return picture(COLUMNS * (width + 2 * MARGIN), height, title, [heading, ...drawn]);
}

function drawChart({ title, series }: BarChart, groups: readonly string[], width: number): string[] {
  const baseline = PLOT_HEIGHT + 40;
  const groupWidth = width / groups.length;
  const barWidth = Math.min(56, (0.8 * groupWidth) / series.length);
  const largest = Math.max(...series.flatMap(({ values }) => values)) || 1;
  const centred = { 'text-anchor': 'middle' };
  const bars = series.flatMap(({ name, values }, position) => {
    const fill = PALETTE[position];
    const key = name
      ? [
          element('rect', { x: 60 * position, y: 8, width: 10, height: 10, fill }),
          text(name, 60 * position + 14, 17),
        ]
      : [];
    return key.concat(
      values.flatMap((value, group) => {
        const x = (group + 0.5) * groupWidth + (position - series.length / 2) * barWidth;
        const height = (PLOT_HEIGHT * value) / largest;
        const label = value.toLocaleString('en', { maximumSignificantDigits: 3 });
        return [
          element('rect', { x: x + 1, y: baseline - height, width: barWidth - 2, height, fill }),
          text(label, x + barWidth / 2, baseline - height - 4, { ...centred, 'font-size': 11 }),
        ];
      }),
    );
  });
  return [
    text(title, 0, 0, { 'font-weight': 600 }),
    ...bars,
    element('path', { d: `M0 ${baseline}H${width}`, stroke: INK }),
    ...groups.map((name, group) => text(name, (group + 0.5) * groupWidth, baseline + 18, centred)),
  ];
}
