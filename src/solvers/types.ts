/** The first two are exact. The others are the rounding rules of the TSPLIB and VRPLIB formats. */
export const METRICS = [
  'euclidean',
  'geographic',
  'rounded',
  'ceiling',
  'truncated',
  'thousandths',
  'att',
  'tsplib-geo',
  'tsplib-manhattan',
  'tsplib-maximum',
] as const;

/** How the distance between two points is measured and rounded. */
export type Metric = (typeof METRICS)[number];

/** Why no round serves a stop. */
export type Reason =
  'unreachable' | 'skills' | 'capacity' | 'window' | 'limit' | 'no-vehicle' | 'not-worth-it';

/** What a round can violate. */
export type Rule =
  | 'unreachable'
  | 'skills'
  | 'capacity'
  | 'window'
  | 'shift'
  | 'maxStops'
  | 'maxDistance'
  | 'maxDuration'
  | 'maxTravelTime'
  | 'break'
  | 'unload'
  | 'shipment';
