import { setQuietTimeout, type Timer } from '../../core/timers.js';
import { hasData } from '../../maps/index-definition.js';
import type { ChangeNotes, LiveMap } from '../../maps/map-kind.js';
import type { Settings } from '../../maps/settings.js';
import { changeNotes } from './change-list.js';
import type { Edition, Offer } from './editions.js';
import { IndexSlot, type SlotHost } from './index-slot.js';

/** Edits have paused when none has come for this long. */
const TICK_MS = 50;
const MOST_TICKS_TO_BACK_OFF = 32;

/** Who asks for indexes: trips that are only `presumed`, a `trip`, `prepared()` after such trips, or one that has `named` them. */
export type Asker = 'presumed' | 'trip' | 'prepared' | 'named';

export interface IndexesHost extends SlotHost {
  readonly map: Pick<LiveMap, 'indexes' | 'indexesFor'>;
  /** Missing if the user has not said. */
  readonly expectedTrips: number | undefined;
  /** Whether the planner has no requests. */
  readonly isQuiet: boolean;
}

/** A map's slots. It turns trips, edits and time into their events. */
export class MapIndexes {
  readonly slots: IndexSlot[] = [];
  readonly notes: ChangeNotes = changeNotes(this.slots);
  isClosed = false;
  private readonly host: IndexesHost;
  /** The settings of the latest trips since the last edit. */
  private latest: Readonly<Settings> | undefined;
  private timer: Timer | undefined;
  private hasEdit = false;
  private backOff = { ticks: 0, waited: 0 };

  constructor(host: IndexesHost) {
    this.host = host;
    this.takeUpPlans();
  }

  get wanted(): IndexSlot[] {
    return this.slots.filter(({ isWanted }) => isWanted);
  }

  /** The one call for demand. A table of costs, which reports no expansions, counts as so many `trips`. */
  request(settings: Readonly<Settings>, asker: Asker = 'trip', trips = 0): void {
    if (this.isClosed || (settings === this.latest && asker === 'trip' && trips === 0)) return;
    const { host } = this;
    host.catchUp();
    let isNews = false;
    const isPresumed = asker === 'presumed';
    const names = host.map.indexesFor(settings, (name) => this.isBuilt(name));
    for (const [position, name] of names.entries()) {
      const slot = this.slotNamed(name) as IndexSlot;
      const known = slot.demand?.isPresumed === false ? slot.demand : undefined;
      const earned = Math.min((known?.earned ?? 0) + this.gainOf(slot, asker, trips), 1);
      const rank = Math.min(position, known?.rank ?? position);
      if (!known || (!isPresumed && (earned !== known.earned || rank !== known.rank))) {
        isNews ||= earned === 1 || slot.isEarned;
        slot.demand = { settings, rank, isPresumed, earned };
      }
      if (slot.isNeeded) continue;
      slot.isNeeded = true;
      if (slot.isWanted && slot.state === 'absent') isNews = true;
      else slot.review();
    }
    if (asker === 'trip') this.latest = settings;
    if (isNews && host.isDeterministic) host.leavePresent();
    if (isNews) host.divide();
  }

  /** For a search that went without an index that it could have used. */
  noteSlowSearch(expansions: number): void {
    if (this.host.isDeterministic || this.host.expectedTrips !== undefined) return;
    for (const { demand, plan } of this.slots) {
      if (!demand || demand.earned === 1) continue;
      const earned = demand.earned + expansions / (plan.earnedAfter as number);
      if (earned < 1) demand.earned = earned;
      else this.request(demand.settings, 'prepared');
    }
  }

  release(edition: Edition): void {
    this.slotNamed(edition.plan.name)?.release(edition);
  }

  /** The finished and running editions that are right for the present map, or stale. */
  offers(): Offer[] {
    const offers: Offer[] = [];
    for (const { current, next, demand } of this.slots) {
      // A peer that has just joined lacks what is only presumed.
      if (this.host.isDeterministic && demand?.isPresumed) continue;
      for (const edition of [current, next]) {
        if (!edition || edition.changes.isLost) continue;
        offers.push({
          edition,
          changes: edition.changes.isSpoiled ? edition.changes.list.copy() : undefined,
        });
      }
    }
    return offers;
  }

  beginEdit(): void {
    this.hasEdit = true;
    this.forgetNeeds();
    if (this.host.isDeterministic)
      for (const slot of this.slots) if (slot.demand?.isPresumed) slot.withdraw();
    this.tickLater();
  }

  /** What has been asked for so far is from now on only presumed. */
  presumeAll(dropsIndexes: boolean): void {
    const asked = this.slots.flatMap(({ demand }) => demand?.settings ?? []);
    this.forgetNeeds();
    for (const slot of this.slots) {
      slot.demand = undefined;
      if (dropsIndexes) slot.withdraw();
    }
    this.takeUpPlans();
    for (const settings of asked) this.request(settings);
    this.forgetNeeds();
    for (const slot of this.slots) {
      if (slot.demand && slot.isEarned) slot.demand.isPresumed = true;
      else slot.withdraw();
    }
  }

  forgetNeeds(): void {
    this.latest = undefined;
    for (const slot of this.slots) slot.isNeeded = false;
  }

  /** To be called when the map has reported its changes. */
  takeUpPlans(): void {
    const plans = this.host.map.indexes();
    for (const plan of plans) if (!this.slotNamed(plan.name)) this.slots.push(new IndexSlot(plan, this.host));
    for (const slot of this.slots) {
      const plan = plans.find(({ name }) => name === slot.plan.name);
      slot.suitsMap = plan !== undefined;
      slot.plan = plan ?? slot.plan;
      if (plan) slot.review();
      else slot.handle('withdrawn');
    }
  }

  tickLater(): void {
    if (!this.host.isDeterministic && !this.isClosed)
      this.timer ??= setQuietTimeout(() => this.tick(), TICK_MS);
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
    for (const slot of this.slots) slot.withdraw();
  }

  private slotNamed(name: string): IndexSlot | undefined {
    return this.slots.find(({ plan }) => plan.name === name);
  }

  private isBuilt(name: string): boolean {
    const slot = this.slotNamed(name);
    return hasData(slot?.current?.arrays ?? (slot?.state === 'absent' ? slot.saved : undefined));
  }

  /** A peer that joins has no past trips, so a deterministic planner earns nothing by them. */
  private gainOf({ plan, saved }: IndexSlot, asker: Asker, trips: number): number {
    const { paybackTrips, earnedAfter } = plan;
    const { expectedTrips, isDeterministic } = this.host;
    if (asker === 'named' || saved) return 1;
    if (paybackTrips > (expectedTrips ?? Infinity)) return 0;
    if (earnedAfter === undefined) return 1;
    if (asker === 'presumed') return 0;
    if (asker === 'prepared' || expectedTrips !== undefined) return 1;
    return isDeterministic ? 0 : trips / paybackTrips;
  }

  private tick(): void {
    const { host, backOff, hasEdit } = this;
    this.timer = undefined;
    this.hasEdit = false;
    host.catchUp();
    const { wanted } = this;
    const waiting = wanted.filter(({ state }) => state === 'backing-off');
    if (waiting.length > 0 && backOff.waited++ >= backOff.ticks) {
      this.backOff = { ticks: Math.min(2 * backOff.ticks + 1, MOST_TICKS_TO_BACK_OFF), waited: 0 };
      for (const slot of waiting) slot.handle('due');
    }
    for (const slot of hasEdit ? [] : wanted) {
      slot.handle('paused');
      slot.isNeeded ||= host.isQuiet;
    }
    host.divide();
    if (wanted.every(({ state }) => ['ready', 'no-room', 'unsuitable'].includes(state)))
      this.backOff.ticks = 0;
    else this.tickLater();
  }
}
