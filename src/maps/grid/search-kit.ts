import type { SearchState } from '../../core/search-state.js';
import type { Estimate } from './estimate.js';
import type { Layout } from './geometry.js';
import type { GridView } from './grid-data.js';
import type { Trail } from './trail.js';

/** What the searches on one version of a grid have in common. */
export interface SearchKit {
  readonly layout: Layout;
  readonly view: GridView;
  /** A cell's parent word is `8 * parent + direction of arrival`. */
  readonly state: SearchState;
  readonly estimate: Estimate;
  readonly trail: Trail;
}
