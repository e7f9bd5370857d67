export { createHandler } from './handler.js';
export type { Handler, HandlerOptions } from './types.js';
