import {
  anyWord,
  COUNTS,
  LOAD_UNITS,
  MEASURES,
  phrases,
  placeFields,
  type Vocabulary,
} from './vocabulary.js';

const MAX = 'max|maximum';
const BREAK = 'break|lunch|lunch break';
const LENGTH = 'km|miles|m|metres|meters';
const WHOLE = '|vehicle|overall|total';
const SIZE_UNITS = phrases('|in', '|m|metres|meters|cm|mm|ft|feet|inches').join('|');

export const VEHICLE_FIELDS: Vocabulary = {
  id: {
    several: 'first',
    names: [
      ...phrases('vehicle|van|truck|lorry|car|bike', '|id|name|no|nr|number'),
      ...phrases('name|registration|reg|plate|number plate|licence plate|license plate|driver|driver name'),
    ],
  },
  count: { names: phrases('number of|no of', 'vehicles|vans|trucks') },
  capacity: {
    several: 'all',
    names: [
      ...phrases(`|${MAX}`, 'capacity|payload'),
      ...phrases(`capacity|${MAX}`, `${MEASURES}|${COUNTS}|${LOAD_UNITS}`),
      ...phrases(`${MEASURES}|${COUNTS}|pallet|parcel`, 'capacity|limit'),
      ...phrases(`volume|${COUNTS}|${LOAD_UNITS}|pallet spaces`),
    ],
  },
  skills: { several: 'all', names: phrases('skill|equipment|features|capabilities') },
  profile: {
    several: 'first',
    names: [
      ...phrases('vehicle|', 'profile|type|class|kind|category'),
      ...phrases('|travel|transport', 'mode'),
      ...phrases('type of vehicle|kind of vehicle|mode of transport|mode of travel'),
    ],
  },
  height: { names: phrases(WHOLE, 'height', SIZE_UNITS) },
  width: { names: phrases(WHOLE, 'width', SIZE_UNITS) },
  length: { names: phrases(WHOLE, 'length', SIZE_UNITS) },
  weight: {
    names: [
      ...phrases(`|${MAX}`, 'gross|gross vehicle|laden|authorised|permissible', 'weight|mass'),
      ...phrases('vehicle weight|total weight|gvw|gvwr|gvm|mam'),
    ],
  },
  speed_factor: { names: ['speed multiplier'] },
  ...placeFields('start_', '|start|depot|home|base'),
  ...placeFields('end_', 'end|finish'),
  start: { names: [] },
  end: { names: ['finish'] },
  depot: { names: phrases('start', 'place|location|depot') },
  open: { names: phrases('open', 'round|route|end') },
  shift: { names: phrases('working hours|work hours|hours|shift hours|shift time|time window|window') },
  shift_start: {
    names: phrases('shift from|shift begin|start time|earliest|earliest start|available from|from'),
  },
  shift_end: {
    names: phrases('shift to|shift until|end time|finish time|latest|latest end|available until|until|to'),
  },
  breaks: { names: phrases(BREAK, '|duration|length') },
  break_window: { names: phrases(BREAK, 'window|between') },
  break_earliest: { names: phrases(BREAK, '|window', 'earliest|from|after|start') },
  break_latest: { names: phrases(BREAK, '|window', 'latest|to|until|by|end') },
  reload: { names: phrases('reload', 'time|duration|service') },
  ...placeFields('reload_', 'reload'),
  reload_last: { names: phrases('reload|unload', 'last|at end') },
  max_stops: { names: phrases(MAX, 'stops|orders|jobs|tasks|drops|deliveries') },
  max_distance: {
    names: [...phrases('max distance|maximum distance|range', `|${LENGTH}`), ...phrases(MAX, LENGTH)],
  },
  max_duration: { names: phrases(MAX, 'duration|time|hours|minutes|working time|working hours') },
  fixed_cost: { names: phrases('fixed costs|cost per day|day rate') },
  cost_per_distance: { names: phrases('cost per', 'km|kilometre|kilometer|mile|metre|meter') },
  cost_per_time: {
    names: [...phrases('cost per', 'hour|h|minute|min|second'), 'hourly rate', 'hourly cost'],
  },
};

/** A header with such a word is likely to limit a vehicle. */
export const VEHICLE_LIMITS: RegExp = anyWord(`
  capacity payload load weight volume pallet parcel quantity qty kg lb tonne m3 cbm max maximum min minimum limit range km mile
  shift start end finish time hour break lunch rest reload trip cost rate speed profile height width length
  axle gvw gvwr gvm mam
  enabled included? in_service in_use off_road out_of_service uom
  skill depot return available availability active status zone area region territory
  tail_lift lift_gate fridge refrigerated chilled frozen temperature hazmat adr`);
