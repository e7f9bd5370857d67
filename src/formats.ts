export { readMap, readProblems, readTrips } from './formats/by-path.js';
export { writeMap } from './formats/output/write-map.js';
export * from './formats-browser.js';
