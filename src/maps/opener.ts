import type { LiveMap } from './map-kind.js';
import type { MapTypes } from './types.js';

/**
 * Makes a map's working copy. A map is handed its opener, so the model does not import the live side that imports
 * it, and a bundle holds only the kinds that it uses. It may refuse a map whose copy would far pass the limit, before making it.
 */
export type Opener<Model, Types extends MapTypes> = (map: Model, memoryLimit?: number) => LiveMap<Types>;
