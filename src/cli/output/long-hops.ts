import type { Itinerary } from '../../formats/output/itinerary.js';
import type { PlanLine } from '../../formats/output/plan-line.js';
import type { AnyMap, RouteLine } from '../../formats/types.js';
import { formatNumber } from './terminal.js';

const LONG_METRES = 100;
const LISTED = 10;

/** A line for each cause that keeps orders off the map. */
export function offMapLines({ name, unserved }: Itinerary): string[] {
  const lost = unserved.filter(({ isOffMap }) => isOffMap);
  return Array.from(new Set(lost.map(({ why }) => why)), (cause) => {
    const labels = lost.filter(({ why }) => why === cause).map(({ label }) => label);
    const rest = labels.length > LISTED ? `, and ${labels.length - LISTED} more` : '';
    return `${name}: cannot serve ${labels.slice(0, LISTED).join(', ')}${rest}. ${cause}`;
  });
}

/** The places that lie far from the street that serves them. No cost includes that distance. */
export class LongHops {
  private readonly isOnStreets: boolean;
  private longest: { name: string; hop: number; street: string | undefined }[] = [];
  private count = 0;

  constructor(map: AnyMap | undefined) {
    this.isOnStreets = map?.kind === 'graph' && map.isStreets;
  }

  addRoute({ index, hops }: RouteLine, id: unknown): void {
    if (!hops) return;
    this.add(`the start of trip ${id ?? index}`, hops.from);
    this.add(`the goal of trip ${id ?? index}`, hops.to);
  }

  addPlan({ rounds = [] }: PlanLine): void {
    const starts = new Set(rounds.map(({ legs }) => legs?.[0]?.hops?.from));
    for (const hop of starts) this.add('the depot', hop);
    for (const { stops, legs } of rounds)
      for (const [index, { id, kind, street }] of stops.entries())
        if (kind !== 'break')
          this.add(kind && kind !== id ? `${kind} ${id}` : String(id), legs?.[index]?.hops?.to, street);
  }

  lines(): string[] {
    if (this.count === 0) return [];
    const listed = this.longest
      .map(({ name, hop, street }) => `${name} (${formatNumber(hop)} m${street ? ` from ${street}` : ''})`)
      .join(', ');
    const rest = this.count > LISTED ? `, and ${this.count - LISTED} more` : '';
    return [`joined to a street more than ${LONG_METRES} m away: ${listed}${rest}`];
  }

  private add(name: string, hop = 0, street?: string): void {
    if (!this.isOnStreets || hop <= LONG_METRES) return;
    this.count++;
    this.longest = [...this.longest, { name, hop, street }]
      .sort((first, second) => second.hop - first.hop)
      .slice(0, LISTED);
  }
}
