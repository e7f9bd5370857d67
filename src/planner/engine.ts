// All that a thread needs in order to plan. It may be loaded with its own copies of what it imports, so
// only plain data crosses to it.
export { createCatalog } from '../jobs/catalog.js';
export { inlineHost } from '../pool/hosts/inline.js';
export { WorkerLoop } from '../pool/worker-loop.js';
