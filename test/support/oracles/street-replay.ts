// Travels a route or a whole round again over an extract's raw tags.
const ROADS =
  '(trunk|primary|secondary|tertiary)(_link)?|unclassified|residential|living_street|service|road|track|ferry';
const PATHS = 'path|cycleway|footway|pedestrian|platform|pier';
const MOTOR = {
  classes: `${ROADS}|motorway(_link)?`,
  barriers: /bollard|block|chain|stile|cycle_barrier/,
  isMotor: true,
};
const PROFILES = {
  car: { ...MOTOR, modes: ['motorcar', 'motor_vehicle', 'vehicle'] },
  truck: {
    ...MOTOR,
    modes: ['hgv', 'motorcar', 'motor_vehicle', 'vehicle'],
    size: { height: 3.6, width: 2.55, length: 9, weight: 12 },
  },
  bike: { classes: `${ROADS}|${PATHS}`, barriers: /^(turn)?stile/, modes: ['bicycle', 'vehicle'] },
  foot: { classes: `${ROADS}|${PATHS}|steps|corridor`, barriers: /wall|fence/, modes: ['foot'] },
};
const CLOSED = 3;

/** The planner may turn round at a junction between stops, even on a main road. */
export const isForbidden = (fault) => !fault.startsWith('U-turn under way');

export const membersOf = ({ members }, role) => members.filter((member) => member.role === role);

/** Those that bind a profile, each with its `rule`. */
export function restrictionsOf({ relations }, profile = 'car') {
  const [mode] = PROFILES[profile].modes;
  return relations.flatMap((relation) => {
    const { tags } = relation;
    const isGeneral =
      profile !== 'foot' && [undefined, 'restriction', `restriction:${mode}`].includes(tags.type);
    const rule = tags[`restriction:${mode}`] ?? (isGeneral ? tags.restriction : '');
    return /^(no|only)_/.test(rule) && !tags.except?.includes(mode) ? { ...relation, rule } : [];
  });
}

function levelOfWord(word = 'yes') {
  if (/yes|designated|permissive|official|public|dismount|unknown|discouraged/.test(word)) return 0;
  if (/destination|delivery|customers|residents/.test(word)) return 1;
  return /private|permit/.test(word) ? 2 : CLOSED;
}

function isTooLarge(size, tags, side) {
  if (!Object.keys(tags).some((key) => key.startsWith('max'))) return false;
  return Object.entries(size).some(([name, own]) =>
    ['', 'rating', ':physical', ':hgv', `:${side}`].some((ending) => {
      const text = tags[`max${name}${ending}`]?.replace(',', '.') ?? '';
      const unit = /kg/.test(text) ? 0.001 : /'|ft/.test(text) ? 0.3048 : 1;
      return own > Number.parseFloat(text) * unit;
    }),
  );
}

/** Returns a function that lists the faults of one path, or of a round's legs in a row. A path has `nodes` and `edges`. */
export function replayer(extract, profile = 'car') {
  const { modes, classes, barriers, isMotor, size = {} } = PROFILES[profile];
  const openClass = new RegExp(`^(${classes})$`);
  const ways = new Map(extract.ways.map((way) => [way.id, way]));
  const nodeTags = new Map(extract.nodes.map(({ id, tags }) => [id, tags ?? {}]));
  const ownWord = (tags, side) => modes.map((mode) => tags[`${mode}:${side}`] ?? tags[mode]).find(Boolean);

  function wayLevel({ tags }, side) {
    const own = ownWord(tags, side);
    const kind = tags.highway ?? tags.route ?? tags.man_made ?? tags.railway;
    const level = levelOfWord(own ?? tags[`access:${side}`] ?? tags.access);
    if (!kind || !(openClass.test(kind) || (own && tags.highway)) || isTooLarge(size, tags, side))
      return CLOSED;
    return isMotor && kind === 'track' && !own ? Math.max(level, 2) : level;
  }

  function nodeLevel(id) {
    const tags = nodeTags.get(id);
    if (!tags || isTooLarge(size, tags)) return CLOSED;
    if (!tags.barrier && (tags.highway === 'crossing' || tags.crossing)) return 0;
    const own = ownWord(tags);
    return !own && barriers.test(tags.barrier) ? CLOSED : levelOfWord(own ?? tags.access);
  }

  function isWrongWay({ tags }, side) {
    const hasLane = Object.entries(tags).some(
      ([key, value]) => /^cycleway/.test(key) && (/^opposite/.test(value) || /oneway$/.test(key)),
    );
    const implied = /roundabout|circular/.test(tags.junction) || tags.highway === 'motorway' ? 'yes' : 'no';
    const isExempt = profile === 'foot' || (profile === 'bike' && hasLane);
    const word = tags[`oneway:${modes[0]}`] ?? (isExempt ? 'no' : (tags.oneway ?? implied));
    return side === 'forward' ? word === '-1' : /^(yes|true|1)$/.test(word);
  }

  /** Both directions of every segment, by `way:segment`, and by the node that they leave. */
  const [arcs, exits] = [new Map(), new Map()];
  const arcOf = ({ way, level, isWrong }, name, from, to) => ({ way, level, isWrong, name, from, to });
  for (const way of extract.ways) {
    const [forward, backward] = ['forward', 'backward'].map((side) => ({
      way,
      level: wayLevel(way, side),
      isWrong: isWrongWay(way, side),
    }));
    for (const [segment, to] of way.refs.slice(1).entries()) {
      const [name, from] = [`${way.id}:${segment}`, way.refs[segment]];
      arcs.set(name, [arcOf(forward, name, from, to), arcOf(backward, name, to, from)]);
      for (const arc of arcs.get(name))
        if (arc.level < CLOSED && !arc.isWrong && !exits.get(arc.from)?.push(arc)) exits.set(arc.from, [arc]);
    }
  }
  const restrictionsFrom = new Map();
  for (const restriction of restrictionsOf(extract, profile))
    for (const { ref } of membersOf(restriction, 'from'))
      restrictionsFrom.set(ref, [...(restrictionsFrom.get(ref) ?? []), restriction]);

  /** A path that begins or ends within an edge lacks that edge's outer node. */
  function legOf({ nodes: names, edges }, startsWithin) {
    // A node just short of a barrier is named after it.
    const nodes = names.map((name) => Number.parseInt(name, 10));
    if (nodes.length === 0 || edges.length === 0) return undefined;
    const alignedBy = (shift) =>
      edges.map((edge, step) => {
        const [start, end] = [nodes[step - shift], nodes[step + 1 - shift]];
        return arcs
          .get(edge.replace(':reverse', ''))
          .find(({ from, to }) => (start ?? from) === from && (end ?? to) === to);
      });
    const lacking = edges.length + 1 - nodes.length;
    const shifts = lacking === 1 ? [Number(startsWithin), Number(!startsWithin)] : [lacking / 2];
    const shift = shifts.find((tried) => alignedBy(tried).every(Boolean));
    return { course: alignedBy(shift), endsWithin: lacking > shift };
  }

  function breaks(restriction, taken, step) {
    const [via, to] = [membersOf(restriction, 'via'), membersOf(restriction, 'to')];
    const isOnly = restriction.rule.startsWith('only_');
    if (via.length === 0 || to.length === 0) return false;
    const isNamed = ({ way }) => to.some(({ ref }) => ref === way.id);
    let next = step + 1;
    if (via[0].type === 'node') {
      if (taken[step].to !== via[0].ref || (isOnly && !exits.get(via[0].ref)?.some(isNamed))) return false;
    } else {
      if (!ways.get(via[0].ref)?.refs.includes(taken[step].to)) return false;
      for (const { ref } of via)
        for (let left = (ways.get(ref)?.refs.length ?? 2) - 1; left > 0; left--, next++)
          if (taken[next]?.way.id !== ref) return isOnly && next < taken.length;
    }
    if (next >= taken.length) return false;
    const isWayOn =
      /u_turn/.test(restriction.rule) &&
      taken[next].way === taken[step].way &&
      taken[next].name !== taken[step].name;
    return (isNamed(taken[next]) && !isWayOn) !== isOnly;
  }

  /** Whether one arc surely leads to another with no U-turn, below a level of access. It shuns the ways that bans lead through. */
  function leads(first, last, below) {
    const seen = new Set([first]);
    for (const arc of seen) {
      if (nodeLevel(arc.to) >= below) continue;
      for (const next of exits.get(arc.to) ?? []) {
        const isBanned = (restriction) =>
          breaks(restriction, [arc, next], 0) ||
          membersOf(restriction, 'via').some(({ ref }) => ref === next.way.id);
        if (next.level >= below || next.name === arc.name || restrictionsFrom.get(arc.way.id)?.some(isBanned))
          continue;
        if (next === last) return true;
        seen.add(next);
      }
    }
    return false;
  }

  /** A leg that is at a higher level between two lower stretches, where it could have stayed low. */
  function throughTrips(leg) {
    return [1, 2].flatMap((level) => {
      const isLow = leg.map((arc) => arc.level < level);
      const [first, last] = [isLow.indexOf(true), isLow.lastIndexOf(true)];
      const high =
        first < 0
          ? undefined
          : leg
              .slice(first + 1, last + 1)
              .find(
                (arc) =>
                  Math.max(arc.level, nodeLevel(arc.from)) >= level &&
                  Math.max(arc.level, nodeLevel(arc.from)) < CLOSED,
              );
      return high && leads(leg[first], leg[last], level) ? `through trip on ${high.way.id}` : [];
    });
  }

  return (...paths) => {
    const [faults, taken] = [[], []];
    /** The steps after which the vehicle turns round at a stop, short of the next node. */
    const turnsAtStop = new Set();
    let isWithin = paths.length > 1;
    for (const path of paths) {
      const leg = legOf(path, isWithin);
      if (!leg) continue;
      const { course, endsWithin } = leg;
      faults.push(...throughTrips(course));
      for (const [step, arc] of course.entries()) {
        const arrival = taken.at(-1);
        if (arrival === arc) continue;
        if (arrival?.name === arc.name) {
          if (step === 0 && isWithin) turnsAtStop.add(taken.length - 1);
          const isMain =
            profile !== 'foot' && /^(motorway|trunk|primary|secondary)/.test(arc.way.tags.highway);
          // At a dead end there is no other way out.
          if (isMain && leads(arrival, course.at(-1), 1))
            faults.push(`U-turn ${step === 0 ? 'at a stop' : 'under way'} on ${arc.way.id}`);
        }
        taken.push(arc);
      }
      isWithin = endsWithin;
    }
    for (const [step, { way, level, isWrong, name, to }] of taken.entries()) {
      if (level === CLOSED) faults.push(`closed way ${way.id}`);
      if (isWrong) faults.push(`wrong way on ${way.id}`);
      if (step + 1 === taken.length || turnsAtStop.has(step)) continue;
      if (taken[step + 1].from !== to) faults.push(`jump from ${way.id}`);
      if (taken[step + 1].name !== name && nodeLevel(to) === CLOSED) faults.push(`barrier ${to}`);
      for (const restriction of restrictionsFrom.get(way.id) ?? [])
        if (breaks(restriction, taken, step)) faults.push(`banned turn ${restriction.id}`);
    }
    return faults;
  };
}
