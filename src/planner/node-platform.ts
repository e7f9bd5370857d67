import { nodeHost } from '../pool/hosts/node.js';
import type { Platform } from '../pool/protocol.js';

export const nodePlatform: Platform = {
  ...nodeHost,
  async loadEngine() {
    const { createCatalog, inlineHost } = await import('./engine.js');
    // Nothing is downloaded here, so `routeSync` need never go without an index.
    return { inlineHost, createCatalog: (resources) => createCatalog(resources, 'preload') };
  },
};
