export * from './formats/browser.js';
export { formatPage, formatSheets, formatVroom, type PlanFileOptions } from './pictures/plan-files.js';
