import type { Id } from '../core/ids.js';
import type { GraphMap } from '../maps/graph/model/graph-map.js';
import { type Extract, STREET_PROFILES, type Way } from '../maps/graph/streets/extract.js';
import { type Patch, type Sheet, type SheetPoint, sheetAround } from './sheet.js';

const STREET = '#b4bac5';
const FURTHER_WAY = '#c5d6c0';
/** A cropped sheet keeps the edges this far beyond its frame, for windows of another shape. */
const SURROUNDINGS = 400;
/** From the middle of a sheet, whose longer side is about 1,000. */
const NEAR = 2000;

/** Joins segments that follow each other. On a large network, most fall together when they are rounded. */
function pathOfSegments(segments: readonly (readonly SheetPoint[])[]): string {
  const steps = segments.length > 100_000 ? 1 : segments.length > 20_000 ? 10 : 100;
  const drawn = new Set<string>();
  const parts: string[] = [];
  let pen = '';
  for (const segment of segments) {
    const [[x, y], [toX, toY]] = segment.map((point) => point.map((value) => Math.round(value * steps)));
    const [from, to] = [`${x / steps} ${y / steps}`, `${toX / steps} ${toY / steps}`];
    const key = from < to ? `${from} ${to}` : `${to} ${from}`;
    if (from === to || drawn.has(key)) continue;
    drawn.add(key);
    parts.push(`${from === pen ? '' : `M${from}`}l${(toX - x) / steps} ${(toY - y) / steps}`);
    pen = to;
  }
  return parts.join('');
}

/** The ways that some of these profiles may use, and that are not among the map's own edges. */
function furtherWays({ profile, kinds, ways }: Extract, profiles: readonly (string | undefined)[]): Way[] {
  const own = STREET_PROFILES.indexOf(profile);
  const isFurther = kinds.map(
    ({ passages }) =>
      !passages[own] && STREET_PROFILES.some((name, index) => passages[index] && profiles.includes(name)),
  );
  return ways.filter(({ kind }) => isFurther[kind]);
}

/** Cropped to the places of `focus`, if they lie apart, and to the `others` near them. Nodes without positions stand in a circle. */
export function graphSheet(
  { columns: { positions, ends, blocked, nodeIds, extract }, rules, nodeCount }: GraphMap,
  focus: readonly unknown[] = [],
  others: readonly unknown[] = [],
  profiles: readonly (string | undefined)[] = [],
): Sheet {
  const isPlaced = !positions.some(Number.isNaN);
  const positionAt = (node: number): number[] => {
    if (isPlaced) return [positions[2 * node], positions[2 * node + 1]];
    return [Math.sin((2 * Math.PI * node) / nodeCount), Math.cos((2 * Math.PI * node) / nodeCount)];
  };
  const positionOf = (place: unknown): number[] | undefined => {
    if (Array.isArray(place)) return place;
    const node = nodeIds.indexOf(place as Id);
    return node >= 0 ? positionAt(node) : undefined;
  };
  function* everyPosition(): Generator<number[]> {
    for (let node = 0; node < nodeCount; node++) yield positionAt(node);
  }
  const shown = isPlaced ? focus.map(positionOf).filter((position) => position !== undefined) : [];
  const isCropped = shown.some(([x, y]) => x !== shown[0][0] || y !== shown[0][1]);
  const options = { geographic: isPlaced && rules.geographic, yUp: true, isRoomy: isCropped };
  const core = sheetAround(isCropped ? shown : everyPosition(), options);
  const isNear = (position: number[] | undefined): position is number[] => {
    const [x, y] = core.pointOf(position) ?? [Infinity, Infinity];
    return Math.hypot(x - core.width / 2, y - core.height / 2) < NEAR;
  };
  const near = others
    .filter((place) => place !== undefined && place !== null)
    .map(positionOf)
    .filter(isNear);
  const sheet = isCropped ? sheetAround([...shown, ...near], options) : core;
  const patches = (): Patch[] => {
    const [west, north] = sheet.placeAt([-SURROUNDINGS, -SURROUNDINGS]);
    const [east, south] = sheet.placeAt([sheet.width + SURROUNDINGS, sheet.height + SURROUNDINGS]);
    const [open, closed, further]: SheetPoint[][][] = [[], [], []];
    const add = (segments: SheetPoint[][], from: number[] | undefined, to: number[] | undefined): void => {
      if (!from || !to) return;
      if (Math.max(from[0], to[0]) < west || Math.min(from[0], to[0]) > east) return;
      if (Math.max(from[1], to[1]) < south || Math.min(from[1], to[1]) > north) return;
      segments.push([from, to].map((end) => sheet.pointOf(end) as SheetPoint));
    };
    for (let edge = 0; edge < blocked.length; edge++)
      add(blocked[edge] ? closed : open, positionAt(ends[2 * edge]), positionAt(ends[2 * edge + 1]));
    for (const { nodes } of extract ? furtherWays(extract, profiles) : [])
      for (let index = 1; index < nodes.length; index++)
        add(further, positionOf(nodes[index - 1]), positionOf(nodes[index]));
    const lines = [
      { path: pathOfSegments(further), colour: FURTHER_WAY, label: 'other way' },
      { path: pathOfSegments(open), colour: STREET, label: rules.geographic ? 'street' : 'edge' },
      { path: pathOfSegments(closed), colour: '#8b1a1a', label: 'blocked' },
    ];
    return lines.filter(({ path }) => path).map((patch) => ({ ...patch, isLine: true }));
  };
  return { ...sheet, patches, pointOf: (place) => sheet.pointOf(positionOf(place)) };
}
