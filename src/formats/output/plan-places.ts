import type { TourRound } from '../../planner/tours/types.js';
import type { RouteLine } from '../types.js';
import type { Roster } from './roster.js';

export interface DrawnRound {
  /** Its legs end to end, or without a map straight lines from place to place. */
  line: number[][];
  /** For each visit, its position if it has one. */
  points: (number[] | undefined)[];
}

export function pointOf(place: unknown): number[] | undefined {
  return Array.isArray(place) ? place : undefined;
}

/** Where a round runs. */
export function placeRound(roster: Roster, round: TourRound<Pick<RouteLine, 'points'>>): DrawnRound {
  const [{ start }, end] = [roster.vehicleOf(round.vehicle), roster.endOf(round)];
  const { legs } = round;
  const points = roster.placesOf(round).map((place, index) => pointOf(place) ?? legs?.[index].points?.at(-1));
  const line = legs
    ? legs.flatMap(({ points = [] }, index) => points.slice(index === 0 ? 0 : 1))
    : [pointOf(start), ...points, pointOf(end)].filter((point) => point !== undefined);
  return { line, points };
}
