// Follows each parcel of a day from its loading to its door, through every plan that is made. It shares no code with the product.
import assert from 'node:assert/strict';

const SLACK = 1e-6;
const near = (first, second) => Math.abs(first - second) <= SLACK;
const timesOf = ({ id, kind, arrival, wait, departure }) => [
  id,
  kind,
  ...[arrival, wait, departure].map((time) => time.toFixed(6)),
];

/** What is true of the world, as against what a plan says. */
export class DayChecker {
  /** The vehicle that has each parcel on board. A parcel that is not listed is at the depot or with its sender. */
  holders = new Map();
  delivered = new Set();
  /** By vehicle: its visits so far, its goods by id, and when it left, stopped or came home. */
  vans = new Map();
  /** Every order that there has been, also those that are cancelled. */
  orders = new Map();
  now = -Infinity;

  vanOf(id) {
    if (!this.vans.has(id)) this.vans.set(id, { done: [], goods: new Map(), collected: 0 });
    return this.vans.get(id);
  }

  /** Lets the rounds be driven up to a time, at the times that they state. */
  drive(problem, rounds, now, stopped = []) {
    for (const round of rounds.filter(({ departure }) => departure <= now)) {
      const van = this.vanOf(round.vehicle);
      if (!van.isStopped) this.follow(problem, round, van, now);
    }
    for (const id of stopped) this.vanOf(id).isStopped = true;
    this.now = now;
  }

  follow(problem, round, van, until) {
    const { vehicle, stops } = round;
    const unload = () => {
      for (const id of van.goods.keys())
        if (van.goods.get(id) === 'demand' || !isOrdered(problem, id)) {
          van.goods.delete(id);
          this.holders.delete(id);
        }
      van.collected = 0;
    };
    const take = (id, as) => {
      van.goods.set(id, as);
      this.holders.set(id, vehicle);
    };
    const load = (first) => {
      for (const { id, kind } of stops.slice(first)) {
        if (kind === 'reload') break;
        if (kind || !this.orders.get(id).demand) continue;
        assert.equal(this.holders.get(id), undefined, `${id} is at the depot when ${vehicle} loads it`);
        take(id, 'demand');
      }
    };
    if (van.departure === undefined) load(0);
    van.departure = round.departure;
    van.endsAt = round.finish;
    van.peak ??= 0;
    const weigh = () => {
      const amounts = [...van.goods.keys()].map(
        (id) => this.orders.get(id).demand ?? this.orders.get(id).amount,
      );
      van.peak = Math.max(
        van.peak,
        amounts.reduce((sum, amount) => sum + amount, van.collected),
      );
    };
    for (const [index, visit] of stops.entries()) {
      const { id, kind, from } = visit;
      if (visit.arrival > until) break;
      weigh();
      if (index >= van.done.length) {
        const order = this.orders.get(id);
        if (kind === 'reload') unload();
        else if (kind === 'pickup') {
          assert.equal(this.holders.get(id), from, `${id} is where ${vehicle} fetches it`);
          if (from !== undefined) assert.ok(this.vanOf(from).isStopped && this.vanOf(from).goods.delete(id));
          take(id, 'shipment');
        } else if (kind !== 'break') {
          if (order.demand || order.amount)
            assert.equal(this.holders.get(id), vehicle, `${vehicle} has ${id} on board`);
          assert.ok(!this.delivered.has(id), `${id} is delivered once`);
          this.delivered.add(id);
          this.holders.delete(id);
          van.goods.delete(id);
          if (typeof order.pickup === 'number') van.collected += order.pickup;
        }
      }
      van.done[index] = visit;
      if (kind === 'reload' && visit.departure <= until && index > (van.loadedAt ?? -1)) {
        van.loadedAt = index;
        load(index + 1);
      }
    }
    weigh();
    const isOpen = problem.vehicles.find(({ id }) => id === vehicle).end === null;
    van.finish =
      round.finish <= until && !isOpen && !round.stopped && !round.stranded ? round.finish : undefined;
    if (van.finish !== undefined) unload();
  }

  /** Throws unless the plan keeps the past, can be driven from here, and tells of every rule that it breaks. */
  check(problem, plan, travel) {
    for (const order of [...problem.stops, ...problem.shipments]) this.orders.set(order.id, order);
    assert.equal(
      new Set(plan.rounds.map(({ vehicle }) => vehicle)).size,
      plan.rounds.length,
      'one round each',
    );
    for (const van of this.vans.values()) {
      const rest = van.done.filter(
        ({ id, kind }) => kind === 'break' || kind === 'reload' || isOrdered(problem, id),
      );
      van.loadedAt = rest.includes(van.done[van.loadedAt])
        ? rest.indexOf(van.done[van.loadedAt])
        : van.loadedAt;
      van.done = rest;
    }
    for (const [id, van] of this.vans) {
      if (plan.rounds.some(({ vehicle, departure }) => vehicle === id && departure === van.departure))
        continue;
      assert.ok(
        van.done.every(({ kind }) => kind === 'break' || kind === 'reload'),
        `${id} keeps its round`,
      );
      if (van.isStopped) continue;
      assert.ok(van.endsAt <= this.now, `${id} is back before it sets out anew`);
      for (const parcel of van.goods.keys()) this.holders.delete(parcel);
      this.vans.delete(id);
    }
    const future = Object.assign(new DayChecker(), structuredClone({ ...this }));
    const broken = plan.rounds.flatMap((round) => {
      const vehicle = problem.vehicles.find(({ id }) => id === round.vehicle);
      const late = this.checkTimes(problem, plan, round, vehicle, travel);
      const van = future.vanOf(round.vehicle);
      if (!van.isStopped) future.follow(problem, round, van, Infinity);
      const isUnfinished = ({ id, kind }) => kind === 'pickup' && van.goods.has(id);
      if (!van.isStopped && round.stops.some(isUnfinished)) late.push('shipment');
      if (van.peak > vehicle.capacity + SLACK) late.push('capacity');
      return late.map((rule) => `${vehicle.id} ${rule}`);
    });
    const said = (plan.violations ?? []).map(
      ({ vehicle, rule, id }) => `${vehicle} ${rule}${rule === 'window' ? ` ${id}` : ''}`,
    );
    assert.deepEqual([...new Set(said)].sort(), [...new Set(broken)].sort(), 'the violations');
    const left = plan.unassigned.map(({ id }) => id);
    const ids = [...problem.stops, ...problem.shipments].map(({ id }) => id);
    assert.deepEqual(
      ids.filter((id) => !future.delivered.has(id)).sort(),
      left.sort(),
      'each order is delivered or listed',
    );
    for (const { id, reason } of plan.unassigned) {
      const holder = this.vans.get(this.holders.get(id));
      if (holder && !holder.isStopped) assert.notEqual(reason, 'not-worth-it');
    }
  }

  /** Returns the rules of time that the round breaks. */
  checkTimes(problem, plan, round, vehicle, travel) {
    const { now } = this;
    const van = this.vans.get(round.vehicle) ?? { done: [] };
    const { done } = van;
    if (van.departure === undefined)
      assert.ok(round.departure >= Math.max(now, vehicle.shift[0]) - SLACK && !van.isStopped);
    else assert.equal(round.departure, van.departure, 'the departure stays');
    const begun = done.filter(({ arrival, wait }) => arrival + wait <= now);
    assert.deepEqual(round.stops.slice(0, begun.length).map(timesOf), begun.map(timesOf), 'the past stays');
    assert.equal(round.stopped, van.finish === undefined ? van.isStopped : undefined);
    if (van.isStopped) assert.equal(round.stops.length, done.length, 'a stopped vehicle does no more');
    van.done = round.stops.slice(0, done.length);
    const broken = [];
    let isHome = van.finish !== undefined;
    let [place, free, rested, isAhead] = [vehicle.start, round.departure, 0, false];
    const driveTo = (at, arrival) => {
      const takes = travel(place, at);
      if (takes === Infinity && isAhead) broken.push('unreachable');
      else if (isAhead)
        assert.ok(near(arrival, free + takes + rested), `${round.vehicle} arrives after its drive`);
      return takes;
    };
    for (const [index, visit] of round.stops.entries()) {
      const { id, kind, arrival, wait, departure } = visit;
      const begins = arrival + wait;
      assert.ok(wait >= 0 && departure >= begins - SLACK && arrival >= free - SLACK, 'times run forward');
      const isNew = index >= done.length;
      if (kind === 'break') {
        const { window, duration } = vehicle.breaks[id];
        if (begins > window[1] + SLACK || begins < window[0] - SLACK) broken.push('break');
        if (isNew) assert.ok(near(departure, begins + duration));
        rested += departure - arrival;
        continue;
      }
      const call = callOf(problem, plan, vehicle, visit);
      if (isNew) {
        if (isHome) [place, free, isHome] = [vehicle.end ?? vehicle.start, Math.max(free, van.finish), false];
        const takes = driveTo(call.at, arrival);
        assert.ok(
          begins >= now - SLACK && (takes === Infinity || arrival >= free + takes - SLACK),
          `${id} can be reached`,
        );
        assert.ok(near(departure, begins + (call.service ?? 0)), `${id} takes its service`);
      }
      const [opens, closes] = call.window ?? [0, Infinity];
      if (begins > closes + SLACK || begins < opens - SLACK) {
        broken.push(`window ${id}`);
        const isDriven = round.stops.slice(done.length).find(({ kind }) => kind !== 'break')?.id === id;
        assert.ok(
          !isNew || isDriven || this.holders.get(id) === round.vehicle,
          `only goods on board are late, not ${id}`,
        );
      }
      [place, free, rested, isAhead] = [call.at, departure, 0, departure > now];
    }
    isAhead ||= round.stranded;
    if (vehicle.end !== null && !van.isStopped) driveTo(vehicle.end ?? vehicle.start, round.finish);
    if (van.finish !== undefined && round.stops.length === done.length)
      assert.equal(round.finish, van.finish, 'the finish stays');
    if (round.finish > vehicle.shift[1] + SLACK) broken.push('shift');
    for (const [id, { window }] of (vehicle.breaks ?? []).entries()) {
      const isDue = round.departure < window[1] - SLACK && round.finish > window[1] + SLACK;
      if (isDue && !round.stops.some((visit) => visit.kind === 'break' && visit.id === id))
        broken.push('break');
    }
    return broken;
  }
}

function isOrdered({ stops, shipments }, id) {
  return [...stops, ...shipments].some((order) => order.id === id);
}

function callOf(problem, plan, vehicle, { id, kind, from }) {
  if (kind === 'reload') return { at: vehicle.start, ...vehicle.reload };
  if (from === undefined)
    return (
      problem.shipments.find((order) => order.id === id)?.[kind] ??
      problem.stops.find((order) => order.id === id)
    );
  const other = problem.vehicles.find((each) => each.id === from);
  const last = plan.rounds
    .find((round) => round.vehicle === from)
    .stops.findLast((visit) => visit.kind !== 'break');
  return { at: last ? callOf(problem, plan, other, last).at : other.start };
}
