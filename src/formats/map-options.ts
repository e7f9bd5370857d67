import type { Corners, Moves } from '../maps/grid/geometry.js';

export interface ReadMapOptions {
  /** On a grid, these take the place of what the file says. */
  moves?: Moves | undefined;
  corners?: Corners | undefined;
  /** On a graph, how far from an edge a point may be. */
  snapDistance?: number | undefined;
  /** On a plane, how far to keep from obstacles. */
  margin?: number | undefined;
  /** In an edge table, each row leads one way only. */
  directed?: boolean | undefined;
  /** GeoJSON coordinates are not degrees. */
  planar?: boolean | undefined;
  /** DIMACS positions are millionths of a degree. */
  microdegrees?: boolean | undefined;
  /** The GeoJSON property or table column that holds each edge's cost. */
  costProperty?: string | undefined;
  /** The GeoJSON property that holds each street's speed, in km/h if the positions are degrees. */
  speedProperty?: string | undefined;
  /** Hears of each choice that the reader makes. */
  onNote?: ((note: string) => void) | undefined;
}

export const MAP_OPTIONS: readonly (keyof ReadMapOptions)[] = [
  'moves',
  'corners',
  'snapDistance',
  'margin',
  'directed',
  'planar',
  'microdegrees',
  'costProperty',
  'speedProperty',
  'onNote',
];
