import { inputError, type WayfleetError } from '../../core/errors.js';
import type { Tags } from '../networks/street-rules.js';

export interface Member {
  readonly type: string;
  readonly id: number;
  readonly role: string;
}

/** Hears the elements of an extract, in whatever order and encoding the file has them. */
export interface ElementSink {
  node(id: number, longitude: number, latitude: number, tags: Tags): void;
  way(id: number, nodes: number[], tags: Tags): void;
  relation(id: number, members: Member[], tags: Tags): void;
}

export const NO_TAGS: Tags = new Map();

export function historyFile(): WayfleetError {
  return inputError("it holds the map's history; take one moment of it with osmium time-filter");
}
