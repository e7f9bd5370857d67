export { type ReadMapOptions, readMap } from './read-map.js';
export { readTrips } from './trips.js';
export { writeMap } from './write-map.js';
