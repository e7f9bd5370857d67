import type { Ids } from '../../../core/ids.js';
import type { CostUnit } from '../../cost-units.js';
import type { ProfileTable } from '../../profiles.js';
import type { Extract } from '../streets/extract.js';

/** A graph's nodes and edges, a column for each field. */
export interface GraphColumns {
  readonly nodeIds: Ids;
  /** x and y of each node, or NaN. */
  readonly positions: Float64Array;
  readonly data: ReadonlyMap<number, unknown>;
  /** Each node's level of `ACCESS`. Empty unless some has one, as are `access`, `mainRoads` and `names`. */
  readonly nodeAccess: Uint8Array;
  readonly edgeIds: Ids;
  /** The two nodes of each edge. */
  readonly ends: Int32Array;
  readonly costs: Float64Array;
  /** Empty unless the edges have lengths. */
  readonly lengths: Float64Array;
  readonly oneWay: Uint8Array;
  readonly blocked: Uint8Array;
  /** Empty unless some edge has it. */
  readonly noStopping: Uint8Array;
  readonly access: Uint8Array;
  readonly mainRoads: Uint8Array;
  readonly names: readonly (string | undefined)[];
  /** Each edge's tag, counting from 1 in `tagNames`, or 0. */
  readonly tags: Int32Array;
  readonly tagNames: readonly string[];
  /** Each as the indexes of its edges. */
  readonly bannedTurns: readonly (readonly number[])[];
  /** What the graphs of other profiles and sizes are made from. */
  readonly extract?: Extract | undefined;
}

export interface GraphRules {
  readonly directed: boolean;
  readonly geographic: boolean;
  readonly snapDistance: number | undefined;
  readonly costUnit?: CostUnit | undefined;
  readonly streets?: boolean | undefined;
  readonly drivingSide?: 'right' | 'left' | undefined;
  readonly credit?: string | undefined;
  readonly profiles?: ProfileTable | undefined;
}
