/** What a header may call a field. Case, spaces, punctuation and a unit play no part. */
export interface Field {
  readonly names: readonly string[];
  /** Where several columns fit: take them `all`, or the `first` by the order of the names. By default, refuse. */
  readonly several?: 'all' | 'first';
}

export type Vocabulary = Readonly<Record<string, Field>>;

/** Every way to take one choice from each list, where a list is written `a|b|c`. */
export function phrases(...lists: string[]): string[] {
  return lists.reduce(
    (starts, list) => starts.flatMap((start) => list.split('|').map((word) => `${start} ${word}`)),
    [''],
  );
}

const VISIT = '|delivery|service|visit|arrival|customer';
const WINDOW = 'window|time window|tw|slot|time slot';
const PICKUP = 'pickup|collection|collect';
export const MEASURES = 'load|weight|wt|wgt|mass|volume|vol|cube|quantity|qty';
export const COUNTS =
  'pallets|plts|skids|parcels|packages|pkgs|boxes|cartons|ctns|cases|crates|totes|cages|roll cages|bags|kegs|drums|pieces|pcs|units|items|colli';
export const LOAD_UNITS =
  'kg|kgs|kilos|kilograms|lb|lbs|tonnes|tons|litres|liters|gallons|m3|cbm|cu ft|ldm|loading metres';

/** The columns of a further place, such as `pickup_lon` and `pickup_lat`. */
export function placeFields(prefix: string, names: string): Vocabulary {
  return Object.fromEntries(
    ['x', 'y', 'lon', 'lat', 'node'].map((part) => [`${prefix}${part}`, { names: phrases(names, part) }]),
  );
}

export const PLACE_FIELDS: Vocabulary = {
  x: { names: phrases('x', '|coord|coordinate') },
  y: { names: phrases('y', '|coord|coordinate') },
  lon: { names: phrases('|gps|geo|stop|delivery|customer|ship to', 'lon') },
  lat: { names: phrases('|gps|geo|stop|delivery|customer|ship to', 'lat') },
  node: { names: phrases('node', '|id') },
};

/** What a column with both degrees in each cell is called. */
export const DEGREE_PAIRS: readonly string[] = [
  ...phrases('lat|latitude', 'lon'),
  ...phrases('lon|lng|long|longitude', 'lat'),
  ...phrases('|gps', 'coordinates|coords'),
];

export const STOP_FIELDS: Vocabulary = {
  ...Object.fromEntries(
    Object.entries(placeFields('', 'delivery|dropoff|destination|dest|to')).map(([field, { names }]) => [
      field,
      { names: [...PLACE_FIELDS[field].names, ...names] },
    ]),
  ),
  id: { names: ['id'] },
  name: {
    several: 'first',
    names: [
      ...phrases('stop|job|order|delivery|shipment|consignment|customer|cust', 'id|no|nr|number|ref'),
      ...phrases('reference|ref|stop|job|name|stop name|customer|customer name|client'),
    ],
  },
  order: { names: ['order'] },
  demand: {
    several: 'all',
    names: [
      ...phrases('|total|gross|order|delivery', `demand|${MEASURES}`),
      ...phrases('|no of|number of|total|delivery', COUNTS),
      ...phrases('pallet|parcel|package|box|carton|case|piece|item', 'count'),
      ...phrases(LOAD_UNITS),
    ],
  },
  setup: { names: [...phrases('setup|set up', '|time|duration'), 'parking time'] },
  service: {
    names: [
      ...phrases('service|delivery service|unload|unloading|dwell|handling', '|time|duration'),
      ...phrases(
        'duration|stop duration|visit duration|job duration|stop time|drop time|time on site|time at stop',
      ),
    ],
  },
  window: {
    names: [...phrases(VISIT, WINDOW, '|s|1'), ...phrases('opening hours|delivery hours|deliver between')],
  },
  earliest: {
    names: [
      ...phrases('earliest', VISIT, '|time'),
      ...phrases(VISIT, WINDOW, 'start|from|open|opens|begin|earliest', '|1'),
      ...phrases('ready|open|opens|opening|start|from', '|time|at|1'),
      ...phrases('time from|not before|after|deliver after|deliver from|delivery from|delivery earliest'),
    ],
  },
  latest: {
    names: [
      ...phrases('latest', VISIT, '|time'),
      ...phrases(VISIT, WINDOW, 'end|to|until|close|closes|latest', '|1'),
      ...phrases('due|close|closes|closing|end|to|until', '|time|at|1'),
      ...phrases(
        'time to|due date|due by|deadline|not after|before|deliver before|deliver by|delivery to|delivery latest',
      ),
    ],
  },
  window_2: { names: [...phrases(VISIT, WINDOW, '2'), ...phrases('second', WINDOW)] },
  earliest_2: { names: [...phrases(WINDOW, '2 start|2 from|start 2'), ...phrases('open|from', '2')] },
  latest_2: { names: [...phrases(WINDOW, '2 end|2 to|2 until|end 2'), ...phrases('close|to', '2')] },
  pickup: {
    several: 'all',
    names: [
      ...phrases(`${PICKUP}|pickups|return|returns|backhaul`, `amount|${MEASURES}|${COUNTS}|${LOAD_UNITS}`),
      ...phrases('pickup|pickups|collect|returns|backhaul'),
    ],
  },
  skills: {
    several: 'all',
    names: phrases('|required', 'skills|skill|equipment').concat('requires', 'needs'),
  },
  priority: { names: ['prio'] },
  prize: { names: [] },
  within: { names: [] },
  kerbside: { names: phrases('kerbside|curbside', '|only|delivery') },
  amount: { names: [] },
  ...placeFields('pickup_', `${PICKUP}|origin|from`),
  pickup_setup: { names: phrases(PICKUP, 'setup|setup time') },
  pickup_service: { names: phrases(PICKUP, 'service|service time|duration') },
  pickup_window: { names: phrases(PICKUP, WINDOW, '|s') },
  pickup_earliest: {
    names: phrases(PICKUP, '|window', 'earliest|from|after|start').concat('earliest pickup'),
  },
  pickup_latest: { names: phrases(PICKUP, '|window', 'latest|to|until|by|end').concat('latest pickup') },
  pickup_within: { names: [] },
  pickup_kerbside: { names: phrases(PICKUP, 'kerbside|curbside') },
};

export const TRIP_FIELDS: Vocabulary = {
  ...Object.fromEntries(
    [
      ['from', `from|start|origin|orig|${PICKUP}`],
      ['to', 'to|end|goal|destination|dest|dropoff|delivery'],
    ].flatMap(([end, names], nth) =>
      ['x', 'y', 'lon', 'lat'].map((axis) => [
        `${end}_${axis}`,
        { names: [...phrases(names, axis), ...phrases(axis, `${names}|${nth + 1}`)] },
      ]),
    ),
  ),
  from: { names: ['origin'] },
  to: { names: ['destination'] },
  id: { several: 'first', names: phrases('trip', 'id|no|number') },
};

/** The source of a pattern that matches what any of these does. */
export function anyOf(patterns: readonly RegExp[]): string {
  return patterns.map(({ source }) => source).join('|');
}

export function anyWord(words: string): RegExp {
  return new RegExp(`\\b(${words.trim().split(/\s+/).join('|').replaceAll('_', ' ?')})(e?s)?\\b`);
}

/** Words in brackets that make a familiar name mean something else, as in "Weight (pickup)". */
export const QUALIFIERS: RegExp = anyWord(
  'pick_up collect collection return each per kg_unit lbs?_unit x?_10+ 000',
);

/** Under such a header it is a no that sets a limit, and a yes that asks nothing. */
export const SWITCHES: RegExp =
  /^(is )?(active|available|availability|enabled|included?|in service|in use|round trip|returns? to \w+)$/;

/** A header with such a word describes a stop, whatever other words it has. */
export const DESCRIPTIONS: RegExp = anyWord(`
  phone telephone tel mobile email address house street city town postcode zip contact note comment remark
  instruction description created updated modified timestamp invoice price amount_due value order_date time_zone`);

/** A header with such a word is likely to limit a stop. */
export const STOP_LIMITS: RegExp = anyWord(`
  demand load weight wt mass volume quantity qty pallet parcel package capacity kg lb tonne m3 cbm
  time window tw slot earliest latest deadline due ready open opening close closing appointment
  duration min minute hour pick_up collect collection return drop_off backhaul
  skill require required requirement need priority urgent vehicle van truck driver
  cancelled canceled on_hold active enabled included? pound
  kerb_side curb_side sequence precedence predecessor depot tail_lift lift_gate refrigerated chilled frozen temperature hazmat adr`);

/** Stops that differ in such a column do not belong in one plan. */
export const STOP_DIVISIONS: RegExp = anyWord('date day weekday');

/** Cells that limit a stop, under any header. */
export const LIMITING_CELL: RegExp = new RegExp(
  anyOf([
    /^((before|after|by) )?\d\d?(:\d\d(:\d\d)?|\s?[ap]m)(\s?[ap]m)?(\s*([-–]|to).*)?$/,
    /^(0?[6-9]|1\d)(\.?[03]0)? ?[-–] ?(0?\d|1\d|2[0-4])(\.?[03]0)?( ?[ap]m)?$/,
    /^[\d.,]+\s?(kg|lbs|min)$/,
    /^(morning|afternoon|evening|pick[ -]?up|collect(ion)?|return|depot|cancell?ed|on hold)$/,
  ]),
  'i',
);

export const TRIP_LIMITS: RegExp = anyWord('via waypoint avoid size within turn_cost');
