// Plain turns: a step begins where the street's name changes, or where the route turns at a junction.
import type { Stretch } from '../../maps/capabilities.js';
import { bearingOf, type GeometryFormat, geometryOf, locationOf, type Point, tenths } from './geometry.js';

/** In degrees, the least change of direction for each kind of turn. */
const TURNS = { slight: 20, plain: 50, sharp: 130, back: 170 };
/** In metres. A shorter stretch has no direction to speak of. */
const LEAST_LENGTH = 0.05;

export interface StepStyle {
  readonly format: GeometryFormat;
  readonly mode: string;
  readonly drivingSide: string;
  readonly secondsPerCost: number;
}

interface Maneuver {
  readonly type: string;
  readonly modifier?: string;
  /** The index of its point. */
  readonly start: number;
  readonly before: number;
  readonly after: number;
  readonly name: string;
}

/** The angle is to the right. */
function modifierOf(angle: number): string {
  const size = Math.abs(angle);
  if (size < TURNS.slight) return 'straight';
  if (size >= TURNS.back) return 'uturn';
  return `${size < TURNS.plain ? 'slight ' : size < TURNS.sharp ? '' : 'sharp '}${angle > 0 ? 'right' : 'left'}`;
}

function maneuversOf(points: readonly Point[], stretches: readonly Stretch[]): Maneuver[] {
  const maneuvers: Maneuver[] = [];
  let [before, name] = [0, stretches[0]?.street ?? ''];
  for (const [start, { street = '', length, isFromJunction }] of stretches.entries()) {
    if (length < LEAST_LENGTH) continue;
    const after = bearingOf(points[start], points[start + 1]);
    const angle = ((after - before + 540) % 360) - 180;
    const isTurn = Math.abs(angle) >= (isFromJunction ? TURNS.plain : TURNS.back);
    if (maneuvers.length === 0) maneuvers.push({ type: 'depart', start: 0, before, after, name: street });
    else if (isTurn || street !== name) {
      const isChoice = isTurn || (isFromJunction && Math.abs(angle) >= TURNS.slight);
      const type = !isChoice ? 'new name' : street && street === name ? 'continue' : 'turn';
      maneuvers.push({ type, modifier: modifierOf(angle), start, before, after, name: street });
    }
    [before, name] = [after, street];
  }
  if (maneuvers.length === 0) maneuvers.push({ type: 'depart', start: 0, before, after: 0, name });
  return [...maneuvers, { type: 'arrive', start: stretches.length, before, after: 0, name }];
}

export function stepsOf(points: readonly Point[], stretches: readonly Stretch[], style: StepStyle): object[] {
  const maneuvers = maneuversOf(points, stretches);
  return maneuvers.map(({ type, modifier, start, before, after, name }, index) => {
    const end = maneuvers[index + 1]?.start ?? start;
    const own = stretches.slice(start, end);
    const duration = tenths(own.reduce((sum, { cost }) => sum + cost, 0) * style.secondsPerCost);
    const location = locationOf(points[start]);
    // Only the streets that the route takes are listed.
    const back = type === 'depart' ? [] : [(before + 180) % 360];
    const ahead = type === 'arrive' ? [] : [after];
    return {
      geometry: geometryOf(points.slice(start, end + 1), style.format),
      maneuver: { type, modifier, location, bearing_before: before, bearing_after: after },
      intersections: [
        {
          location,
          bearings: [...back, ...ahead],
          entry: [...back.map(() => type === 'arrive'), ...ahead.map(() => true)],
          in: back.length > 0 ? 0 : undefined,
          out: ahead.length > 0 ? back.length : undefined,
        },
      ],
      name,
      mode: style.mode,
      driving_side: style.drivingSide,
      distance: tenths(own.reduce((sum, { length }) => sum + length, 0)),
      duration,
      weight: duration,
    };
  });
}

/** The two streets that a leg follows for longest, in the order in which it meets them. */
export function summaryOf(stretches: readonly Stretch[]): string {
  const lengths = new Map<string, number>();
  for (const { street, length } of stretches)
    if (street) lengths.set(street, (lengths.get(street) ?? 0) + length);
  const longest = new Map([...lengths].sort(([, first], [, second]) => second - first).slice(0, 2));
  return [...lengths.keys()].filter((street) => longest.has(street)).join(', ');
}
