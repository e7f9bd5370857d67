import type { Unassigned, Violation } from '../../planner/tours/types.js';
import { type Measures, numberText } from './measures.js';

export const REASONS: Readonly<Record<Unassigned['reason'], string>> = {
  unreachable: 'There is no way there, or none back.',
  skills: 'No vehicle has the right skills or equipment.',
  capacity: 'It is more than any suitable vehicle can carry.',
  window: 'No vehicle can serve it within its time window and a shift.',
  limit: "It is too far for any vehicle's limit on distance or working time.",
  'no-vehicle': 'No vehicle had room or time left for it.',
  'not-worth-it': 'It is optional, and serving it would cost more than its prize.',
};

export function violationText({ rule, by }: Violation, measures: Measures): string {
  const much = (text: string): string => (Number.isFinite(by) && text ? ` by ${text}` : '');
  const [amount, time] = [much(numberText(by)), much(measures.duration(by))];
  const texts: Record<Violation['rule'], string> = {
    capacity: `It is overloaded${amount}.`,
    maxStops: `It passes its limit on stops${amount}.`,
    maxDistance: `It passes its limit on distance${much(measures.distance(by))}.`,
    maxDuration: `It passes its limit on working time${time}.`,
    maxTravelTime: `It passes its limit on driving time${time}.`,
    window: `It misses the time window${time}.`,
    shift: `It overruns its shift${time}.`,
    break: `A break is late or missing${time}.`,
    unload: 'It ends without unloading its pickups.',
    skills: 'It lacks a skill that is needed.',
    unreachable: 'There is no way there.',
    shipment: 'A shipment lacks its other end, or is delivered before its pickup.',
    count: 'It has a round too many.',
  };
  return texts[rule];
}
