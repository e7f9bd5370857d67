import { checkList } from '../../core/checks.js';
import { checkPosition, distanceBetween } from '../../core/earth.js';
import { conflict, expected, inputError, isInputError, show } from '../../core/errors.js';
import { parseSpeed } from '../../core/units.js';
import type { CostUnit } from '../../maps/cost-units.js';
import { GraphBuilder } from '../../maps/graph/model/graph-builder.js';
import type { GraphMap } from '../../maps/graph/model/graph-map.js';
import type { ReadMapOptions } from '../types.js';
import { costKeysOf, unitNamed } from './column-names.js';
import { isBlocked, keyOf, respell, tagsOf } from './exported-tags.js';
import { flatPosition, type Shape } from './geojson-shape.js';
import { METRES_IN, scaleOf } from './geojson-units.js';
import { addPassage, isEndless, openLines, passageOf, separateTwins } from './network-lines.js';
import { CAR } from './street-profiles.js';
import {
  isMainRoad,
  isNoStopping,
  speedOfClass,
  statedSpeed,
  streetNameOf,
  type Tags,
} from './street-rules.js';

const MERCATOR_RADIUS = 6378137;
/** Vertices are one if they agree to a billionth of a degree, since reprojecting disturbs the last digits. */
const STEPS_PER_DEGREE = 1e9;

type Line = Shape & { readonly tags: Tags };

interface Pricing {
  readonly unit?: CostUnit | undefined;
  /** The tag that holds the cost. */
  readonly key?: string;
  readonly needsMetres?: boolean;
  costOf(tags: Tags, length: number, place: string, side: 'forward' | 'backward'): number;
}

interface Segment {
  from: number;
  to: number;
  length: number;
}

/** Every vertex becomes a node, and every segment an edge named `feature:segment`, both counted from 0. */
export function networkOf(
  shapes: readonly Shape[],
  {
    geographic,
    isMercator,
    name: system,
  }: { geographic: boolean; isMercator: boolean; name: string | undefined },
  options: ReadMapOptions,
): GraphMap {
  const { positionUnit } = options;
  if (positionUnit !== undefined && !Object.hasOwn(METRES_IN, positionUnit))
    throw expected('positionUnit', 'metres or feet', positionUnit);
  if (positionUnit && geographic)
    throw inputError(
      'positionUnit: the file names no projection; if its positions are not degrees, add --planar',
    );
  const tagged = shapes.map((shape) => ({
    ...shape,
    tags: tagsOf(shape.properties),
    place: `features[${shape.index}]`,
  }));
  const names = new Set<string>();
  for (const { properties, tags } of tagged)
    for (const name of [...Object.keys(properties), ...tags.keys()]) names.add(name);
  respell(tagged, [...names]);
  if (['u', 'v', 'key'].every((name) => names.has(name)))
    separateTwins(
      tagged.map(({ tags }) => tags),
      tagged.map(({ tags }) => [tags.get('u'), tags.get('v')]),
    );
  const hasClasses = tagged.some(({ tags }) => tags.has('highway'));
  const lines = openLines(tagged, options, hasClasses);
  const { unit, key, needsMetres, costOf } = choosePricing(lines, geographic, hasClasses, options);
  const costKeys = costKeysOf(key, [...names].map(keyOf));
  if (isMercator && !key) options.onNote?.('lengths are corrected for the stretch of Web Mercator');
  const builder = new GraphBuilder({
    directed: false,
    geographic,
    snapDistance: options.snapDistance,
    drivingSide: options.drivingSide,
    costUnit: unit,
    streets: geographic || hasClasses,
  });
  const nodes = new Map<string, number>();
  const features = new Map<number, { shape: Line; segments: Segment[] }>();
  for (const shape of lines) {
    const place = `features[${shape.index}]`;
    const points = checkList(shape.coordinates, `${place}: coordinates`).map((point) =>
      positionOf(point, place, geographic),
    );
    if (points.length < 2)
      throw expected(`${place}: coordinates`, 'at least two positions', shape.coordinates);
    const numbers = points.map((at) => {
      const name = `${geographic ? at.map((degrees) => Math.round(degrees * STEPS_PER_DEGREE)) : at}`;
      if (!nodes.has(name)) nodes.set(name, builder.addNode({ id: nodes.size, at }, place));
      return nodes.get(name) as number;
    });
    const feature = features.get(shape.index) ?? { shape, segments: [] };
    features.set(shape.index, feature);
    for (let end = 1; end < points.length; end++) {
      const [from, to] = [numbers[end - 1], numbers[end]];
      const stretch = isMercator ? Math.cosh((points[end - 1][1] + points[end][1]) / 2 / MERCATOR_RADIUS) : 1;
      if (from !== to)
        feature.segments.push({
          from,
          to,
          length: distanceBetween(...points[end - 1], ...points[end], geographic) / stretch,
        });
    }
  }
  const measured = [...features.values()].map(({ shape, segments }) => ({
    shape,
    segments,
    tags: shape.tags,
    drawn: segments.reduce((sum, { length }) => sum + length, 0),
  }));
  const given = positionUnit && METRES_IN[positionUnit];
  const scale = needsMetres && !geographic ? (given ?? scaleOf(system, measured)) : 1;
  for (const { shape, segments, tags, drawn: whole } of measured) {
    const place = `features[${shape.index}]`;
    if (whole === 0) continue;
    const rates = passageOf(
      tags,
      place,
      options.directed ? 1 : 0,
      [costOf(tags, whole * scale, place, 'forward'), costOf(tags, whole * scale, place, 'backward')],
      (name) => (tags.has(name) ? numberOf(tags, name, place) : undefined),
      costKeys,
    ).map((cost) => cost && cost / whole);
    // Drawing programs call a ring closed.
    const blocked = segments[0].from !== segments.at(-1)?.to && isBlocked(tags);
    const labels = { tag: tags.get('tag'), name: streetNameOf(tags), mainRoad: isMainRoad(tags) };
    const noStopping = !options.allLines && tags.has('highway') && isNoStopping(CAR, tags);
    for (const [index, { from, to, length }] of segments.entries()) {
      const [forward, backward] = rates.map((rate) => rate && rate * length);
      addPassage(
        builder,
        { id: `${shape.index}:${index}`, from, to, blocked, noStopping, ...labels },
        [forward, backward],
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

function numberOf(tags: Tags, key: string, place: string): number {
  const value = isEndless(tags.get(key)) ? Infinity : Number(tags.get(key));
  if (Number.isNaN(value)) throw expected(`${place}: ${key}`, 'a cost', tags.get(key));
  return value;
}

function choosePricing(
  lines: readonly Line[],
  geographic: boolean,
  hasClasses: boolean,
  options: ReadMapOptions,
): Pricing {
  const { costProperty, speedProperty, costUnit, onNote } = options;
  if (costProperty && speedProperty) throw conflict('costProperty', 'speedProperty');
  const ifPresent = (name: string): string | undefined =>
    lines.some(({ tags }) => tags.has(keyOf(name))) ? name : undefined;
  const cost = costProperty ?? (speedProperty ? undefined : ifPresent('cost'));
  const speed = speedProperty ?? ifPresent('speed');
  if (cost) {
    const [key, unit] = [keyOf(cost), costUnit ?? unitNamed(cost)];
    onNote?.(`costs are ${unit ? `${unit}, ` : ''}from the property ${show(cost)}`);
    return { unit, key, costOf: (tags, _, place) => numberOf(tags, key, place) };
  }
  const worksOut = (unit: CostUnit): void => {
    if (costUnit && costUnit !== unit) throw inputError(`costUnit: these costs are worked out in ${unit}`);
  };
  if (!speed) {
    if (geographic) worksOut('metres');
    const unused = ['travel_time', 'speed_kph', 'maxspeed'].find(ifPresent);
    const advice = unused
      ? `; for seconds, use --${unused === 'travel_time' ? 'cost' : 'speed'}-property ${unused}`
      : '';
    onNote?.(`costs are ${geographic ? 'metres' : 'lengths'}${advice}`);
    return { unit: costUnit, costOf: (_, length) => length };
  }
  const key = keyOf(speed);
  if (!ifPresent(speed) && !(hasClasses && key === 'maxspeed'))
    throw inputError(`speedProperty: no line has the property ${show(speed)}`);
  if (!geographic && !hasClasses) {
    onNote?.(`costs are times, from the property ${show(speed)}`);
    return {
      unit: costUnit,
      // A bare speed is in the positions' own unit.
      needsMetres: lines.some(({ tags }) => Number.isNaN(Number(tags.get(key) ?? 0))),
      costOf: (tags, length, place) => length / parseSpeed(tags.get(key), `${place}: ${speed}`),
    };
  }
  worksOut('seconds');
  const missing = lines.filter(({ tags, index }) => !statedSpeed(tags, key, `features[${index}]`)).length;
  onNote?.(`costs are seconds, from the property ${show(speed)}`);
  if (missing > 0)
    onNote?.(`${missing} of ${lines.length} lines state no speed, and get the usual one of their class`);
  return {
    unit: 'seconds',
    needsMetres: true,
    costOf: (tags, length, place, side) =>
      length /
      (statedSpeed(tags, `${key}:${side}`, place) ??
        statedSpeed(tags, key, place) ??
        speedOfClass(CAR, tags)),
  };
}
