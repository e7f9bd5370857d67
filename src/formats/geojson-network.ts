import { checkList } from '../core/checks.js';
import { checkPosition, distanceBetween } from '../core/earth.js';
import { conflict, expected, isInputError, show } from '../core/errors.js';
import { parseSpeed } from '../core/units.js';
import { GraphBuilder } from '../maps/graph/graph-builder.js';
import type { GraphMap } from '../maps/graph/graph-map.js';
import { checkEdgeCost } from '../maps/map-file.js';
import { flatPosition, type Shape } from './geojson.js';
import type { ReadMapOptions } from './map-options.js';
import { directionOf } from './one-way.js';

interface Segment {
  from: number;
  to: number;
  length: number;
}

/** Every vertex becomes a node, and every segment an edge named `feature:segment`, both counted from 0. */
export function networkOf(lines: readonly Shape[], geographic: boolean, options: ReadMapOptions): GraphMap {
  const builder = new GraphBuilder({ directed: false, geographic, snapDistance: options.snapDistance });
  const nodes = new Map<string, number>();
  const features = new Map<number, { shape: Shape; segments: Segment[] }>();
  for (const shape of lines) {
    const place = `features[${shape.index}]`;
    const points = checkList(shape.coordinates, `${place}: coordinates`).map((point) =>
      positionOf(point, place, geographic),
    );
    if (points.length < 2)
      throw expected(`${place}: coordinates`, 'at least two positions', shape.coordinates);
    const numbers = points.map((at) => {
      if (!nodes.has(`${at}`)) nodes.set(`${at}`, builder.addNode({ id: nodes.size, at }, place));
      return nodes.get(`${at}`) as number;
    });
    const feature = features.get(shape.index) ?? { shape, segments: [] };
    features.set(shape.index, feature);
    for (let end = 1; end < points.length; end++) {
      const [from, to] = [numbers[end - 1], numbers[end]];
      if (from !== to)
        feature.segments.push({
          from,
          to,
          length: distanceBetween(...points[end - 1], ...points[end], geographic),
        });
    }
  }
  const rateOf = chooseRate(lines, geographic, options);
  for (const { shape, segments } of features.values()) {
    const place = `features[${shape.index}]`;
    const { oneway, junction } = shape.properties;
    const direction = directionOf(
      oneway,
      `${place}: oneway`,
      Number(junction === 'roundabout' || options.directed === true),
    );
    const rate = rateOf(
      shape,
      segments.reduce((sum, { length }) => sum + length, 0),
    );
    for (const [index, { from, to, length }] of segments.entries()) {
      const ends = direction < 0 ? { from: to, to: from } : { from, to };
      builder.addEdge(
        { id: `${shape.index}:${index}`, ...ends, cost: rate * length, directed: direction !== 0 },
        place,
      );
    }
  }
  return builder.finish();
}

function positionOf(point: unknown, place: string, geographic: boolean): [number, number] {
  try {
    return checkPosition(flatPosition(point), place, geographic);
  } catch (error) {
    if (isInputError(error) && error.message.includes(' is past '))
      error.message += '. If these are not degrees, use --planar';
    throw error;
  }
}

/** Returns what gives a feature's cost for each unit of its length. */
function chooseRate(
  lines: readonly Shape[],
  geographic: boolean,
  options: ReadMapOptions,
): (shape: Shape, length: number) => number {
  if (options.costProperty && options.speedProperty) throw conflict('costProperty', 'speedProperty');
  const ifPresent = (name: string): string | undefined =>
    lines.some(({ properties }) => (properties[name] ?? '') !== '') ? name : undefined;
  const cost = options.costProperty ?? (options.speedProperty ? undefined : ifPresent('cost'));
  const speed = options.speedProperty ?? ifPresent('speed');
  if (cost) {
    options.onNote?.(`costs are from the property ${show(cost)}`);
    return ({ properties, index }, length) => {
      const value = properties[cost];
      const isNumeral = typeof value === 'string' && value.trim() !== '' && !Number.isNaN(Number(value));
      return checkEdgeCost(isNumeral ? Number(value) : value, `features[${index}]: ${cost}`) / length;
    };
  }
  if (!speed) {
    options.onNote?.(geographic ? 'costs are metres' : 'costs are lengths');
    return () => 1;
  }
  options.onNote?.(`costs are ${geographic ? 'seconds' : 'times'}, from the property ${show(speed)}`);
  return ({ properties, index }) =>
    1 / parseSpeed(properties[speed], `features[${index}]: ${speed}`, geographic ? 'km/h' : undefined);
}
