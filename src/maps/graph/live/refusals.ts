import type { Refusal } from '../../map-kind.js';
import { PLACE_NUMBERS } from '../../query.js';
import { forEachOpenNeighbour } from '../arrays/lay-out.js';
import type { Network } from '../arrays/network.js';
import { IN_NETWORK } from '../arrays/small-components.js';
import { gatesOf, type Snapping } from '../arrays/snapping.js';
import { edgesLike } from '../turns/copies.js';

/** Covers the rounding between two measures of one distance. */
const SLACK = 1.001;

/** See `LiveMap.stillRefuses`. `switched` are the edges that were blocked or opened since the answer. */
export function stillRefuses(
  network: Network,
  snapping: Snapping,
  switched: readonly number[],
  { query, status, reached }: Refusal,
): boolean {
  const { settings, values, from, goals, goalCount } = query;
  const places = [from, ...Array.from({ length: goalCount }, (_, index) => goals + PLACE_NUMBERS * index)];
  const footings = [snapping.startOf(query), ...snapping.footingsAt(values, goals, goalCount)];
  const mayMove = (index: number): boolean =>
    !Number.isNaN(values[places[index] + 1]) || (index === 0 && settings.snapStart);
  if (
    switched.length > 0 &&
    footings.some(({ component }, index) => component !== IN_NETWORK && mayMove(index))
  )
    return false;
  const snaps = footings.map(({ own }) => own);
  const joinsElsewhere = places.some((place, index) => {
    if (!mayMove(index)) return false;
    const [x, y] = snapping.positionAt(values, place);
    const reach = index === 0 && settings.snapStart ? Infinity : snapping.facts.snapDistance;
    const hop = snaps[index][0]?.hop ?? reach;
    return switched.some((edge) => snapping.closestOn(edge, x, y).hop <= SLACK * hop);
  });
  const opened = switched.filter((edge) => network.edgeCosts[edge] < Infinity);
  if (joinsElsewhere || status === 'outside' || opened.length === 0) return !joinsElsewhere;
  const gates = gatesOf(network, snaps.slice(1).flat(), true);
  const endsAnywhere = settings.nearest || settings.within !== undefined;
  return !!reached?.staysSealed(
    opened
      .flatMap((edge) => edgesLike(network, edge))
      .flatMap((edge) => [network.ends[2 * edge], network.ends[2 * edge + 1]]),
    (node, visit) => forEachOpenNeighbour(network, node, visit),
    (node) => endsAnywhere || gates.some((gate) => gate.node === node),
  );
}
